//! Follows a sentence from the foot of one column or page to the head of the next, past whatever stands between.

use super::Page;
use super::area::Area;
use super::line::Line;
use super::line_end::starts_sentence;
use super::paragraph::{Paragraph, Zone};
use crate::document::prose::marker;
use crate::document::prose::words::{Shape, ends_clause, ends_with_stop, is_finished, starts_lower};

/// The share of its column that a line can leave empty and still have been wrapped.
const RAGGED: f32 = 0.35;
/// The share that a line can leave empty and still count as full.
const FULL: f32 = 0.05;
/// Fewer words could be a label.
const PROSE_WORDS: usize = 4;
/// More bytes are running text, even with no stop in them.
const RUNNING_BYTES: usize = 150;
/// How many times as wide as its only line a column can be.
const WIDEST_COLUMN: f32 = 3.0;
/// The share by which the columns of one text can differ in width.
const WIDTH_TOLERANCE: f32 = 0.15;
/// The most words that a list's lead-in can have and be too short for a sentence, and its most ems above the list.
const LEAD_IN_WORDS: usize = 6;
const LEAD_IN_GAP: f32 = 3.0;

/// A paragraph, by the index of its page and its index there.
pub type Position = (usize, usize);

/// The paragraphs that read as one, in the order of their first.
pub fn chains(pages: &[Page]) -> Vec<Vec<Position>> {
    let mut is_taken: Vec<Vec<bool>> = pages.iter().map(|page| vec![false; page.paragraphs.len()]).collect();
    let mut next: Vec<Vec<Option<Position>>> = pages.iter().map(|page| vec![None; page.paragraphs.len()]).collect();
    let positions =
        || pages.iter().enumerate().flat_map(|(at, page)| (0..page.paragraphs.len()).map(move |index| (at, index)));
    let open: Vec<Position> = positions().filter(|&(page, index)| is_open(&pages[page].paragraphs[index])).collect();
    for (page, index) in positions() {
        if pages[page].paragraphs[index..].first_chunk().is_some_and(leads_into_item) {
            (next[page][index], is_taken[page][index + 1]) = (Some((page, index + 1)), true);
        }
    }
    // Of the columns that stop on one page, the last has the first claim to the next.
    let mut from_right = open.clone();
    let left = |(page, index): Position| pages[page].paragraphs[index].column.left;
    from_right.sort_by(|&a, &b| a.0.cmp(&b.0).then(left(b).total_cmp(&left(a))));
    for (find, ends) in [drawn_next, in_next_column, on_next_page].into_iter().zip([&open, &open, &from_right]) {
        for &end in ends {
            let search = Search { pages, is_taken: &is_taken, end };
            let leads_back = |start: Position| {
                std::iter::successors(Some(start), |&(page, index)| next[page][index]).any(|at| at == end)
            };
            if next[end.0][end.1].is_none()
                && let Some(start) = find(&search).filter(|&start| !leads_back(start))
            {
                (next[end.0][end.1], is_taken[start.0][start.1]) = (Some(start), true);
            }
        }
    }
    let firsts = positions()
        .filter(|&(page, index)| !is_taken[page][index] && pages[page].paragraphs[index].zone != Zone::Margin);
    firsts.map(|first| std::iter::successors(Some(first), |&(page, index)| next[page][index]).collect()).collect()
}

/// Whether a few words, which say nothing alone, start the sentence that the first item of a list goes on with.
fn leads_into_item([lead_in, item]: &[Paragraph; 2]) -> bool {
    let (line, first) = (lead_in.first(), item.first());
    let is_item = |line: &Line| line.is_marked || marker::length(&line.text) > 0;
    let is_set_above = lead_in.lines.len() == 1
        && [lead_in.zone, item.zone] == [Zone::Body; 2]
        && line.last_face == first.last_face
        && line.is_sized_as(first, 0.04)
        && (0.0..line.size * LEAD_IN_GAP).contains(&(first.area.top - line.area.top))
        && line.area.overlap(first.area) > 0.0;
    if !is_set_above || is_item(line) || !is_item(first) || ends_with_stop(&line.text) || starts_lower(&line.text) {
        return false;
    }
    let shape = Shape::of(&line.text);
    let stands_alone = line.text.ends_with(':') && (shape.has_verb || shape.words > PROSE_WORDS);
    let is_heading = shape.is_title() && shape.figures == 0 && !starts_sentence(&line.text);
    let goes_on = starts_lower(&first.text[marker::length(&first.text)..]);
    goes_on && (1..=LEAD_IN_WORDS).contains(&shape.words) && !stands_alone && !is_heading
}

