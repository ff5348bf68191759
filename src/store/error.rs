use std::io::ErrorKind;

use sqlx::migrate::MigrateError;
use sqlx::postgres::PgConnectOptions;

use crate::domain::Invalid;

/// PgBouncer gives all its errors the code 08P01, so only their words tell a refusal from a server that is down or full.
/// The last two are sqlx's, for a login that it cannot do and for a port where HTTP answers.
const REFUSALS: [&str; 13] = [
    "authentication failed",
    "no such database",
    "no such user",
    "does not exist",
    "login rejected",
    "wrong password type",
    "pg_hba.conf",
    "permission denied",
    "SSL required",
    "unsupported startup parameter",
    "config error",
    "unsupported authentication method",
    "unexpected response from SSLRequest: 0x48",
];

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Trying again later may work.
    #[error("the database is not available: {0}")]
    Unavailable(sqlx::Error),
    /// A wrong user, password or database name, or a certificate that does not hold.
    #[error("cannot log in to the database: {0}")]
    Refused(sqlx::Error),
    #[error(
        "the database's URL must look like postgres://USER:PASSWORD@HOST/DATABASE, \
         with any special characters of the password percent-encoded"
    )]
    BadUrl,
    #[error(
        "the database is behind a pooler in transaction or statement mode, \
         and sdglens needs a session of its own for each connection"
    )]
    TransactionPooler,
    #[error(
        "the database is not available, as another connection holds a lock that setting it up needs: \
         another sdglens may be upgrading the schema, or a pooler may have kept the lock of an earlier start"
    )]
    Locked,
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
    /// The answer would have mixed two moments.
    #[error("a filing was scored again, replaced or deleted while it was being read; ask again")]
    Changed,
}

impl Error {
    pub(super) fn corrupt(cause: impl ToString) -> Self {
        Self::Corrupt(cause.to_string())
    }

    pub fn of_stopped_task(error: tokio::task::JoinError) -> Self {
        Self::Unavailable(std::io::Error::from(error).into())
    }

    pub fn is_unavailable(&self) -> bool {
        matches!(self, Self::Unavailable(_) | Self::Queue(_) | Self::Locked)
    }

    /// Whether this program cannot use the database at all, until someone changes one of them.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Refused(_) | Self::TransactionPooler | Self::NewerSchema(_) | Self::Migration(_))
    }

    /// Some errors that pass on an open connection will last if they come while it is made.
    pub(super) fn of_connecting(error: sqlx::Error, options: &PgConnectOptions) -> Self {
        let is_tcp = options.get_socket().is_none() && !options.get_host().starts_with('/');
        match error {
            // This is how rustls reports a bad certificate.
            sqlx::Error::Io(cause) if cause.kind() == ErrorKind::InvalidData => {
                Self::Refused(sqlx::Error::Tls(cause.into()))
            }
            // Over TCP, the only files to open are certificates and keys.
            sqlx::Error::Io(cause)
                if is_tcp
                    && matches!(
                        cause.kind(),
                        ErrorKind::NotFound | ErrorKind::IsADirectory | ErrorKind::PermissionDenied
                    ) =>
            {
                Self::Refused(sqlx::Error::Tls(format!("cannot read a certificate or key: {cause}").into()))
            }
            sqlx::Error::Tls(_) | sqlx::Error::Configuration(_) => Self::Refused(error),
            _ if REFUSALS.iter().any(|words| error.to_string().contains(words)) => Self::Refused(error),
            _ => error.into(),
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        // SQLSTATEs: connection exception, a standby after a failover, idle for too long, rolled back in a conflict, insufficient
        // resources such as disk, operator intervention, I/O error.
        const PASSING: [&str; 7] = ["08", "25006", "25P03", "40", "53", "57", "58"];
        const REFUSED: [&str; 2] = ["28", "3D"];
        // A prepared statement that is unknown, or known already: the connection has changed its session.
        const POOLED: [&str; 2] = ["26000", "42P05"];
        const LOCK_TIMEOUT: &str = "55P03";
        let code = error.as_database_error().and_then(|error| error.code()).unwrap_or_default().into_owned();
        let is_in = |classes: &[&str]| classes.iter().any(|class| code.starts_with(class));
        match error {
            // A proxy with no database behind it hangs up in the handshake, which shows as `Io` or `Protocol`.
            sqlx::Error::Io(_)
            | sqlx::Error::Protocol(_)
            | sqlx::Error::Tls(_)
            | sqlx::Error::PoolTimedOut
            | sqlx::Error::PoolClosed => Self::Unavailable(error),
            _ if is_in(&PASSING) => Self::Unavailable(error),
            _ if is_in(&REFUSED) => Self::Refused(error),
            _ if is_in(&POOLED) => Self::TransactionPooler,
            _ if code == LOCK_TIMEOUT => Self::Locked,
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
