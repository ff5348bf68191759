use super::{document, filing};

/// Each table's title, and then its rows.
fn tables(body: &str) -> Vec<Vec<String>> {
    let lines = |table: crate::document::Table| {
        table.title.into_iter().chain(table.rows.iter().map(|row| row.join("|"))).collect()
    };
    document(&filing(body)).tables.into_iter().map(lines).collect()
}

#[test]
fn spacers_go_signs_join_their_numbers_and_a_wide_heading_is_in_each_column() {
    let body = "<p>We run six mills. Their emissions were:</p><table>\
        <tr><td></td><td></td><td colspan=6>Year ended June 30,</td></tr>\
        <tr><td></td><td></td><td colspan=2>2024</td><td></td><td colspan=3>2023</td></tr>\
        <tr><td colspan=8>Operations</td></tr>\
        <tr><td>Scope 1</td><td></td><td colspan=2>1,204</td><td></td><td colspan=2>1,350</td><td></td></tr>\
        <tr><td>Cost</td><td></td><td>$</td><td>40</td><td></td><td></td><td>(3</td><td>)</td></tr></table>";
    let rows = [
        "|Year ended June 30,|Year ended June 30,",
        "|2024|2023",
        "Operations||",
        "Scope 1|1,204|1,350",
        "Cost|$40|(3)",
    ];
    assert_eq!(tables(body), [[&["Their emissions were:"][..], &rows].concat()]);
}

#[test]
fn a_tall_cell_is_in_each_of_its_rows() {
    let body = "<table><tr><td rowspan=2>Scope 2</td><td>Location</td><td>41</td></tr><tr><td>Market</td><td>12</td></tr>\
                <tr><td>Scope 3</td><td>All</td><td>900</td></tr></table>";
    assert_eq!(tables(body)[0][1..], ["Scope 2|Location|41", "Scope 2|Market|12", "Scope 3|All|900"]);
}

#[test]
fn tables_of_money_and_of_contents_are_not_kept() {
    let body = "<table><tr><td>Unresolved Staff Comments</td><td>28</td></tr><tr><td>Properties</td><td>31</td></tr></table>\
                <table><tr><td>Sales</td><td>1,204</td></tr><tr><td>Workers’ compensation</td><td>12</td></tr></table>";
    assert!(tables(body).is_empty());
}

#[test]
fn spans_and_rows_without_end_cost_no_more_than_their_text() {
    let tall = format!("<tr><td rowspan=99999 colspan=99999>Employees {}</td></tr>", "a".repeat(380));
    let table = format!(
        "<table><tr>{}</tr>{}{}</table>",
        "<td>1</td>".repeat(40),
        tall.replace("colspan=99999", "colspan=40"),
        "<tr></tr>".repeat(30)
    );
    let found = document(&filing(&format!("<table>{}</table>{}", tall.repeat(30_000), table.repeat(3000)))).tables;
    let bytes: usize = found.iter().flat_map(|table| table.rows.iter().flatten()).map(String::len).sum();
    assert!((1..5 << 20).contains(&bytes), "{bytes}");
}

#[test]
fn plain_text_has_tables_by_tabs_bars_or_spaces() {
    for table in [
        "\t2022\t2023\r\nScope 1\t1,204.5\t1,130\rScope 2\t\t88",
        "| | 2022 | 2023 |\n|---|---|---|\n| **Scope 1** | 1,204.5 | 1,130 |\n| Scope 2 | | 88 |",
        "                  2022     2023\n                  ----     ----\nScope 1.....   1,204.5    1,130\n\nScope 2                      88",
    ] {
        let found = document(&format!("We burn gas. Our emissions in tonnes were:\n\n{table}\n")).tables;
        assert_eq!(found[0].title.as_deref(), Some("Our emissions in tonnes were:"));
        assert_eq!(
            Vec::from_iter(found[0].rows.iter().map(|row| row.join("|"))),
            ["|2022|2023", "Scope 1|1,204.5|1,130", "Scope 2||88"]
        );
    }
}
