//! A company's list of filings: a front page that describes it, and older pages of bare columns.

use chrono::NaiveDate;
use serde::Deserialize;

use crate::domain::{Accession, Cik, Form};

/// How the name of every [`Form`] starts, which is quicker to test than to parse.
pub(super) const FORM_STARTS: [&str; 2] = ["10-K", "20-F"];
const SUCCESSION_FORMS: [&str; 3] = ["8-K12B", "8-K12G3", "8-K15D5"];

/// An annual filing, as EDGAR lists it.
#[derive(Debug, Clone, PartialEq)]
pub struct Listing {
    pub accession: Accession,
    pub form: Form,
    pub filed: NaiveDate,
    pub period_end: Option<NaiveDate>,
    /// A bare file name, which can lead nowhere but into the filing's folder.
    pub primary_document: Option<String>,
}

#[derive(Debug, PartialEq)]
pub struct CompanyList {
    pub cik: Cik,
    pub name: Option<String>,
    pub tickers: Vec<String>,
    /// Today's code.
    pub sic: Option<u16>,
    /// The latest first.
    pub filings: Vec<Listing>,
    /// When it first gave notice that it had taken another issuer's place.
    pub succeeded_on: Option<NaiveDate>,
    /// Why some of the list could not be read.
    pub gaps: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Front {
    name: Option<String>,
    sic: Option<String>,
    tickers: Option<Vec<Option<String>>>,
    filings: Pages,
}

#[derive(Deserialize)]
struct Pages {
    recent: Columns,
    #[serde(default)]
    files: Vec<PageName>,
}

#[derive(Deserialize)]
struct PageName {
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Columns {
    form: Vec<Option<String>>,
    accession_number: Vec<Option<String>>,
    filing_date: Vec<Option<String>>,
    #[serde(default)]
    report_date: Vec<Option<String>>,
    #[serde(default)]
    primary_document: Vec<Option<String>>,
}

impl Front {
    pub fn oldest(&self) -> Option<NaiveDate> {
        self.filings.recent.filing_date.last()?.as_ref()?.parse().ok()
    }
}

impl Columns {
    fn listing(&self, row: usize, form: Form) -> Option<Listing> {
        let cell = |column: &[Option<String>]| column.get(row)?.clone();
        Some(Listing {
            accession: cell(&self.accession_number)?.parse().ok()?,
            form,
            filed: date(&cell(&self.filing_date)?)?,
            period_end: cell(&self.report_date).as_deref().and_then(date),
            primary_document: cell(&self.primary_document).filter(|name| is_file_name(name)),
        })
    }
}

impl CompanyList {
    pub(super) fn new(cik: Cik) -> Self {
        Self {
            cik,
            name: None,
            tickers: Vec::new(),
            sic: None,
            filings: Vec::new(),
            succeeded_on: None,
            gaps: Vec::new(),
        }
    }

    /// Returns the names of the older pages.
    pub(super) fn add_front(&mut self, front: Front) -> Vec<String> {
        let is_text = |text: &String| !text.is_empty() && !text.contains(char::is_control);
        self.name = front.name.filter(is_text);
        self.tickers = front.tickers.into_iter().flatten().flatten().filter(is_text).collect();
        self.sic = front.sic.and_then(|code| code.parse().ok()).filter(|code| (100..10_000).contains(code));
        self.add_page(front.filings.recent);
        front.filings.files.into_iter().map(|page| page.name).collect()
    }

    pub(super) fn add_page(&mut self, columns: Columns) {
        for (row, form) in columns.form.iter().enumerate() {
            if form.as_deref().is_some_and(|form| SUCCESSION_FORMS.contains(&form)) {
                let filed = columns.filing_date.get(row).and_then(|day| date(day.as_ref()?));
                self.succeeded_on = self.succeeded_on.into_iter().chain(filed).min();
            }
            let Some(form) = form.as_ref().filter(|form| FORM_STARTS.iter().any(|start| form.starts_with(start)))
            else {
                continue;
            };
            let Ok(form) = form.parse() else { continue };
            match columns.listing(row, form) {
                Some(listing) => self.filings.push(listing),
                None => self.gaps.push(format!("a {form} is listed with no valid accession number or filing date")),
            }
        }
        // Filings move from page to page, so one can be seen twice.
        self.filings.sort_by(|a, b| (b.filed, &b.accession).cmp(&(a.filed, &a.accession)));
        self.filings.dedup_by(|a, b| a.accession == b.accession);
    }
}

/// The company of `CIK##########.json` or `CIK##########-submissions-###.json`, and whether it is the latter.
pub(super) fn company_of(name: &str) -> Option<(Cik, bool)> {
    let stem = name.strip_prefix("CIK")?.strip_suffix(".json")?;
    let (cik, page) = stem.split_once("-submissions-").map_or((stem, None), |(cik, page)| (cik, Some(page)));
    let is_plain = cik.bytes().chain(page.unwrap_or_default().bytes()).all(|byte| byte.is_ascii_digit());
    Some((cik.parse().ok().filter(|_| is_plain)?, page.is_some()))
}

fn is_file_name(name: &str) -> bool {
    name.starts_with(|c: char| c != '.') && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
}

/// The length keeps out years that PostgreSQL cannot hold.
fn date(text: &str) -> Option<NaiveDate> {
    text.parse().ok().filter(|_| text.len() == "2024-12-31".len())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use reqwest::Url;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn an_accepted_name_stays_in_its_folder(part in r"([a1./\\?#@:]|%2e|\.\.){0,4}") {
            let page = format!("CIK0000000001-submissions-{part}.json");
            for name in [is_file_name(&part).then_some(&part), company_of(&page).map(|_| &page)].into_iter().flatten() {
                let url = Url::parse(&format!("https://host.example/folder/{name}")).unwrap();
                prop_assert_eq!(url.path_segments().unwrap().collect::<Vec<_>>(), ["folder", name]);
            }
        }
    }
}
