use super::profile::company;
use crate::analytics::Company;
use crate::export::table::Table;
use crate::export::value::list;
use crate::figures::{Indicator, Indicators};
use crate::history::YearFigure;

#[rustfmt::skip]
pub fn figure<'a>() -> Table<'a, &'a YearFigure> {
    Table::<&YearFigure>::new()
        .described("metric", "Such as scope_1 or employees", |one| one.filed.figure.metric)
        .described("basis", "location, market, full_time or voluntary; empty where none is stated", |one| one.filed.figure.basis)
        .described("year", "The year that the figure is of", |one| one.filed.figure.year)
        .described("value", "In its unit", |one| one.filed.figure.value)
        .described("unit", "tCO2e, people, percent, rate or, of an intensity, the document's own", |one| &one.filed.figure.unit)
        .described("scopes", "Those of an intensity, if it names them", |one| one.filed.figure.scopes.as_ref())
        .described("printed", "The value as it is printed", |one| &one.filed.figure.printed)
        .described("year_assumed", "It takes its document's year", |one| one.filed.figure.year_assumed)
        .described("filing_id", "The document that it is from", |one| one.filed.filing_id)
        .described("document", "That document's kind: annual, report or other", |one| one.filed.document)
        .described("document_year", "That document's fiscal year", |one| one.filed.document_year)
        .described("page", "Its page, in a PDF", |one| one.filed.figure.page)
        .described("sentence_index", "Its sentence's place in the document, from 0; empty in a table", |one| one.filed.figure.sentence_index)
        .described("text", "The sentence, or the row with its headings", |one| &one.filed.figure.text)
        .described("restated", "An earlier document gave another value", |one| one.restated)
        .described("earlier_values", "Those values, the earliest first, separated by semicolons", |one| list(one.restates.iter().map(|earlier| earlier.figure.value)))
        .described("earlier_filing_ids", "Their documents, likewise", |one| list(one.restates.iter().map(|earlier| earlier.filing_id)))
}

pub fn market_figures<'a>() -> Table<'a, (&'a Company, &'a YearFigure)> {
    Table::<(&Company, &YearFigure)>::new().nest("company", |(one, _)| one, company()).and(|(_, one)| one, figure())
}

pub fn indicators<'a>() -> Table<'a, &'a Indicators> {
    Indicator::ALL.into_iter().fold(Table::new(), |table, name| {
        table.described(name.as_str(), &name.description(), move |values: &Indicators| values.get(name))
    })
}
