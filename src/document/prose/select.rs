//! Tells prose from headings, labels, figures and the form's own wording.

use super::Keep;
use super::pledge::states_deadline;
use super::words::{Shape, ends_with_stop, opens_sentence, starts_lower};
use crate::document::block::Role;
use crate::document::text::{after, head};

/// How the questions on a cover page start.
const FORM_WORDING: [&str; 15] = [
    "indicate by check",
    "indicate the number of shares",
    "check whether",
    "check if",
    "if an emerging growth company",
    "if securities are registered",
    "securities registered",
    "state the aggregate market value",
    "indicate the number of outstanding shares",
    "securities for which there is a reporting obligation",
    "if this report is an annual or transition",
    "if this is an annual report",
    "if “other” has been checked",
    "date of event requiring this shell",
    "(name, telephone, e-mail",
];

pub fn is_form_wording(text: &str) -> bool {
    FORM_WORDING.iter().any(|opening| after(text, opening).is_some())
}

pub fn is_prose(text: &str, role: Role, keep: Keep) -> bool {
    if keep == Keep::Everything {
        return text.contains(char::is_alphanumeric);
    }
    let shape = Shape::of(text);
    let is_stopped = ends_with_stop(text);
    let is_clause = !shape.is_title() || shape.has_verb && shape.words >= if is_stopped { 5 } else { 11 };
    let is_fragment = keep == Keep::Fragment;
    match role {
        Role::ListItem if is_fragment => shape.words > 0,
        Role::Paragraph if is_fragment => shape.words > 0 && (is_stopped || is_clause || shape.has_verb),
        _ if shape.words < 2 || shape.figures > 2 * shape.words => false,
        _ if !shape.has_verb && cites_exhibit(text) => false,
        Role::ItemHeading => is_stopped && shape.has_verb && shape.words >= 5,
        _ if (shape.words >= 3 || text.contains('-')) && states_deadline(text) => true,
        Role::Heading => is_stopped && shape.has_verb && shape.words >= 5,
        Role::Tabular => is_clause && shape.words >= 6 && is_sentence_in_table(text, &shape),
        Role::ListItem => is_clause && (shape.words >= 3 || shape.has_verb) || text.ends_with(';'),
        Role::Paragraph if keep == Keep::Report && is_clause && shape.words >= if is_stopped { 3 } else { 7 } => true,
        Role::Paragraph if keep == Keep::Report && is_stopped && shape.words >= 6 => true,
        Role::Paragraph if is_stopped => {
            is_clause && (shape.words >= 4 || shape.has_verb || shape.has_past_tense) || shape.words >= 14
        }
        Role::Paragraph if text.ends_with([':', ';']) => is_clause && (shape.words >= 5 || shape.has_verb),
        Role::Paragraph => {
            is_clause && !text.starts_with('(') && (shape.words >= 12 || shape.has_verb && shape.words >= 5)
        }
    }
}

fn is_sentence_in_table(text: &str, shape: &Shape) -> bool {
    let names_contract =
        || ["greement", "ndenture", " dated ", "Form of", " Plan"].iter().any(|word| text.contains(word));
    let is_stopped = ends_with_stop(text) && !text.ends_with("..");
    match (shape.has_verb, opens_sentence(text)) {
        (true, true) => true,
        (false, false) => is_stopped && shape.words >= 8 && !starts_lower(text) && !names_contract(),
        _ => is_stopped && !starts_lower(text),
    }
}

/// An entry in the list of exhibits.
fn cites_exhibit(text: &str) -> bool {
    let text = head(text, 600);
    text.contains("xhibit") && ["ncorporated", "iled ", "to Exhibit", "(Exhibit"].iter().any(|word| text.contains(word))
        || text.contains("(incorporated by reference")
}
