//! What stands above a table's row, and the years that it names.

use super::unit;
use crate::method::year;
use crate::pattern::pattern;

/// In bytes, so that a row with all of its headings fits in the tagger's window.
pub const TITLE: usize = 150;
pub const HEADING: usize = 60;
const LABEL_ABOVE: usize = 36;

pattern!(COMPARES = r"\b(?:vs|versus|change|since|from|compar\w+|against|target|goal|var\w*)\b|\(\d{4}:");
pattern!(BASELINE = r"\bbase(?:line| year)");
pattern!(MONTH_AND_YEAR = r"^(?:mar|jun|sep|dec)\w*[-’']([0-3]\d)$");
pattern!(OF_YEAR = r"^\W*(?:this|last|current|prior|previous|fiscal|year|base|baseline|actual|restated|fy)\W*$");
pattern!(WORD = r"[a-z]{3}");

#[derive(Default)]
pub struct Headings {
    pub title: String,
    /// One for each column.
    pub columns: Vec<String>,
    pub subheading: String,
    /// Those of the rows since the subheading.
    pub labels: Vec<String>,
    /// The nearest words that give a unit of mass.
    pub unit: String,
    /// Where the last row had its first value, if any has since the columns were headed.
    pub first_value: Option<usize>,
}

impl Headings {
    /// A row with no values heads the columns, or the rows below it.
    pub fn take_in(&mut self, cells: &[String]) {
        let has_years = cells.iter().skip(1).any(|cell| cell.len() <= HEADING && year_of(cell).is_some());
        let mut filled: Vec<_> = cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
        filled.dedup();
        let has_label = cells.first().is_some_and(|first| !first.is_empty());
        if filled.len() <= 1 && !has_years && (self.first_value.is_some() || has_label) {
            self.take_in_banner(filled.first().unwrap_or(&""));
        } else if has_years || self.first_value.is_none_or(|first| are_new_headings(&cells[first.min(cells.len())..])) {
            if self.first_value.take().is_some() {
                // Words between one table's last row and the next one's headings are the next one's title.
                if self.labels.is_empty() && !self.subheading.is_empty() {
                    self.title = self.subheading.clone();
                }
                (self.subheading, self.labels) = Default::default();
                self.columns.iter_mut().for_each(String::clear);
            }
            self.spread_over_groups(cells);
            // A row of years that has no cell over the labels stands one column too far left.
            let is_year = |cell: &String| cell.len() <= 8 && year_of(cell).is_some();
            let lacks_corner = cells.len() > 2 && cells[..2].iter().all(is_year) && cells[cells.len() - 1].is_empty();
            for (heading, cell) in
                self.columns.iter_mut().skip(lacks_corner.into()).zip(cells).filter(|(heading, cell)| heading != cell)
            {
                *heading = last(&joined([&**heading, cell]), 2 * TITLE).to_owned();
            }
        } else {
            self.pass(&joined(filled));
        }
    }

    /// A heading over a group of columns is set in one of them. The headings below show the groups by repeating.
    fn spread_over_groups(&mut self, cells: &[String]) {
        let filled = Vec::from_iter((1..cells.len()).filter(|&at| !cells[at].is_empty()));
        let period = |start: usize| (start + 1..filled.len()).position(|at| cells[filled[at]] == cells[filled[start]]);
        let Some((start, period)) = (0..filled.len()).find_map(|start| Some((start, period(start)? + 1))) else {
            return;
        };
        for group in filled[start..].chunks_exact(period) {
            let above = &mut self.columns[group[0]..=group[period - 1]];
            let mut headings = Vec::from_iter(above.iter().filter(|heading| !heading.is_empty()).cloned());
            headings.dedup();
            if let [heading] = &headings[..] {
                above.fill(heading.clone());
            }
        }
    }

