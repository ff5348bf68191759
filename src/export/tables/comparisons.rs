use super::counts::{company_year, themes, totals};
use super::profile::company;
use crate::analytics::peers::NamedRank;
use crate::analytics::screen::{MeasureChanges, Measures, ScreenRow};
use crate::analytics::size::{SizeGroup, SizeYear};
use crate::analytics::stats::Correlation;
use crate::analytics::{Company, CompanyYear};
use crate::domain::MethodName;
use crate::export::table::Table;

pub fn comparison<'a>(method: MethodName) -> Table<'a, (&'a Company, &'a CompanyYear)> {
    Table::<(&Company, &CompanyYear)>::new()
        .nest("company", |(company, _)| company, company())
        .and(|(_, year)| year, company_year(method))
}

pub fn peers<'a>() -> Table<'a, NamedRank<'a>> {
    Table::<NamedRank>::new()
        .column("year", |row| row.year.year)
        .column("facet", |row| row.facet)
        .column("key", |row| row.key)
        .column("measure", |row| row.measure)
        .column("value", |row| row.rank.value)
        .column("percentile", |row| row.rank.percentile)
        .column("q1", |row| row.rank.q1)
        .column("median", |row| row.rank.median)
        .column("q3", |row| row.rank.q3)
        .column("n", |row| row.rank.n)
        .column("group", |row| row.year.group.code.as_ref())
}

pub fn screen<'a>() -> Table<'a, &'a ScreenRow> {
    let change = Table::<&MeasureChanges>::new()
        .column("against", |change| change.against)
        .column("incomplete", |change| change.incomplete)
        .and(|change| &change.measures, measures());
    Table::<&ScreenRow>::new()
        .column("rank", |row| row.rank)
        .nest("company", |row| &row.company, company())
        .column("year", |row| row.year)
        .column("filing_id", |row| row.filing.id)
        .column("filing_incomplete", |row| row.filing.incomplete)
        .and(|row| &row.measures, measures())
        .column("market_value_source", |row| row.market_value_source)
        .nest("change", |row| row.change.as_ref(), change.optional())
        .and(|row| &row.measures.news, super::news())
        .nest("change", |row| Some(&row.change.as_ref()?.measures.news), super::news().optional())
        .and(|row| &row.measures.figures, super::indicators())
        .nest("change", |row| Some(&row.change.as_ref()?.measures.figures), super::indicators().optional())
}

fn measures<'a>() -> Table<'a, &'a Measures> {
    Table::<&Measures>::new()
        .column("disclosures", |measures| measures.disclosures)
        .column("per_1000_sentences", |measures| measures.per_1000_sentences)
        .column("substance_share", |measures| measures.substance_share)
        .column("peer_percentile", |measures| measures.peer_percentile)
        .column("sentences", |measures| measures.sentences)
        .column("market_value", |measures| measures.market_value)
}

/// A year, and one of its groups by name.
type SizeRow<'a> = (&'a SizeYear, &'a str, Option<&'a SizeGroup>);

pub fn size_trend<'a>(method: MethodName) -> Table<'a, SizeRow<'a>> {
    Table::<SizeRow>::new()
        .column("year", |(year, ..)| year.year)
        .column("group", |(_, name, _)| name)
        .column("ranked", |(year, ..)| year.ranked)
        .column("cutoff", |(.., group)| Some(group?.cutoff))
        .column("reason", |(year, _, group)| year.reason.as_ref().filter(|_| group.is_none()))
        .and(|(.., group)| Some(&group?.totals), totals(method).optional())
        .and(|(.., group)| Some(&group?.totals), themes(method).optional())
}

pub fn correlation<'a>() -> Table<'a, (&'a str, &'a Correlation)> {
    Table::<(&str, &Correlation)>::new()
        .column("division", |(division, _)| division)
        .column("n", |(_, found)| found.n)
        .column("r", |(_, found)| found.r)
        .column("p", |(_, found)| found.p)
        .column("reason", |(_, found)| found.reason)
}
