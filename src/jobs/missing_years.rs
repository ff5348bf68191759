//! Why the list of a company that the user named lacks years that they will expect.

use chrono::{Months, NaiveDate};

use crate::edgar::CompanyList;
use crate::store::{Result, Store, retry_while_down};

/// A company that kept its CIK filed an annual report within this time before any notice of succession.
const LONGEST_GAP: Months = Months::new(15);

pub enum MissingYears {
    /// A failure, as the sync can give nothing.
    All(String),
    /// Only worth a note.
    Earlier(String),
}

impl MissingYears {
    /// `since` is how far back the list was read.
    pub async fn of(list: &CompanyList, since: Option<NaiveDate>, store: &Store) -> Result<Option<Self>> {
        let is_first = |day: &NaiveDate| list.filings.iter().all(|listing| listing.filed >= *day);
        let succeeded_on = list.succeeded_on.filter(is_first);
        let succeeded_on = succeeded_on.filter(|&day| since.is_none_or(|since| since + LONGEST_GAP < day));
        let has_none = list.filings.is_empty() && (since.is_none() || succeeded_on.is_some());
        let is_missing = list.gaps.is_empty() && (has_none || succeeded_on.is_some());
        if !is_missing || retry_while_down(|| store.has_predecessor(list.cik)).await? {
            return Ok(None);
        }
        let company = list.name.as_deref().unwrap_or("the company");
        let succession = succeeded_on.map(|day| {
            format!(
                "{company} took another company's place on {day}, and the earlier annual reports are under that \
                 predecessor's CIK; sync again with that CIK as the predecessor, and the two count as one"
            )
        });
        Ok(match succession {
            Some(succession) if has_none => Some(Self::All(format!("it has no annual report yet: {succession}"))),
            Some(succession) => Some(Self::Earlier(succession)),
            None => Some(Self::All(format!("EDGAR lists no annual report of {company}"))),
        })
    }
}
