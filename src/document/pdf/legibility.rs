//! Takes what cannot be read out of each page, and says why.

use foldhash::HashMap;

use super::PdfError;
use super::drawing::{Drawing, UNKNOWN};
use super::layout::{Page, Zone};
use crate::document::language::{self, Verdict};
use crate::document::prose::words::ends_with_stop;
use crate::document::{Cause, UnreadPage};

/// A page is named if it loses this many bytes, or most of what it has.
const NOTABLE_BYTES: usize = 200;
/// A picture with fewer bytes of its own text than this counts as having none.
const CAPTION_BYTES: usize = 12;
/// A file is refused if it has fewer legible pages than one for this many others.
const UNREAD_PER_READ: usize = 4;
/// A picture is as often a photograph as a scan, so it counts for less.
const PICTURES_PER_LOST_PAGE: usize = 3;
/// Fewer bytes of words that cannot be spoken could be codes or abbreviations.
const JUMBLED_BYTES: usize = 24;

#[derive(Default)]
pub struct Legibility {
    pages: Vec<Sifted>,
    languages: HashMap<&'static str, usize>,
}

struct Sifted {
    cause: Option<Cause>,
    is_picture: bool,
    /// It has a paragraph or more of English.
    is_legible: bool,
}

impl Legibility {
    pub fn sift(&mut self, drawing: &Drawing, page: &mut Page) {
        let (mut english, mut unsure, mut foreign, mut garbled) = (0, 0, 0, 0);
        page.paragraphs.retain(|paragraph| {
            let text = paragraph.rough_text();
            let verdict = if is_garbled(&text) { None } else { Some(language::judge(&text)) };
            *match verdict {
                None => &mut garbled,
                Some(Verdict::English) => &mut english,
                Some(Verdict::Unsure) => &mut unsure,
                Some(Verdict::Other(name)) => {
                    *self.languages.entry(name).or_default() += text.len();
                    &mut foreign
                }
            } += text.len();
            matches!(verdict, Some(Verdict::English | Verdict::Unsure))
        });
        let lost = foreign + garbled;
        let is_lost = lost > english * UNREAD_PER_READ && lost * 2 > unsure;
        if is_lost {
            // Its headings and labels are too short to judge, and are no more legible than its paragraphs.
            page.paragraphs.retain(|paragraph| language::judge(&paragraph.rough_text()) == Verdict::English);
        }
        page.paragraphs.iter_mut().for_each(|paragraph| trim_unknown(&mut paragraph.lines[0].text));
        let is_legible = !is_lost && english + unsure >= NOTABLE_BYTES || english >= NOTABLE_BYTES;
        let cause = match () {
            () if drawing.is_damaged => Some(Cause::Damaged),
            () if !is_lost && lost < NOTABLE_BYTES => None,
            () if foreign > garbled => Some(Cause::Language),
            () => Some(Cause::Garbled),
        };
        self.pages.push(Sifted { cause, is_picture: drawing.is_picture, is_legible });
    }

    /// The pages that could not be read, unless they are nearly all. Their stamps and tables must be marked by now.
    pub fn finish(self, pages: &[Page]) -> Result<Vec<UnreadPage>, PdfError> {
        let (mut unread, mut legible_pages, mut says_something) = (Vec::new(), 0, false);
        for (number, (sifted, page)) in (1..).zip(self.pages.iter().zip(pages)) {
            let own = || page.paragraphs.iter().filter(|paragraph| !paragraph.could_be_stamp);
            let is_bare = sifted.is_picture && own().map(|paragraph| paragraph.bytes()).sum::<usize>() < CAPTION_BYTES;
            let cause = sifted.cause.or(is_bare.then_some(Cause::Picture));
            unread.extend(cause.map(|cause| UnreadPage { page: number, cause }));
            legible_pages += usize::from(sifted.is_legible && !is_bare);
            says_something |= own().any(|it| it.zone == Zone::Table || ends_with_stop(&it.last().text));
        }
        let count = |cause| unread.iter().filter(|page| page.cause == cause).count();
        let commonest = unread.iter().map(|page| page.cause).max_by_key(|&cause| count(cause));
        let lost = unread.len() - count(Cause::Picture) + count(Cause::Picture) / PICTURES_PER_LOST_PAGE;
        let is_mostly_read = says_something && legible_pages.max(1) * UNREAD_PER_READ >= lost;
        Err(match commonest.filter(|_| !is_mostly_read) {
            None => return Ok(unread),
            Some(Cause::Picture) => PdfError::Scan,
            Some(Cause::Garbled) => PdfError::Garbled,
            Some(Cause::Damaged) => PdfError::Damaged,
            Some(Cause::Language) => PdfError::Language(
                self.languages.into_iter().max_by_key(|&(_, bytes)| bytes).map_or("", |(name, _)| name).to_owned(),
            ),
        })
    }
}

/// A paragraph's bullet, tab or run-in heading can be in a font that is garbled, where its own is not.
fn trim_unknown(line: &mut String) {
    let start = line.len() - line.trim_start_matches([UNKNOWN, '•', ' ']).len();
    if start < line.len() && line[..start].contains(UNKNOWN) {
        line.replace_range(..start, if line.starts_with('•') { "• " } else { "" });
    }
}

/// A font that lacks its table of characters gives none, or gives others: "H<9 7CAD5BM" for "the company".
fn is_garbled(text: &str) -> bool {
    let is_unknown = |c: char| c == UNKNOWN || ('\u{e000}'..='\u{f8ff}').contains(&c);
    let unknown = if text.is_ascii() { 0 } else { text.chars().filter(|&c| is_unknown(c)).count() };
    if unknown > 2 && unknown * 8 > text.chars().count() {
        return true;
    }
    // Most paragraphs are plainly English, which is far quicker to see.
    let english = text.as_bytes().array_windows().filter(|&word| matches!(word, b"the " | b"and " | b" of " | b" to "));
    if text.len() < JUMBLED_BYTES || english.count() * 80 > text.len() {
        return false;
    }
    let (mut sound, mut jumbled) = (0, 0);
    for token in text.split([' ', '-', '/', '’', '\'', '–', '—']).filter(|token| token.is_ascii()) {
        let word = token.trim_matches(|c: char| !c.is_alphanumeric());
        if word.len() >= 4 && word.bytes().filter(u8::is_ascii_alphabetic).count() * 3 > word.len() {
            let is_word = word.bytes().all(|byte| byte.is_ascii_alphabetic())
                && word.bytes().filter(|byte| b"aeiouyAEIOUY".contains(byte)).count() * 7 >= word.len();
            let is_address = word.contains(['.', '_']) && word.contains(char::is_lowercase);
            *if is_word || is_address { &mut sound } else { &mut jumbled } += word.len();
        }
    }
    jumbled >= JUMBLED_BYTES && jumbled > sound * 2
}
