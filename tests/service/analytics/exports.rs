use std::fs::File;
use std::io::read_to_string;

use parquet::file::reader::{FileReader, SerializedFileReader};

use super::{Market, csv_rows, filing, plain};
use crate::harness::{Filing, disclosure};

fn market() -> Market {
    let market = Market::new();
    let first = Filing { public_float: Some(5e8), ..filing(1, 2020) }.saying(&["=SUM(A1), \"quoted\"", "Second."]);
    market.add_scored(
        first,
        vec![disclosure("1A", &[13, 7], "target"), disclosure("", &[5], "risk"), plain("1"), plain("1")],
    );
    market.add(Filing { filed: None, accession: None, ..filing(2, 2021) }, 0);
    market
}

#[test]
fn the_panel_and_the_disclosures_are_the_same_by_http_and_by_command() {
    let market = market();
    let panel = market.server.get("/export/panel").text;
    assert_eq!(market.sandbox.ok(&["export", "panel"]), panel);
    let rows = csv_rows(&panel);
    for (column, expected) in [
        ("fiscal_year", ["2020", "2021"]),
        ("aligned_year", ["2021", "2022"]),
        ("filed", ["2021-03-01", ""]),
        ("accession", ["0000000001-21-000301", ""]),
        ("per_1000_sentences", ["500.0", "0.0"]),
        ("substance_share", ["0.5", ""]),
        ("by_goal_7", ["1", "0"]),
        ("by_kind_result", ["0", "0"]),
        ("by_item_unknown", ["1", "0"]),
        ("market_value", ["500000000.0", ""]),
        ("market_value_source", ["public_float", ""]),
        ("model", ["seeded", "seeded"]),
        ("filters", ["", ""]),
    ] {
        assert_eq!([&rows[0][column], &rows[1][column]], expected, "{column}");
    }
    let dated = market.server.get("/export/panel?as_of=2030-01-01");
    assert_eq!((csv_rows(&dated.text).len(), dated.headers["undated-filings"].as_bytes()), (1, &b"1"[..]));

    let disclosures = market.server.get("/export/disclosures?item=1A,7").text;
    assert_eq!(market.sandbox.ok(&["export", "disclosures", "--item", "1a,7"]), disclosures);
    let [row] = &csv_rows(&disclosures)[..] else { panic!("{disclosures}") };
    assert_eq!(["goals", "score", "text"].map(|column| &row[column]), ["13;7", "0.9", "'=SUM(A1), \"quoted\""]);
    assert_eq!(row["filters"], "item=1A,7");
    market.server.get("/export/disclosures?format=xlsx").assert_problem(400, "csv or parquet");
    market.sandbox.run(&["export", "panel", "-o", "no/such.csv"]).assert_fails_with("cannot write no/such.csv");
}

#[test]
fn parquet_keeps_types_and_nulls_across_row_groups() {
    let market = market();
    market.add(filing(3, 2020), 20_500);
    market.sandbox.ok(&["export", "disclosures", "--output", "d.parquet"]);
    let reader = SerializedFileReader::new(File::open(market.sandbox.path("d.parquet")).unwrap()).unwrap();
    assert_eq!(reader.num_row_groups(), 2);
    let rows: Vec<_> = reader.into_iter().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 20_502);
    for (row, expected) in [
        (0, "period_end: 2020-12-31, filed: 2021-03-01, incomplete: false"),
        (0, r#"goals: "13;7", text: "=SUM(A1), "quoted"""#),
        (1, "index: 1, item: null, score: 0.9"),
        (20_501, "index: 20499"),
    ] {
        assert!(rows[row].to_string().contains(expected), "{}", rows[row]);
    }
}

#[test]
fn the_workbook_has_the_panel_as_numbers_and_a_codebook() {
    let market = market();
    market.sandbox.ok(&["export", "panel", "--output", "p.xlsx"]);
    let mut workbook = zip::ZipArchive::new(File::open(market.sandbox.path("p.xlsx")).unwrap()).unwrap();
    let mut part = |name| read_to_string(workbook.by_name(name).unwrap()).unwrap();
    let sheet = part("xl/worksheets/sheet1.xml");
    assert_eq!(sheet.matches("<row ").count(), 3);
    // 44196 is the last day of 2020.
    assert!(["Example 2 Corp.", "<v>500000000</v>", "<v>44196</v>"].iter().all(|cell| sheet.contains(cell)), "{sheet}");
    assert!(part("xl/sharedStrings.xml").contains("Central Index Key"));
}
