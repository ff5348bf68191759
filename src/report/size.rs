//! The sections on company size.

use serde_json::json;

use super::chart::{Chart, literal, marker};
use super::table::{Table, row};
use super::{Findings, Section};
use crate::analytics::size::{Regroup, SizeGroup, Sources};

pub fn groups(findings: &Findings) -> Section {
    let trend = &findings.size;
    let mean = |group: &Option<SizeGroup>| group.as_ref().map(|group| group.totals.mean.disclosures);
    let filings = |group: &Option<SizeGroup>| group.as_ref().map(|group| group.totals.filings);
    let rows = trend.years.iter().map(|one| {
        row![one.year, filings(&one.top), mean(&one.top), filings(&one.bottom), mean(&one.bottom), one.reason.clone()]
    });
    let header = ["year", "top_filings", "top_mean", "bottom_filings", "bottom_mean", "reason"];
    let title = "Mean per filing of the largest and smallest companies";
    let years: Vec<_> = trend.years.iter().map(|one| one.year).collect();
    let (top, bottom): (Vec<_>, Vec<_>) = trend.years.iter().map(|one| (mean(&one.top), mean(&one.bottom))).unzip();
    let has_groups = top.iter().chain(&bottom).any(Option::is_some);
    let traces = [("Top", top, "circle"), ("Bottom", bottom, "square")].map(|(name, means, symbol)| {
        json!({"name": name, "x": years, "y": means, "mode": "lines+markers", "marker": {"symbol": symbol}})
    });
    let chart = has_groups.then(|| Chart::new(title, ["", "Mean per filing"], traces).over_years(years.len()));
    let chosen = match trend.groups.groups {
        Regroup::Once => "once, by each company's latest value",
        Regroup::Yearly => "anew each year",
    };
    let percent = (trend.groups.share * 1e6).round() / 1e4;
    let text =
        format!("The top and bottom {percent}% by market value, chosen {chosen}. {}", sources(&trend.market_values));
    Section {
        title: "By size",
        text,
        charts: Vec::from_iter(chart),
        tables: vec![Table::new("size", title, header, rows)],
    }
}

pub fn correlation(findings: &Findings) -> Section {
    let correlation = &findings.correlation;
    let title = format!("Disclosures and market value in {}", correlation.year.unwrap_or_default());
    let rows = correlation.rows().map(|(division, one)| row![division, one.n, one.r, one.p, one.reason]);
    let points = correlation.points.iter().map(|point| {
        let size = point.market_value;
        row![
            point.cik.get(),
            point.name.clone(),
            point.division.as_str(),
            point.disclosures,
            size.value,
            size.source.as_str()
        ]
    });
    let header = ["cik", "company", "division", "disclosures", "market_value", "market_value_source"];
    let tables = vec![
        Table::new("correlation", &title, ["division", "n", "r", "p", "reason"], rows),
        Table::new("correlation-points", "Each company's point", header, points).hidden(),
    ];
    let traces = correlation.divisions.iter().map(|one| {
        let own = || correlation.points.iter().filter(|point| point.division == one.division);
        json!({
            "name": one.division, "mode": "markers", "marker": marker(one.division),
            "x": Vec::from_iter(own().map(|point| point.market_value.value)),
            "y": Vec::from_iter(own().map(|point| point.disclosures)),
            "text": Vec::from_iter(own().map(|point| literal(point.name.as_deref().unwrap_or_default()))),
        })
    });
    let chart = Chart::new(title, ["Market value, dollars", "Disclosures"], traces).with("xaxis", "type", "log");
    let charts = Vec::from_iter((!correlation.points.is_empty()).then_some(chart.with("xaxis", "dtick", 1)));
    let text =
        format!("Pearson's r with ln(market value), and its two-tailed p. {}", sources(&correlation.market_values));
    Section { title: "Correlation with size", text, charts, tables }
}

fn sources(Sources { public_float, user, missing }: &Sources) -> String {
    format!("Market values: {public_float} public floats, {user} supplied by the user, {missing} missing.")
}
