//! Glyphs in; blocks of prose and tables out.
//!
//! Text stays in the order in which it is drawn, which is the order in which it was written. Places on the page decide
//! only what belongs together.

mod area;
mod callout;
mod cell;
mod chart;
mod flow;
mod grid;
mod line;
mod line_end;
mod margins;
mod paragraph;
mod run;
mod spelling;
mod stack;
mod table;

use flow::Position;
use grid::Titled;
pub use paragraph::{Paragraph, Zone};

use super::drawing::Drawing;
use super::{Passage, Printed};
use crate::document::Table;
use crate::document::block::Role;
use crate::document::plain::Hyphens;
use crate::document::prose::marker;
use crate::document::prose::pledge::{is_year, starts_with_imperative};
use crate::document::prose::words::{ends_with_stop, starts_lower};
use crate::document::text::Text;

/// How many pages can have a report's title.
const TITLE_PAGES: usize = 2;
const DOMAINS: [&str; 5] = ["com", "org", "gov", "html", "pdf"];

pub struct Page {
    height: f32,
    pub paragraphs: Vec<Paragraph>,
}

impl Page {
    pub fn new(drawing: &Drawing) -> Self {
        Self { height: drawing.height, paragraphs: paragraph::paragraphs(line::lines(drawing)) }
    }

    /// Charts and tiles go first, as their values can stand in rows and columns too.
    fn take_tables(&mut self) -> Vec<Titled> {
        let paragraphs = &mut self.paragraphs;
        let (charts, tiles, tables) = (chart::find(paragraphs), callout::tiles(paragraphs), table::find(paragraphs));
        let tables = tables.into_iter().map(|table| grid::arrange(table, paragraphs));
        tables.chain(charts).chain(tiles).chain(callout::answers(paragraphs)).collect()
    }

    fn has_year_beside(&self, cell: &Paragraph) -> bool {
        let is_in_row =
            |it: &&Paragraph| it.zone == Zone::Table && it.area.is_level_with(cell.area, cell.first().size * 0.75);
        self.paragraphs.iter().filter(is_in_row).any(|it| is_year(&it.first().text))
    }
}

pub fn arrange(pages: &mut [Page]) -> (Vec<Passage>, Vec<Table>, Printed) {
    margins::mark(pages);
    let running = pages.iter().flat_map(|page| &page.paragraphs).filter(|it| it.zone == Zone::Margin);
    let printed = Printed { cover: cover(pages), margins: running.map(Paragraph::rough_text).collect() };
    let found: Vec<_> = pages.iter_mut().map(Page::take_tables).collect();
    let lines = pages.iter().flat_map(|page| &page.paragraphs).flat_map(|paragraph| &paragraph.lines);
    let all_text: String = lines.flat_map(|line| [&*line.text, "\n"]).collect();
    let writer = Writer { pages, hyphens: Hyphens::new(&all_text, !breaks_words(pages)) };
    let tables = found.iter().enumerate().flat_map(|(page, tables)| tables.iter().map(move |table| (page, table)));
    let tables = tables.map(|(page, table)| writer.table(page, table)).collect();
    (
        flow::chains(pages).iter().flat_map(|chain| writer.passage(chain).cut_at_garbled_words()).collect(),
        tables,
        printed,
    )
}

/// The words of the first pages, each page's largest first.
fn cover(pages: &[Page]) -> Vec<String> {
    let of_page = |page: &Page| {
        let mut paragraphs: Vec<_> = page.paragraphs.iter().collect();
        paragraphs.sort_by(|a, b| b.first().size.total_cmp(&a.first().size));
        paragraphs.into_iter().map(Paragraph::rough_text).collect::<Vec<_>>()
    };
    pages.iter().take(TITLE_PAGES).flat_map(of_page).collect()
}

/// Whether the typesetter breaks words at the ends of lines. If not, every hyphen there is a compound's.
fn breaks_words(pages: &[Page]) -> bool {
    const ENDINGS: [&str; 12] =
        ["tion", "tions", "ing", "ment", "ments", "ity", "ties", "ble", "ly", "tive", "ers", "ed"];
    let pairs = pages.iter().flat_map(|page| &page.paragraphs).flat_map(|paragraph| paragraph.lines.array_windows());
    let is_broken = |[line, next]: &&[line::Line; 2]| {
        line.text.ends_with('-')
            && next.text.split(|c: char| !c.is_alphabetic()).next().is_some_and(|word| ENDINGS.contains(&word))
    };
    pairs.filter(is_broken).nth(pages.len() / 40).is_some()
}

struct Writer<'a> {
    pages: &'a [Page],
    hyphens: Hyphens<'a>,
}

impl Writer<'_> {
    /// The text of paragraphs that read as one, and the byte at which each of their pages starts.
    fn text(&self, chain: &[Position]) -> (Text, Vec<(u32, u32)>) {
        let (mut text, mut starts, mut is_broken) = (Text::default(), Vec::new(), false);
        for &(page, index) in chain {
            starts.push((text.len() as u32, page as u32 + 1));
            for (at, line) in self.pages[page].paragraphs[index].lines.iter().enumerate() {
                // An item that goes on from its list's lead-in loses its bullet.
                let bullet = if at == 0 && !text.is_empty() { marker::length(&line.text) } else { 0 };
                let words = Text::new(&line.text[bullet..], None);
                if text.is_empty() {
                    text = words;
                } else {
                    // An address or "and/or" is broken after its slash, and a range after its dash.
                    let is_closed = text.strip_suffix(['/', '–', '—']).is_some_and(|rest| !rest.ends_with(' '));
                    let is_address = text.ends_with('.')
                        && DOMAINS.iter().any(|domain| {
                            words.strip_prefix(domain).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
                        });
                    self.hyphens.join(&mut text, is_broken || is_closed || is_address, &words);
                }
                is_broken = line.text.ends_with('\u{ad}');
            }
        }
        starts.dedup_by_key(|(_, page)| *page);
        (text, starts)
    }

    fn passage(&self, chain: &[Position]) -> Passage {
        let (text, pages) = self.text(chain);
        let first = &self.pages[chain[0].0].paragraphs[chain[0].1];
        let is_sentence = ends_with_stop(&text) && !starts_lower(&text) && text.len() > 40;
        let role = match first.zone {
            Zone::Table if starts_with_imperative(&text) && self.pages[chain[0].0].has_year_beside(first) => {
                Role::ListItem
            }
            Zone::Table if !is_sentence => Role::Tabular,
            _ if first.first().is_marked => Role::ListItem,
            _ => Role::Paragraph,
        };
        Passage { text: String::from(&*text), role, pages }
    }

    fn table(&self, page: usize, Titled { title, grid }: &Titled) -> Table {
        let words = |members: &[usize]| {
            members.iter().map(|&index| String::from(&*self.text(&[(page, index)]).0)).collect::<Vec<_>>().join(" ")
        };
        Table {
            page: Some(page as u32 + 1),
            title: (!title.is_empty()).then(|| words(title)),
            rows: grid.iter().map(|row| row.iter().map(|cell| words(cell)).collect()).collect(),
        }
    }
}
