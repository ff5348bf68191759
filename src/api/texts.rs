//! Whole filings with their scores, for the routes that compare one year's text with another's.

use chrono::NaiveDate;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use utoipa::ToSchema;

use super::problem::{Problem, Result};
use super::{App, ScoredSentence};
use crate::analytics::{Counted, Filing, Filter};
use crate::domain::MethodName;
use crate::method::ScoredText;
use crate::store::{PackedScores, PackedText, Traits};

/// How many of the pool's connections one request may take.
const PARALLEL_READS: usize = 3;

/// A filing as it stands for a year.
#[derive(Serialize, ToSchema)]
pub struct YearFiling {
    pub year: i32,
    pub filing: Filing,
    /// Whose scores are shown.
    model: String,
}

impl From<&Counted<'_>> for YearFiling {
    fn from(counted: &Counted) -> Self {
        let filing = Filing::new(counted.company.cik, counted.filing);
        Self { year: counted.year, filing, model: counted.scored.model.model.clone() }
    }
}

/// Unpacking is for the engine's threads.
pub struct Packed(NaiveDate, PackedText, PackedScores);

impl Packed {
    pub async fn load(app: &App, filing: &Filing, method: MethodName) -> Result<Self> {
        let stored = app.store.text(filing.id, method).await?;
        let packed = stored.and_then(|stored| Some(Self(filing.period_end, stored.text, stored.scored?.1)));
        packed.ok_or_else(|| Problem::NotFound(format!("filing {} was just deleted or replaced; ask again", filing.id)))
    }

    pub async fn load_all(app: &App, years: &[YearFiling], method: MethodName) -> Result<Vec<Self>> {
        let loads: Vec<_> = years.iter().map(|year| Self::load(app, &year.filing, method)).collect();
        stream::iter(loads).buffered(PARALLEL_READS).try_collect().await
    }

    pub fn unpack(self) -> Result<ScoredText> {
        Ok(ScoredText::new(self.0, self.1.unpack()?, self.2.unpack()?))
    }
}

pub fn quote(text: &ScoredText, index: usize) -> ScoredSentence {
    ScoredSentence::new(index, text.sentences[index].clone(), text.scores.get(index))
}

/// Whether the sentence is a disclosure that the filter lets through.
pub fn passes(text: &ScoredText, index: usize, filter: &Filter) -> bool {
    text.disclosure(index).is_some_and(|disclosure| filter.passes(Traits::of(text.sentences[index].item, disclosure)))
}
