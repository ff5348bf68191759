//! What a page's tables, charts and callouts give.

use super::document;
use super::file::{raw, text};

/// Each as its rows, with `|` between cells and `;` between rows.
fn tables(page: String) -> Vec<String> {
    let found = document([text(50, 60, "We cut our waste.") + &page]).tables;
    found.iter().map(|table| Vec::from_iter(table.rows.iter().map(|row| row.join("|"))).join(";")).collect()
}

/// Rows are as `tables` gives them, and each column starts at its place in `lefts`.
fn set(lefts: &[u32], rows: &str) -> String {
    let row = |(at, row): (u32, &str)| {
        String::from_iter(lefts.iter().zip(row.split('|')).map(|(&left, cell)| text(left, 200 + at * 16, cell)))
    };
    (0..).zip(rows.split(';')).map(row).collect()
}

fn large(left: u32, top: u32, words: &str) -> String {
    raw(left, top, &format!("/Bold 24 Tf ({words}) Tj"))
}

#[test]
fn a_heading_that_juts_out_does_not_hide_the_labels() {
    let rows = "||2023;Scope 1|71|68;Scope 2|52|49;Scope 3|930|910;Water|14|13";
    let found = tables(set(&[50, 330, 400], rows) + &text(270, 200, "2019 base year"));
    assert_eq!(found, [rows.replacen("||", "|2019 base year|", 1)]);
}

#[test]
fn units_that_end_in_a_stop_stay_in_their_rows() {
    let rows = "|Unit|2022|2023;Employees|no.|714|733;Managers|no.|92|95;Trainees|no.|31|38";
    assert_eq!(tables(set(&[50, 240, 300, 400], rows)), [rows]);
}

#[test]
fn tables_side_by_side_each_keep_their_labels() {
    let rows = "Staff|2023|Women|2023;Permanent staff|714|Board|45%;Temporary staff|92|All staff|57%";
    let found = tables(set(&[50, 200, 250, 400], rows)).join(";");
    assert!(found.contains("Permanent staff|714") && found.contains("All staff|57%"), "{found}");
}

#[test]
fn a_bar_chart_gives_each_year_its_value_and_a_stacked_bar_none() {
    let years = text(60, 300, "2021") + &text(110, 300, "2022") + &text(160, 300, "2023");
    let bars = text(62, 200, "612") + &text(112, 220, "577") + &text(162, 245, "490");
    let chart = text(50, 170, "Scope 1 emissions in kt") + &bars + &years;
    assert_eq!(tables(chart.clone()), ["|2021|2022|2023;Scope 1 emissions in kt|612|577|490"]);
    let beside = text(230, 170, "Scope 3")
        + &text(232, 200, "811")
        + &text(282, 220, "790")
        + &text(230, 300, "2020")
        + &text(280, 300, "2021");
    assert_eq!(tables(chart.clone() + &beside)[1], "|2020|2021;Scope 3|811|790");
    assert_eq!(tables(chart + &text(162, 275, "130")), ["|2021|2022|2023;Scope 1 emissions in kt|612|577|"]);
}

#[test]
fn each_tile_has_its_own_caption_whichever_side_that_is_on() {
    let captions = ["of our staff are women", "employees in all"];
    let tile = |left, top, number, caption| large(left, top, number) + &text(left, top + 16, caption);
    let below = tile(50, 200, "41%", captions[0]) + &tile(50, 260, "2,300", captions[1]);
    assert_eq!(tables(below.clone()), ["41% of our staff are women", "2,300 employees in all"]);
    assert!(tables(large(50, 120, "Our targets for 2030") + &below).is_empty());
    let tile = |top, caption, number| text(50, top, caption) + &large(50, top + 26, number);
    assert_eq!(
        tables(tile(200, "Staff turnover", "9%") + &tile(260, "Employees", "2,300")),
        ["Staff turnover 9%", "Employees 2,300"]
    );
}

#[test]
fn an_answer_in_words_comes_after_its_question() {
    let rows = ["305-1|Direct emissions|19,480 tonnes, of which 12% is methane", "2-7|Employees|We have 714 in all"];
    let found = tables(set(&[50, 120, 300], &rows.join(";||;")));
    assert!(
        ["Direct emissions|19,480 tonnes", "Employees|We have 714"]
            .iter()
            .all(|row| found.iter().any(|one| one.contains(row))),
        "{found:?}"
    );
}

#[test]
fn headings_are_found_above_a_subheading() {
    let rows = "|Europe|Group;Direct||;Scope 1|71|168;Of which is from the fuel that we burn|52|149";
    assert_eq!(tables(set(&[50, 300, 400], rows)), [rows]);
}
