//! Walks a table from its headings down, and gives the lines of its rows.

use super::cell::Kind;
use super::headings::{Headings, TITLE, first, joined};
use super::line::Line;
use super::number::Decimals;
use super::row::Row;
use super::unit;
use crate::document::Table;

impl Line {
    /// Those of its rows that could hold a figure.
    pub fn of_table(table: &Table) -> Vec<Self> {
        let width = table.rows.iter().map(Vec::len).max().filter(|&width| width <= Table::MOST_COLUMNS);
        let Some(width) = width else { return Vec::new() };
        if let [callout] = &table.rows[..] {
            return Vec::from_iter(Self::of_answer(callout, table.page));
        }
        let decimals = Decimals::shown_by(table.rows.iter().flat_map(|row| row.iter().skip(1).map(String::as_str)));
        // A unit can stand in a note below the values.
        let unit =
            table.rows.iter().flatten().find(|cell| unit::names_mass(cell)).map_or("", |cell| first(cell, TITLE));
        let (title, columns) = (table.title.clone().unwrap_or_default(), vec![String::new(); width]);
        let mut headings = Headings { title, columns, unit: unit.to_owned(), ..Headings::default() };
        let has_money = table.rows.iter().flatten().any(|cell| cell.starts_with(['$', '€', '£']));
        let mut lines = Vec::new();
        for (index, cells) in table.rows.iter().enumerate() {
            let kinds = Kind::of_row(cells);
            let Some(first_value) = kinds.iter().position(Kind::is_value) else {
                let is_answer = cells.iter().filter(|cell| !cell.is_empty()).count() > 1 && index > 0;
                lines.extend(is_answer.then(|| Self::of_answer(cells, table.page)).flatten());
                headings.take_in(cells);
                continue;
            };
            let row = Row { index, cells, kinds, headings: &headings, is_among_money: has_money };
            let parts: Vec<_> = row.parts().into_iter().map(|columns| (row.words(columns.clone()), columns)).collect();
            for (words, columns) in &parts {
                let lines_of_part = row.lines(words, columns.clone()).into_iter();
                let on_subject = lines_of_part.filter(|line| Table::is_on_subject(line.passage.text()));
                lines.extend(on_subject.map(|line| Self { page: table.page, decimals, ..line }));
            }
            headings.first_value = Some(first_value);
            headings.pass(&parts[0].0.label);
        }
        lines
    }

    /// The last cell is read as a sentence, and those before it as its lead-in.
    fn of_answer(cells: &[String], page: Option<u32>) -> Option<Self> {
        let (question, answer) = cells.split_at(cells.iter().rposition(|cell| !cell.is_empty())?);
        // Values before it are those of other years, which have lost their headings.
        (!Kind::of_row(question).iter().any(Kind::is_value)).then_some(())?;
        let question = joined(question.iter().map(String::as_str));
        Some(Self { page, ..Self::of_sentence(Some(&*question).filter(|text| !text.is_empty()), &answer[0])? })
    }
}
