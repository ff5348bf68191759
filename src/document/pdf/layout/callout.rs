//! Numbers that stand in no sentence and no table: a tile of a page of highlights, or an answer in an index of a standard.
//! Each becomes a table of one row, with the number in its last cell.

use super::area::Area;
use super::grid::Titled;
use super::paragraph::{Paragraph, Zone};
use crate::document::Table;
use crate::pattern::pattern;

/// How many times as large as its caption a tile's number is, at least.
const LARGER: f32 = 1.3;
/// The most space between a caption and its number, in ems of the caption. Half an em of the number comes on top.
const CAPTION_GAP: f32 = 1.5;
/// How many cells to the left of an answer can be its question: a code, a metric and a unit.
const QUESTION_CELLS: usize = 3;

pattern!(AMOUNT = r"^(?:[a-z]+ ){0,2}[^\w\s]?\s?(?:c\. ?)?\d[\d,. ]*\S{0,10}(?: \S{1,10}){0,2}$");
pattern!(NUMBER = r"\b\d[\d.,]*[\d%]");
pattern!(ON_TARGETS = r"\b(?:targets?|goals?|ambitions?|commitments|aspirations?|by 20\d\d)\b");
pattern!(YEAR_FIRST = r"^(?:19|20)\d\d\b");

/// Marks each tile's number as a table's, so that tiles set in rows are not taken for one.
pub fn tiles(paragraphs: &mut [Paragraph]) -> Vec<Titled> {
    let is_amount = |it: &Paragraph| {
        let text = &it.first().text;
        it.zone == Zone::Body && it.lines.len() == 1 && AMOUNT.is_match(text) && !YEAR_FIRST.is_match(text)
    };
    let numbers: Vec<usize> = (0..paragraphs.len()).filter(|&at| is_amount(&paragraphs[at])).collect();
    let mut tiles: Vec<Vec<usize>> = numbers.iter().map(|&at| vec![at]).collect();
    for (at, caption) in paragraphs.iter().enumerate() {
        if caption.zone == Zone::Body && caption.bytes() < 200 && !caption.is_value() {
            let gaps =
                numbers.iter().enumerate().filter_map(|(tile, &at)| Some((tile, gap(&paragraphs[at], caption)?)));
            gaps.min_by(|a, b| a.1.total_cmp(&b.1)).into_iter().for_each(|(tile, _)| tiles[tile].push(at));
        }
    }
    tiles.retain(|tile| tile.len() > 1);
    for tile in &mut tiles {
        let number = paragraphs[tile[0]].first().clone();
        paragraphs[tile[0]].zone = Zone::Table;
        // Words above the number are read before it, and those beside or below it after.
        tile.sort_by_key(|&at| paragraphs[at].area.bottom > number.area.top - number.size * 0.8);
    }
    tiles.into_iter().filter_map(|tile| row(paragraphs, vec![tile])).collect()
}

/// The empty space between a large number and smaller words that are just above it, below it or to its right.
fn gap(number: &Paragraph, caption: &Paragraph) -> Option<f32> {
    // Capitals and digits rise about this share of an em from the baseline.
    let top = |it: &Paragraph| it.area.top - it.first().size * 0.75;
    let size = caption.first().size;
    let across = -caption.area.overlap(number.area);
    let down = (top(caption) - number.area.bottom).max(top(number) - caption.area.bottom);
    let is_in_line = across < 0.0 || down < 0.0 && caption.area.left > number.area.left;
    Some(across.max(down)).filter(|&gap| {
        is_in_line && gap < size * CAPTION_GAP + number.first().size / 2.0 && number.first().size >= size * LARGER
    })
}

/// The few words with a number that no table has taken, each after the labels to its left.
pub fn answers(paragraphs: &[Paragraph]) -> Vec<Titled> {
    // Prose that runs from column to column has pieces with no stop too.
    let is_piece =
        |it: &Paragraph| it.last().is_cut() || it.closes_column && it.rough_text().contains(". ") && it.bytes() > 80;
    let is_free = |it: &Paragraph| it.zone == Zone::Body && it.is_label() && !is_piece(it);
    let with_question = |at: usize| {
        let (area, size) = (paragraphs[at].area, paragraphs[at].first().size);
        let is_level = |&other: &usize| other != at && paragraphs[other].area.is_level_with(area, size * 0.4);
        let level: Vec<usize> = (0..paragraphs.len()).filter(is_level).collect();
        let mut left = Vec::from_iter(level.iter().copied().filter(|&other| paragraphs[other].area.right < area.left));
        left.sort_by(|&a, &b| paragraphs[b].area.right.total_cmp(&paragraphs[a].area.right));
        let is_question = |&other: &usize| {
            let it = &paragraphs[other];
            is_free(it) && !it.is_value() && it.first().is_sized_as(paragraphs[at].first(), 0.15)
        };
        let question = Vec::from_iter(left.into_iter().take(QUESTION_CELLS).take_while(is_question));
        // A value with others after it is of some column whose heading is unknown.
        let has_next =
            level.iter().any(|&other| paragraphs[other].is_value() && paragraphs[other].area.left > area.right);
        (!has_next).then(|| question.into_iter().rev().chain([at]).map(|cell| vec![cell]).collect())
    };
    let has_number = |it: &Paragraph| it.lines.iter().any(|line| NUMBER.is_match(&line.text));
    let answers = (0..paragraphs.len()).filter(|&at| is_free(&paragraphs[at]) && has_number(&paragraphs[at]));
    answers.filter_map(|at| row(paragraphs, with_question(at)?)).collect()
}

fn row(paragraphs: &[Paragraph], cells: Vec<Vec<usize>>) -> Option<Titled> {
    let is_on_subject = cells.iter().flatten().any(|&at| Table::is_on_subject(&paragraphs[at].rough_text()));
    (is_on_subject && !is_under_targets(paragraphs, &cells.concat()))
        .then(|| Titled { title: Vec::new(), grid: vec![cells] })
}

/// Whether the nearest heading above says that these are targets, which their own words then need not.
fn is_under_targets(paragraphs: &[Paragraph], members: &[usize]) -> bool {
    let top = Area::around(paragraphs, members).top;
    let size = members.iter().map(|&at| paragraphs[at].first().size).fold(f32::MAX, f32::min);
    let is_heading = |it: &&Paragraph| it.area.bottom < top && it.first().size > size * 1.1 && it.is_label();
    let headings = paragraphs.iter().filter(is_heading).filter(|it| it.zone == Zone::Body);
    headings
        .max_by(|a, b| a.area.bottom.total_cmp(&b.area.bottom))
        .is_some_and(|it| ON_TARGETS.is_match(&it.rough_text()))
}
