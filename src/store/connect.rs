//! A first connection: whether the server will do, and the schema.

use std::time::Duration;

use sqlx::postgres::PgConnectOptions;
use sqlx::{Connection, Executor, PgConnection, Row};

use super::backup::Host;
use super::{CONNECT_TIMEOUT, Error, Result, Store};

/// sqlx would wait for the migration lock without end, and in silence.
const LIMIT_LOCK_WAITS: &str = "set lock_timeout = '30s'";
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

impl Store {
    /// Waits for the database's first answer, which can be a refusal.
    pub async fn first_answer(&self) -> Result<()> {
        loop {
            match self.check().await {
                Err(error) if error.is_unavailable() => tokio::time::sleep(RETRY_INTERVAL).await,
                answer => return answer,
            }
        }
    }

    /// Outside the pool, which hides why it cannot connect.
    pub(super) async fn connect(&self) -> Result<PgConnection> {
        self.log_in(PgConnection::connect_with(&self.pool.connect_options())).await
    }

    /// On a connection of its own, as a refused migration keeps its lock.
    pub(super) async fn migrate(&self) -> Result<()> {
        let mut connection = self.connect().await?;
        if matches!(*self.host, Host::Server { .. }) {
            self.require_own_session(&mut connection).await?;
        }
        connection.execute(LIMIT_LOCK_WAITS).await?;
        sqlx::migrate!().run_direct(None, &mut connection, false).await?;
        Ok(connection.close().await?)
    }

    /// Locks, prepared statements and notices all belong to a session. A pooler in transaction mode shows in that it
    /// moves one connection to another session, or gives two connections the same one.
    async fn require_own_session(&self, connection: &mut PgConnection) -> Result<()> {
        let (first, again) = (self.session(connection).await?, self.session(connection).await?);
        let mut other = self.connect().await?;
        if first != again || first == self.session(&mut other).await? {
            return Err(Error::TransactionPooler);
        }
        Ok(other.close().await?)
    }

    /// Asked with no prepared statement, which would be left behind in a pooler's session.
    async fn session(&self, connection: &mut PgConnection) -> Result<i32> {
        // A pooler may log in to its server only now.
        Ok(self.log_in(connection.fetch_one("select pg_backend_pid()")).await?.try_get(0)?)
    }

    async fn log_in<T>(&self, step: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
        let outcome = tokio::time::timeout(CONNECT_TIMEOUT, step).await;
        let outcome = outcome.map_err(|elapsed| sqlx::Error::Io(elapsed.into()))?;
        outcome.map_err(|error| Error::of_connecting(error, &self.pool.connect_options()))
    }
}

pub(super) fn server_options(url: &str) -> Result<PgConnectOptions> {
    let is_postgres = url.starts_with("postgres://") || url.starts_with("postgresql://");
    // The parser's own message can quote a part of the URL.
    let options: PgConnectOptions = url.parse().ok().filter(|_| is_postgres).ok_or(Error::BadUrl)?;
    // PgBouncer refuses this parameter by default, and PostgreSQL has not needed it since version 12.
    Ok(options.extra_float_digits(None))
}
