//! A score depends on nothing but the sentence and the model, so no sentence needs encoding twice.

use anyhow::Result;
use foldhash::{HashMap, HashSet};

use crate::document::Sentence;
use crate::engine::{Priority, Scorer};
use crate::method::Score;

/// What one model has said of sentences so far.
#[derive(Default)]
pub struct KnownScores(HashMap<String, Score>);

impl KnownScores {
    pub fn learn(&mut self, scored: impl IntoIterator<Item = (String, Score)>) {
        self.0.extend(scored);
    }

    /// A score for each sentence, in order. Only the new ones reach the model, each once.
    pub async fn score(&mut self, sentences: &[Sentence], scorer: &Scorer, priority: Priority) -> Result<Vec<Score>> {
        let new = self.unknown(sentences);
        tracing::debug!(sentences = sentences.len(), new = new.len(), "scoring");
        let scores = scorer.score(new.clone(), priority).await?;
        self.learn(new.into_iter().zip(scores));
        Ok(sentences.iter().map(|sentence| self.0[&sentence.text].clone()).collect())
    }

    fn unknown(&self, sentences: &[Sentence]) -> Vec<String> {
        let mut seen = HashSet::default();
        let texts = sentences.iter().map(|sentence| &sentence.text);
        texts.filter(|&text| !self.0.contains_key(text) && seen.insert(text)).cloned().collect()
    }
}
