use sqlx::migrate::MigrateError;

use super::Unfit;
use crate::domain::{Accession, Invalid};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Trying again later may work.
    #[error("the database is not available: {0}")]
    Unavailable(sqlx::Error),
    #[error(
        "the database has schema version {0}, from a newer sdglens, and was left untouched; \
         upgrade this program, or use another database"
    )]
    NewerSchema(i64),
    #[error("cannot set up the database: {0}")]
    Migration(MigrateError),
    #[error("the job queue is not available: {0}")]
    Queue(String),
    #[error("{0}")]
    Sql(sqlx::Error),
    #[error("a stored value cannot be read: {0}")]
    Corrupt(String),
    #[error(transparent)]
    Unfit(#[from] Unfit),
    #[error("the accession number {0} belongs to another company's filing")]
    AccessionTaken(Accession),
}

impl Error {
    pub fn is_unavailable(&self) -> bool {
        matches!(self, Self::Unavailable(_) | Self::Queue(_))
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        // SQLSTATEs: connection exception, rolled back in a conflict, insufficient resources, operator intervention.
        const PASSING: [&str; 4] = ["08", "40", "53", "57P"];
        let is_passing = match &error {
            sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed => true,
            sqlx::Error::Database(error) => {
                error.code().is_some_and(|code| PASSING.iter().any(|class| code.starts_with(class)))
            }
            _ => false,
        };
        if is_passing { Self::Unavailable(error) } else { Self::Sql(error) }
    }
}

impl From<MigrateError> for Error {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(version) => Self::NewerSchema(version),
            MigrateError::Execute(error) => error.into(),
            other => Self::Migration(other),
        }
    }
}

impl From<Invalid> for Error {
    fn from(error: Invalid) -> Self {
        Self::Corrupt(error.to_string())
    }
}
