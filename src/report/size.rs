//! The sections on company size.

use serde_json::json;

use super::chart::{Chart, literal, marker};
use super::exhibit::Exhibit;
use super::{Findings, Section};
use crate::analytics::size::{Regroup, SizeGroup, Sources};
use crate::export::tables;

pub fn groups(findings: &Findings) -> Section {
    let trend = &findings.size;
    let mean = |group: &Option<SizeGroup>| group.as_ref().map(|group| group.totals.mean.disclosures);
    let filings = |group: &Option<SizeGroup>| group.as_ref().map(|group| group.totals.filings);
    let title = "Mean per filing of the largest and smallest companies";
    let exhibit = Exhibit::new("size", title, &trend.years, |table| {
        table
            .column("year", |one| one.year)
            .column("top_filings", |one| filings(&one.top))
            .column("top_mean", |one| mean(&one.top))
            .column("bottom_filings", |one| filings(&one.bottom))
            .column("bottom_mean", |one| mean(&one.bottom))
            .column("reason", |one| one.reason.as_ref())
    });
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
    Section { title: "By size", text, charts: Vec::from_iter(chart), tables: vec![exhibit] }
}

pub fn correlation(findings: &Findings) -> Section {
    let correlation = &findings.correlation;
    let title = format!("Disclosures and market value in {}", correlation.year.unwrap_or_default());
    let points = Exhibit::new("correlation-points", "Each company's point", &correlation.points, |table| {
        table
            .column("cik", |point| point.cik)
            .column("company", |point| point.name.as_ref())
            .column("division", |point| point.division)
            .column("disclosures", |point| point.disclosures)
            .column("market_value", |point| point.market_value.value)
            .column("market_value_source", |point| point.market_value.source)
    });
    let by_division = Exhibit::new("correlation", &title, correlation.rows(), |_| tables::correlation());
    let tables = vec![by_division, points.hidden()];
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
