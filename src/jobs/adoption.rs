//! Jobs that outlive the model that they were for.

use crate::method::MethodInfo;
use crate::store::{Result, Store};

/// After an upgrade, no worker has the model that the server's unfinished jobs were for.
pub async fn adopt_jobs(store: &Store, model: &MethodInfo) -> Result<()> {
    for (job, by_server) in store.jobs_of_other_models(model).await? {
        if by_server {
            store.retry_job(job, &model.model).await?;
        } else {
            tracing::warn!(
                "job {job} waits for a worker with another model; POST /jobs/{job}/retry gives it to this one"
            );
        }
    }
    Ok(())
}
