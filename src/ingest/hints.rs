//! Facts from outside a file: flags, a manifest's row, or the folders that it lies in.

use std::path::Path;

use chrono::NaiveDate;

use crate::domain::{Accession, Cik, CompanyId, DocumentKind, Invalid};
use crate::input::{DateError, Dates, whole_number};
use crate::store::{Facts, Filer};

/// The folder in which sec-edgar-downloader puts `<ticker or CIK>/<form>/<accession>/<file>`.
const DOWNLOADER_ROOT: &str = "sec-edgar-filings";
const ANNUAL_FOLDERS: [&str; 2] = ["10-K", "20-F"];

#[derive(Debug, Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Facts for files that do not state them")]
pub struct Hints {
    /// annual, report or other [default: annual, if the file says that it is one]
    #[arg(long, value_name = "KIND")]
    pub document: Option<DocumentKind>,

    /// The company's Central Index Key
    #[arg(long, value_name = "N")]
    pub cik: Option<Cik>,

    /// The company's name. For a report or other document: a stored ticker, CIK or name, or else a new company
    #[arg(long, value_name = "NAME")]
    pub company: Option<String>,

    /// Its tickers, separated by commas
    #[arg(long)]
    pub ticker: Option<String>,

    /// Its industry code
    #[arg(long, value_name = "CODE", value_parser = parse_sic)]
    pub sic: Option<u16>,

    /// The year that a report or other document covers
    #[arg(long, value_parser = parse_year)]
    pub year: Option<i32>,

    /// What to call a report or other document, for one file [default: the file's name]
    #[arg(long)]
    pub title: Option<String>,

    /// Such as 10-K
    #[arg(long)]
    pub form: Option<String>,

    /// The last day of the fiscal year, for one file
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    pub period_end: Option<NaiveDate>,

    /// The filing date, for one file
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    pub filed: Option<NaiveDate>,

    /// The accession number, for one file
    #[arg(long, value_name = "NUMBER")]
    pub accession: Option<Accession>,
}

impl Hints {
    /// Whether they hold a fact that no two filings should be given.
    pub fn fit_one_filing_only(&self) -> bool {
        self.period_end.is_some() || self.filed.is_some() || self.accession.is_some() || self.title.is_some()
    }

    /// What the layouts of sec-edgar-downloader and of EDGAR itself tell. Only an accession number marks them:
    /// any other numbered folder could be a year.
    pub fn from_path(path: &Path) -> Self {
        let names = path.with_extension("");
        let names: Vec<_> = names.iter().rev().map(|name| name.to_string_lossy()).collect();
        let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
        let Some((at, accession)) = (0..2).find_map(|at| Some((at, names.get(at)?.parse().ok()?))) else {
            return Self::default();
        };
        let mut hints = Self { accession: Some(accession), ..Self::default() };
        match names[at + 1..] {
            [form, company, ref above @ ..]
                if ANNUAL_FOLDERS.contains(&form) || above.first() == Some(&DOWNLOADER_ROOT) =>
            {
                // Amendments lie in their original's folder.
                hints.form = (form != "10-K").then(|| form.to_owned());
                hints.document = ANNUAL_FOLDERS.contains(&form).then_some(DocumentKind::Annual);
                hints.cik = company.parse().ok();
                hints.ticker = hints.cik.is_none().then(|| company.to_owned());
            }
            [cik, ref above @ ..] if cik.len() == 10 || above.starts_with(&["data", "edgar"]) => {
                hints.cik = cik.parse().ok()
            }
            _ => {}
        }
        hints
    }
}

impl From<Hints> for Facts {
    fn from(hints: Hints) -> Self {
        let tidy = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let (id, tickers) = (hints.cik.map(CompanyId::from), tickers(hints.ticker.as_deref()));
        let filer = Filer { id, name: hints.company.map(tidy), tickers, sic: hints.sic };
        Self {
            registrants: Vec::from_iter((filer != Filer::default()).then_some(filer)),
            document: hints.document,
            title: hints.title.map(tidy),
            form: hints.form.as_deref().map(edgar_form),
            period_start: None,
            period_end: hints.period_end,
            year: hints.year,
            filed: hints.filed,
            accession: hints.accession,
            ..Self::default()
        }
    }
}

pub(super) fn tickers(list: Option<&str>) -> Vec<String> {
    let tickers = list.into_iter().flat_map(|list| list.split([',', ';', '|'])).map(str::trim);
    tickers.filter(|ticker| !ticker.is_empty()).map(str::to_owned).collect()
}

/// `Form 10k` is `10-K`.
pub(super) fn edgar_form(form: &str) -> String {
    let form = form.to_uppercase().replace("FORM", "").replace(['–', '‑'], "-");
    let compact = form.replace(char::is_whitespace, "");
    let annual = match compact.split_at_checked(3) {
        Some(("10K", rest)) => format!("10-K{rest}"),
        Some(("20F", rest @ ("" | "/A"))) => format!("20-F{rest}"),
        _ => compact,
    };
    if annual.starts_with(|c: char| c.is_ascii_digit()) { annual } else { form.trim().to_owned() }
}

/// `2023` or `FY2023`. A span such as 2022/23 is refused, as companies name it by either year.
pub fn parse_year(text: &str) -> Result<i32, Invalid> {
    let year = whole_number(text.to_uppercase().trim_start_matches("FY").trim()).parse().ok();
    year.filter(|year| (1900..=2100).contains(year)).ok_or_else(|| Invalid::new(text, "one year (such as 2023)"))
}

pub fn parse_sic(text: &str) -> Result<u16, Invalid> {
    text.parse()
        .ok()
        .filter(|code| (100..10_000).contains(code))
        .ok_or_else(|| Invalid::new(text, "a SIC code (0100 to 9999)"))
}

pub fn parse_date(text: &str) -> Result<NaiveDate, DateError> {
    Dates::default().parse(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_name_a_company_only_beside_an_accession_number() {
        let told = |path: &str| {
            let hints = Hints::from_path(Path::new(path));
            (hints.cik.map(Cik::get), hints.ticker, hints.accession.is_some())
        };
        assert_eq!(told("sec-edgar-filings/EXM/10-K/0000000042-24-000001/a.html"), (None, Some("EXM".into()), true));
        assert_eq!(told("0000000042/10-K/0000000042-24-000001/a.html"), (Some(42), None, true));
        assert_eq!(told("edgar/data/42/000000004224000001/a.htm"), (Some(42), None, true));
        assert_eq!(told("edgar/data/42/0000000042-24-000001.txt"), (Some(42), None, true));
        assert_eq!(told("data/2024/0000000042-24-000001.txt"), (None, None, true));
        assert_eq!(told("filings/2024/a.htm"), (None, None, false));
    }
}
