//! HTML that was made from a PDF.

use super::{document, filing, items, sentences};

/// Each piece has its top, its left, any more style, and its text.
fn page(pieces: &[(u32, u32, &str, &str)]) -> String {
    let piece = |(top, left, style, text): &(u32, u32, &str, &str)| {
        format!("<div style='position:absolute;left:{left}px;top:{top}px;{style}'>{text} </div>")
    };
    format!("<div style='position:relative'>{}</div>", pieces.iter().map(piece).collect::<String>())
}

#[test]
fn lines_are_joined_whatever_they_start_with_and_across_pages() {
    let first = page(&[
        (0, 4, "font-weight:bold", "ITEM 1."),
        (0, 90, "font-weight:bold", "Business"),
        (32, 4, "font-weight:bold", "Water and the Rivers That Our Four Mills and Their Towns Rely On"),
        (48, 4, "", "Our mills hold permits and report their discharges to the State"),
        (64, 4, "", "Water Board each quarter. In the last year, recycled fiber made up"),
        (80, 4, "", "52% of our raw material. Our four mills will stop burning coal in"),
    ]);
    let second =
        page(&[(0, 4, "", "2032."), (32, 4, "", "We plant trees on all the land that we own around Lake<br>Teasel.")]);
    let html = filing(&(first + &second));
    let expected = [
        "Our mills hold permits and report their discharges to the State Water Board each quarter.",
        "In the last year, recycled fiber made up 52% of our raw material.",
        "Our four mills will stop burning coal in 2032.",
        "We plant trees on all the land that we own around Lake Teasel.",
    ];
    assert_eq!(sentences(&html), expected);
    assert_eq!(items(&html), "1 1 1 1");
}

#[test]
fn pieces_of_a_line_are_joined_and_rows_of_figures_dropped() {
    let html = filing(&page(&[
        (16, 4, "", "We spent $"),
        (16, 66, "", "4.2"),
        (16, 88, "", "million to reach net zero by 2040"),
        (15, 270, "font-size:8px", "5"),
        (16, 276, "", ", and to cut the CO"),
        (22, 380, "font-size:8px", "2"),
        (32, 4, "", "Teasel Mill emits."),
        (64, 4, "", "Costs that we have deferred to next year"),
        (64, 500, "", "1,204"),
        (64, 600, "", "988"),
    ]));
    assert_eq!(
        sentences(&html),
        ["We spent $4.2 million to reach net zero by 2040, and to cut the CO2 Teasel Mill emits."]
    );
}

#[test]
fn the_short_lines_of_a_cover_stay_apart() {
    let cover = ["For the fiscal year ended December 31, 2023", "Larkspur Inc.", "(Exact name of registrant)"];
    let prose = ["We make paperboard at four mills and sell it to box makers across the Midwest and Canada."; 3];
    let lines: Vec<_> = (0..).zip([cover, prose].concat()).map(|(row, text)| (row * 16, 4, "", text)).collect();
    assert_eq!(document(&filing(&page(&lines))).cover.registrants[0].name.as_deref(), Some("Larkspur Inc."));
}
