use crate::analytics::{Company, Filing};
use crate::export::table::Table;
use crate::export::value::list;

pub fn company<'a>() -> Table<'a, &'a Company> {
    Table::<&Company>::new()
        .column("cik", |company| company.cik)
        .column("name", |company| company.name.as_ref())
        .column("tickers", |company| list(&company.tickers))
        .column("sic", |company| company.sic)
        .column("division", |company| company.division)
}

pub fn filing<'a>() -> Table<'a, &'a Filing> {
    Table::<&Filing>::new()
        .column("id", |filing| filing.id)
        .column("accession", |filing| filing.accession.as_ref())
        .column("form", |filing| filing.form)
        .column("period_end", |filing| filing.period_end)
        .column("filed", |filing| filing.filed)
        .column("incomplete", |filing| filing.incomplete)
}
