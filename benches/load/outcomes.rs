//! What came of each request.

use std::time::Instant;

use anyhow::{Result, ensure};
use reqwest::{RequestBuilder, StatusCode};

use crate::kind::Kind;

pub struct Outcome {
    kind: Kind,
    milliseconds: f64,
    is_refused: bool,
    /// The id that an upload was acknowledged with.
    pub filing: Option<i64>,
    pub failure: Option<anyhow::Error>,
}

impl Outcome {
    pub async fn of(kind: Kind, request: RequestBuilder) -> Self {
        let start = Instant::now();
        let mut outcome = Self { kind, milliseconds: 0.0, is_refused: false, filing: None, failure: None };
        outcome.failure = outcome.receive(request).await.err();
        Self { milliseconds: start.elapsed().as_secs_f64() * 1000.0, ..outcome }
    }

    async fn receive(&mut self, request: RequestBuilder) -> Result<()> {
        let response = request.send().await?;
        let (status, url) = (response.status(), response.url().clone());
        self.is_refused = status == StatusCode::SERVICE_UNAVAILABLE && response.headers().contains_key("retry-after");
        let body = response.text().await?;
        ensure!(status.is_success() || self.is_refused, "{url}: {body}");
        if status == StatusCode::ACCEPTED {
            self.filing = serde_json::from_str::<serde_json::Value>(&body)?["filing"].as_i64();
        }
        Ok(())
    }
}

pub fn print(outcomes: &[Outcome]) {
    println!(
        "| Request | Answered | Median, ms | p99, ms | Refused | Median, ms | Failed |\n|---|---|---|---|---|---|---|"
    );
    for (kind, _) in Kind::SHARES {
        let own = outcomes.iter().filter(|outcome| outcome.kind == kind);
        let (failed, fine): (Vec<_>, Vec<_>) = own.partition(|outcome| outcome.failure.is_some());
        let [answered, refused] = [false, true].map(|is_refused| {
            Vec::from_iter(
                fine.iter().filter(|outcome| outcome.is_refused == is_refused).map(|outcome| outcome.milliseconds),
            )
        });
        let (median, p99, refusal) = (quantile(&answered, 0.5), quantile(&answered, 0.99), quantile(&refused, 0.5));
        let (answered, refused, failed) = (answered.len(), refused.len(), failed.len());
        println!("| {kind:?} | {answered} | {median:.0} | {p99:.0} | {refused} | {refusal:.0} | {failed} |");
    }
}

/// The p99 in milliseconds. A refusal is quick, and counts as a wait without end.
pub fn wait_for_cheap_reads(outcomes: &[Outcome]) -> f64 {
    let cheap = outcomes.iter().filter(|outcome| outcome.kind == Kind::CheapRead);
    let waits = cheap.map(|outcome| if outcome.is_refused { f64::INFINITY } else { outcome.milliseconds });
    quantile(&Vec::from_iter(waits), 0.99)
}

/// Not a number if there are no values.
pub fn quantile(values: &[f64], rank: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get((values.len().saturating_sub(1) as f64 * rank).round() as usize).copied().unwrap_or(f64::NAN)
}
