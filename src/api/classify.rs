use serde::Serialize;
use utoipa::ToSchema;

use super::ScoredSentence;
use crate::analytics::{Filter, Summary, Tally};
use crate::domain::MethodName;
use crate::engine::{Priority, Scorer};
use crate::filing::Sentence;
use crate::ingest::KnownScores;
use crate::method::ClassifierInfo;
use crate::store::{Counts, Length};

#[derive(Debug, Serialize, ToSchema)]
pub struct Classification {
    pub method: MethodName,
    #[schema(example = "9f2c41d0")]
    pub model: String,
    /// Only under `paper`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classifier: Option<ClassifierInfo>,
    pub summary: Summary,
    /// The disclosures or, with `all`, every sentence.
    pub sentences: Vec<ScoredSentence>,
}

impl Classification {
    pub async fn of(sentences: Vec<Sentence>, scorer: &Scorer, priority: Priority, all: bool) -> anyhow::Result<Self> {
        let scores = KnownScores::default().score(&sentences, scorer, priority).await?;
        let info = scorer.info();
        let mut tally = Tally::new(info.method);
        tally.add(Length::of(&sentences), &Counts::of(&sentences, &scores), &Filter::default());
        let listed =
            sentences.into_iter().zip(&scores).enumerate().filter(|(_, (_, score))| all || score.disclosure.is_some());
        Ok(Self {
            method: info.method,
            model: info.model.clone(),
            classifier: info.classifier.clone(),
            summary: tally.summary(),
            sentences: listed
                .map(|(index, (sentence, score))| ScoredSentence::new(index, sentence, Some(score)))
                .collect(),
        })
    }
}
