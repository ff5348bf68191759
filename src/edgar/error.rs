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
    #[error("access to {0} is forbidden, with no reason given")]
    Forbidden(String),
    #[error(
        "the SEC wants to know who fetches from EDGAR: give your name and e-mail address in the User-Agent setting"
    )]
    NoUserAgent,
    #[error("the SEC blocks a rate of more than {0} requests a second")]
    RateTooHigh(u32),
    #[error(
        "the SEC refuses these requests as from an undeclared automated tool; give your name and e-mail address in the \
         User-Agent setting or, if it has them, wait ten minutes in case this address is blocked"
    )]
    UserAgent,
    #[error(
        "EDGAR still says that there are too many requests after {0} pauses. Most likely it refuses the \
         User-Agent setting, which must be your own name and e-mail address. Or else another program or database \
         sends requests from this address, or the SEC blocks this network"
    )]
    Blocked(u32),
    #[error(
        "access was forbidden for {0} requests in a row. Most likely the SEC refuses the User-Agent setting \
         or blocks this network, or a proxy or firewall is in the way"
    )]
    AllForbidden(u32),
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
        self.is_absent() || matches!(self, Self::Forbidden(_))
    }

    /// Whether EDGAR has shown that it has nothing of use there.
    pub(super) fn is_absent(&self) -> bool {
        matches!(self, Self::Missing(_) | Self::Unusable { .. })
    }

    /// Whether every other request would meet the same.
    pub fn stops_all(&self) -> bool {
        matches!(self, Self::UserAgent | Self::Blocked(_) | Self::AllForbidden(_))
    }
}
