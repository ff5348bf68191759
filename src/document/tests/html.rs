use super::{filing, sentences};

fn read(body: &str) -> Vec<String> {
    sentences(&filing(body))
}

#[test]
fn inline_tags_split_no_word_while_breaks_and_cells_do() {
    let body = "<p><font>We re</font><span>cy</span>\u{200b}cle all<br>our paper.</p>\
                <table><tr><td>Water</td><td>Our mills reuse it five times over.</td></tr></table>";
    assert_eq!(read(body), ["We recycle all our paper.", "Our mills reuse it five times over."]);
}

#[test]
fn windows_1252_entities_become_their_characters() {
    assert_eq!(read("<p>The mill&#146;s &#147;green&#148; roof&#160;is new.</p>"), ["The mill’s “green” roof is new."]);
}

#[test]
fn hidden_text_is_dropped_and_text_around_facts_is_kept() {
    let body = r#"<div style="display: none"><div>This text is never shown.</div>Nor is this text here.</div>
        <ix:header><ix:hidden>The header is not prose at all.</ix:hidden></ix:header><title/>
        <script>if (a < b) { say("<p>This is only a script.</p>") }</script>
        <ix:nonNumeric name="us-gaap:Note"><ix:continuation><div>We spent $<ix:nonFraction>4.2</ix:nonFraction>
        million on <div style="display:inline">cleaner</div> boilers.</div></ix:continuation></ix:nonNumeric>"#;
    assert_eq!(read(body), ["We spent $4.2 million on cleaner boilers."]);
}

#[test]
fn a_sentence_crosses_a_page_break_with_its_furniture() {
    let page = |number: usize| {
        format!(
            "<p>Mill {number} is one of those that we run together with</p><p>Larkspur Mills | 2024 Form 10-K</p>\
             <p>{number}</p><hr><a href='#toc'>Table of Contents</a><p>LARKSPUR MILLS INC.</p><p>Teasel on wind alone.</p>"
        )
    };
    let whole = |number| format!("Mill {number} is one of those that we run together with Teasel on wind alone.");
    assert_eq!(read(&(1..=3).map(page).collect::<String>()), [1, 2, 3].map(whole));
}

#[test]
fn headings_and_tables_of_figures_are_dropped() {
    let body = "<p>Human Capital Resources</p><p>Water Use. We drew less water this year.</p><table>\
        <tr><td>Adjustments to reconcile net income to cash from our operations:</td></tr>\
        <tr><td>Depreciation of mills and other equipment</td><td>$</td><td>1,204</td><td>(31</td><td>)</td></tr>\
        <tr><td>Total</td><td>1,350</td><td>12%</td></tr></table>\
        <p>Indicate by check mark whether the registrant is a shell company.</p>";
    assert_eq!(read(body), ["We drew less water this year."]);
}

#[test]
fn bulleted_targets_survive_in_tables_and_lists() {
    let body = "<p>We have set these goals:</p>\
        <table><tr><td></td><td>&#149;</td><td>halve our use of fresh water;</td></tr>\
        <tr><td></td><td><font face=Wingdings>n</font></td><td>send no waste to landfill; and</td></tr></table>\
        <div><span>•</span><span style='padding-left:9pt'>Net Zero Emissions by 2040</span></div>\
        <table><tr><td>Buy only wind power by 2028</td><td>61%</td></tr><tr><td>Mills</td><td>4</td></tr></table>";
    let expected = [
        "We have set these goals:",
        "halve our use of fresh water;",
        "send no waste to landfill; and",
        "Net Zero Emissions by 2040",
        "Buy only wind power by 2028",
    ];
    assert_eq!(read(body), expected);
}

#[test]
fn preformatted_text_is_read_as_a_text_filing() {
    let body = "<pre>OUR MILLS\n\n  We run four mills, all of which draw\ntheir power from the river.\n\n\
                Ohio..........   12     14\nUtah..........    3      5</pre>";
    assert_eq!(read(body), ["We run four mills, all of which draw their power from the river."]);
}

#[test]
fn a_text_filing_loses_its_marks_tables_and_page_numbers() {
    let text = "<PAGE>   1\nITEM 1.  BUSINESS\n\n     Water.  The Company treats all of the water that its\n     -----\n\
        mills use before it is returned to the river and to\n\n                  - 2 -\n<PAGE>\n\n\
        Description of the Business of the Company (Continued)\nLake Teasel.  Its aims are:\n\n     o    to burn less coal at\n          every mill\n     o    to plant more trees\n\n\
        <TABLE>\n<S>                  <C>       <C>\nCosts that are deferred until the\n  next year             14        15\n</TABLE>\n";
    let expected = [
        "The Company treats all of the water that its mills use before it is returned to the river and to Lake Teasel.",
        "Its aims are:",
        "to burn less coal at every mill",
        "to plant more trees",
    ];
    assert_eq!(sentences(text), expected);
}

#[test]
fn what_is_never_closed_does_not_hide_the_filing() {
    let rest =
        "<p>We make paper.</p><!-- <p>This is left out.</p> --><script>a('<p>So is this.')</script><p>We sell it.</p>";
    for opening in [
        "<!--DOCTYPE html>",
        "<title>Report",
        "<ix:header>It is hidden.",
        "<div style='display:none'>It is hidden.",
        "<title>A<p></p><ix:header>",
    ] {
        assert_eq!(read(&format!("{opening}{rest}")), ["We make paper.", "We sell it."], "{opening}");
    }
    for opening in ["<!-- Page 2 >", "<style>p {margin: 0}", "<script>We are code."] {
        assert_eq!(
            read(&format!("{rest}{opening}<p>We ship it.</p>")),
            ["We make paper.", "We sell it.", "We ship it."],
            "{opening}"
        );
    }
}

#[test]
fn a_text_filing_in_a_bare_page_keeps_its_paragraphs() {
    let text = "<html><body><div>\nSECURITIES AND EXCHANGE COMMISSION\nFORM 10-K\n\nOur mills\n\nWe make\npaper.\n\n\
                <TABLE>\n<S>      <C>\nOhio.......   12\n</TABLE></div></body></html>";
    assert_eq!(sentences(text), ["We make paper."]);
}
