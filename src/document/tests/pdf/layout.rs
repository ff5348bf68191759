use super::{document, raw, sentences, text};

const OPENING: &str = "We make jars from used glass. Our plants\nhave cut their use of water by a third, and";
const CLOSE: &str = "they will run on wind power alone before\nthe end of the decade.";
const WHOLE: [&str; 2] = [
    "We make jars from used glass.",
    "Our plants have cut their use of water by a third, and they will run on wind power alone before the end of the decade.",
];

#[test]
fn a_sentence_goes_on_in_the_next_column_in_whichever_order_they_are_drawn() {
    let (left, right) = (text(50, 400, OPENING), text(300, 400, CLOSE));
    assert_eq!(sentences([format!("{left}{right}")]), WHOLE);
    assert_eq!(sentences([format!("{right}{left}")]), WHOLE);
}

#[test]
fn columns_that_are_drawn_line_by_line_across_the_page_stay_apart() {
    let rows = (0_u32..).zip(OPENING.lines().zip(CLOSE.lines()));
    let row = |(at, (left, right)): (u32, _)| text(50, 400 + at * 12, left) + &text(300, 400 + at * 12, right);
    assert_eq!(sentences([rows.map(row).collect::<String>()]), WHOLE);
}

#[test]
fn a_side_box_does_not_cut_into_the_sentence_beside_it() {
    let aside = raw(50, 600, "/Bold 14 Tf (Glass can be melted again and again.) Tj");
    let found = sentences([text(50, 400, OPENING) + &aside + &text(300, 400, CLOSE)]);
    assert_eq!(found, [WHOLE[0], WHOLE[1], "Glass can be melted again and again."]);
}

#[test]
fn a_sentence_crosses_a_page_past_its_running_heads_and_has_the_page_that_it_starts_on() {
    let bodies = [text(50, 700, OPENING), text(50, 120, &format!("{CLOSE} We are proud of that.")), String::new()];
    let head = text(50, 40, "How we are working towards a cleaner world for all of us");
    let pages = (1..).zip(bodies).map(|(number, body)| format!("{head}{body}{}", text(290, 810, &number.to_string())));
    let found: Vec<_> = document(pages).sentences.into_iter().map(|one| (one.text, one.page.unwrap())).collect();
    assert_eq!(found, [(WHOLE[0].into(), 1), (WHOLE[1].into(), 1), ("We are proud of that.".into(), 2)]);
}

#[test]
fn a_heading_is_no_part_of_the_sentence_below_it() {
    let page = raw(50, 100, "/Bold 10 Tf (Water and waste) Tj T* /Plain 10 Tf (Larch makes jars from used glass.) Tj");
    assert_eq!(sentences([page]), ["Larch makes jars from used glass."]);
}

#[test]
fn a_footnote_mark_is_dropped_and_a_power_is_kept() {
    let raised = |mark: &str| format!("/Plain 6 Tf 4 Ts ({mark}) Tj /Plain 10 Tf 0 Ts");
    let line = format!("(We will save 900 m) Tj {} ( of water by 2030) Tj {} (.) Tj", raised("3"), raised("12"));
    assert_eq!(sentences([raw(50, 100, &line)]), ["We will save 900 m3 of water by 2030."]);
}

#[test]
fn a_broken_word_is_mended_and_a_compound_keeps_its_hyphen() {
    let lines = "We have cut the emissions of our pack-\naging plants, which is part of our long-\nterm plan for all of our packaging.";
    assert_eq!(
        sentences([text(50, 100, lines)]),
        [
            "We have cut the emissions of our packaging plants, which is part of our long-term plan for all of our packaging."
        ]
    );
}

#[test]
fn words_are_parted_by_their_gaps_where_no_space_is_drawn() {
    let words = "[(W) 60 (e) -250 (cut) -250 (our) -250 (wa) -20 (ste.)] TJ";
    assert_eq!(sentences([raw(50, 100, words)]), ["We cut our waste."]);
    assert_eq!(sentences([raw(50, 100, &format!("2 Tc {words}"))]), ["We cut our waste."]);
}

#[test]
fn text_that_is_drawn_twice_for_a_shadow_is_read_once() {
    let line = text(50, 100, "We cut our waste.");
    assert_eq!(sentences([format!("{line} 1 0 0 1 0.4 0.4 cm {line}")]), ["We cut our waste."]);
}

fn table(rows: &[[&str; 3]]) -> String {
    let row = |(at, row): (u32, &[&str; 3])| {
        [50, 300, 400].into_iter().zip(row).map(|(left, cell)| text(left, 200 + at * 16, cell)).collect::<String>()
    };
    (0..).zip(rows).map(row).collect()
}

#[test]
fn a_table_keeps_its_rows_and_stays_out_of_the_prose() {
    let rows =
        [["", "2022", "2023"], ["Scope 1 emissions", "1,200", "1,100"], ["Water that we withdrew", "530", "498"]];
    let found =
        document([text(50, 100, "We cut our waste.") + &table(&rows) + &text(50, 400, "We will go on doing so.")]);
    assert_eq!(found.tables.iter().map(|table| (table.page, table.rows.len())).collect::<Vec<_>>(), [(Some(1), 3)]);
    assert_eq!(found.tables[0].rows, rows);
    assert_eq!(
        found.sentences.iter().map(|one| &one.text).collect::<Vec<_>>(),
        ["We cut our waste.", "We will go on doing so."]
    );
}

