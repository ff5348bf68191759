//! A score depends on nothing but the passage and the model, so no passage needs encoding twice.

use anyhow::Result;
use foldhash::{HashMap, HashSet};

use crate::engine::{Priority, Scorer};
use crate::method::{Passage, Score};

/// What one model has said of passages so far.
#[derive(Default)]
pub struct KnownScores(HashMap<Passage, Score>);

impl KnownScores {
    pub fn learn(&mut self, scored: impl IntoIterator<Item = (Passage, Score)>) {
        self.0.extend(scored);
    }

    /// A score for each passage, in order. Only the new ones reach the model, each once.
    pub async fn score(&mut self, passages: &[Passage], scorer: &Scorer, priority: Priority) -> Result<Vec<Score>> {
        let new = self.unknown(passages);
        tracing::debug!(sentences = passages.len(), new = new.len(), "scoring");
        let scores = scorer.score_with_targets(new.clone(), priority).await?;
        self.learn(new.into_iter().zip(scores));
        Ok(passages.iter().map(|passage| self.0[passage].clone()).collect())
    }

    fn unknown(&self, passages: &[Passage]) -> Vec<Passage> {
        let mut seen = HashSet::default();
        passages.iter().filter(|&passage| !self.0.contains_key(passage) && seen.insert(passage)).cloned().collect()
    }
}
