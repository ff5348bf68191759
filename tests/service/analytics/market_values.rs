use serde_json::{Value, json};

use super::{Market, fields_of, filing};
use crate::harness::Filing;

fn market() -> Market {
    let market = Market::new();
    for year in [2020, 2021] {
        market.add(Filing { ticker: Some("BRK-B"), public_float: Some(5e8), ..filing(1234, year) }, 1);
    }
    market
}

/// The latest year first.
fn values(market: &Market, query: &str) -> Value {
    market.items(&format!("/companies/1234/filings?{query}"), &["market_value/value", "market_value/source"])
}

#[test]
fn a_supplied_value_stands_for_the_float_of_its_year_until_it_is_deleted() {
    let market = market();
    let report = market
        .put_values("company,date,value\n1234,2020-03-31,1e9\n1234,2020-12-30,2e9\nZZZ,2020-12-31,5\n7,2020-12-31,NA");
    assert_eq!(
        fields_of(&report.json(), &["stored", "without_value", "unmatched", "warnings"]),
        json!([2, 1, ["ZZZ"], []])
    );
    assert_eq!(values(&market, ""), json!([[5e8, "public_float"], [2e9, "user"]]));

    market.put_values("company,date,value\n1234,2021-12-31,3e9").json();
    assert_eq!(values(&market, ""), json!([[3e9, "user"], [2e9, "user"]]));
    let deleted = market.server.send(reqwest::Method::DELETE, "/market-values?company=brk.b", &[], "");
    assert_eq!(deleted.json()["deleted"], 3);
    assert_eq!(values(&market, ""), json!([[5e8, "public_float"], [5e8, "public_float"]]));

    let in_millions = market.put_values("company,date,value\n1234,2021-12-31,510").json();
    assert!(in_millions["warnings"][0].as_str().unwrap().contains("millions"));
}

#[test]
fn a_spreadsheets_spelling_gives_the_same_value() {
    let market = market();
    for csv in [
        "Market caps\r\n\r\nTicker;Date;Market Cap\r\nbrk.b;31.12.2020;1.250.000.000,00\r\n;;\r\n",
        "company,date,value\n\"1,234\",12/31/2020,\"$1,250,000,000\"",
        "VALUE\tCOMPANY\tDATE\n1.25B\tEXAMPLE 1234 CORP\t31-Dec-20",
        "cik,company,date,market_value\n1234.0,Another name,44196,1.25E+09",
    ] {
        market.put_values("company,date,value\n1234,2020-12-31,1").json();
        market.put_values(csv).json();
        assert_eq!(values(&market, "to=2020"), json!([[1.25e9, "user"]]), "{csv}");
    }
}

#[test]
fn one_bad_row_refuses_the_file_with_its_line_and_cause() {
    let market = market();
    for (row, cause) in [
        ("1234,01/02/2021,5", "line 3, date: \"01/02/2021\" is ambiguous"),
        ("1234,2021-12-31,1.250", "line 3, value: \"1.250\" is ambiguous"),
        ("1234,2021-12-31,€500", "US dollars"),
        ("1234,2021-12-31,-5", "above zero"),
        ("1234,2021-12-31,1,250,000", "line 3 has more cells"),
        ("BRK-B,2020-12-31,8", "line 3: an earlier row has another value"),
        (",2021-12-31,8", "line 3: company is empty"),
    ] {
        market.put_values(&format!("company,date,value\n1234,2020-12-31,7\n{row}")).assert_problem(422, cause);
    }
    market.put_values("company,date,value\nZZZ,2020-12-31,7").assert_problem(422, "\"ZZZ\" is not one");
    market.put_values("{}").assert_problem(422, "company, date and value");
    assert_eq!(values(&market, "to=2020"), json!([[5e8, "public_float"]]));
}
