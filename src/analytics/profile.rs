//! A company and a filing, as every response names them.

use chrono::NaiveDate;
use serde::Serialize;
use utoipa::ToSchema;

use super::Counted;
use crate::domain::{Accession, Cik, CompanyId, Division, DocumentKind};
use crate::store::{FilingId, StoredCompany, StoredFiling};

#[derive(Debug, Serialize, ToSchema)]
pub struct Company {
    /// Its CIK's digits or, if it has none, a slug such as `co-nestle`. Any route that takes a CIK takes this.
    pub id: CompanyId,
    /// Null for a company that is known only by its reports.
    pub cik: Option<Cik>,
    /// Like the tickers and the SIC code, from the latest filing that has one.
    pub name: Option<String>,
    pub tickers: Vec<String>,
    pub sic: Option<u16>,
    pub division: Division,
}

impl From<&StoredCompany> for Company {
    fn from(company: &StoredCompany) -> Self {
        let StoredCompany { id, name, tickers, sic, .. } = company;
        Self {
            id: *id,
            cik: id.cik(),
            name: name.clone(),
            tickers: tickers.clone(),
            sic: *sic,
            division: Division::of_sic(*sic),
        }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Filing {
    #[schema(value_type = i64)]
    pub id: FilingId,
    pub document: DocumentKind,
    /// What the user called a report or other document.
    pub title: Option<String>,
    pub accession: Option<Accession>,
    /// Never null for an annual report, like `period_end` and `url`.
    #[schema(example = "10-K")]
    pub form: Option<String>,
    pub period_end: Option<NaiveDate>,
    pub filed: Option<NaiveDate>,
    /// It points to an annual report that is not stored, or many of its pages are unread. So its counts are too low.
    pub incomplete: bool,
    /// How many pages of a PDF could not be read; `/filings/{id}` lists them.
    pub pages_unread: u16,
    /// The filing on EDGAR or, for an annual report with no accession number, the company's list of them.
    pub url: Option<String>,
    /// `/filings/{id}/original` has the file as it came.
    pub has_original: bool,
}

impl Filing {
    /// All but the first of those that are counted together.
    pub fn further(counted: &Counted) -> Vec<Self> {
        counted.filings().skip(1).map(|(filing, _)| Self::new(filing)).collect()
    }

    pub fn new(filing: &StoredFiling) -> Self {
        let &StoredFiling { id, document, period, filed, incomplete, pages_unread, has_original, .. } = filing;
        Self {
            id,
            document,
            title: filing.title.as_deref().map(str::to_owned),
            accession: filing.accession.clone(),
            form: filing.form().map(str::to_owned),
            period_end: period.end,
            filed,
            incomplete,
            pages_unread,
            url: filing.cik.and_then(|cik| edgar_url(cik, filing)),
            has_original,
        }
    }
}

fn edgar_url(cik: Cik, filing: &StoredFiling) -> Option<String> {
    Some(match &filing.accession {
        Some(accession) => {
            let folder = accession.without_dashes();
            format!("https://www.sec.gov/Archives/edgar/data/{cik}/{folder}/{accession}-index.htm")
        }
        None => {
            let form = filing.annual_form?.as_str().get(..4)?;
            format!("https://www.sec.gov/cgi-bin/browse-edgar?action=getcompany&CIK={cik}&type={form}")
        }
    })
}
