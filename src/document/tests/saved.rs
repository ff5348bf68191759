//! Filings as people save and copy them.

use super::{document, items, sentences};

#[test]
fn a_cover_copied_from_a_browser_or_a_pdf_is_found() {
    for opening in [
        "UNITED\u{a0}STATES SECURITIES\u{a0}AND EXCHANGE COMMISSION\nWashington, D.C. 20549\nForm\u{a0}10-K\t\t",
        "United States Securities and Exchange Commission Washington, D.C. 20549\nFORM 10-K",
        "\u{c}        SECURITIES   AND   EXCHANGE   COMMISSION\n\n          FORM   10-K",
    ] {
        let cover = document(&format!("{opening}\nFor the fiscal\u{a0}year ended June\u{a0}30, 2024\n")).cover;
        assert_eq!((cover.form.as_deref(), cover.period_end), (Some("10-K"), "2024-06-30".parse().ok()), "{opening}");
    }
}

#[test]
fn an_items_number_on_a_line_of_its_own_starts_the_item() {
    let text = "SECURITIES AND EXCHANGE COMMISSION\nFORM 10-K\n\nTable of Contents\nItem 1.\n\nBusiness\n\nWe are a mill.\nItem 2.\n\n\
                Properties\n\nWe own the mill that is described in\nItem 1.\n";
    assert_eq!(sentences(text), ["We are a mill.", "We own the mill that is described in Item 1."]);
    assert_eq!(items(text), "1 2");
}

#[test]
fn words_html_loses_its_settings_and_list_marks() {
    let html = "<html xmlns:o='urn:schemas-microsoft-com:office:office'><head><!--[if gte mso 9]><xml>\
        <o:Author>Not prose at all.</o:Author></xml><![endif]--><style><!-- p.MsoNormal {margin:0} --></style></head>\
        <body><p class=MsoNormal>We <span class=SpellE>recycle</span> our\r\nglass.<o:p>&nbsp;</o:p></p>\
        <p class=MsoListParagraph><![if !supportLists]><span style='font-family:Symbol'>·<span>&nbsp;&nbsp; </span>\
        </span><![endif]>We plant trees.</p></body></html>";
    assert_eq!(sentences(html), ["We recycle our glass.", "We plant trees."]);
}
