//! EDGAR's SGML envelope: a header, then each document between `<DOCUMENT>` tags.

use memchr::memmem;

use super::text::head;
use super::{is_annual_report_exhibit, uuencode};

const HEADER_OPENINGS: [&str; 6] =
    ["-----BEGIN PRIVACY-ENHANCED", "<SEC-DOCUMENT>", "<SEC-HEADER>", "<IMS-DOCUMENT>", "<IMS-HEADER>", "<SUBMISSION>"];

/// A full submission, or one document in its wrapper.
pub struct Submission<'a> {
    pub header: &'a str,
    pub main_type: &'a str,
    /// `None` where it is a PDF or the like, with no copy as text.
    pub main: Option<&'a str>,
    pub annual_report: Vec<&'a str>,
    /// Exhibits 15 and 99, where a 20-F has its annual report. Its Exhibit 13 is an officer's certificate.
    pub additional: Vec<&'a str>,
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
        let mut submission = Self {
            header,
            main_type: "",
            main: Some(""),
            annual_report: Vec::new(),
            additional: Vec::new(),
            truncated: true,
        };
        let closing =
            ["</SEC-DOCUMENT>", "</IMS-DOCUMENT>"].into_iter().find(|tag| header.contains(&tag.replace('/', "")));
        let mut is_first = true;
        while !rest.is_empty() {
            let closed = split(rest, "</DOCUMENT>");
            let (document, after) = closed.unwrap_or((rest, ""));
            let (document_type, body) = unwrap(document);
            let text = Some(body).filter(|body| !uuencode::is_whole(body));
            if is_first || submission.main.is_none() && document_type == submission.main_type {
                (submission.main_type, submission.main, is_first) = (document_type, text, false);
            } else if is_annual_report_exhibit(document_type) {
                submission.annual_report.extend(text);
            } else if ["EX-15", "EX-99"].iter().any(|kind| document_type.starts_with(kind)) {
                submission.additional.extend(text);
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

fn split<'a>(text: &'a str, tag: &str) -> Option<(&'a str, &'a str)> {
    memmem::find(text.as_bytes(), tag.as_bytes()).map(|at| (&text[..at], &text[at + tag.len()..]))
}
