//! A loaded method, with the tagger that reads targets beside it.

use std::sync::Arc;

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};

use super::pool::{Pool, Priority};
use crate::domain::Pledge;
use crate::method::tagger::Tagger;
use crate::method::{Method, MethodInfo, Passage, Score};

/// The tagger's gate drops nearly all of these. If it drops none, a waiting request is still soon served.
const PASSAGES_A_TASK: usize = 48;

pub(super) struct Models {
    info: MethodInfo,
    method: Arc<dyn Method>,
    tagger: Arc<Tagger>,
}

impl Models {
    pub fn new(method: Arc<dyn Method>, tagger: Arc<Tagger>) -> Self {
        Self { info: method.info().with_tagger(&tagger), method, tagger }
    }
}

/// Cheap to clone. Dropping one of its futures cancels what has not started.
#[derive(Clone)]
pub struct Scorer {
    pub(super) pool: Arc<Pool>,
    pub(super) models: Arc<Models>,
}

impl Scorer {
    pub fn info(&self) -> &MethodInfo {
        &self.models.info
    }

    /// A score for each sentence, in order, with no targets.
    pub async fn score(&self, sentences: Vec<String>, priority: Priority) -> Result<Vec<Score>> {
        self.pool.score(self.models.method.clone(), sentences, priority).await
    }

    /// Each passage's, in order.
    pub async fn pledges(&self, passages: Vec<Passage>, priority: Priority) -> Result<Vec<Vec<Pledge>>> {
        let tag = |part: Vec<Passage>| {
            let tagger = self.models.tagger.clone();
            self.pool.run_uncounted(priority, move || tagger.pledges(&part))
        };
        let parts = stream::iter(passages).chunks(PASSAGES_A_TASK).map(tag).buffered(2 * self.pool.threads());
        parts.map(Result::flatten).try_concat().await
    }

    pub async fn score_with_targets(&self, passages: Vec<Passage>, priority: Priority) -> Result<Vec<Score>> {
        let sentences = passages.iter().map(|passage| passage.sentence().to_owned()).collect();
        let (scores, pledges) = tokio::try_join!(self.score(sentences, priority), self.pledges(passages, priority))?;
        Ok(scores.into_iter().zip(pledges).map(|(score, targets)| Score { targets, ..score }).collect())
    }
}
