use crate::domain::WatchlistName;

/// Why a question cannot be put.
#[derive(Debug, thiserror::Error)]
pub enum BadQuestion {
    #[error("{0}")]
    Invalid(String),
    #[error("no stored company has the id or ticker {0:?}; sync or import its filings first")]
    NoSuchCompany(String),
    #[error("there is no watchlist {:?}", .0.as_str())]
    NoSuchWatchlist(WatchlistName),
}
