//! A watchlist as JSON, as a broker exports it, or as it is typed.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexSet;
use regex::Regex;
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::domain::{Holding, is_legal_form, may_be_ticker};
use crate::input::{Row, Table, prepare, whole_number};

/// More companies than EDGAR has tickers for.
const MOST_HOLDINGS: usize = 20_000;
const LONGEST_HOLDING: usize = 200;
/// The surest first.
const CODE_COLUMNS: [&str; 9] =
    ["cik", "ticker", "symbol", "ticker_symbol", "stock_symbol", "security_symbol", "tickers", "symbols", "instrument"];
const NAME_COLUMNS: [&str; 10] = [
    "company",
    "company_name",
    "security_name",
    "investment_name",
    "security_description",
    "name",
    "security",
    "holding",
    "description",
    "companies",
];
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// Rows that brokers put among the holdings. CASH alone is a ticker.
static NO_HOLDING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^(cash\s.*|pending activity|(account|positions?|grand) totals?|total|-+)$").unwrap()
});

/// As in `NASDAQ:AAPL`, `AAPL US Equity` and `AAPL.US`.
static AMERICAN_EXCHANGE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"^(?:NASDAQ|NYSE|AMEX|XNAS|XNYS): ?(?<after>\S+)$|^(?<before>[A-Z./-]{1,6})[ .:]US(?: Equity| EQUITY)?$",
    )
    .unwrap()
});

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HoldingList {
    /// Tickers, CIKs or names.
    #[schema(value_type = Vec<Value>, example = json!(["DAL", 320193, "Nestlé"]))]
    companies: Vec<Value>,
}

/// Each once, in the order given.
pub fn read_holdings(bytes: &[u8]) -> Result<Vec<Holding>> {
    let text = prepare(bytes);
    let is_json = text.trim_start().starts_with(['{', '[']);
    let holdings: Vec<_> = if is_json {
        from_json(&text)?
    } else if let Some(table) = table(&text)? {
        table.rows().filter_map(|row| from_row(row).transpose()).collect::<Result<_>>()?
    } else {
        from_typed(&text)?
    };
    // An export that went wrong must not empty a list.
    ensure!(is_json || !holdings.is_empty(), "the list is empty");
    let holdings = IndexSet::<_>::from_iter(holdings);
    ensure!(holdings.len() <= MOST_HOLDINGS, "a watchlist holds at most {MOST_HOLDINGS} companies");
    for text in holdings.iter().flat_map(|one| [Some(&one.given), one.description.as_ref()]).flatten() {
        ensure!(!text.contains(char::is_control), "the list is not text; save a spreadsheet as CSV");
        let opening = &text[..text.floor_char_boundary(40)];
        ensure!(text.chars().count() <= LONGEST_HOLDING, "{opening:?}... is too long for a company's name");
    }
    Ok(holdings.into_iter().collect())
}

fn holding(given: &str, description: Option<&str>) -> Holding {
    let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    Holding {
        given: AMERICAN_EXCHANGE.replace(&tidy(given), "$before$after").into(),
        description: description.map(tidy),
    }
}

fn from_json(text: &str) -> Result<Vec<Holding>> {
    let list =
        serde_json::from_str(text).or_else(|_| serde_json::from_str(text).map(|list: HoldingList| list.companies));
    let companies: Vec<Value> = list.context(r#"JSON must be as in {"companies": ["DAL", 320193]}"#)?;
    let one = |company: &Value| match company {
        Value::String(text) if !text.trim().is_empty() => Ok(holding(text, None)),
        Value::Number(cik) => Ok(holding(&cik.to_string(), None)),
        other => bail!("{other} is not a ticker, CIK or name"),
    };
    companies.iter().map(one).collect()
}

fn table(text: &str) -> Result<Option<Table>> {
    for column in CODE_COLUMNS.into_iter().chain(NAME_COLUMNS) {
        if let Some(table) = Table::find(first_table(text, column).as_bytes(), &[column])? {
            return Ok(Some(table));
        }
    }
    Ok(None)
}

/// Some brokers put a table of transactions below the holdings, and what was sold is no holding.
fn first_table<'a>(text: &'a str, column: &str) -> &'a str {
    let is_header =
        |line: &&str| line.split(SEPARATORS).any(|cell| cell.trim_matches(['"', ' ']).eq_ignore_ascii_case(column));
    let mut headers = text.lines().filter(is_header);
    let other = headers.next().and_then(|first| headers.find(|&line| line != first));
    other.map_or(text, |line| &text[..line.as_ptr().addr() - text.as_ptr().addr()])
}

