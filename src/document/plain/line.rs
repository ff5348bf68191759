//! The lines of a text, less blank ones, rules, encoded files and EDGAR's marks.

use crate::document::block::Gap;
use crate::document::prose::marker;
use crate::document::prose::words::is_figure;
use crate::document::text::{Text, after};
use crate::document::{MAX_LINES, ReadError, uuencode};

/// The tags that text filings have, at the start of a line.
const MARKS: [&str; 11] =
    ["<pdf>", "</pdf>", "<table>", "</table>", "<caption>", "</caption>", "<s>", "<c>", "<fn>", "</fn>", "</text>"];

pub struct Line {
    pub text: Text,
    /// In characters, with the indentation and padding.
    pub width: usize,
    pub gap: Gap,
    pub is_tabular: bool,
    pub ends_in_soft_hyphen: bool,
}

pub fn read(source: &str, filing: bool) -> Result<Vec<Line>, ReadError> {
    let mut lines = Vec::new();
    let (mut origin, mut gap, mut is_encoded) = (0, Gap::Paragraph, false);
    let mut pieces = source.split_inclusive(['\n', '\r', '\u{c}', '\u{2028}', '\u{2029}']).peekable();
    while let Some(piece) = pieces.next() {
        let start = origin;
        origin += piece.len();
        if piece.ends_with('\r') && pieces.next_if_eq(&"\n").is_some() {
            origin += 1;
        }
        let raw = piece.trim_end();
        let mut content = raw.trim_start();
        let was_encoded = is_encoded;
        is_encoded = uuencode::begins(raw) || is_encoded && uuencode::continues(raw);
        if is_encoded || was_encoded && raw == "end" {
            content = "";
        }
        if filing {
            if after(content, "<page>").is_some() {
                (gap, content) = (Gap::Page, "");
            }
            content = strip_marks(content);
        }
        let columns = if filing { Columns::of(content) } else { Columns::One };
        if let Columns::Labelled(at) = columns {
            (gap, content) = (gap.max(Gap::Wall), &content[at..]);
        }
        let text = Text::new(content, Some(start + raw.len() - content.len()));
        if text.is_empty() {
            gap = gap.max(Gap::Paragraph);
        } else if !is_rule(&text) {
            lines.push(Line {
                text,
                width: raw.chars().count(),
                gap: std::mem::take(&mut gap),
                is_tabular: columns == Columns::Many,
                ends_in_soft_hyphen: raw.ends_with('\u{ad}'),
            });
        }
        if piece.ends_with('\u{c}') {
            gap = Gap::Page;
        }
        if lines.len() > MAX_LINES {
            return Err(ReadError::TooManyLines);
        }
    }
    Ok(lines)
}

fn strip_marks(mut line: &str) -> &str {
    while line.starts_with('<') {
        let note =
            after(line, "<f").and_then(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('>'));
        let Some(rest) = note.or_else(|| MARKS.iter().find_map(|mark| after(line, mark))) else { break };
        line = rest.trim_start();
    }
    line
}

/// An underline can sit between two lines of one sentence.
fn is_rule(text: &str) -> bool {
    text.len() > 1 && text.bytes().all(|byte| b"-=_* ".contains(&byte))
}

#[derive(Clone, Copy, PartialEq)]
enum Columns {
    One,
    /// Prose from this byte on, with labels to its left.
    Labelled(usize),
    Many,
}

impl Columns {
    fn of(line: &str) -> Self {
        if line.contains(".....") || line.contains(". . . . .") {
            return Self::Many;
        }
        let Some(gutter) = line.rfind("    ").max(line.rfind('\t')).or_else(|| line.rfind("   ")) else {
            return Self::One;
        };
        let (left, right) = (line[..gutter].trim_end(), line[gutter..].trim_start());
        let is_wide = line.len() - left.len() - right.len() > 3 || line.contains('\t');
        let words = line.split_whitespace().count();
        if right.split_whitespace().all(|token| is_figure(token) || matches!(token, "$" | "%" | "-" | "--")) {
            let is_narrow_table = words < 9 && left.contains("   ") && !line.ends_with(['.', ',']);
            return if is_wide || is_narrow_table { Self::Many } else { Self::One };
        }
        // Justified lines have wide spaces too, but no single ones.
        let is_justified =
            words > 4 && !line.as_bytes().windows(3).any(|w| w[0] != b' ' && w[1] == b' ' && w[2] != b' ');
        let is_lead = marker::is_alone(left) || after(left, "item").is_some() && left.len() < 16;
        let is_run_in = left.ends_with(['.', ':']) && !left.contains("    ");
        if !is_wide || is_lead || is_justified || is_run_in {
            Self::One
        } else if right.split_whitespace().count() >= 6 && !left.contains(|c: char| c.is_ascii_digit()) {
            Self::Labelled(line.len() - right.len())
        } else {
            Self::Many
        }
    }
}