/// Whether it stops in the middle of a sentence.
fn is_open(paragraph: &Paragraph) -> bool {
    let last = &paragraph.last().text;
    paragraph.zone == Zone::Body
        && paragraph.closes_column
        && !is_finished(last)
        && !ends_clause(last)
        && (paragraph.last().is_cut() || !ends_with_address(last))
}

/// A web or e-mail address stands without a stop.
fn ends_with_address(text: &str) -> bool {
    text.rsplit(' ')
        .next()
        .is_some_and(|word| ["www.", "http", ".com", ".org", "@"].iter().any(|sign| word.contains(sign)))
}

struct Search<'a> {
    pages: &'a [Page],
    is_taken: &'a [Vec<bool>],
    end: Position,
}

impl Search<'_> {
    fn paragraph(&self) -> &Paragraph {
        &self.pages[self.end.0].paragraphs[self.end.1]
    }

    /// The paragraphs of a page that are set as the open one is.
    fn alike(&self, page: usize) -> impl Iterator<Item = (Position, &Paragraph)> {
        let last = self.paragraph().last();
        let paragraphs = self.pages.get(page).into_iter().flat_map(|page| page.paragraphs.iter().enumerate());
        paragraphs.map(move |(index, paragraph)| ((page, index), paragraph)).filter(move |&(at, paragraph)| {
            let first = paragraph.first();
            let is_same_face =
                [first.first_face, first.last_face].iter().any(|face| [last.first_face, last.last_face].contains(face));
            at != self.end
                && paragraph.zone == Zone::Body
                && first.angle == last.angle
                && first.is_sized_as(last, 0.04)
                && is_same_face
        })
    }

    /// Whether the words of the two join up. A capital can start a name as well as a sentence, so it needs more proof.
    fn fits(&self, (at, start): (Position, &Paragraph), takes_capital: bool) -> bool {
        let (end, last, first) = (self.paragraph(), self.paragraph().last(), start.first());
        if self.is_taken[at.0][at.1] || !start.opens_column || first.is_marked || marker::length(&first.text) > 0 {
            return false;
        }
        let (before, after) = (end.rough_text(), start.rough_text());
        let shape = Shape::of(&before);
        let is_prose = !shape.is_title() && shape.words >= PROSE_WORDS || before.contains(". ");
        let reaches_stop = ends_with_stop(&after)
            || after.contains(". ")
            || after.ends_with([':', ';'])
            || after.len() > RUNNING_BYTES;
        // A line by itself does not show how wide its column is.
        let width =
            if end.lines.len() > 1 { 0.0 } else { start.column.width().min(end.column.width() * WIDEST_COLUMN) };
        let room = last.room_for(first, Area { right: end.column.right.max(end.column.left + width), ..end.column });
        if starts_lower(&first.text) {
            // A page's last line can be short, where the text was paged before it was set in this type.
            let is_wrapped = room < RAGGED || takes_capital && at.0 > self.end.0 && end.lines.len() > 1;
            return last.is_cut() && (reaches_stop || is_prose) || is_prose && reaches_stop && is_wrapped;
        }
        if !takes_capital || !is_prose || !reaches_stop || ends_with_stop(&last.text) || starts_sentence(&first.text) {
            return false;
        }
        // The cells of a row have no stops either, and can fill their last lines by chance.
        let is_running = !end.opens_column || before.contains(". ") || shape.has_verb && before.len() > RUNNING_BYTES;
        let is_as_wide =
            (end.column.width() / start.column.width()).ln().abs() < WIDTH_TOLERANCE || start.lines.len() == 1;
        last.is_cut() && room < RAGGED || room <= FULL && is_running && is_as_wide
    }
}

