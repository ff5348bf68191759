use super::{document, filing, items, sentences};

const PROSE: &str = "<p>We make paper from straw.</p>";
const TITLES: [&str; 7] = [
    "1. Business",
    "1A. Risk Factors",
    "2. Properties",
    "3. Legal Proceedings",
    "5. Market for Common Equity",
    "7. Management’s Discussion and Analysis",
    "15. Exhibits",
];

fn contents(page: &str) -> String {
    let rows: String = TITLES.map(|title| format!("<tr><td>Item {title}</td><td>{page}</td></tr>")).concat();
    format!("<table>{rows}</table>")
}

fn body() -> String {
    TITLES.map(|title| format!("<p>Item {title}</p>{PROSE}")).concat()
}

#[test]
fn headings_are_found_in_their_many_spellings() {
    for (heading, item) in [
        ("<p>ITEM&#160; 1.&#160;BUSINESS</p>", "1"),
        ("<p>Item No. 1 - Description of Business</p>", "1"),
        ("<p>Items 1 and 2. Business and Properties</p>", "1"),
        ("<p>PART I, Item 1(a): Risk Factors</p>", "1A"),
        ("<p>I<font>TEM</font> 1A.RISK FACTORS</p>", "1A"),
        ("<table><tr><td>Item 7A.</td><td>Quantitative and Qualitative Disclosures</td></tr></table>", "7A"),
        ("<p>Item 1 - A. Risk Factors</p>", "1A"),
        ("<p>ITEM 9 – A: CONTROLS AND PROCEDURES</p>", "9A"),
        ("<p>Item 1. B. Unresolved Staff Comments</p>", "1B"),
        ("<p>Item 7 — A.</p><p>Quantitative and Qualitative Disclosures</p>", "7A"),
        ("<p>Item 7 - A Discussion of the Year</p>", "7"),
        ("<p>Item 1. Business Risks and Unresolved Matters</p>", "1"),
        ("<p>Item 7</p><p>Management's discussion and analysis</p>", "7"),
    ] {
        assert_eq!(items(&filing(&format!("{PROSE}{heading}{PROSE}"))), format!("- {item}"), "{heading}");
    }
}

#[test]
fn prose_on_a_headings_line_is_kept() {
    let text = filing("<p>Item 2. Properties. We own four mills.</p>");
    assert_eq!((sentences(&text), items(&text)), (vec!["We own four mills.".to_owned()], "2".to_owned()));
}

#[test]
fn a_table_of_contents_starts_no_item() {
    for page in ["12", ""] {
        assert_eq!(items(&filing(&format!("{}{PROSE}{}", contents(page), body()))), "- 1 1A 2 3 5 7 15");
    }
}

#[test]
fn an_index_in_place_of_headings_leaves_items_unknown() {
    for pages in ["4-9", "Pages 4-9"] {
        assert_eq!(items(&filing(&format!("{PROSE}{}{PROSE}", contents(pages)))), "- -");
    }
}

#[test]
fn a_cross_reference_starts_no_item() {
    let references = "<p>Item 7 of this report has more on our mills.</p><p>We list them in Item 2. Properties.</p>";
    assert_eq!(items(&filing(&format!("<p>Item 1. Business</p>{references}{PROSE}"))), "1 1 1");
}

#[test]
fn a_title_that_lacks_its_number_is_found_between_its_neighbours() {
    assert_eq!(items(&filing(&body().replace("Item 1A. ", ""))), "1 1A 2 3 5 7 15");
}

#[test]
fn notes_after_the_signatures_are_item_8() {
    let note = format!("<p>We value straw at {} cost.</p>", "average ".repeat(20));
    let text = filing(&format!("{}<p>SIGNATURES</p>{PROSE}<p>Notes to Financial Statements</p>{note}", body()));
    assert_eq!(items(&text), "1 1A 2 3 5 7 15 - 8");
}

#[test]
fn other_forms_have_no_items() {
    assert_eq!(items(&filing(&body()).replace("10-K", "10-Q")), "- - - - - - -");
}

#[test]
fn only_a_pointer_to_the_annual_report_refers_to_it() {
    let refers = |answer: &str| {
        document(&filing(&format!("<p>Item 7. Management’s Discussion</p><p>{answer}</p>"))).refers_to_annual_report
    };
    assert!(refers("Pages 4 to 9 of our Annual Report to Shareholders are incorporated by reference."));
    assert!(refers("The discussion is in Exhibit 13."));
    assert!(!refers("Page 40 of this Annual Report on Form 10-K is incorporated by reference."));
    assert!(!refers("The Proxy Statement for the annual meeting of shareholders is incorporated by reference."));
    assert!(!refers(&format!("{} Shareholders also get an annual report.", "Sales of paper rose. ".repeat(400))));
}
