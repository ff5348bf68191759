//! Every column of the research files: its name and meaning, and how it is read.

use super::table::Table;
use super::tables;
use super::value::{Column, list};
use crate::analytics::size::MarketValue;
use crate::analytics::{Counted, Facet, Filing, News, Tally};
use crate::domain::{Division, MethodName, YearBasis, named_enum};
use crate::figures::Indicators;
use crate::history::{CompanyChange, YearFigure};
use crate::store::{StoredCompany, StoredDisclosure};

const COMPANY_ID: &str = "The company's CIK or, if it has none, its slug";
const FILTERS: &str = "The filters that the file was made with, as a query; empty with none";

named_enum! {
    /// A row for each company and year, or for each disclosure, target and year, change, or figure.
    #[schema(as = ExportTable)]
    Dataset, "a table" { Panel = "panel", Disclosures = "disclosures", Targets = "targets", Changes = "changes", Figures = "figures" }
}

impl Dataset {
    pub fn reads_histories(self) -> bool {
        !matches!(self, Self::Disclosures | Self::Figures)
    }

    pub fn columns(self, method: MethodName) -> Vec<Column> {
        match self {
            Self::Panel => [panel(method).columns(), ending().columns(), panel_additions(method).columns()].concat(),
            Self::Disclosures => {
                [filing().columns(), disclosure().columns(), ending().columns(), disclosure_additions().columns()]
                    .concat()
            }
            Self::Targets => [filing().columns(), tables::target().columns(), ending().columns()].concat(),
            Self::Changes => [filing().columns(), change().columns(), ending().columns()].concat(),
            Self::Figures => figure().columns(),
        }
    }
}

pub(super) struct PanelRow<'a> {
    pub counted: Counted<'a>,
    /// Several reports can have been scored by several models.
    pub models: String,
    pub tally: Tally,
    pub size: Option<MarketValue>,
    pub news: News,
    pub figures: Indicators,
}

#[rustfmt::skip]
fn company<'a>() -> Table<'a, &'a StoredCompany> {
    Table::<&StoredCompany>::new()
        .described("cik", "The company's Central Index Key, if it has one", |one| one.id.cik())
        .described("company", "Its latest name", |one| one.name.as_ref())
        .described("ticker", "The first of its latest tickers", |one| one.tickers.first())
        .described("sic", "Its latest SIC code", |one| one.sic)
        .described("division", "The SIC division, or OTHER", |one| Division::of_sic(one.sic))
}

/// The start of a row of a filing. The model is that of the row's own scores.
#[rustfmt::skip]
pub(super) fn filing<'a>() -> Table<'a, (&'a Counted<'a>, &'a str)> {
    Table::<(&Counted, &str)>::new()
        .and(|(one, _)| one.company, company())
        .described("year", "The year under the chosen year basis", |(one, _)| one.year)
        .described("filing_id", "The filing's id in this database; of several reports, the longest's", |(one, _)| one.filing.id)
        .described("accession", "The accession number, if known", |(one, _)| one.filing.accession.as_ref())
        .described("period_end", "The end of the period of report", |(one, _)| one.filing.period.end)
        .described("filed", "The filing date, if known", |(one, _)| one.filing.filed)
        .described("incomplete", "The filing points to an annual report that is not stored, or many of its pages are unread", |(one, _)| one.is_incomplete())
        .described("method", "standard or paper", |(one, _)| one.scored.model.method)
        .described("model", "The digest of the model that scored the filing", |(_, model)| model)
}

