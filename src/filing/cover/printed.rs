//! The cover page as it is printed. Whatever could be read in two ways is left out.

use std::sync::LazyLock;

use chrono::NaiveDate;
use regex::Regex;

use super::values::{self, pattern};
use crate::filing::block::Block;
use crate::filing::text::{head, tail};
use crate::filing::{Cover, Registrant};

const COVER_BYTES: usize = 12_000;

/// Unless the file `is_filing` by other evidence, its words count only below a form's name.
pub fn read(blocks: &[Block], is_filing: bool) -> Cover {
    let mut page = String::new();
    for block in blocks {
        if page.len() >= COVER_BYTES {
            break;
        }
        page.extend([head(&block.text, COVER_BYTES), "\n"]);
    }
    let lower = page.to_ascii_lowercase().replace('\n', " ");
    let form = form(&page, &lower);
    if form.is_none() && !is_filing {
        return Cover::default();
    }
    let name = name(&page, &lower);
    let registrant =
        name.map(|name| Registrant { name: Some(name), tickers: tickers(&page, &lower), ..Registrant::default() });
    Cover {
        registrants: registrant.into_iter().collect(),
        form,
        period_end: period_end(&lower),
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
    let commission = lower.find("exchange commission")?;
    let found =
        FORM.captures(head(&page[commission..], 1000)).or_else(|| FORM.captures(tail(&page[..commission], 300)))?;
    Some(format!("{}-{}{}", &found[1], &found[2], if found.get(3).is_some() { "/A" } else { "" }))
}

fn period_end(lower: &str) -> Option<NaiveDate> {
    static ENDED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"for the (?:[a-z0-9-]+ ){0,4}(?:year|period|weeks) ?end(?:ed|ing)|transition period from.{8,30}? (?:to|through) |earliest event reported\)",
        )
    });
    let cover = head(lower, 4000);
    let cover = cover.find("check mark").map_or(cover, |end| &cover[..end]);
    ENDED.find_iter(cover).find_map(|found| values::date(head(&cover[found.end()..], 40), false))
}

/// The line above "(Exact name of registrant as specified in its charter)".
fn name(page: &str, lower: &str) -> Option<String> {
    static CAPTION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\( ?(?:exact )?name of (?:the )?(?:registrant|small business|issuer|company)"));
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^.*[0-9] ?[-–] ?[0-9]{3,}"));
    let before = &page[..CAPTION.find(lower)?.start()];
    let line = before.lines().rev().find(|line| line.contains(char::is_alphanumeric))?;
    let name = NUMBER.replace(line, "");
    let name = name.trim_matches([' ', '_', '-', ',']);
    let is_other =
        ["commission", "file n", "transition", "("].iter().any(|word| name.to_ascii_lowercase().contains(word));
    (!is_other && (2..100).contains(&name.len()) && name.contains(char::is_alphabetic)).then(|| name.to_owned())
}

/// The symbols that stand before an exchange's name, in the table that covers have had since 2019.
fn tickers(page: &str, lower: &str) -> Vec<String> {
    static LISTED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\s([A-Z]{1,5}(?:\.[A-Z])?)\s(?:The )?(?:New York Stock|NYSE|Nasdaq|NASDAQ)"));
    let table = lower.find("trading symbol").map_or("", |at| head(&page[at..], 600));
    let mut tickers: Vec<_> = LISTED.captures_iter(table).flat_map(|found| values::tickers(&found[1])).collect();
    tickers.dedup();
    tickers
}

/// The one amount, other than a share's price, in the sentence on shares held by non-affiliates.
fn public_float(lower: &str) -> Option<f64> {
    static AMOUNT: LazyLock<Regex> = LazyLock::new(|| pattern(r"\$ ?([0-9][0-9,]*(?:\.[0-9]+)?)"));
    static END: LazyLock<Regex> = LazyLock::new(|| pattern(r"[a-z0-9)]{3}\. [a-z(]|documents incorporated"));
    let statement = head(&lower[lower.find("aggregate market value")?..], 900);
    let first = AMOUNT.captures_iter(statement).find(|found| amount(statement, found).is_some())?.get(0)?;
    let statement = END.find_at(statement, first.start()).map_or(statement, |end| &statement[..end.end()]);
    let mut amounts = AMOUNT.captures_iter(statement).filter_map(|found| amount(statement, &found));
    let is_plain =
        statement.contains("affiliate") && !statement.contains("in thousands") && !statement.contains("in millions");
    amounts.next().filter(|_| is_plain && amounts.next().is_none())
}

fn amount(statement: &str, found: &regex::Captures) -> Option<f64> {
    let digits = found.get(1)?;
    let amount = values::number(digits.as_str())?;
    values::with_unit(amount, &statement[digits.end()..]).or((amount >= 10_000.0).then_some(amount))
}
