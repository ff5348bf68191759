use super::file::SCAN;
use super::{sentences, text};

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
