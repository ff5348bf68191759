//! The sections on years, industries and the funnel.

use serde_json::{Value as Json, json};

use super::chart::{Chart, marker, series};
use super::table::{Table, row};
use super::{Findings, Section};
use crate::analytics::stats::ratio;
use crate::analytics::{Facet, Normalised, Totals, classifier_outputs};
use crate::domain::{Class, Division, Goal, MethodName};
use crate::export::Value;

/// A year or an industry.
type Line<'a> = (Value, &'a Totals, &'a Normalised);

pub fn years(findings: &Findings) -> Section {
    let lines: Vec<Line> = findings.years.iter().map(|one| (one.year.into(), &one.totals, &one.normalised)).collect();
    let mut tables = by_class("year", ["years-totals", "years-means", "years-normalised"], &lines);
    let charts = [("bar", "Disclosures"), ("lines+markers", "Mean per filing"), ("lines+markers", "Normalised mean")];
    let chart = |(table, (kind, axis))| plot(table, kind, axis).over_years(lines.len());
    let charts = tables.iter().zip(charts).map(chart).collect();
    let items = Facet::Item.keys(findings.method()).into_iter().enumerate();
    let items: Vec<_> = items.filter(|&(at, _)| findings.all.tally.by_item[at] > 0).collect();
    let means = lines.iter().map(|(year, totals, _)| {
        let means = items.iter().map(|&(at, _)| ratio(totals.tally.by_item[at] as f64, totals.filings).into());
        [year.clone()].into_iter().chain(means).collect()
    });
    let header = ["year"].into_iter().chain(items.iter().map(|(_, key)| key.as_str()));
    tables.push(Table::new("years-items", "Mean per filing, by Item", header, means));
    let text = "The normalised mean runs from 0 in a class's lowest year to 1 in its highest. The SEC has required a \
                section on human capital in Item 1 since November 2020; the means by Item show how much of a rise is there.";
    Section { title: "By year", text: text.into(), charts, tables }
}

pub fn industries(findings: &Findings) -> Section {
    let industries = &findings.industries;
    let lines: Vec<Line> =
        industries.iter().map(|one| (one.info.code.as_str().into(), &one.totals, &one.normalised)).collect();
    let mut tables = by_class("division", ["industries-totals", "industries-means", "industries-normalised"], &lines);
    let shares = industries.iter().map(|one| {
        let (line, share) = (row![one.info.code.as_str(), one.totals.filings, one.share.disclosures], &one.share);
        line.into_iter().chain(share.by_class.values().map(|share| share.as_f64().into())).collect()
    });
    tables.push(Table::new("industries-shares", "Each division's share of each class", header("division"), shares));

    let cells =
        Totals::by(findings.analysis, &findings.selection.counted, |one| (Division::of_sic(one.company.sic), one.year));
    let by_year = cells.iter().map(|(&(division, year), totals)| {
        let means = totals.tally.by_class.map(|count| ratio(count as f64, totals.filings).into());
        [row![division.as_str(), year, totals.filings, totals.mean.disclosures], means.into()].concat()
    });
    let columns = ["division"].into_iter().chain(header("year"));
    tables.push(Table::new("industries-years", "Mean per filing, by division and year", columns, by_year).hidden());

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
    let steps = findings.funnel().into_iter().filter_map(|(step, count)| Some(row![step, count?]));
    let mut tables = vec![Table::new("funnel", "From filings to disclosures", ["step", "count"], steps)];
    let is_paper = findings.method() == MethodName::Paper;
    let (name, title, counts, whole) = if is_paper {
        ("prevailing-goals", "Candidates by prevailing goal", tally.prevailing_goals, tally.with_prevailing_goal())
    } else {
        ("goals", "Disclosures by goal; one can have up to three", tally.by_goal, tally.disclosures())
    };
    let goals = Goal::all().zip(counts).map(|(goal, count)| {
        row![u16::from(goal.number()), goal.short_name(), count, ratio(100.0 * count as f64, whole)]
    });
    tables.push(Table::new(name, title, ["goal", "name", "sentences", "percent"], goals));
    if is_paper {
        let classes = classifier_outputs().enumerate();
        let classes =
            classes.map(|(at, class)| row![class, tally.predicted_classes[at], tally.by_class.get(at).copied()]);
        tables.push(Table::new("classes", "Predicted and kept, by class", ["class", "predicted", "kept"], classes));
    }
    let bars = json!({"type": "bar", "x": Vec::from_iter(Goal::all()), "y": counts, "marker": {"color": "#0072b2"},
                      "hovertext": Vec::from_iter(Goal::all().map(Goal::short_name))});
    let charts = vec![Chart::new(title, ["Goal", "Sentences"], [bars]).with("xaxis", "dtick", 1)];
    Section { title: "Funnel and goals", text: "How many sentences passed each step.".into(), charts, tables }
}

fn header(key: &str) -> impl Iterator<Item = &str> {
    [key, "filings", "all"].into_iter().chain(Class::ALL.map(Class::as_str))
}

/// Totals, means and normalised means.
fn by_class(key: &str, [totals, means, normalised]: [&'static str; 3], lines: &[Line]) -> Vec<Table> {
    let table = |name, title, cells: &dyn Fn(&Line) -> Vec<Value>| {
        let rows = lines.iter().map(|line| [vec![line.0.clone(), line.1.filings.into()], cells(line)].concat());
        Table::new(name, title, header(key), rows)
    };
    let counts = |totals: &Totals| [totals.summary.disclosures].into_iter().chain(totals.tally.by_class);
    vec![
        table(totals, "Disclosures by class", &|(_, totals, _)| counts(totals).map(Value::from).collect()),
        table(means, "Mean per filing, by class", &|(_, totals, _)| {
            counts(totals).map(|count| ratio(count as f64, totals.filings).into()).collect()
        }),
        table(normalised, "Normalised mean, by class", &|(_, _, scaled)| {
            let classes = scaled.by_class.values().map(Json::as_f64);
            [scaled.disclosures].into_iter().chain(classes).map(Value::from).collect()
        }),
    ]
}

/// A series for each class, which are a table's last columns.
fn plot(table: &Table, kind: &str, axis: &str) -> Chart {
    let column = |at: usize| json!(Vec::from_iter(table.rows.iter().map(|row| &row[at])));
    let first = table.header.len() - Class::ALL.len();
    Chart::new(
        &table.title,
        ["", axis],
        Class::ALL.map(|class| series(class, kind, column(0), column(first + class as usize))),
    )
}
