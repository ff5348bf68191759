//! Whole filings with their scores, to compare one year's text with another's.

use chrono::NaiveDate;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use utoipa::ToSchema;

use crate::analytics::{Counted, Filing};
use crate::domain::MethodName;
use crate::method::ScoredText;
use crate::store::{self, FilingId, PackedScores, PackedText, Result, Store};

/// How many of the pool's connections one request may take.
const PARALLEL_READS: usize = 3;

/// What stands for a company in a year.
#[derive(Serialize, ToSchema)]
pub struct YearFiling {
    pub year: i32,
    /// Of several reports, the longest.
    pub filing: Filing,
    /// The year's other reports, which are read with it as one text.
    further_filings: Vec<Filing>,
    /// Whose scores are shown.
    model: String,
    #[serde(skip)]
    pub is_tagged: bool,
    #[serde(skip)]
    last_day: NaiveDate,
    /// Each filing, with the serial of its scoring.
    #[serde(skip)]
    scorings: Vec<(FilingId, i64)>,
}

impl From<&Counted<'_>> for YearFiling {
    fn from(counted: &Counted) -> Self {
        Self {
            year: counted.year,
            filing: Filing::new(counted.filing),
            further_filings: Filing::further(counted),
            model: counted.scored.model.model.clone(),
            is_tagged: counted.is_tagged(),
            last_day: counted.filing.period.last_day(),
            scorings: counted.filings().map(|(filing, scored)| (filing.id, scored.serial)).collect(),
        }
    }
}

pub struct Packed {
    last_day: NaiveDate,
    filings: Vec<(FilingId, PackedText, PackedScores)>,
}

impl Packed {
    pub async fn load(store: &Store, year: &YearFiling, method: MethodName) -> Result<Self> {
        let mut filings = Vec::new();
        for &(id, serial) in &year.scorings {
            let stored = store.text(id, method).await?.filter(|stored| stored.serial == Some(serial));
            let packed = stored.and_then(|stored| Some((id, stored.text, stored.scored?.1)));
            filings.push(packed.ok_or(store::Error::Changed)?);
        }
        Ok(Self { last_day: year.last_day, filings })
    }

    pub async fn load_all(store: &Store, years: &[YearFiling], method: MethodName) -> Result<Vec<Self>> {
        let loads: Vec<_> = years.iter().map(|year| Self::load(store, year, method)).collect();
        stream::iter(loads).buffered(PARALLEL_READS).try_collect().await
    }

    pub fn unpack(self) -> Result<ScoredText> {
        let mut whole = ScoredText::new(self.last_day);
        for (id, text, scores) in self.filings {
            whole.append(id, text.unpack()?, scores.unpack()?);
        }
        Ok(whole)
    }
}
