use sqlx::migrate::MigrateError;

use super::Unfit;
use crate::domain::{Accession, Invalid};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Trying again later may work.
    #[error("the database is not available: {0}")]
    Unavailable(sqlx::Error),
    /// A wrong user, password or database name.
    #[error("the database refuses this program: {0}; check DATABASE_URL")]
    Refused(sqlx::Error),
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
        // SQLSTATEs: connection exception, a standby after a failover, idle for too long, rolled back in a conflict, insufficient
        // resources such as disk, operator intervention, I/O error.
        const PASSING: [&str; 7] = ["08", "25006", "25P03", "40", "53", "57", "58"];
        const REFUSED: [&str; 2] = ["28", "3D"];
        let code = error.as_database_error().and_then(|error| error.code()).unwrap_or_default().into_owned();
        let is_in = |classes: &[&str]| classes.iter().any(|class| code.starts_with(class));
        match error {
            // A proxy with no database behind it hangs up in the handshake, which shows as `Protocol` or `Tls`.
            sqlx::Error::Io(_)
            | sqlx::Error::Protocol(_)
            | sqlx::Error::Tls(_)
            | sqlx::Error::PoolTimedOut
            | sqlx::Error::PoolClosed => Self::Unavailable(error),
            _ if is_in(&PASSING) => Self::Unavailable(error),
            _ if is_in(&REFUSED) => Self::Refused(error),
            _ => Self::Sql(error),
        }
    }
}

impl From<MigrateError> for Error {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(version) => Self::NewerSchema(version),
            MigrateError::Execute(error) => error.into(),
            MigrateError::ExecuteMigration(error, version) => match error.into() {
                Self::Sql(error) => Self::Migration(MigrateError::ExecuteMigration(error, version)),
                passing => passing,
            },
            other => Self::Migration(other),
        }
    }
}

impl From<Invalid> for Error {
    fn from(error: Invalid) -> Self {
        Self::Corrupt(error.to_string())
    }
}
