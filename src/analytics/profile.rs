//! A company and a filing, as every response names them.

use chrono::NaiveDate;
use serde::Serialize;
use utoipa::ToSchema;

use crate::domain::{Accession, Cik, Division, Form};
use crate::store::{FilingId, StoredCompany, StoredFiling};

#[derive(Debug, Serialize, ToSchema)]
pub struct Company {
    pub cik: Cik,
    /// Like the tickers and the SIC code, from the latest filing that has one.
    pub name: Option<String>,
    pub tickers: Vec<String>,
    pub sic: Option<u16>,
    pub division: Division,
}

impl From<&StoredCompany> for Company {
    fn from(company: &StoredCompany) -> Self {
        let StoredCompany { cik, name, tickers, sic, .. } = company;
        Self { cik: *cik, name: name.clone(), tickers: tickers.clone(), sic: *sic, division: Division::of_sic(*sic) }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Filing {
    #[schema(value_type = i64)]
    pub id: FilingId,
    pub accession: Option<Accession>,
    pub form: Form,
    pub period_end: NaiveDate,
    pub filed: Option<NaiveDate>,
    /// It points to an annual report that is not stored, so its counts are too low.
    pub incomplete: bool,
    /// The filing on EDGAR or, with no accession number, the company's list of them.
    pub url: String,
}

impl Filing {
    pub fn new(cik: Cik, filing: &StoredFiling) -> Self {
        let url = match &filing.accession {
            Some(accession) => {
                let folder = accession.without_dashes();
                format!("https://www.sec.gov/Archives/edgar/data/{cik}/{folder}/{accession}-index.htm")
            }
            None => format!("https://www.sec.gov/cgi-bin/browse-edgar?action=getcompany&CIK={cik}&type=10-K"),
        };
        let &StoredFiling { id, form, period_end, filed, incomplete, .. } = filing;
        Self { id, accession: filing.accession.clone(), form, period_end, filed, incomplete, url }
    }
}
