//! Filings that have no closing tag to show that they are whole.

use super::document;

const COVER: &str = "SECURITIES AND EXCHANGE COMMISSION\n\nFORM 10-K\n\nIndicate by check mark if it is a shell.\n\n";
const FIRST_ITEMS: &str =
    "Item 1. Business\n\nWe make jars.\n\nItem 1A. Risk Factors\n\nA drought may close our plants.\n\n";

fn long() -> String {
    format!("{COVER}{FIRST_ITEMS}{}", "A flood may close the road to one of our plants.\n\n".repeat(500))
}

fn is_truncated(text: &str) -> bool {
    document(text).notes.truncated
}

#[test]
fn a_filing_that_stops_in_its_first_items_is_truncated() {
    let officers = "Item 10. Directors and Officers\n\nWe have three.\n\nItem 2. Properties\n\nWe own a mill.";
    let of_20f = long().replace("10-K", "20-F").replace("1. Business", "1. Identity of Directors");
    for text in [
        format!("{COVER}{FIRST_ITEMS}Our plants could be closed by"),
        long(),
        long() + officers,
        long().replace("Item 1. ", "Signatures\n\nItem 1. "),
        long().replace("\n\n", "</p><p>"),
        of_20f.replace("1A. Risk Factors", "6. Directors, Senior Management and Employees"),
    ] {
        assert!(is_truncated(&text), "{}", &text[..200]);
    }
}

#[test]
fn one_that_reaches_its_end_or_need_not_is_whole() {
    for (at, text) in [
        format!("{COVER}{FIRST_ITEMS}"),
        format!("{COVER}{FIRST_ITEMS}Jane Doe, Chief Executive Officer"),
        format!("{COVER}{FIRST_ITEMS}Our aims:\n\n• we will recycle all of our glass"),
        long() + "Item 15. Exhibits\n\nThey are listed in the",
        long() + "SIGNATURES\n\nJane Doe",
        long() + "The registrant has duly caused this report to be signed by the undersigned.",
        long().replace("10-K", "10-K/A"),
        long().replace("10-K", "10-Q"),
        long().replace("Item ", ""),
        long().replace(COVER, ""),
        format!("<html>{}</html>", long().replace("\n\n", "</p><p>")),
    ]
    .iter()
    .enumerate()
    {
        assert!(!is_truncated(text), "{at}");
    }
}
