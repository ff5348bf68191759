//! A few connections for queries that take no time, so that these never wait behind searches, uploads or jobs.

use sqlx::PgPool;

const CONNECTIONS: u32 = 4;

tokio::task_local! {
    static ENTITLED: ();
}

#[derive(Clone)]
pub(super) struct Reserve(PgPool);

impl Reserve {
    /// With the settings of `pool`.
    pub fn beside(pool: &PgPool) -> Self {
        let options = pool.options().clone().max_connections(CONNECTIONS);
        Self(options.connect_lazy_with((*pool.connect_options()).clone()))
    }

    pub fn if_entitled(&self) -> Option<&PgPool> {
        ENTITLED.try_with(|()| &self.0).ok()
    }
}

/// Every query that `work` makes of a store goes through the reserve, so all must be short.
pub async fn on_reserved_connections<T>(work: impl Future<Output = T>) -> T {
    ENTITLED.scope((), work).await
}
