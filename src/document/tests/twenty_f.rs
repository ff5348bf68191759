use super::document;

const PROSE: &str = "<p>We make paper from straw.</p>";

/// With the box at that place ticked.
fn cover(ticked: usize, dates: &str) -> String {
    let captions = ["REGISTRATION STATEMENT", "ANNUAL REPORT", "TRANSITION REPORT", "SHELL COMPANY REPORT"];
    let boxes = captions.iter().enumerate().map(|(at, caption)| {
        let (mark, section) = (if at == ticked { "☒" } else { "☐" }, if at == 0 { "12(b)" } else { "13" });
        format!("<p>{mark} {caption} PURSUANT TO SECTION {section} OF THE SECURITIES EXCHANGE ACT OF 1934</p>")
    });
    let boxes = boxes.collect::<Vec<_>>().join("<p>OR</p>");
    format!(
        "<p>SECURITIES AND EXCHANGE COMMISSION</p><p>FORM 20-F</p>{boxes}<p>{dates}</p>\
         <p>Straw (Holdings) plc</p><p>稻草</p><p>(Exact name of Registrant as specified in its charter)</p>"
    )
}

fn annual(body: &str) -> String {
    format!("<html><body>{}{body}</body></html>", cover(1, "For the fiscal year ended 31 March 2024"))
}

fn under(headings: &[&str]) -> String {
    headings.iter().map(|heading| format!("<p>{heading}</p>{PROSE}")).collect()
}

/// For each run of sentences, its own Item and the 10-K's.
fn places(text: &str) -> String {
    let place = |sentence: &crate::document::Sentence| match (&sentence.label, sentence.item) {
        (Some(label), Some(item)) => format!("{}={item}", label.trim_start_matches("Item ")),
        (_, item) => item.map_or("-".into(), |item| item.to_string()),
    };
    let mut places: Vec<_> = document(text).sentences.iter().map(place).collect();
    places.dedup();
    places.join(" ").trim_start_matches("- ").into()
}

#[test]
fn the_cover_gives_the_form_name_and_period() {
    let text = annual(PROSE);
    for (text, form) in [
        (text.clone(), "20-F"),
        (text.replace("<p>SECURITIES AND EXCHANGE COMMISSION</p>", ""), "20-F"),
        (text.replace("31 March 2024", "31.03.2024"), "20-F"),
        (text.replace("31 March", "the 31st of March").replace("ended the", "ended"), "20-F"),
        (text.replace("20-F", "20-F/A"), "20-F/A"),
        (text.replace("20-F", "20-F</p><p>(Amendment No. 1)"), "20-F/A"),
    ] {
        let cover = document(&text).cover;
        assert_eq!((cover.form.as_deref(), cover.period_end), (Some(form), "2024-03-31".parse().ok()), "{text}");
        assert_eq!(cover.registrants[0].name.as_deref(), Some("Straw (Holdings) plc"));
    }
}

#[test]
fn only_an_annual_or_transition_report_keeps_the_forms_name() {
    let event = "Date of event requiring this shell company report: May 3, 2024";
    let transition = "For the transition period from April 1, 2023 to December 31, 2023";
    for (ticked, dates, form) in [
        (0, "", "20-F registration statement"),
        (2, transition, "20-F"),
        (3, "For the fiscal year ended December 31, 2023", "20-F shell company report"),
        (4, event, "20-F shell company report"),
        (4, "For the fiscal year ended December 31, 2023", "20-F"),
    ] {
        for marks in [["☒", "☐"], ["[ X ]", "[ ]"], ["x", "o"], ["þ", "¨"], ["X", ""]] {
            let text = cover(ticked, dates).replace('☒', marks[0]).replace('☐', marks[1]) + PROSE;
            assert_eq!(document(&text).cover.form.unwrap(), form, "{text}");
        }
    }
}

