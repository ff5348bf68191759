use super::profile::{company, place};
use crate::analytics::evidence::Evidence;
use crate::analytics::{MapYear, Mark};
use crate::export::table::Table;
use crate::export::value::list;
use crate::method::GoalScore;

/// Their numbers, in one cell.
pub fn goals(goals: &[GoalScore]) -> String {
    list(goals.iter().map(|scored| scored.goal))
}

pub fn evidence<'a>() -> Table<'a, &'a Evidence> {
    Table::<&Evidence>::new()
        .nest("company", |one| &one.company, company())
        .column("year", |one| one.year)
        .column("filing_id", |one| one.filing.id)
        .column("filing_accession", |one| one.filing.accession.as_ref())
        .column("filing_filed", |one| one.filing.filed)
        .column("filing_incomplete", |one| one.filing.incomplete)
        .column("filing_url", |one| one.filing.url.as_ref())
        .column("index", |one| one.index)
        .column("item", |one| one.place.item)
        .column("score", |one| one.score)
        .column("class", |one| one.class)
        .column("pillar", |one| one.pillar)
        .column("kind", |one| one.kind)
        .column("goals", |one| goals(&one.goals))
        .column("text", |one| &one.text)
        .column("before", |one| list(&one.before))
        .column("after", |one| list(&one.after))
        .column("filing_document", |one| one.filing.document)
        .column("filing_title", |one| one.filing.title.as_ref())
        .and(|one| &one.place, place())
        .column("theme", |one| one.theme)
}

pub fn marks<'a>() -> Table<'a, (&'a MapYear, &'a Mark)> {
    let mark = Table::<&Mark>::new()
        .column("index", |mark| mark.index)
        .column("item", |mark| mark.item)
        .column("class", |mark| mark.class)
        .column("pillar", |mark| mark.pillar)
        .column("kind", |mark| mark.kind)
        .column("goals", |mark| list(mark.goals.iter().copied()));
    Table::<(&MapYear, &Mark)>::new()
        .column("year", |(year, _)| year.year)
        .column("sentences", |(year, _)| year.sentences)
        .nest("mark", |(_, mark)| mark, mark)
        .column("filing_id", |(year, _)| year.filing.id)
        .column("mark_theme", |(_, mark)| mark.theme)
}
