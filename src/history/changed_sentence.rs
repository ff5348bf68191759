//! One change, as a response shows it.

use chrono::Datelike;
use serde::Serialize;
use utoipa::ToSchema;

use crate::analytics::{Company, Filing, FoundChange, ScoredSentence};
use crate::changes::{Difference, Status};
use crate::domain::{MethodName, snap_to_month_end};
use crate::store::{Error, Quotes, Result, Store, StoredChange, StoredCompany, YearChanges};

#[derive(Serialize, ToSchema)]
pub struct ChangedSentence {
    pub status: Status,
    /// In the `against` filing; null if added. Of a pair, one may be no disclosure.
    pub before: Option<ScoredSentence>,
    /// Null if removed.
    pub after: Option<ScoredSentence>,
    /// Only if removed: the closest sentence of the later filing, if any is near.
    pub successor: Option<ScoredSentence>,
    /// Likewise, only if added.
    pub predecessor: Option<ScoredSentence>,
    #[serde(flatten)]
    pub difference: Difference,
}

#[derive(Serialize, ToSchema)]
pub struct CompanyChange {
    pub company: Company,
    pub year: i32,
    pub filing: Filing,
    /// The year of the filing before.
    pub against: i32,
    /// False if years lie between the two, in any of which the change may have been made.
    pub consecutive: bool,
    #[serde(flatten)]
    pub change: ChangedSentence,
}

impl ChangedSentence {
    pub fn new(change: &StoredChange, pair: &YearChanges, company: &StoredCompany, quotes: &Quotes) -> Result<Self> {
        let [mut predecessor, mut successor] =
            pair.cite(change).map(|cited| cited.map(|one| ScoredSentence::quote(quotes, one)));
        let [has_before, has_after] = change.parties();
        let (before, after) =
            (predecessor.take_if(|_| has_before).transpose()?, successor.take_if(|_| has_after).transpose()?);
        let (predecessor, successor) = (predecessor.transpose()?, successor.transpose()?);
        let year = |id| company.filing(id).map(|filing| snap_to_month_end(filing.period.last_day()).year());
        let years = year(pair.before.first()).zip(year(pair.after.first())).ok_or(Error::Changed)?;
        let reworded = before.as_ref().zip(after.as_ref()).filter(|_| change.status == Status::Reworded);
        let difference = reworded.map(|(before, after)| Difference::new(&before.text, &after.text, years));
        Ok(Self {
            status: change.status,
            before,
            after,
            successor,
            predecessor,
            difference: difference.unwrap_or_default(),
        })
    }
}

impl CompanyChange {
    pub async fn quote(store: &Store, method: MethodName, found: &[FoundChange<'_>]) -> Result<Vec<Self>> {
        let cited = found
            .iter()
            .flat_map(|one| one.pair.cite(one.change).map(|cited| Some((one.counted.company, cited?.filing))));
        let quotes = store.quotes(method, &Vec::from_iter(cited.flatten())).await?;
        let show = |&FoundChange { counted, against, pair, change, .. }: &FoundChange| {
            Ok(Self {
                company: counted.company.into(),
                year: counted.year,
                filing: Filing::new(counted.filing),
                against,
                consecutive: against + 1 == counted.year,
                change: ChangedSentence::new(change, pair, counted.company, &quotes)?,
            })
        };
        found.iter().map(show).collect()
    }
}
