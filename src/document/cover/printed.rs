//! The cover page as it is printed. Whatever could be read in two ways is left out.

use std::cell::LazyCell;
use std::sync::LazyLock;

use regex::Regex;

use super::values::{self, pattern};
use super::{period, purpose};
use crate::document::block::Block;
use crate::document::text::{after, head, tail};
use crate::document::{Cover, Registrant, items};

const COVER_BYTES: usize = 12_000;
/// How much of a PDF's page is its top, where a cover names the Commission and the form.
const TOP_BYTES: usize = 1500;
/// A cover has one of these, and a report that only mentions a form has neither.
const CAPTIONS: [&str; 2] = ["pursuant to section 13", "exact name of registrant"];

/// The block that starts a form's cover. An annual report to shareholders has its glossy pages before that.
pub fn find_in_pdf(blocks: &[Block]) -> Option<usize> {
    let last_heading = LazyCell::new(|| blocks.iter().rposition(|block| items::is_heading(&block.text)));
    let mut start = 0;
    for page in blocks.chunk_by(|a, b| a.page_at(0) == b.page_at(0)) {
        let (text, lower) = opening(page);
        let top = head(&text, TOP_BYTES);
        let has_caption = || CAPTIONS.iter().any(|caption| lower.contains(caption));
        let cover = Cover { form: form(top, &lower[..top.len()]).filter(|_| has_caption()), ..Cover::default() };
        // A report can also show a cover as a picture, or append some other form.
        let is_bound_in = || (cover.is_10k() || cover.is_20f()) && *last_heading > Some(start);
        if cover.form.is_some() && (start == 0 || is_bound_in()) {
            return Some(start);
        }
        start += page.len();
    }
    None
}

/// The first blocks, a line for each, and the same in lower case on one line.
fn opening(blocks: &[Block]) -> (String, String) {
    let mut page = String::new();
    for block in blocks {
        if page.len() >= COVER_BYTES {
            break;
        }
        page.extend([head(&block.text, COVER_BYTES), "\n"]);
    }
    let lower = page.to_ascii_lowercase().replace('\n', " ");
    (page, lower)
}

/// Unless the file `is_filing` by other evidence, its words count only below a form's name.
pub fn read(blocks: &[Block], is_filing: bool) -> Cover {
    let (page, lower) = opening(blocks);
    let form = form(&page, &lower);
    if form.is_none() && !is_filing {
        return Cover::default();
    }
    let (period_start, period_end) = period::read(&lower);
    let is_20f = form.as_ref().is_some_and(|form| form.starts_with("20-F"));
    let other_use = is_20f.then(|| purpose::other_use(&lower, period_end.is_some())).flatten();
    let form = other_use.map(str::to_owned).or(form);
    let name = name(&page, &lower);
    let registrant =
        name.map(|name| Registrant { name: Some(name), tickers: tickers(&page, &lower), ..Registrant::default() });
    Cover {
        registrants: registrant.into_iter().collect(),
        form,
        period_start,
        period_end,
        public_float: public_float(&lower),
        ..Cover::default()
    }
}

fn form(page: &str, lower: &str) -> Option<String> {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?m)(?:^|20549 |[0-9]{4} )(?:FORM|Form)\s?(10|8|20|40|11|6|S) ?[-–—]? ?(K405|KSB|QSB|KT|K|Q|F|1) ?(/ ?A)?(?:[^A-Za-z]|$)",
        )
    });
    let commission = lower.match_indices("exchange commission").find(|(at, words)| {
        let rest = &page[at + words.len()..];
        rest.starts_with('\n')
            || after(rest.trim_start_matches([',', ' ']), "washington").is_some()
            || rest.starts_with(" FORM")
    });
    // Some 20-Fs leave the Commission's name out.
    let (anchor, _) = commission.or_else(|| {
        let mut captions = head(lower, 1500).match_indices("registration statement pursuant to section 12");
        captions.next().filter(|_| lower.contains("annual report pursuant to section 13"))
    })?;
    let passages = [head(&page[anchor..], 1000), tail(&page[..anchor], 300)];
    let (found, passage) = passages.into_iter().find_map(|passage| Some((FORM.captures(passage)?, passage)))?;
    let below = passage[found.get(0)?.end()..].trim_start_matches(|c: char| !c.is_alphanumeric());
    let is_amended = found.get(3).is_some() || after(below, "amendment no").is_some();
    Some(format!("{}-{}{}", &found[1], &found[2], if is_amended { "/A" } else { "" }))
}

