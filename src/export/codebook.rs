//! Every column of the exports: its name, type and meaning, and how it is read.

use super::value::ColumnType::{Boolean, Date, Integer, Real, Text};
use super::{Column, ColumnType, Table, Value};
use crate::analytics::size::MarketValue;
use crate::analytics::{Analysis, Counted, Facet, Filing, Tally};
use crate::domain::{Division, Item, Kind, MethodName, YearBasis};
use crate::store::StoredDisclosure;

type Field<Read> = (&'static str, ColumnType, &'static str, Read);
type ReadFiling = fn(&Counted) -> Value;
type ReadCounts = fn(&Counted, &Tally, Option<MarketValue>) -> Value;
type ReadFunnel = fn(&Counted, &Tally) -> Value;
type ReadDisclosure = fn(&StoredDisclosure) -> Value;

#[rustfmt::skip]
const FILING: &[Field<ReadFiling>] = &[
    ("cik", Integer, "The company's Central Index Key", |one| one.company.cik.get().into()),
    ("company", Text, "Its latest name", |one| one.company.name.clone().into()),
    ("ticker", Text, "The first of its latest tickers", |one| one.company.tickers.first().cloned().into()),
    ("sic", Integer, "Its latest SIC code", |one| one.company.sic.into()),
    ("division", Text, "The SIC division, or OTHER", |one| Division::of_sic(one.company.sic).as_str().into()),
    ("year", Integer, "The year under the chosen year basis", |one| one.year.into()),
    ("filing_id", Integer, "The filing's id in this database", |one| one.filing.id.into()),
    ("accession", Text, "The accession number, if known", |one| one.filing.accession.as_ref().map(|a| a.as_str()).into()),
    ("period_end", Date, "The end of the period of report", |one| one.filing.period_end.into()),
    ("filed", Date, "The filing date, if known", |one| one.filing.filed.into()),
    ("incomplete", Boolean, "The 10-K points to an annual report that is not stored", |one| one.filing.incomplete.into()),
    ("method", Text, "standard or paper", |one| one.scored.model.method.as_str().into()),
    ("model", Text, "The digest of the model that scored the filing", |one| one.scored.model.model.as_str().into()),
];

#[rustfmt::skip]
const PANEL: &[Field<ReadCounts>] = &[
    ("form", Text, "10-K, 10-K405 or 10-KT", |one, _, _| one.filing.form.as_str().into()),
    ("url", Text, "The filing on EDGAR, or else the company's list", |one, _, _| Filing::new(one.company.cik, one.filing).url.into()),
    ("fiscal_year", Integer, "The year in which the period ends", |one, _, _| one.filing.year(YearBasis::Fiscal).into()),
    ("aligned_year", Integer, "The year in which it would end a quarter later", |one, _, _| one.filing.year(YearBasis::Aligned).into()),
    ("filed_year", Integer, "The year of filing, if known", |one, _, _| one.filing.year(YearBasis::Filed).into()),
    ("market_value", Real, "In dollars, if known", |_, _, size| size.map(|size| size.value).into()),
    ("market_value_source", Text, "user or public_float", |_, _, size| size.map(|size| size.source.as_str()).into()),
    ("market_value_date", Date, "The date of the user's figure", |_, _, size| size.and_then(|size| size.date).into()),
    ("sentences", Integer, "All sentences of the filing's prose", |_, tally, _| tally.sentences.into()),
    ("words", Integer, "The words in those sentences", |_, tally, _| tally.words.into()),
    ("disclosures", Integer, "The disclosures that pass the filters", |_, tally, _| tally.disclosures().into()),
    ("per_1000_sentences", Real, "1,000 times disclosures over sentences", |_, tally, _| tally.per_1000_sentences().into()),
    ("substance_share", Real, "The share that are action, target or result; empty with no kinds", |_, tally, _| tally.substance_share().into()),
];

#[rustfmt::skip]
const PAPER_PANEL: &[Field<ReadFunnel>] = &[
    ("candidates", Integer, "Sentences that became candidates", |_, tally| tally.candidates().into()),
    ("with_prevailing_goal", Integer, "Candidates with a prevailing goal", |_, tally| tally.with_prevailing_goal().into()),
    ("deviations", Text, "How the model differs from the article's", |one, _| one.scored.model.deviations.join(" | ").into()),
];

#[rustfmt::skip]
const DISCLOSURE: &[Field<ReadDisclosure>] = &[
    ("index", Integer, "The sentence's place in the filing, from 0", |one| one.hit.index.into()),
    ("item", Text, "Its Item, if known", |one| one.hit.traits.item.map(Item::as_str).into()),
    ("score", Real, "The probability of being a disclosure; under paper, of the class", |one| ((f64::from(one.score) * 1e6).round() / 1e6).into()),
    ("class", Text, "E, S, G, ES, EG, SG or ESG", |one| one.hit.traits.class.as_str().into()),
    ("pillar", Text, "environment, social or governance", |one| one.hit.traits.first_goal().pillar().as_str().into()),
    ("kind", Text, "risk, context, aspiration, action, target or result; empty under paper", |one| one.hit.traits.kind.map(Kind::as_str).into()),
    ("first_goal", Integer, "Its most central goal", |one| u16::from(one.hit.traits.first_goal().number()).into()),
    ("goals", Text, "All of its goals, separated by semicolons", |one| one.hit.traits.goals().map(|goal| goal.to_string()).collect::<Vec<_>>().join(";").into()),
    ("text", Text, "The sentence", |one| one.text.as_str().into()),
];

impl Table {
    pub fn columns(self, method: MethodName) -> Vec<Column> {
        let mut columns = described(FILING);
        if self == Self::Disclosures {
            return [columns, described(DISCLOSURE)].concat();
        }
        columns.extend(described(PANEL));
        for facet in Facet::ALL {
            columns.extend(facet.keys(method).into_iter().map(|key| Column {
                name: format!("by_{facet}_{key}"),
                r#type: Integer,
                description: format!("The disclosures with {facet} {key}"),
            }));
        }
        columns.extend(described(paper_panel(method)));
        columns
    }
}

fn described<Read>(fields: &[Field<Read>]) -> Vec<Column> {
    let column = |&(name, r#type, description, _): &Field<Read>| Column {
        name: name.into(),
        r#type,
        description: description.into(),
    };
    fields.iter().map(column).collect()
}

fn paper_panel(method: MethodName) -> &'static [Field<ReadFunnel>] {
    if method == MethodName::Paper { PAPER_PANEL } else { &[] }
}

/// The start of a row of either table.
pub(super) fn filing_cells(one: &Counted) -> Vec<Value> {
    FILING.iter().map(|(.., read)| read(one)).collect()
}

/// `counts` has each facet with its number of keys.
pub(super) fn panel_cells(analysis: &Analysis, one: &Counted, counts: &[(Facet, usize)]) -> Vec<Value> {
    let (tally, size) = (analysis.tally([one]), analysis.market_value(one.company, one.filing));
    let mut cells: Vec<_> = PANEL.iter().map(|(.., read)| read(one, &tally, size)).collect();
    cells.extend(counts.iter().flat_map(|&(facet, keys)| &tally.by(facet)[..keys]).map(|&count| Value::from(count)));
    cells.extend(paper_panel(analysis.scope.method).iter().map(|(.., read)| read(one, &tally)));
    cells
}

pub(super) fn disclosure_cells(one: &StoredDisclosure) -> Vec<Value> {
    DISCLOSURE.iter().map(|(.., read)| read(one)).collect()
}