/// Text that flows through several frames is drawn in its order.
fn drawn_next(search: &Search) -> Option<Position> {
    let ((page, index), end) = (search.end, search.paragraph());
    // An infographic sets its figure above its words: "90%", "less waste".
    if end.is_value() {
        let mut others = search.pages[page].paragraphs.iter().zip(&search.is_taken[page]);
        return others.position(|(words, is_taken)| !is_taken && is_caption_of(end, words)).map(|at| (page, at));
    }
    let (at, start) = search.alike(page).find(|(at, _)| at.1 > index)?;
    let is_below = start.area.top > end.area.bottom && start.area.overlap(end.column) > 0.0;
    let is_cut = end.last().is_cut();
    let is_onward = is_below && (is_cut || end.lines.len() > 1)
        || start.area.left > end.column.right - end.last().size && start.area.top <= end.area.bottom;
    (is_onward && search.fits((at, start), !is_below || is_cut)).then_some(at)
}

fn is_caption_of(figure: &Paragraph, words: &Paragraph) -> bool {
    let (number, first) = (figure.last(), words.first());
    let is_near = figure.area.overlap(words.area) > -first.size * 2.0
        && (-number.size * 0.7..number.size * 0.5 + first.size * 2.2).contains(&(words.area.top - figure.area.top));
    words.zone == Zone::Body && number.size > first.size * 1.2 && starts_lower(&first.text) && is_near
}

fn in_next_column(search: &Search) -> Option<Position> {
    let end = search.paragraph();
    let to_the_right =
        |start: &Paragraph| start.area.left > end.column.right - end.last().size && start.area.top <= end.area.bottom;
    let columns = search.alike(search.end.0).filter(|(_, start)| to_the_right(start));
    first_that_fits(search, columns.collect())
}

fn on_next_page(search: &Search) -> Option<Position> {
    let (page, end) = (search.end.0, search.paragraph());
    let is_later = |other: &Paragraph| {
        let is_below = other.area.top > end.area.bottom && other.area.overlap(end.column) > 0.0;
        let is_prose = other.lines.len() > 2 && ends_with_stop(&other.last().text);
        is_below && (is_prose || other.lines.len() > 1 && is_open(other) && other.last().is_cut())
    };
    if search.alike(page).any(|(_, other)| is_later(other)) {
        return None;
    }
    // A page of pictures or tables can stand between the two.
    let is_text = |other: &Paragraph| other.bytes() > 80 || other.opens_column && is_finished(&other.last().text);
    let next_page =
        (page + 1..=page + 2).find(|&next| search.alike(next).any(|(_, it)| is_text(it))).unwrap_or(page + 1);
    first_that_fits(search, search.alike(next_page).collect())
}

/// The head of the leftmost column if it fits, or else the leftmost that plainly starts in mid-sentence.
fn first_that_fits(search: &Search, mut starts: Vec<(Position, &Paragraph)>) -> Option<Position> {
    starts.retain(|(_, start)| start.bytes() > 60 || ends_with_stop(&start.last().text));
    let left = starts.iter().map(|(_, start)| start.column.left).reduce(f32::min)?;
    let reach = left + search.paragraph().last().size * 4.0;
    starts.sort_by(|(_, a), (_, b)| {
        a.column.left.max(reach).total_cmp(&b.column.left.max(reach)).then(a.area.top.total_cmp(&b.area.top))
    });
    let is_as_wide = |start: &Paragraph| {
        start.column.width() < search.paragraph().column.width() * 1.3 || search.paragraph().lines.len() == 1
    };
    starts
        .iter()
        .enumerate()
        .find(|&(rank, &start)| {
            search.fits(start, rank == 0) && (rank == 0 || is_as_wide(start.1) && ends_with_stop(&start.1.last().text))
        })
        .map(|(_, (at, _))| *at)
}