/// The line above "(Exact name of registrant as specified in its charter)", else a company's name under the file number.
fn name(page: &str, lower: &str) -> Option<String> {
    static CAPTION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\( ?(?:exact )?name of (?:the )?(?:registrant|small business|issuer|company)"));
    static FILE_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^.*[0-9] ?[-–] ?[0-9]{3,}"));
    let is_company = |line: &&str| {
        let line = line.trim_end_matches('.').to_ascii_lowercase();
        [" inc", " corp", " corporation", " company", " co", " incorporated"].iter().any(|end| line.ends_with(end))
    };
    let line = match CAPTION.find(lower) {
        // A foreign issuer can repeat its name in its own script.
        Some(caption) => {
            page[..caption.start()].lines().rfind(|line| line.contains(|c: char| c.is_ascii_alphanumeric()))?
        }
        None => page[lower.find("commission file")?..].lines().take(3).find(is_company)?,
    };
    let name = FILE_NUMBER.replace(line, "");
    let name = name.trim_matches([' ', '_', '-', ',']);
    let is_other = ["commission", "file n", "transition", "shell company"]
        .iter()
        .any(|word| name.to_ascii_lowercase().contains(word))
        || name.starts_with('(')
        || name.ends_with(')');
    (!is_other && (2..100).contains(&name.len()) && name.contains(char::is_alphabetic)).then(|| name.to_owned())
}

/// The symbols that stand before an exchange's name, in the table that covers have had since 2019.
fn tickers(page: &str, lower: &str) -> Vec<String> {
    static LISTED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"\s([A-Z]{1,5}(?:[ ./-]?(?:P[Rr]|WS)[ ./-]?[A-Z]?|[./-][A-Z]{1,2})?)\s(?:The )?(?:New York Stock|NYSE|Nasdaq|NASDAQ)",
        )
    });
    let table = lower.find("trading symbol").map_or("", |at| head(&page[at..], 600));
    let mut tickers: Vec<_> = LISTED.captures_iter(table).flat_map(|found| values::tickers(&found[1])).collect();
    tickers.dedup();
    tickers
}

/// The amount, other than a share's price, in the sentence on the market value of the shares.
fn public_float(lower: &str) -> Option<f64> {
    static AMOUNT: LazyLock<Regex> = LazyLock::new(|| pattern(r"\$ ?([0-9][0-9,]*(?:\.[0-9]+)?)"));
    static END: LazyLock<Regex> = LazyLock::new(|| pattern(r"[a-z0-9)]{3}\. [a-z(]|documents incorporated"));
    let passage = head(&lower[lower.find("aggregate market value")?..], 900);
    let first = AMOUNT.captures_iter(passage).find(|found| amount(passage, found).is_some())?.get(0)?;
    let statement = END.find_at(passage, first.start()).map_or(passage, |end| &passage[..end.end()]);
    if !passage.contains("affiliat") || statement.contains("in thousands") || statement.contains("in millions") {
        return None;
    }
    let is_per_class = statement.contains("class b") && statement.matches("affiliat").count() == 2;
    match AMOUNT.captures_iter(statement).filter_map(|found| amount(statement, &found)).collect::<Vec<_>>()[..] {
        [total] => Some(total),
        [class_a, class_b] if is_per_class => Some(class_a + class_b),
        _ => None,
    }
}

fn amount(statement: &str, found: &regex::Captures) -> Option<f64> {
    let digits = found.get(1)?;
    let amount = values::number(digits.as_str())?;
    values::with_unit(amount, &statement[digits.end()..])
        .or((amount >= values::SMALLEST_AMOUNT_IN_FULL).then_some(amount))
}
