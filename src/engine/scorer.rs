//! A loaded method, with the tagger that reads targets and figures beside it.

use std::sync::Arc;

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};

use super::pool::{Pool, Priority};
use crate::domain::Pledge;
use crate::method::figures::{Line, Mention};
use crate::method::tagger::Tagger;
use crate::method::{Method, MethodInfo, Passage, Score};

/// The tagger's gate drops nearly all of these. If it drops none, a waiting request is still soon served.
const PASSAGES_A_TASK: usize = 48;
/// All of these reach the encoder.
const LINES_A_TASK: usize = 6;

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
        self.tag(passages, PASSAGES_A_TASK, priority, Tagger::pledges).await
    }

    /// In the order of the lines.
    pub async fn figures(&self, lines: Vec<Line>, priority: Priority) -> Result<Vec<Mention>> {
        self.tag(lines, LINES_A_TASK, priority, Tagger::figures).await
    }

    async fn tag<Text: Send + 'static, Found: Send + 'static>(
        &self,
        texts: Vec<Text>,
        at_once: usize,
        priority: Priority,
        read: fn(&Tagger, &[Text]) -> Result<Vec<Found>>,
    ) -> Result<Vec<Found>> {
        let tag = |part: Vec<Text>| {
            let tagger = self.models.tagger.clone();
            self.pool.run_uncounted(priority, move || read(&tagger, &part))
        };
        let parts = stream::iter(texts).chunks(at_once).map(tag).buffered(2 * self.pool.threads());
        parts.map(Result::flatten).try_concat().await
    }

    pub async fn score_with_targets(&self, passages: Vec<Passage>, priority: Priority) -> Result<Vec<Score>> {
        let sentences = passages.iter().map(|passage| passage.sentence().to_owned()).collect();
        let (scores, pledges) = tokio::try_join!(self.score(sentences, priority), self.pledges(passages, priority))?;
        Ok(scores.into_iter().zip(pledges).map(|(score, targets)| Score { targets, ..score }).collect())
    }
}
