//! The sections on years, industries and the funnel.

use serde_json::json;

use super::chart::{Chart, marker, series};
use super::exhibit::Exhibit;
use super::{Findings, Section};
use crate::analytics::stats::ratio;
use crate::analytics::{Facet, Normalised, Totals, classifier_outputs};
use crate::domain::{Class, Division, Goal, MethodName};
use crate::export::{Cell, Table};

/// A year or an industry.
type Line<'a, Key> = (Key, &'a Totals, &'a Normalised);

pub fn years(findings: &Findings) -> Section {
    let lines: Vec<_> = findings.years.iter().map(|one| (one.year, &one.totals, &one.normalised)).collect();
    let mut tables = by_class("year", ["years-totals", "years-means", "years-normalised"], &lines);
    let charts = [("bar", "Disclosures"), ("lines+markers", "Mean per filing"), ("lines+markers", "Normalised mean")];
    let chart = |(table, (kind, axis))| plot(table, kind, axis).over_years(lines.len());
    let charts = tables.iter().zip(charts).map(chart).collect();
    let items = Facet::Item.keys(findings.method()).into_iter().enumerate();
    let items: Vec<_> = items.filter(|&(at, _)| findings.all.tally.by_item[at] > 0).collect();
    tables.push(Exhibit::new("years-items", "Mean per filing, by Item", &findings.years, |table| {
        items.iter().fold(table.column("year", |one| one.year), |table, &(at, ref item)| {
            table.column(item, move |one| one.totals.tally.mean(one.totals.tally.by_item[at]))
        })
    }));
    let text = "The normalised mean runs from 0 in a class's lowest year to 1 in its highest. The SEC has required a \
                section on human capital in Item 1 since November 2020; the means by Item show how much of a rise is there.";
    Section { title: "By year", text: text.into(), charts, tables }
}

pub fn industries(findings: &Findings) -> Section {
    let industries = &findings.industries;
    let lines: Vec<_> = industries.iter().map(|one| (one.info.code.as_str(), &one.totals, &one.normalised)).collect();
    let mut tables = by_class("division", ["industries-totals", "industries-means", "industries-normalised"], &lines);
    tables.push(Exhibit::new("industries-shares", "Each division's share of each class", industries, |table| {
        table
            .column("division", |one| &one.info.code)
            .column("filings", |one| one.totals.filings)
            .column("all", |one| one.share.disclosures)
            .each("", Class::ALL, |one, at| one.share.by_class[&Class::ALL[at]])
    }));

    let cells =
        Totals::by(findings.analysis, &findings.selection.counted, |one| (Division::of_sic(one.company.sic), one.year));
    let by_year = Exhibit::new("industries-years", "Mean per filing, by division and year", &cells, |table| {
        table
            .column("division", |(&(division, _), _)| division)
            .column("year", |(&(_, year), _)| year)
            .column("filings", |(_, totals)| totals.filings)
            .and(|(_, totals)| totals, means())
    });
    tables.push(by_year.hidden());

    let trend = |division: Division| {
        let x: Vec<_> = findings.years.iter().map(|one| one.year).collect();
        let y: Vec<_> = x.iter().map(|&year| Some(cells.get(&(division, year))?.mean.disclosures)).collect();
        json!({"name": division, "x": x, "y": y, "mode": "lines+markers", "marker": marker(division)})
    };
    let trends = industries.iter().map(|one| trend(one.info.division));
    let shares = industries.iter().map(|one| {
        json!({"type": "bar", "name": one.info.code, "x": Class::ALL, "y": Vec::from_iter(one.share.by_class.values()),
               "marker": marker(one.info.division), "text": one.info.code, "textposition": "inside", "insidetextanchor": "middle"})
    });
    let charts = vec![
        plot(&tables[1], "bar", "Mean per filing"),
        Chart::new(&tables[3].title, ["", "Share"], shares).with("yaxis", "tickformat", ".0%"),
        Chart::new(&tables[4].title, ["", "Mean per filing"], trends).over_years(findings.years.len()),
    ];
    let names: Vec<_> =
        industries.iter().map(|one| format!("{}: {}.", one.info.code, one.info.division_name)).collect();
    Section {
        title: "By industry",
        text: format!("SIC divisions, over all the years. {}", names.join(" ")),
        charts,
        tables,
    }
}

