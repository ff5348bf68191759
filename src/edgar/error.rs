pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("EDGAR has no {0}")]
    Missing(String),
    /// Trying again later may work.
    #[error("cannot fetch {url}: {cause}")]
    Passing { url: String, cause: String },
    #[error("cannot use {url}: {cause}")]
    Unusable { url: String, cause: String },
    #[error("the SEC refuses this --user-agent as an undeclared automated tool; give your name and e-mail address")]
    UserAgent,
    #[error("EDGAR lists no company with the ticker {0:?}; name a delisted company by its CIK")]
    UnknownTicker(String),
    /// No fault of EDGAR's: the shared pace or the temporary file failed.
    #[error("{0:#}")]
    Local(anyhow::Error),
}

impl Error {
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Passing { .. })
    }

    /// Whether asking again would give the same, while other files may be fine.
    pub fn is_lasting(&self) -> bool {
        matches!(self, Self::Missing(_) | Self::Unusable { .. })
    }
}
