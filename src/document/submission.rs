//! EDGAR's SGML envelope: a header, then each document between `<DOCUMENT>` tags.

use memchr::memmem;

use super::is_annual_report_exhibit;
use super::text::head;

const HEADER_OPENINGS: [&str; 6] =
    ["-----BEGIN PRIVACY-ENHANCED", "<SEC-DOCUMENT>", "<SEC-HEADER>", "<IMS-DOCUMENT>", "<IMS-HEADER>", "<SUBMISSION>"];

/// A full submission, or one document in its wrapper.
pub struct Submission<'a> {
    pub header: &'a str,
    pub main_type: &'a str,
    pub main: &'a str,
    pub annual_report: Vec<&'a str>,
    pub truncated: bool,
}

impl<'a> Submission<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let has_header = HEADER_OPENINGS.iter().any(|opening| text.starts_with(opening));
        let is_wrapped = text.starts_with("<DOCUMENT>") && head(text, 64).contains("<TYPE>");
        if !has_header && !is_wrapped {
            return None;
        }
        let (header, mut rest) = split(text, "<DOCUMENT>").unwrap_or((text, ""));
        let mut submission = Self { header, main_type: "", main: "", annual_report: Vec::new(), truncated: true };
        let closing =
            ["</SEC-DOCUMENT>", "</IMS-DOCUMENT>"].into_iter().find(|tag| header.contains(&tag.replace('/', "")));
        let mut is_first = true;
        while !rest.is_empty() {
            let closed = split(rest, "</DOCUMENT>");
            let (document, after) = closed.unwrap_or((rest, ""));
            let (document_type, body) = unwrap(document);
            if is_first {
                (submission.main_type, submission.main, is_first) = (document_type, body, false);
            } else if is_annual_report_exhibit(document_type) && !is_uuencoded(body) {
                submission.annual_report.push(body);
            }
            submission.truncated = closed.is_none() || closing.is_some_and(|tag| !head(after, 256).contains(tag));
            rest = split(after, "<DOCUMENT>").map_or("", |(_, next)| next);
        }
        Some(submission)
    }
}

/// A document's type, which can be empty, and its content.
fn unwrap(document: &str) -> (&str, &str) {
    let (tags, body) = split(document, "<TEXT>").unwrap_or((document, ""));
    let document_type = split(tags, "<TYPE>").and_then(|(_, rest)| rest.split(['\r', '\n', '<']).next());
    (head(document_type.unwrap_or("").trim(), 32), body.trim_end().strip_suffix("</TEXT>").unwrap_or(body))
}

fn is_uuencoded(body: &str) -> bool {
    ["<PDF>", "begin 6"].iter().any(|opening| body.trim_start().starts_with(opening))
}

fn split<'a>(text: &'a str, tag: &str) -> Option<(&'a str, &'a str)> {
    memmem::find(text.as_bytes(), tag.as_bytes()).map(|at| (&text[..at], &text[at + tag.len()..]))
}