#[test]
fn a_sentence_crosses_a_page_whose_running_head_stands_just_above_the_text() {
    let head = text(50, 40, "Notes to the Accounts");
    let bodies = [text(50, 700, OPENING), text(50, 56, CLOSE), String::new()];
    assert_eq!(sentences(bodies.map(|body| format!("{head}{body}"))), WHOLE);
}

#[test]
fn only_the_last_column_goes_on_to_the_next_page() {
    let caption = "Glass that we took back from shops and from the\nhomes of our customers in the year, sorted for";
    let found = sentences([
        text(50, 700, caption) + &text(330, 100, "We are proud.") + &text(330, 700, OPENING),
        text(50, 100, CLOSE),
    ]);
    assert!(found.iter().any(|sentence| sentence == WHOLE[1]), "{found:?}");
}

#[test]
fn a_sentence_goes_on_within_its_brackets() {
    let lines = "We now run on wind power in 68 of our plants \\(2022:\n64 plants\\).";
    assert_eq!(sentences([text(50, 100, lines)]), ["We now run on wind power in 68 of our plants (2022: 64 plants)."]);
}

#[test]
fn a_subscript_that_is_drawn_after_its_line_takes_its_place_in_it() {
    let line = raw(50, 100, "[(CO) -340 (e has fallen at our plants.)] TJ");
    assert_eq!(sentences([line + &raw(65, 101, "/Plain 6 Tf (2) Tj")]), ["CO2e has fallen at our plants."]);
}

#[test]
fn a_sign_is_a_bullet_only_where_its_neighbours_have_it() {
    let item = "> 20% of our glass will be recycled.";
    assert_eq!(sentences([text(50, 100, item)]), [item]);
    let list = format!("> We will cut our waste.\n{item}");
    assert_eq!(sentences([text(50, 100, &list)]), ["We will cut our waste.", &item[2..]]);
}

#[test]
fn lines_that_differ_in_their_figures_are_no_running_head() {
    let pledges: Vec<_> = (1..9).map(|step| format!("Reduce emissions by {step}0% by 203{step}")).collect();
    for top in [40, 120] {
        assert_eq!(sentences(pledges.iter().map(|pledge| text(50, top, pledge))), pledges);
    }
}

#[test]
fn a_heading_with_a_deadline_is_kept_however_it_is_written() {
    let pledges = [
        "NET ZERO BY 2035",
        "Net Zero By 2045",
        "Net-zero by FY2040",
        "Carbon neutral by the end of 2030",
        "Zero waste by FY26",
    ];
    let lines = (0..).zip(pledges.iter().chain(&["Sales Up by 20%", "Due by 2030"]));
    assert_eq!(sentences([lines.map(|(at, line)| text(50, 100 + at * 40, line)).collect::<String>()]), pledges);
}

#[test]
fn a_cell_that_starts_with_an_imperative_is_kept_if_its_row_has_a_year() {
    let rows = [
        ["Reduce Scope 1 and 2 emissions by 50%", "2030", "32%"],
        ["Halve our food waste", "FY26", "12%"],
        ["Increase in notes payable", "2027", "5%"],
        ["Purchase obligations and leases", "410", "7%"],
    ];
    assert_eq!(sentences([table(&rows)]), [rows[0][0], rows[1][0]]);
}

#[test]
fn a_garbled_link_parts_the_sentences_around_it() {
    let link = "/Span <</ActualText <FEFFFFFDFFFDFFFDFFFD>>> BDC (link) Tj EMC";
    let line = format!("(We have more on our plan at ) Tj {link} ( Our plants will run on wind power.) Tj");
    assert_eq!(sentences([raw(50, 100, &line)]), ["We have more on our plan at", "Our plants will run on wind power."]);
}

#[test]
fn a_badge_is_no_part_of_the_sentence_beside_it() {
    let line = |badge, words| format!("/Bold 7 Tf ({badge}) Tj /Plain 10 Tf ( {words}) Tj T* ");
    let said = ["By 2015, we will cut our waste by a third.", "We have cut it by a tenth."];
    assert_eq!(sentences([raw(50, 100, &(line("AIM", said[0]) + &line("PROGRESS", said[1])))]), said);
    assert_eq!(sentences([raw(50, 100, &line("NASA", "has checked our data."))]), ["NASA has checked our data."]);
}

#[test]
fn a_short_lead_in_starts_the_first_item_of_its_list_and_a_heading_does_not() {
    let items = text(70, 125, "- had 2,339 employees.\n- had no accidents.");
    assert_eq!(
        sentences([text(50, 100, "In 2023, the Larch Group") + &items]),
        ["In 2023, the Larch Group had 2,339 employees.", "had no accidents."]
    );
    assert_eq!(sentences([text(50, 100, "Key Facts") + &items])[0], "had 2,339 employees.");
}
