use super::file::SCAN;
use super::{Pdf, sentences, text};
use crate::document::read;

const SEEN: &str = "We cut our waste.";

#[test]
fn text_that_nobody_can_see_is_left_out() {
    let unseen = text(50, 400, "We will reach net zero by 2030.");
    for (how, content) in [
        ("tiny", format!("0.2 0 0 0.2 0 0 cm {unseen}")),
        ("white on white", format!("1 g {unseen}")),
        ("not painted", format!("3 Tr {unseen}")),
        ("off the page", format!("1 0 0 1 900 0 cm {unseen}")),
        ("clipped", format!("0 0 10 10 re W n {unseen}")),
        ("painted over", format!("{unseen} 0.5 g 0 400 595 100 re f")),
        ("in the colour of its box", format!("0 0.4 0.2 rg 0 400 595 100 re f {unseen}")),
        ("in a hidden layer", format!("/OC /Off BDC {unseen} EMC")),
    ] {
        assert_eq!(sentences([text(50, 100, SEEN) + &content]), [SEEN], "{how}");
    }
}

#[test]
fn white_text_on_a_colour_and_the_recognised_text_of_a_scan_are_read() {
    let line = text(50, 100, SEEN);
    assert_eq!(sentences([format!("0 0 1 rg 0 700 595 100 re f 1 g {line}")]), [SEEN]);
    assert_eq!(sentences([format!("{SCAN} 3 Tr {line}")]), [SEEN]);
}

const BAND: &str = "q 595 0 0 100 0 400 cm /Picture Do Q ";

#[test]
fn text_under_a_photograph_is_left_out_unless_it_could_show() {
    let seen = text(50, 100, "We have cut our use of water by a third.");
    let with = |cover: &str| sentences([format!("{seen}{}{cover}", text(50, 400, SEEN))]).len();
    assert_eq!(with(BAND), 1);
    assert_eq!(with("q 80 0 0 100 0 400 cm /Picture Do Q"), 2, "partly covered");
    assert_eq!(with(&format!("0 400 m 595 400 l 595 500 l W n {BAND}")), 2, "cut to a shape");
    assert_eq!(sentences([format!("{seen}{SCAN}")]).len(), 1, "recognised, behind its scan");
    assert_eq!(sentences([format!("{seen}7 Tr {}{BAND}", text(50, 400, SEEN).replace(['q', 'Q'], ""))]).len(), 2);
}

#[test]
fn text_in_the_colour_of_a_box_is_read_on_what_lies_between() {
    for between in [BAND, "q 1 g 0 400 595 100 re f Q", "q 1 G 40 w 0 445 m 595 445 l S Q"] {
        assert_eq!(sentences([format!("0 0 1 rg 0 0 595 842 re f {between} {}", text(50, 400, SEEN))]), [SEEN]);
    }
}

#[test]
fn lettering_that_masks_a_gradient_is_read() {
    let mut pdf = Pdf::new();
    let mask = pdf.form(&text(50, 100, SEEN));
    let content = pdf.stream("", b"/Letters gs 0 0 1 rg 0 0 595 842 re f");
    let resources = format!("/Font<</Plain 3 0 R>>/ExtGState<</Letters<</SMask<</S/Alpha/G {mask} 0 R>>>>>>");
    pdf.page_with(&format!("/Contents {content} 0 R/Resources<<{resources}>>"));
    assert_eq!(read(&pdf.bytes()).unwrap().sentences[0].text, SEEN);
}