fn from_row(row: Row) -> Result<Option<Holding>> {
    // NA is a ticker too, so only a CIK can be missing in that way.
    let cik = row.given("cik", |text| anyhow::Ok(whole_number(text)))?;
    let code = cik.as_deref().or_else(|| CODE_COLUMNS[1..].iter().find_map(|column| row.text(column)));
    let name = NAME_COLUMNS.iter().find_map(|column| row.text(column));
    Ok(match (code, name) {
        // A note below the table stands in its first column, whichever that is.
        (Some(text), None) | (None, Some(text)) if text.chars().count() > LONGEST_HOLDING => None,
        (Some(text), _) | (None, Some(text)) if NO_HOLDING.is_match(text) => None,
        // A CIK needs no second opinion.
        (Some(code), name) => Some(holding(code.trim_end_matches('*'), name.filter(|_| cik.is_none()))),
        (None, name) => name.map(|name| holding(name, None)),
    })
}

/// A line each, or separated by commas.
fn from_typed(text: &str) -> Result<Vec<Holding>> {
    let mut holdings = Vec::<Holding>::new();
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    for line in &lines {
        let cells = line.split(SEPARATORS).map(|cell| cell.trim().trim_matches('"').trim());
        let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
        // A number of shares would pass for a CIK.
        let has_amount = lines.len() > 1 && cells.iter().skip(1).any(|cell| !cell.contains(char::is_alphabetic));
        ensure!(!has_amount, "the table has no header row; name its column of companies ticker, symbol, cik or name");
        for (at, cell) in cells.into_iter().enumerate() {
            match holdings.last_mut().filter(|last| at > 0 && is_ending(cell, &last.given)) {
                Some(last) => last.given += &format!(", {cell}"),
                None => holdings.push(holding(cell, None)),
            }
        }
    }
    Ok(holdings)
}

/// As in "Delta Air Lines, Inc.". Between two tickers, SE or AG is a third.
fn is_ending(cell: &str, before: &str) -> bool {
    let is_code = |text: &str| !text.contains([' ', '.']) && text.len() <= 5 && may_be_ticker(text);
    is_legal_form(&cell.to_lowercase().replace('.', "")) && !(is_code(cell) && is_code(before))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn given(text: &str) -> Vec<String> {
        read_holdings(text.as_bytes()).unwrap().into_iter().map(|holding| holding.given).collect()
    }

    #[test]
    fn brokers_files_give_their_holdings_and_nothing_else() {
        for file in [
            "Ticker\nALDR\nBRCH/B\nALDR\n",
            "\"Positions for account ...123 as of 09:30 ET\"\r\n\r\n\"Symbol\",\"Description\",\"Qty\",\r\n\
             \"ALDR\",\"ALDER CORP\",\"1,200\",\r\n\"BRCH/B\",\"BIRCH INC CL B\",\"5\",\r\n\
             \"Cash & Cash Investments\",\"--\",\"--\",\r\n\"Account Total\",\"--\",\"--\",\r\n",
            "\u{feff}Account Name,Symbol,Description,Quantity\nMine,ALDR**,ALDER CORP,3,\nMine,BRCH/B,BIRCH INC,4,\n\
             Mine,Pending Activity,,,\n\n\"The figures here are for information only, and are no advice.\"\n",
            "Account;Investment Name;Symbol\n1;Alder Corp;ALDR\n1;Birch Inc;BRCH/B\n\n\
             Account;Trade Date;Type;Investment Name;Symbol\n1;2024-01-02;Sell;Cedar Co;CEDR\n",
        ] {
            assert_eq!(given(file), ["ALDR", "BRCH/B"], "{file}");
        }
    }

    #[test]
    fn typed_lists_keep_a_name_with_its_ending() {
        assert_eq!(given("ALDR, 42;Birch Lines, Inc.,Cedar"), ["ALDR", "42", "Birch Lines, Inc.", "Cedar"]);
        assert_eq!(given("ALDR, SE, AG\n\n42\r\nNestlé, S.A.\n"), ["ALDR", "SE", "AG", "42", "Nestlé, S.A."]);
        assert_eq!(given(r#"{"companies": ["ALDR", 42]}"#), ["ALDR", "42"]);
        assert_eq!(given(r#"["NYSE:ALDR", "BRCH US Equity", "LSE:CEDR"]"#), ["ALDR", "BRCH", "LSE:CEDR"]);
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        let error = |text: &str| format!("{:#}", read_holdings(text.as_bytes()).unwrap_err());
        assert!(error("ALDR,100\nBRCH,250").contains("no header row"));
        assert!(error(r#"{"tickers": ["ALDR"]}"#).contains("JSON must be"));
        assert!(error(r#"{"companies": [null]}"#).contains("null is not"));
        assert!(error("PK\u{3}\u{4}\0").contains("not text"));
        assert!(error(" \n").contains("empty") && error("Symbol,Quantity\n").contains("empty"));
    }
}
