//! A user's table of company, date and market value.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use utoipa::ToSchema;

use crate::analytics::Panel;
use crate::domain::{CompanyId, plain_name};
use crate::input::{Amounts, Dates, Table, whole_number};
use crate::store::MarketValues;

/// The surest first.
const COMPANY_COLUMNS: [&str; 4] = ["cik", "ticker", "symbol", "company"];
const VALUE_COLUMNS: [&str; 3] = ["value", "market_value", "market_cap"];
/// A company's figures that are all this many times below its floats are likely in thousands or millions.
const SUSPECT_RATIO: f64 = 200.0;

pub struct MarketValueTable {
    pub values: MarketValues,
    pub report: UploadReport,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct UploadReport {
    /// How many figures were stored.
    pub stored: usize,
    pub companies: usize,
    /// Rows that were skipped, as their value is empty or NA.
    pub without_value: usize,
    /// Tickers and names that are not those of one stored company. Their rows were skipped.
    pub unmatched: BTreeSet<String>,
    pub warnings: Vec<String>,
}

impl MarketValueTable {
    pub fn read(bytes: &[u8], panel: &Panel) -> Result<Self> {
        let (table, value_column) = table(bytes)?;
        let dates = Dates::of(table.rows().filter_map(|row| row.text("date")));
        let amounts = Amounts::of(table.rows().filter_map(|row| row.text(value_column)));
        let names = names(panel);
        let find = |name: &str| {
            let by_ticker = || panel.holder(name).map(|company| company.id);
            whole_number(name).parse().ok().or_else(by_ticker).or_else(|| *names.get(&plain_name(name))?)
        };
        let (mut values, mut without_value, mut unmatched) = (MarketValues::new(), 0, BTreeSet::new());
        for row in table.rows() {
            let line = row.line();
            let Some(value) = row.given(value_column, |text| amounts.parse(text))? else {
                without_value += 1;
                continue;
            };
            let date =
                row.read("date", |text| dates.parse(text))?.with_context(|| format!("line {line}: date is empty"))?;
            // NA is a ticker too, so only a CIK can be missing in that way.
            let id = row.given("cik", |text| whole_number(text).parse::<CompanyId>())?;
            let name = COMPANY_COLUMNS[1..].iter().find_map(|column| row.text(column));
            let Some(id) = id.or_else(|| find(name?)) else {
                unmatched.insert(name.with_context(|| format!("line {line}: company is empty"))?.to_owned());
                continue;
            };
            if values.insert((id, date), value).is_some_and(|earlier| earlier != value) {
                bail!(
                    "line {line}: an earlier row has another value for the company {id} on {date}; give one a company"
                );
            }
        }
        if let Some(name) = unmatched.first().filter(|_| values.is_empty()) {
            bail!("no row names a stored company ({name:?} is not one); give CIKs, or import the filings first");
        }
        ensure!(!values.is_empty(), "no row has a value");
        let companies = values.keys().map(|&(id, _)| id).collect::<BTreeSet<_>>().len();
        let warnings = warnings(&values, panel);
        let report = UploadReport { stored: values.len(), companies, without_value, unmatched, warnings };
        Ok(Self { values, report })
    }
}

fn table(bytes: &[u8]) -> Result<(Table, &'static str)> {
    for value in VALUE_COLUMNS {
        if let Some(table) = Table::find(bytes, &["date", value])?
            && COMPANY_COLUMNS.iter().any(|column| table.has(column))
        {
            return Ok((table, value));
        }
    }
    bail!("no header row names the columns company, date and value (in dollars); is this a CSV file?")
}

/// `None` for a name that two companies share.
fn names(panel: &Panel) -> HashMap<String, Option<CompanyId>> {
    let mut names = HashMap::new();
    for (name, id) in panel.companies().filter_map(|company| Some((company.name.as_ref()?, company.id))) {
        names.entry(plain_name(name)).and_modify(|holder| *holder = None).or_insert(Some(id));
    }
    names
}

fn warnings(values: &MarketValues, panel: &Panel) -> Vec<String> {
    let mut greatest = HashMap::<CompanyId, f64>::new();
    for (&(id, _), &value) in values {
        greatest.entry(id).and_modify(|most| *most = most.max(value)).or_insert(value);
    }
    let unknown = greatest.keys().filter(|&&id| panel.company(id).is_none()).count();
    let is_suspect = |(&id, &value): (&CompanyId, &f64)| {
        let floats = panel.company(id)?.filings.iter().filter_map(|filing| filing.public_float);
        (floats.reduce(f64::min)? > value * SUSPECT_RATIO).then_some(id)
    };
    let suspects: BTreeSet<_> = greatest.iter().filter_map(is_suspect).collect();
    let small = suspects.first().map(|id| {
        format!(
            "the figures of {} of the companies, such as {id}, are far below their public floats; \
             values must be in dollars, not thousands or millions",
            suspects.len()
        )
    });
    let waiting = (unknown > 0).then(|| format!("{unknown} of the CIKs have no stored filing; their figures are kept"));
    small.into_iter().chain(waiting).collect()
}
