use super::profile::company;
use super::sentence::any_sentence;
use crate::analytics::{Company, News};
use crate::export::table::Table;
use crate::export::value::list;
use crate::history::{ChangedSentence, CompanyChange, Progress, TargetHistory, TargetYear};
use crate::targets::Revision;

pub type TargetRow<'a> = (&'a TargetHistory, &'a TargetYear);

pub fn company_targets<'a>() -> Table<'a, TargetRow<'a>> {
    identity()
        .column("year", |(_, year)| year.year)
        .column("filing_id", |(_, year)| year.filing_id)
        .and(|(_, year)| year, statement())
        .column("document", |(target, _)| target.document)
        .and(|row| row, findings())
}

pub fn market_targets<'a>() -> Table<'a, (&'a Company, TargetRow<'a>)> {
    Table::<(&Company, TargetRow)>::new()
        .nest("company", |(one, _)| one, company())
        .and(|(_, row)| row, company_targets())
}

/// For a file whose other columns name the filing.
pub fn target<'a>() -> Table<'a, TargetRow<'a>> {
    identity().and(|(_, year)| year, statement()).and(|row| row, findings())
}

fn identity<'a>() -> Table<'a, TargetRow<'a>> {
    Table::<TargetRow>::new()
        .described("target", "Its number among the company's targets", |(target, _)| target.id)
        .described("topic", "Such as net_zero, emissions or diversity", |(target, _)| target.topic)
}

#[rustfmt::skip]
fn statement<'a>() -> Table<'a, &'a TargetYear> {
    Table::<&TargetYear>::new()
        .described("status", "stated, restated, changed or not_restated", |year| year.status)
        .described("what_changed", "Each changed term, before and after", |year| list(year.changes.iter().map(Revision::to_string)))
        .described("weakened", "One of those changes made it weaker", |year| year.weakened)
        .described("figure_text", "The figure as it is written", |year| Some(&year.terms.figure.as_ref()?.text))
        .described("figure_value", "Its value; of a range, the lower end", |year| Some(year.terms.figure.as_ref()?.value))
        .described("figure_unit", "Such as percent", |year| Some(&year.terms.figure.as_ref()?.unit))
        .described("deadline", "The year in which it is due", |year| year.terms.deadline)
        .described("baseline", "The year that it is measured from", |year| year.terms.baseline)
        .described("scope", "The part of the business that it covers", |year| year.terms.scope.as_ref())
        .described("measure", "absolute or intensity", |year| year.terms.measure)
        .described("wording", "What the company calls it, such as goal", |year| year.terms.wording)
        .described("standing", "pursued, achieved or withdrawn", |year| year.terms.standing)
        .described("deadline_passed", "If it is not restated: whether its time was over", |year| year.deadline_passed)
        .described("text", "The part of the sentence that holds it", |year| year.terms.text.as_ref())
        .described("sentence_index", "That sentence's place in its filing, from 0", |year| Some(year.sentence.as_ref()?.index))
        .described("sentence_item", "Its Item, if known", |year| year.sentence.as_ref()?.place.item)
        .described("sentence_text", "The sentence", |year| Some(&year.sentence.as_ref()?.text))
        .described("nearest_index", "If it is not restated: the closest sentence on its subject", |year| Some(year.nearest.as_ref()?.index))
        .described("nearest_text", "That sentence", |year| Some(&year.nearest.as_ref()?.text))
}

#[rustfmt::skip]
fn findings<'a>() -> Table<'a, TargetRow<'a>> {
    Table::<TargetRow>::new()
        .described("sentence_page", "The page of the sentence that states it", |(_, year)| year.sentence.as_ref()?.place.page)
        .described("key", "The target's lasting name", |(target, _)| &target.key)
        .described("title", "Its subject, figure and deadline", |(target, _)| &target.title)
        .described("subject", "What is promised, in that year's words", |(_, year)| year.terms.subject.as_ref())
        .described("retreat", "The gravest retreat that this year brought", |(_, year)| year.retreat)
        .described("interim", "For net zero: quantified, mentioned or absent", |(_, year)| year.interim)
        .described("moved_to_filing_id", "If it is not restated: a document of another kind that states it", |(_, year)| year.moved_to.as_ref()?.filing_id)
        .described("new", "This year surely added it", |(_, year)| year.new)
        .nest("progress", |(target, _)| &target.progress, progress())
}

#[rustfmt::skip]
fn progress<'a>() -> Table<'a, &'a Progress> {
    Table::<&Progress>::new()
        .described("missing", "Why the company's figures cannot be set beside the target, if they cannot", |one| one.missing)
        .described("unit", "The unit of the values that follow", |one| one.unit.as_ref())
        .described("baseline_value", "What was reported for the baseline year", |one| Some(one.baseline.as_ref()?.value))
        .described("latest_year", "The latest year in scope that is reported, up to the deadline", |one| Some(one.latest.as_ref()?.year))
        .described("latest_value", "What was reported for that year", |one| Some(one.latest.as_ref()?.value))
        .described("path_value", "Where a straight path to the target stands in that year", |one| one.path_value)
}

#[rustfmt::skip]
pub fn change<'a>() -> Table<'a, &'a ChangedSentence> {
    Table::<&ChangedSentence>::new()
        .described("status", "added, removed, reworded or unclear", |one| one.status)
        .described("numbers_changed", "A number changed, other than a year that rolled forward", |one| one.difference.numbers_changed)
        .nest("before", |one| one.before.as_ref(), any_sentence().optional())
        .nest("after", |one| one.after.as_ref(), any_sentence().optional())
        .described("before_filing_id", "The filing of the sentence before", |one| one.before.as_ref()?.filing_id)
        .described("before_page", "Its page", |one| one.before.as_ref()?.place.page)
        .described("after_filing_id", "The filing of the sentence after", |one| one.after.as_ref()?.filing_id)
        .described("after_page", "Its page", |one| one.after.as_ref()?.place.page)
        .described("before_theme", "The theme of the sentence before", |one| one.before.as_ref()?.theme)
        .described("after_theme", "The theme of the sentence after", |one| one.after.as_ref()?.theme)
        .described("successor_index", "If it is removed: the closest later sentence on its subject", |one| Some(one.successor.as_ref()?.index))
        .described("successor_text", "That sentence", |one| Some(&one.successor.as_ref()?.text))
        .described("predecessor_index", "If it is added: the closest earlier sentence on its subject", |one| Some(one.predecessor.as_ref()?.index))
        .described("predecessor_text", "That sentence", |one| Some(&one.predecessor.as_ref()?.text))
}

pub fn market_change<'a>() -> Table<'a, &'a CompanyChange> {
    Table::<&CompanyChange>::new()
        .nest("company", |one| &one.company, company())
        .column("year", |one| one.year)
        .column("against", |one| one.against)
        .and(|one| &one.change, change())
}

#[rustfmt::skip]
pub fn news<'a>() -> Table<'a, &'a News> {
    Table::<&News>::new()
        .described("added", "Disclosures that the year before lacks; empty if there is none to compare with", |news| news.added)
        .described("removed", "Disclosures of the year before that this one lacks", |news| news.removed)
        .described("reworded", "Pairs that say the same in other words", |news| news.reworded)
        .described("new_text_share", "added over disclosures", |news| news.new_text_share)
        .described("targets", "The targets that it states", |news| news.targets)
        .described("retreats", "The targets that it weakens, withdraws or is the first not to state before their deadline", |news| news.retreats)
}
