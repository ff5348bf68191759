use std::time::Duration;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use metrics::{counter, describe_counter, describe_gauge, describe_histogram, gauge};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};

use crate::domain::MethodName;
use crate::store::Store;

const SECONDS: [f64; 12] = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0, 120.0];
const UPKEEP_INTERVAL: Duration = Duration::from_secs(5);
/// The other figures matter most when the database is down.
const DATABASE_PATIENCE: Duration = Duration::from_secs(2);

/// Cheap to clone.
#[derive(Clone)]
pub struct Metrics {
    recorder: PrometheusHandle,
    store: Store,
}

impl Metrics {
    /// Once a process. What was measured before is not counted.
    pub fn start(store: Store) -> anyhow::Result<Self> {
        let recorder = PrometheusBuilder::new().set_buckets(&SECONDS)?.install_recorder()?;
        describe();
        // A series that begins with its first event hides that event from a rate.
        for method in MethodName::ALL.map(MethodName::as_str) {
            counter!("sdglens_sentences_total", "method" => method).increment(0);
            counter!("sdglens_tokens_total", "method" => method).increment(0);
        }
        counter!("sdglens_engine_tasks_total").increment(0);
        counter!("sdglens_edgar_requests_total", "status" => "200").increment(0);
        counter!("sdglens_edgar_throttles_total").increment(0);
        // Samples pile up until they are sorted into buckets, which otherwise only a scrape does.
        let upkeep = recorder.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(UPKEEP_INTERVAL).await;
                upkeep.run_upkeep();
            }
        });
        Ok(Self { recorder, store })
    }
}

fn describe() {
    describe_counter!("sdglens_http_requests_total", "Requests answered; status 499 if the client left first");
    describe_histogram!("sdglens_http_request_duration_seconds", "From a request's headers to its response's");
    describe_gauge!("sdglens_queue_depth", "Requests under way or waiting");
    describe_counter!("sdglens_queue_refusals_total", "Requests that found their queue full");
    describe_gauge!("sdglens_body_memory_bytes", "The larger request bodies that are in memory");
    describe_gauge!("sdglens_answer_memory_bytes", "The larger answers that are being sent");
    describe_counter!("sdglens_engine_tasks_total", "Work other than scoring that was given to the engine's threads");
    describe_counter!("sdglens_sentences_total", "Sentences screened");
    describe_counter!("sdglens_tokens_total", "Tokens of the sentences that passed screening and were encoded");
    describe_counter!("sdglens_edgar_requests_total", "Requests to EDGAR; status none if no answer came");
    describe_counter!("sdglens_edgar_bytes_total", "Received from EDGAR, after decompression");
    describe_counter!("sdglens_edgar_throttles_total", "Answers of EDGAR's that paused all requests");
    describe_gauge!("sdglens_database_up", "1 if the database answered this scrape");
    describe_gauge!("sdglens_jobs_open", "Jobs queued or running, in the whole database");
    describe_gauge!("sdglens_job_filings_waiting", "Filings that those jobs have yet to do");
}

/// This process's metrics, for Prometheus
#[utoipa::path(
    get, path = "/metrics", operation_id = "metrics", tag = "service",
    responses((status = OK, description = "In Prometheus's text format", body = String, content_type = "text/plain"))
)]
pub async fn scrape(State(Metrics { recorder, store }): State<Metrics>) -> impl IntoResponse {
    let backlog = tokio::time::timeout(DATABASE_PATIENCE, store.backlog()).await.ok().and_then(Result::ok);
    gauge!("sdglens_database_up").set(u8::from(backlog.is_some()));
    if let Some(backlog) = backlog {
        gauge!("sdglens_jobs_open").set(backlog.jobs as f64);
        gauge!("sdglens_job_filings_waiting").set(backlog.filings as f64);
    }
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], recorder.render())
}
