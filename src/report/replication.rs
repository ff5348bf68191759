//! Our tables beside the article's.

use serde_json::json;

use super::chart::Chart;
use super::table::{Table, row};
use super::{Findings, Section, published};
use crate::analytics::size::{SizeCorrelation, SizeMeasure};
use crate::analytics::stats::ratio;
use crate::analytics::{Totals, classifier_outputs};
use crate::domain::{Class, Division, Goal, MethodName};

pub fn section(findings: &Findings) -> Section {
    let steps =
        findings.funnel().into_iter().zip(published::FUNNEL).map(|((step, ours), theirs)| row![step, ours, theirs]);
    let years = years(findings);
    let column = |at: usize| Vec::from_iter(years.rows.iter().map(|row| &row[at]));
    let traces = [("Ours", 3, "solid"), ("Article", 4, "dash")].map(|(name, at, dash)| {
        json!({"name": name, "x": column(0), "y": column(at), "mode": "lines+markers", "line": {"dash": dash}})
    });
    let chart = Chart::new("Mean per filing", ["", "Mean per filing"], traces).over_years(years.rows.len());
    let funnel = Table::new("article-funnel", "Funnel", ["step", "ours", "article"], steps);
    let mut tables = vec![funnel, years, classes_by_year(findings), divisions(findings)];
    let tally = &findings.all.tally;
    if findings.method() == MethodName::Paper {
        let goals = Goal::all().map(|goal| format!("{goal} {}", goal.short_name()));
        let (ours, theirs) = (&tally.prevailing_goals, &published::PREVAILING_GOALS);
        tables.push(shares("article-prevailing-goals", "Prevailing goal", "goal", goals, [ours, theirs]));
        let (ours, theirs) = (&tally.predicted_classes, &published::PREDICTED_CLASSES);
        tables.push(shares("article-predicted", "Predicted class", "class", classifier_outputs(), [ours, theirs]));
    }
    let kept = Class::ALL.map(|class| published::YEARS.iter().map(|year| year.2[class as usize]).sum());
    tables.push(shares("article-kept", "Kept, by class", "class", Class::ALL, [&tally.by_class, &kept]));
    let text = "Kim, Lee and Yoo (2024), doi:10.1108/dta-01-2024-0065. This whole report counts as they do: every plain \
                Form 10-K filed from January 2010 to September 2022, by aligned year, with no snapping of dates. A filing \
                with no filing date counts if its year is 2010 to 2022. Their sample is all of EDGAR, so with fewer \
                filings only means and percentages compare.";
    Section { title: "Beside the article", text: text.into(), charts: vec![chart], tables }
}

fn ours<'a>(findings: &'a Findings<'_>, year: i32) -> Option<&'a Totals> {
    findings.years.iter().find(|one| one.year == year).map(|one| &one.totals)
}

fn years(findings: &Findings) -> Table {
    let rows = published::YEARS.map(|(year, filings, classes)| {
        let (ours, mean) = (ours(findings, year), ratio(classes.iter().sum::<u64>() as f64, filings));
        row![year, ours.map(|totals| totals.filings), filings, ours.map(|totals| totals.mean.disclosures), mean]
    });
    let header = ["year", "filings", "article_filings", "mean", "article_mean"];
    Table::new("article-years", "Filings, and the mean per filing", header, rows)
}

fn classes_by_year(findings: &Findings) -> Table {
    let rows = published::YEARS.map(|(year, _, theirs)| {
        let pair = |at: usize| row![ours(findings, year).map(|totals| totals.tally.by_class[at]), theirs[at]];
        row![year].into_iter().chain((0..theirs.len()).flat_map(pair)).collect()
    });
    let header = Class::ALL.into_iter().flat_map(|class| [class.to_string(), format!("article_{class}")]);
    Table::new("article-classes", "Disclosures by year and class", ["year".into()].into_iter().chain(header), rows)
}

fn divisions(findings: &Findings) -> Table {
    let Findings { analysis, selection, .. } = findings;
    let year = published::LAST_YEAR;
    let correlation = SizeCorrelation::new(analysis, selection, Some(year), SizeMeasure::Disclosures);
    let counted = selection.counted.iter().filter(|one| one.year == year);
    let totals = Totals::by(analysis, counted, |one| Division::of_sic(one.company.sic).as_str());
    let rows = published::DIVISIONS.map(|(division, r, mean)| {
        let found = correlation.rows().find(|&(name, _)| name == division).map(|(_, found)| found);
        let totals = if division == "overall" { ours(findings, year) } else { totals.get(division) };
        let (filings, our_mean) = totals.map(|totals| (totals.filings, totals.mean.disclosures)).unzip();
        row![division, filings, our_mean, mean, found.map(|found| found.n), found.and_then(|found| found.r), r]
    });
    let header = ["division", "filings", "mean", "article_mean", "n", "r", "article_r"];
    Table::new("article-divisions", format!("Mean per filing, and r with ln(market value), in {year}"), header, rows)
}

/// Our counts and the article's, each with its percentage.
fn shares(
    name: &'static str,
    title: &str,
    key: &str,
    keys: impl IntoIterator<Item: ToString>,
    [ours, theirs]: [&[u64]; 2],
) -> Table {
    let percent = |counts: &[u64], at: usize| ratio(100.0 * counts[at] as f64, counts.iter().sum());
    let line = |(at, key): (usize, String)| row![key, ours[at], theirs[at], percent(ours, at), percent(theirs, at)];
    let rows = keys.into_iter().map(|key| key.to_string()).enumerate().map(line);
    Table::new(name, title, [key, "sentences", "article_sentences", "percent", "article_percent"], rows)
}