pub fn funnel(findings: &Findings) -> Section {
    let tally = &findings.all.tally;
    let steps = findings.funnel().into_iter().filter_map(|(step, count)| Some((step, count?)));
    let mut tables = vec![Exhibit::new("funnel", "From filings to disclosures", steps, |table| {
        table.column("step", |(step, _)| step).column("count", |(_, count)| count)
    })];
    let is_paper = findings.method() == MethodName::Paper;
    let (name, title, counts, whole) = if is_paper {
        ("prevailing-goals", "Candidates by prevailing goal", tally.prevailing_goals, tally.with_prevailing_goal())
    } else {
        ("goals", "Disclosures by goal; one can have up to three", tally.by_goal, tally.disclosures())
    };
    tables.push(Exhibit::new(name, title, Goal::all(), |table| {
        table
            .column("goal", |goal| goal)
            .column("name", Goal::short_name)
            .column("sentences", |goal| counts[goal.index()])
            .column("percent", |goal| ratio(100.0 * counts[goal.index()] as f64, whole))
    }));
    if is_paper {
        tables.push(Exhibit::new(
            "classes",
            "Predicted and kept, by class",
            classifier_outputs().enumerate(),
            |table| {
                table
                    .column("class", |(_, class)| class)
                    .column("predicted", |(at, _)| tally.predicted_classes[at])
                    .column("kept", |(at, _)| tally.by_class.get(at).copied())
            },
        ));
    }
    let bars = json!({"type": "bar", "x": Vec::from_iter(Goal::all()), "y": counts, "marker": {"color": "#0072b2"},
                      "hovertext": Vec::from_iter(Goal::all().map(Goal::short_name))});
    let charts = vec![Chart::new(title, ["Goal", "Sentences"], [bars]).with("xaxis", "dtick", 1)];
    Section { title: "Funnel and goals", text: "How many sentences passed each step.".into(), charts, tables }
}

fn means<'a>() -> Table<'a, &'a Totals> {
    Table::<&Totals>::new()
        .column("all", |totals| totals.mean.disclosures)
        .each("", Class::ALL, |totals, at| totals.tally.mean(totals.tally.by_class[at]))
}

/// Totals, means and normalised means.
fn by_class<'a, Key: Cell + Copy + 'a>(key: &str, names: [&'static str; 3], lines: &[Line<'a, Key>]) -> Vec<Exhibit> {
    let start = || {
        Table::<Line<'a, Key>>::new().column(key, |(key, ..)| key).column("filings", |(_, totals, _)| totals.filings)
    };
    let totals = start().column("all", |(_, totals, _)| totals.summary.disclosures).each(
        "",
        Class::ALL,
        |(_, totals, _), at| totals.tally.by_class[at],
    );
    let normalised =
        start()
            .column("all", |(.., scaled)| scaled.disclosures)
            .each("", Class::ALL, |(.., scaled), at| scaled.by_class[&Class::ALL[at]]);
    let tables = [
        ("Disclosures by class", totals),
        ("Mean per filing, by class", start().and(|(_, totals, _)| totals, means())),
        ("Normalised mean, by class", normalised),
    ];
    let named = names.into_iter().zip(tables);
    named.map(|(name, (title, table))| Exhibit::new(name, title, lines.iter().copied(), |_| table)).collect()
}

/// A series for each class, which are a table's last columns.
fn plot(table: &Exhibit, kind: &str, axis: &str) -> Chart {
    let column = |at: usize| json!(Vec::from_iter(table.rows.iter().map(|row| &row[at])));
    let first = table.columns.len() - Class::ALL.len();
    Chart::new(
        &table.title,
        ["", axis],
        Class::ALL.map(|class| series(class, kind, column(0), column(first + class as usize))),
    )
}
