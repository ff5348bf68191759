use super::profile::filing;
use crate::analytics::{
    CompanyYear, Facet, IndustryTotals, LikeForLike, Normalised, Tally, Totals, Year, classifier_outputs,
};
use crate::domain::{Class, Goal, MethodName};
use crate::export::table::Table;
use crate::export::value::list;
use crate::method::Stage;

/// Themes have 42 columns, which end each file.
const SHORT_FACETS: [Facet; 5] = [Facet::Class, Facet::Pillar, Facet::Goal, Facet::Kind, Facet::Item];

#[rustfmt::skip]
pub fn counts<'a>(method: MethodName) -> Table<'a, &'a Tally> {
    let table = Table::<&Tally>::new()
        .described("sentences", "All sentences of the filing's prose", |tally| tally.sentences)
        .described("words", "The words in those sentences", |tally| tally.words)
        .described("disclosures", "The disclosures that pass the filters", Tally::disclosures)
        .described("per_1000_sentences", "1,000 times disclosures over sentences", Tally::per_1000_sentences)
        .described("substance_share", "The share that are action, target or result; empty with no kinds", Tally::substance_share);
    SHORT_FACETS.into_iter().fold(table, |table, facet| table.and(|tally| tally, counts_by(facet, method)))
}

pub fn counts_by<'a>(facet: Facet, method: MethodName) -> Table<'a, &'a Tally> {
    facet.keys(method).into_iter().enumerate().fold(Table::new(), |table, (at, key)| {
        let (name, description) = (format!("by_{facet}_{key}"), format!("The disclosures with {facet} {key}"));
        table.described(&name, &description, move |tally: &Tally| tally.by(facet)[at])
    })
}

fn means_by<'a>(facet: Facet, method: MethodName) -> Table<'a, &'a Tally> {
    Table::<&Tally>::new()
        .each(&format!("by_{facet}"), facet.keys(method), move |tally, at| tally.mean(tally.by(facet)[at]))
}

/// Their totals and means.
pub fn themes<'a>(method: MethodName) -> Table<'a, &'a Totals> {
    Table::<&Totals>::new().and(|totals| &totals.tally, counts_by(Facet::Theme, method)).nest(
        "mean",
        |totals| &totals.tally,
        means_by(Facet::Theme, method),
    )
}

fn summary<'a>(method: MethodName) -> Table<'a, &'a Tally> {
    if method != MethodName::Paper {
        return counts(method);
    }
    let funnel = Table::<&Tally>::new()
        .column("candidates", Tally::candidates)
        .column("with_prevailing_goal", Tally::with_prevailing_goal)
        .column("kept", Tally::kept)
        .each("dropped", Stage::ALL, |tally, at| tally.dropped[at])
        .each("by_prevailing_goal", Goal::all(), |tally, at| tally.prevailing_goals[at])
        .each("by_predicted_class", classifier_outputs(), |tally, at| tally.predicted_classes[at]);
    counts(method).nest("funnel", |tally| tally, funnel)
}

fn means<'a>(method: MethodName) -> Table<'a, &'a Tally> {
    let table = Table::<&Tally>::new()
        .column("n", |tally| tally.filings)
        .column("disclosures", |tally| tally.mean(tally.disclosures()));
    SHORT_FACETS.into_iter().fold(table, |table, facet| table.and(|tally| tally, means_by(facet, method)))
}

fn normalised<'a>() -> Table<'a, &'a Normalised> {
    Table::<&Normalised>::new()
        .column("disclosures", |scaled| scaled.disclosures)
        .each("by_class", Class::ALL, |scaled, at| scaled.by_class[&Class::ALL[at]])
        .column("reason", |scaled| scaled.reason)
}

pub fn totals<'a>(method: MethodName) -> Table<'a, &'a Totals> {
    Table::<&Totals>::new()
        .column("filings", |totals| totals.filings)
        .column("incomplete", |totals| totals.incomplete)
        .column("models", |totals| list(&totals.models))
        .and(|totals| &totals.tally, summary(method))
        .nest("mean", |totals| &totals.tally, means(method))
}

pub fn company_year<'a>(method: MethodName) -> Table<'a, &'a CompanyYear> {
    Table::<&CompanyYear>::new()
        .column("year", |one| one.year)
        .nest("filing", |one| &one.filing, filing())
        .column("model", |one| &one.model)
        .and(|one| &one.tally, summary(method))
        .and(|one| &one.tally, counts_by(Facet::Theme, method))
}

pub fn year<'a>(method: MethodName) -> Table<'a, &'a Year> {
    let like_for_like = Table::<&LikeForLike>::new()
        .column("against", |same| same.against)
        .column("companies", |same| same.companies)
        .column("before", |same| same.before)
        .column("after", |same| same.after)
        .column("change", |same| same.change);
    Table::<&Year>::new()
        .column("year", |one| one.year)
        .and(|one| &one.totals, totals(method))
        .nest("normalised", |one| &one.normalised, normalised())
        .nest("like_for_like", |one| one.like_for_like.as_ref(), like_for_like.optional())
        .and(|one| &one.totals, themes(method))
}

pub fn industry<'a>(method: MethodName) -> Table<'a, &'a IndustryTotals> {
    Table::<&IndustryTotals>::new()
        .column("code", |one| &one.info.code)
        .column("division", |one| one.info.division)
        .column("division_name", |one| one.info.division_name)
        .column("companies", |one| one.info.companies)
        .and(|one| &one.totals, totals(method))
        .nest("normalised", |one| &one.normalised, normalised())
        .column("share_disclosures", |one| one.share.disclosures)
        .each("share_by_class", Class::ALL, |one, at| one.share.by_class[&Class::ALL[at]])
        .column("name", |one| one.info.name)
        .and(|one| &one.totals, themes(method))
}
