//! The section of sentence maps.

use serde_json::json;

use super::Section;
use super::chart::{Chart, series};
use super::exhibit::Exhibit;
use crate::analytics::SentenceMap;
use crate::domain::Class;

pub fn section(maps: &[SentenceMap]) -> Section {
    let marks = maps.iter().flat_map(|map| map.marks().map(|(year, mark)| (&map.company, year, mark)));
    let marks = Exhibit::new("sentence-maps", "Each mark's sentence", marks, |table| {
        table
            .column("cik", |(company, ..)| company.cik)
            .column("company", |(company, ..)| company.name.as_ref())
            .column("year", |(_, year, _)| year.year)
            .column("filing_id", |(_, year, _)| year.filing.id)
            .column("index", |(.., mark)| mark.index)
            .column("item", |(.., mark)| mark.item)
            .column("class", |(.., mark)| mark.class)
    });
    Section {
        title: "Sentence maps",
        text: "A row a year, with a mark for each disclosure in order of appearance, and the total at the right."
            .into(),
        charts: maps.iter().map(chart).collect(),
        tables: vec![marks.hidden()],
    }
}

fn chart(map: &SentenceMap) -> Chart {
    let marks = Class::ALL.map(|class| {
        let marks = map.years.iter().enumerate().flat_map(|(row, year)| {
            (1..).zip(&year.marks).filter(|(_, mark)| mark.class == class).map(move |(place, _)| (place, row))
        });
        let (x, y): (Vec<u32>, Vec<_>) = marks.unzip();
        series(class, "markers", x, y)
    });
    let rows: Vec<_> = (0..map.years.len()).collect();
    let totals = map.years.iter().enumerate().map(|(row, year)| {
        let text = format!("{}{}", year.disclosures, if year.filing.incomplete { " (incomplete)" } else { "" });
        json!({"xref": "paper", "x": 1, "xanchor": "left", "y": row, "text": text, "showarrow": false})
    });
    let title = map.company.name.clone().unwrap_or_else(|| format!("Company {}", map.company.id));
    let mut chart = Chart::new(title, ["Disclosures, in order of appearance", ""], marks)
        .wide(110 + 20 * rows.len())
        .with("margin", "r", 110)
        .with("xaxis", "showgrid", false)
        .with("yaxis", "range", vec![rows.len() as f64 - 0.5, -0.5])
        .with("yaxis", "ticktext", Vec::from_iter(map.years.iter().map(|year| year.year)))
        .with("yaxis", "tickvals", rows);
    chart.plot["layout"]["annotations"] = totals.collect();
    chart
}
