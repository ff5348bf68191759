//! The section of sentence maps.

use serde_json::json;

use super::Section;
use super::chart::{Chart, series};
use super::table::{Table, row};
use crate::analytics::SentenceMap;
use crate::domain::{Class, Item};

pub fn section(maps: &[SentenceMap]) -> Section {
    let marks = maps.iter().flat_map(|map| {
        let marks = map.years.iter().flat_map(|year| year.marks.iter().map(move |mark| (year, mark)));
        marks.map(|(year, mark)| {
            let (company, item) = (&map.company, mark.item.map(Item::as_str));
            row![
                company.cik.get(),
                company.name.clone(),
                year.year,
                year.filing.id,
                mark.index,
                item,
                mark.class.as_str()
            ]
        })
    });
    let header = ["cik", "company", "year", "filing_id", "index", "item", "class"];
    Section {
        title: "Sentence maps",
        text: "A row a year, with a mark for each disclosure in order of appearance, and the total at the right."
            .into(),
        charts: maps.iter().map(chart).collect(),
        tables: vec![Table::new("sentence-maps", "Each mark's sentence", header, marks).hidden()],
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
    let title = map.company.name.clone().unwrap_or_else(|| format!("CIK {}", map.company.cik));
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