#[test]
fn items_have_their_own_label_and_the_10ks_item() {
    let body = under(&[
        "Item 1. Identity of Directors, Senior Management and Advisers",
        "Item 3. Key Information",
        "D. Risk Factors",
        "ITEM 4. INFORMATION ON THE COMPANY",
        "4.B. Business overview",
        "(d) Property, plant and equipment",
        "Item 4A. Unresolved Staff Comments",
        "Item 5. Operating and Financial Review and Prospects",
        "Item 6. Directors, Senior Management and Employees",
        "Employees",
        "Item 7. Major Shareholders and Related Party Transactions",
        "Item 8. Financial Information",
        "Legal Proceedings",
        "Item 16.K. Cybersecurity",
        "Item 19. Exhibits",
        "SIGNATURES",
    ]);
    let notes =
        format!("<p>Notes to the Financial Statements</p><p>We value straw at {} cost.</p>", "average ".repeat(20));
    let expected = "1=10 3=9B 3.D=1A 4=1 4.B=1 4.D=2 4A=1B 5=7 6=10 6.D=1 7=12 8=8 8.A.7=3 16K=1C 19=15 - 18=8";
    assert_eq!(places(&annual(&format!("{body}{notes}"))), expected);
    assert_eq!(places(&format!("{body}{notes}")), expected, "with no cover");
}

#[test]
fn the_risk_factors_are_found_in_their_many_spellings() {
    for heading in ["Item 3.D Risk Factors", "Item 3D. Risk factors", "3.D.</p><p>Risk Factors", "RISK FACTORS"] {
        let body = under(&["Item 3. Key Information", heading, "Item 4A. History and Development of the Company"]);
        assert_eq!(places(&annual(&body)), "3=9B 3.D=1A 4.A=1", "{heading}");
    }
}

#[test]
fn a_reference_or_a_title_out_of_turn_starts_nothing() {
    let body = under(&[
        "Item 4. Information on the Company",
        "Property, plant and equipment",
        "Item 5. Operating and Financial Review and Prospects—B. Liquidity” has more.",
        "Risk factors",
    ]);
    assert_eq!(places(&annual(&body)), "4=1");
}

#[test]
fn the_form_of_before_2000_has_other_numbers() {
    let body = under(&[
        "Item 1. Description of Business",
        "Item 4. Control of Registrant",
        "Item 5. Nature of Trading Market",
        "Item 7. Taxation",
        "Item 9. Management's Discussion and Analysis",
    ]);
    assert_eq!(places(&annual(&body)), "1=1 4=12 5=5 7=9B 9=7");
}

#[test]
fn under_a_cross_reference_table_the_chapters_titles_decide() {
    let titles = ["Identity of Directors", "Offer Statistics", "Key Information", "Information on the Company"];
    let titles = titles.into_iter().chain(["Operating and Financial Review", "Directors", "Major Shareholders"]);
    let chapters = under(&["Our business", "Sustainability", "Risk factors", "Financial review", "Other information"]);
    let chapters = chapters.replace(PROSE, &PROSE.repeat(60));
    for row in ["<tr><td>Item #</td><td>@</td><td>12-19</td></tr>", "<p>Item #. @</p><p>Not applicable</p>"] {
        let rows =
            titles.clone().zip(1..).map(|(title, number)| row.replace('#', &number.to_string()).replace('@', title));
        let index = format!("<table>{}</table>", rows.collect::<String>());
        let stray = format!("{index}{chapters}<p>Item 19. Exhibits</p>");
        for body in [format!("{index}{chapters}"), format!("{chapters}{index}"), stray] {
            assert_eq!(places(&annual(&body)), "4.B=1 - 3.D=1A 5=7 -", "{row}");
        }
    }
}

#[test]
fn a_submission_adds_the_annual_report_that_is_pointed_to_and_never_exhibit_13() {
    let report =
        format!("<p>Annual Report 2024</p><p>Risk factors</p>{}", "<p>Floods may close our mills.</p>".repeat(500));
    let submission = |review: &str| {
        let main = annual(&format!("<p>Item 5. Operating and Financial Review</p><p>{review}</p>"));
        let consent = "<p>We consent to the use of our opinion in the annual report.</p>";
        let parts = [
            ("20-F", &*main),
            ("EX-13.1", "<p>I certify that it is true.</p>"),
            ("EX-15.1", &report),
            ("EX-15.2", consent),
        ];
        parts.map(|(kind, text)| format!("<DOCUMENT>\n<TYPE>{kind}\n<TEXT>\n{text}\n</TEXT>\n</DOCUMENT>\n")).concat()
    };
    let pointing = submission("The review in Exhibit 15.1 is incorporated by reference.");
    for (text, expected, sentences) in
        [(submission("Our sales rose this year."), "5=7", 1), (pointing, "5=7 3.D=1A", 501)]
    {
        let read = document(&text);
        assert_eq!(places(&text), expected);
        assert_eq!(read.sentences.iter().filter(|sentence| sentence.item.is_some()).count(), sentences);
        assert_eq!([read.refers_to_annual_report, read.has_annual_report], [sentences > 1; 2]);
    }
}