    fn take_in_banner(&mut self, text: &str) {
        if self.first_value.is_none() && self.columns.iter().all(String::is_empty) {
            self.title = joined([last(&self.title, TITLE), text]);
        } else if !text.is_empty() {
            // Subheadings that follow one another are one within the other.
            let outer = if self.labels.is_empty() { last(&self.subheading, HEADING) } else { "" };
            self.subheading = joined([outer, text]);
            self.labels.clear();
            self.note_unit(text);
        }
    }

    pub fn pass(&mut self, label: &str) {
        self.labels.push(first(label, LABEL_ABOVE).to_owned());
        self.note_unit(label);
    }

    fn note_unit(&mut self, words: &str) {
        if unit::names_mass(words) {
            first(words, TITLE).clone_into(&mut self.unit);
        }
    }

    /// The latest year that a column has the values of, as against changes since it or targets for it.
    pub fn latest_year(&self) -> Option<i32> {
        let dated = self.columns.iter().skip(1).filter(|heading| !COMPARES.is_match(heading));
        dated.flat_map(|heading| year::all(heading)).map(|(_, year)| year).max()
    }

    /// Whether a column's heading is an earlier one's, as where two tables stand side by side.
    pub fn repeats(&self, column: usize) -> bool {
        self.columns.get(column).is_some_and(|own| !own.is_empty() && self.columns[..column].contains(own))
    }

    pub fn year(&self, column: usize) -> Option<i32> {
        let heading = &self.columns[column];
        let years: Vec<_> = year::all(heading).map(|(_, year)| year).collect();
        let sharing: Vec<_> = (0..self.columns.len()).filter(|&at| self.columns[at] == *heading).collect();
        // Years that stand close together are read as one heading over all of their columns.
        if years.len() > 1 && years.len() == sharing.len() {
            return Some(years[sharing.partition_point(|&at| at < column)]);
        }
        // The words of the next heading can run into this one, as in "2023 Change on 2019".
        year_of(heading).or(years.first().copied().filter(|&own| years[1..].iter().all(|&other| other < own - 1)))
    }

    /// What a column holds, apart from its year. Columns with years and the same words are one series.
    pub fn words(&self, column: usize) -> String {
        let words =
            self.columns[column].split(' ').filter(|word| year::all(word).next().is_none() && !OF_YEAR.is_match(word));
        Vec::from_iter(words).join(" ")
    }
}

/// Whether a heading is of changes or targets, with no other heading run into it.
pub fn heads_comparison(heading: &str) -> bool {
    let has_own_year = heading.starts_with(|c: char| c.is_ascii_digit()) && year::all(heading).count() > 1;
    COMPARES.is_match(heading) && !has_own_year && heading.len() < HEADING
}

pub fn has_word(cell: &str) -> bool {
    WORD.is_match(cell)
}

/// Words that differ from column to column, unlike "n/a" or "Yes".
fn are_new_headings(cells: &[String]) -> bool {
    let filled: Vec<_> = cells.iter().filter(|cell| !cell.is_empty()).collect();
    let is_heading = |cell: &&String| cell.len() <= HEADING && WORD.is_match(cell);
    filled.len() > 1 && filled.iter().all(is_heading) && filled.windows(2).all(|pair| pair[0] != pair[1])
}

/// Whether some words name a year to compare with, and not the year of their values.
pub fn compares(words: &str) -> bool {
    COMPARES.is_match(words) || BASELINE.is_match(words) && words.len() > HEADING / 2
}

/// The one year that some words name. Of one such as 2022–2023, the later.
pub fn year_of(words: &str) -> Option<i32> {
    if let Some(found) = MONTH_AND_YEAR.captures(words) {
        return found[1].parse().ok().map(|year: i32| 2000 + year);
    }
    match &Vec::from_iter(year::all(words))[..] {
        [(_, year)] => Some(*year),
        // With only a space between them, they are the headings of two columns.
        [(first, _), (second, _)] if words[first.end..second.start].trim().is_empty() => None,
        [(_, start), (_, end)] if (0..=1).contains(&(end - start)) => Some(*end),
        _ => None,
    }
}

pub fn joined<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()));
    parts.dedup();
    parts.join(" ")
}

pub fn first(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

pub fn last(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}
