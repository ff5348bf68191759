//! Our tables beside the article's.

use serde_json::json;

use super::chart::Chart;
use super::exhibit::Exhibit;
use super::{Findings, Section, published};
use crate::analytics::size::{SizeCorrelation, SizeMeasure};
use crate::analytics::stats::ratio;
use crate::analytics::{Totals, classifier_outputs};
use crate::domain::{Class, Division, Goal, MethodName};

pub fn section(findings: &Findings) -> Section {
    let years = years(findings);
    let column = |at: usize| Vec::from_iter(years.rows.iter().map(|row| &row[at]));
    let traces = [("Ours", 3, "solid"), ("Article", 4, "dash")].map(|(name, at, dash)| {
        json!({"name": name, "x": column(0), "y": column(at), "mode": "lines+markers", "line": {"dash": dash}})
    });
    let chart = Chart::new("Mean per filing", ["", "Mean per filing"], traces).over_years(years.rows.len());
    let funnel =
        Exhibit::new("article-funnel", "Funnel", findings.funnel().into_iter().zip(published::FUNNEL), |table| {
            table
                .column("step", |((step, _), _)| step)
                .column("ours", |((_, ours), _)| ours)
                .column("article", |(_, theirs)| theirs)
        });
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

fn years(findings: &Findings) -> Exhibit {
    Exhibit::new("article-years", "Filings, and the mean per filing", published::YEARS, |table| {
        table
            .column("year", |(year, ..)| year)
            .column("filings", |(year, ..)| Some(ours(findings, year)?.filings))
            .column("article_filings", |(_, filings, _)| filings)
            .column("mean", |(year, ..)| Some(ours(findings, year)?.mean.disclosures))
            .column("article_mean", |(_, filings, classes)| ratio(classes.iter().sum::<u64>() as f64, filings))
    })
}

fn classes_by_year(findings: &Findings) -> Exhibit {
    Exhibit::new("article-classes", "Disclosures by year and class", published::YEARS, |table| {
        Class::ALL.into_iter().fold(table.column("year", |(year, ..)| year), |table, class| {
            table
                .column(class.as_str(), move |(year, ..)| Some(ours(findings, year)?.tally.by_class[class as usize]))
                .column(&format!("article_{class}"), move |(.., theirs)| theirs[class as usize])
        })
    })
}

fn divisions(findings: &Findings) -> Exhibit {
    let Findings { analysis, selection, .. } = findings;
    let year = published::LAST_YEAR;
    let correlation = SizeCorrelation::new(analysis, selection, Some(year), SizeMeasure::Disclosures);
    let counted = selection.counted.iter().filter(|one| one.year == year);
    let totals = Totals::by(analysis, counted, |one| Division::of_sic(one.company.sic).as_str());
    let found = |division: &str| correlation.rows().find(|&(name, _)| name == division).map(|(_, found)| found);
    let totals = |division: &str| if division == "overall" { ours(findings, year) } else { totals.get(division) };
    let title = format!("Mean per filing, and r with ln(market value), in {year}");
    Exhibit::new("article-divisions", title, published::DIVISIONS, |table| {
        table
            .column("division", |(division, ..)| division)
            .column("filings", |(division, ..)| Some(totals(division)?.filings))
            .column("mean", |(division, ..)| Some(totals(division)?.mean.disclosures))
            .column("article_mean", |(.., mean)| mean)
            .column("n", |(division, ..)| Some(found(division)?.n))
            .column("r", |(division, ..)| found(division)?.r)
            .column("article_r", |(_, r, _)| r)
    })
}

/// Our counts and the article's, each with its percentage.
fn shares(
    name: &'static str,
    title: &str,
    key: &str,
    keys: impl IntoIterator<Item: ToString>,
    [ours, theirs]: [&[u64]; 2],
) -> Exhibit {
    let percent = |counts: &[u64], at: usize| ratio(100.0 * counts[at] as f64, counts.iter().sum());
    let keys: Vec<_> = keys.into_iter().map(|key| key.to_string()).collect();
    Exhibit::new(name, title, 0..keys.len(), |table| {
        table
            .column(key, |at| &keys[at])
            .column("sentences", |at| ours[at])
            .column("article_sentences", |at| theirs[at])
            .column("percent", |at| percent(ours, at))
            .column("article_percent", |at| percent(theirs, at))
    })
}
