//! A company with the facts and counts of its filings: all that an aggregate needs, and small enough to hold.

pub(super) mod draft;

use std::sync::Arc;

use chrono::NaiveDate;

use super::{Counts, Filer, FilingId, History, Length};
use crate::domain::{Accession, Cik, CompanyId, DocumentKind, Form, MethodName, Period, YearBasis};
use crate::figures::Figure;
use crate::method::MethodInfo;

/// Its name, tickers and SIC code are each from the latest annual report that has them, or else from another filing.
#[derive(Debug, Clone)]
pub struct StoredCompany {
    pub id: CompanyId,
    pub name: Option<String>,
    pub tickers: Vec<String>,
    pub sic: Option<u16>,
    /// Every ticker that it has had, with the latest period for which it did.
    pub held_tickers: Vec<(String, NaiveDate)>,
    /// Of all kinds, by period and then filing date. Empty once all are deleted.
    pub filings: Vec<StoredFiling>,
    /// The user's own, in dollars, by date.
    pub market_values: Vec<(NaiveDate, f64)>,
    /// The companies whose earlier filings count as its own, the latest first.
    pub predecessors: Vec<CompanyId>,
    pub(super) histories: [Option<Arc<History>>; MethodName::ALL.len()],
}

#[derive(Debug, Clone)]
pub struct StoredFiling {
    pub id: FilingId,
    /// That of the company that lists it here, or of the predecessor that filed it.
    pub cik: Option<Cik>,
    pub document: DocumentKind,
    pub title: Option<Box<str>>,
    pub accession: Option<Accession>,
    /// Only an annual report has one.
    pub annual_form: Option<Form>,
    /// That of any other document, such as 10-Q.
    pub other_form: Option<Box<str>>,
    pub period: Period,
    pub filed: Option<NaiveDate>,
    pub public_float: Option<f64>,
    /// It points to an annual report that we don't have, or is partly unread.
    pub incomplete: bool,
    /// So many of its pages could not be read that what it lacks says nothing.
    pub is_partly_unread: bool,
    pub pages_unread: u16,
    /// The company that lists it here is its first registrant.
    pub is_first_registrant: bool,
    pub length: Length,
    /// The version of the reader that gave its sentences.
    pub reader: i16,
    pub has_original: bool,
    pub(super) years: [Option<i32>; YearBasis::ALL.len()],
    pub(super) scorings: [Option<Scored>; MethodName::ALL.len()],
}

#[derive(Debug, Clone)]
pub struct Scored {
    pub model: Arc<MethodInfo>,
    pub counts: Counts,
    pub figures: Box<[Figure]>,
    /// Another one in the database means that the filing has been scored again since.
    pub serial: i64,
}

impl StoredFiling {
    pub fn year(&self, basis: YearBasis) -> Option<i32> {
        self.years[basis as usize]
    }

    pub fn scored(&self, method: MethodName) -> Option<&Scored> {
        self.scorings[method as usize].as_ref()
    }

    pub fn form(&self) -> Option<&str> {
        self.annual_form.map(Form::as_str).or(self.other_form.as_deref())
    }

    pub fn is_amendment(&self) -> bool {
        self.annual_form.is_some_and(Form::is_amendment)
    }
}

impl StoredCompany {
    pub fn filing(&self, id: FilingId) -> Option<&StoredFiling> {
        self.filings.iter().find(|filing| filing.id == id)
    }

    /// `None` until it has been derived from the filings as they now are.
    pub fn history(&self, method: MethodName) -> Option<&History> {
        self.histories[method as usize].as_deref()
    }

    pub fn waits_for_history(&self, method: MethodName) -> bool {
        self.history(method).is_none() && self.filings.iter().any(|filing| filing.scored(method).is_some())
    }

    fn new(id: CompanyId, mut entries: Vec<(StoredFiling, Filer)>, market_values: Vec<(NaiveDate, f64)>) -> Self {
        // By id only at the last, as that depends on the order of import.
        entries.sort_by_cached_key(|(one, _)| {
            (one.period.last_day(), one.filed, one.accession.clone(), one.annual_form, one.title.clone(), one.id)
        });
        let (filings, filers): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        let (name, tickers, sic, held_tickers, predecessors, histories) = Default::default();
        let mut company =
            Self { id, name, tickers, sic, held_tickers, filings, market_values, predecessors, histories };
        let mut accounts: Vec<_> = company.filings.iter().zip(filers).collect();
        accounts.sort_by_key(|(filing, _)| filing.document == DocumentKind::Annual);
        for (filing, filer) in accounts {
            company.name = filer.name.or(company.name);
            company.sic = filer.sic.or(company.sic);
            if !filer.tickers.is_empty() {
                company.held_tickers.retain(|(ticker, _)| !filer.tickers.contains(ticker));
                let held = filer.tickers.iter().map(|ticker| (ticker.clone(), filing.period.last_day()));
                company.held_tickers.extend(held);
                company.tickers = filer.tickers;
            }
        }
        company
    }
}
