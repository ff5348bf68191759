//! Tells HTML from text that merely has a `<` in it, or EDGAR's own `<PAGE>` and `<TABLE>` marks.

use super::plain;
use super::text::after;

const STRUCTURE: [&str; 16] =
    ["html", "head", "body", "p", "div", "td", "tr", "li", "ul", "ol", "font", "pre", "h1", "h2", "h3", "h4"];
const INLINE: [&str; 13] =
    ["span", "b", "i", "u", "a", "em", "strong", "sup", "sub", "section", "article", "blockquote", "ix:nonnumeric"];

/// Text filings have the odd `<u>`, so within a `filing` only structure counts.
pub fn is_html(text: &str, mut filing: bool) -> bool {
    let start = text.len() - text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').len();
    memchr::memchr_iter(b'<', text.as_bytes()).any(|at| {
        let rest = &text[at + 1..];
        let (closes, rest) = rest.strip_prefix('/').map_or((false, rest), |rest| (true, rest));
        let length = rest.bytes().take(16).take_while(|&b| b.is_ascii_alphanumeric() || b"!?:".contains(&b)).count();
        let (name, later) = rest.split_at(length);
        let among = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        filing |= among(&["page"]);
        if closes {
            return later.starts_with('>') && (among(&STRUCTURE) || !filing && among(&INLINE));
        }
        let is_tag = later.starts_with(['>', '/', ' ', '\t', '\r', '\n']);
        let opens_text = at == start || filing;
        is_tag
            && (among(&["html", "br", "!doctype"]) || opens_text && among(&STRUCTURE) || at == start && name == "?xml")
    })
}

/// Whether this is a text filing that some tool has put into a page as it was, with no `<pre>`.
pub fn is_wrapped_text(html: &str) -> bool {
    let mut inner = html.trim();
    for name in ["html", "body", "div"] {
        inner = after(inner, &format!("<{name}>")).unwrap_or(inner).trim_start();
        inner = inner.strip_suffix(&format!("</{name}>")).unwrap_or(inner).trim_end();
    }
    !is_html(inner, true) && plain::is_filing(inner)
}