#[rustfmt::skip]
pub(super) fn panel<'a>(method: MethodName) -> Table<'a, &'a PanelRow<'a>> {
    let table = Table::<&PanelRow>::new()
        .and(|row| (&row.counted, &*row.models), filing())
        .described("form", "Such as 10-K; empty for a report", |row| row.counted.filing.form())
        .described("url", "The filing on EDGAR, or else the company's list", |row| Filing::new(row.counted.filing).url)
        .described("fiscal_year", "The year in which the period ends", |row| row.counted.filing.year(YearBasis::Fiscal))
        .described("aligned_year", "The year in which it would end a quarter later", |row| row.counted.filing.year(YearBasis::Aligned))
        .described("filed_year", "The year of filing, if known", |row| row.counted.filing.year(YearBasis::Filed))
        .described("market_value", "In dollars, if known", |row| Some(row.size?.value))
        .described("market_value_source", "user or public_float", |row| Some(row.size?.source))
        .described("market_value_date", "The date of the user's value", |row| row.size?.date)
        .and(|row| &row.tally, tables::counts(method));
    if method != MethodName::Paper {
        return table;
    }
    table
        .described("candidates", "Sentences that became candidates", |row| row.tally.candidates())
        .described("with_prevailing_goal", "Candidates with a prevailing goal", |row| row.tally.with_prevailing_goal())
        .described("deviations", "How the model differs from the article's", |row| row.counted.scored.model.deviations.join(" | "))
}

/// It follows `filing`, whose cells are read once for all of a filing's rows.
#[rustfmt::skip]
pub(super) fn disclosure<'a>() -> Table<'a, &'a StoredDisclosure> {
    Table::<&StoredDisclosure>::new()
        .described("index", "The sentence's place in the filing, from 0", |one| one.hit.index)
        .described("item", "Its Item in a 10-K, or the one with the same subject, if known", |one| one.hit.traits.item)
        .described("score", "The probability of being a disclosure; under paper, of the class", |one| (f64::from(one.score) * 1e6).round() / 1e6)
        .described("class", "E, S, G, ES, EG, SG or ESG", |one| one.hit.traits.class)
        .described("pillar", "environment, social or governance", |one| one.hit.traits.pillar)
        .described("kind", "risk, context, aspiration, action, target or result; empty under paper", |one| one.hit.traits.kind)
        .described("first_goal", "Its most central goal", |one| one.hit.traits.first_goal())
        .described("goals", "All of its goals, separated by semicolons", |one| list(one.hit.traits.goals()))
        .described("text", "The sentence", |one| &one.text)
        .and(|one| &one.place, tables::place())
}

pub(super) fn change<'a>() -> Table<'a, &'a CompanyChange> {
    Table::<&CompanyChange>::new()
        .described("against", "The year of the filing before", |one| one.against)
        .and(|one| &one.change, tables::change())
}

/// A company, one of its figures, and the filters.
type FigureRow<'a> = (&'a StoredCompany, &'a YearFigure, Option<&'a str>);

pub(super) fn figure<'a>() -> Table<'a, FigureRow<'a>> {
    Table::<FigureRow>::new()
        .and(|(one, ..)| one, company())
        .and(|(_, one, _)| one, tables::figure())
        .described("company_id", COMPANY_ID, |(one, ..)| one.id)
        .described("filters", FILTERS, |(.., filters)| filters)
}

/// It follows in a row of a filing. A CSV file has no other place for what it leaves out.
#[rustfmt::skip]
pub(super) fn ending<'a>() -> Table<'a, (&'a Counted<'a>, Option<&'a str>)> {
    Table::<(&Counted, Option<&str>)>::new()
        .described("company_id", COMPANY_ID, |(one, _)| one.company.id)
        .described("document", "annual, report or other", |(one, _)| one.filing.document)
        .described("filing_ids", "All the filings behind the row, separated by semicolons", |(one, _)| list(one.filings().map(|(filing, _)| filing.id)))
        .described("filters", FILTERS, |(_, filters)| filters)
}

/// New columns go last, so that a program that reads by position keeps working.
pub(super) fn panel_additions<'a>(method: MethodName) -> Table<'a, &'a PanelRow<'a>> {
    Table::<&PanelRow>::new()
        .and(|row| &row.tally, tables::counts_by(Facet::Theme, method))
        .and(|row| &row.news, tables::news())
        .and(|row| &row.figures, tables::indicators())
}

pub(super) fn disclosure_additions<'a>() -> Table<'a, &'a StoredDisclosure> {
    Table::<&StoredDisclosure>::new().described("theme", "Its theme; empty under paper", |one| one.hit.traits.theme)
}
