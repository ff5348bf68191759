use crate::analytics::{Company, Filing};
use crate::document::Place;
use crate::export::table::Table;
use crate::export::value::list;

pub fn company<'a>() -> Table<'a, &'a Company> {
    Table::<&Company>::new()
        .column("cik", |company| company.cik)
        .column("name", |company| company.name.as_ref())
        .column("tickers", |company| list(&company.tickers))
        .column("sic", |company| company.sic)
        .column("division", |company| company.division)
        .column("id", |company| company.id)
}

pub fn filing<'a>() -> Table<'a, &'a Filing> {
    Table::<&Filing>::new()
        .column("id", |filing| filing.id)
        .column("accession", |filing| filing.accession.as_ref())
        .column("form", |filing| filing.form.as_ref())
        .column("period_end", |filing| filing.period_end)
        .column("filed", |filing| filing.filed)
        .column("incomplete", |filing| filing.incomplete)
}

#[rustfmt::skip]
pub fn place<'a>() -> Table<'a, &'a Place> {
    Table::<&Place>::new()
        .described("section", "Its section, which has the same name in every form, if known", |place| place.section)
        .described("section_label", "The form's own name for the section", |place| place.section_label.as_ref())
        .described("page", "Its page, from 1, if the format has pages", |place| place.page)
}
