use super::{document, sentences, spans};

#[test]
fn one_line_is_always_a_sentence() {
    for line in
        ["We recycle.", "we compost", "Net Zero", "2030", "CO2 < 5 ppm & R&D > 3% a<b and c>d.", "> 50% is wind"]
    {
        assert_eq!(sentences(line), [line]);
        assert_eq!(spans(line), [line]);
    }
}

#[test]
fn abbreviations_end_no_sentence() {
    for sentence in [
        "Larkspur Mills Inc. and Teasel Corp. own Fennel Co. Holdings jointly.",
        "Sorrel L.P. borrows from Harbor Bank, N.A. Ohio at approx. 4.5% a year.",
        "The U.S. Environmental Protection Agency issued Order No. 12 on Dec. 3.",
        "Reed et al. v. Larkspur was heard by Dr. J. Alder in St. Louis.",
        "Larkspur, Inc.v. Teasel Co.Ltd. Holdings was heard in the N.D.Cal. Oakland court.",
        "See “Item 1A. Risk Factors” and Note 4. Leases for more.",
    ] {
        assert_eq!(sentences(sentence), [sentence]);
    }
}

#[test]
fn sentences_end_after_abbreviations_quotes_and_footnotes() {
    for pair in [
        ["Our mills are in the U.S.", "They run on wind."],
        ["This is our Form 10-K.", "Readers can copy it."],
        ["We call it “closed loop.”", "Water is reused."],
        ["We cut waste.*", "Costs fell."],
        ["Is it enough?", "48% of staff think so."],
        ["We plant trees.", "iPads log them."],
        ["we use oil.", "we regret it."],
    ] {
        assert_eq!(sentences(&pair.join(" ")), pair);
    }
}

#[test]
fn bullets_are_sentences_without_their_markers() {
    let text = "Our goals:\n- cut waste by 50%\n• buy clean power\n* hire locally\n1. Plant trees\n(b) save water";
    let expected = ["Our goals:", "cut waste by 50%", "buy clean power", "hire locally", "Plant trees", "save water"];
    assert_eq!(sentences(text), expected);
    assert_eq!(spans(text), expected);
}

#[test]
fn lists_with_a_sentence_a_line_stay_separate() {
    for lines in [
        &["We cut emissions by a fifth", "We hired more engineers", "Revenue rose"][..],
        &["reduce emissions", "plant trees", "recycle water"],
        &["Halve our emissions by 2030", "Send nothing to landfill."],
        &["Sales rose in the U.S.", "Competitors left the market.", "Acme Inc. did not.", "Emissions fell."],
        &["Climate Strategy", "We aim to halve our emissions."],
    ] {
        assert_eq!(sentences(&lines.join("\n")), lines);
        assert_eq!(sentences(&lines.join("\r\n\r\n")), lines);
    }
}

#[test]
fn text_from_a_pdf_reads_as_clean_text() {
    let text = "We cut emis-\r\nsions and set long-\r\nterm goals for ef\u{fb01}\u{ad}\r\nciency in the short-\r\n\
                and medium term. Our\r\nsta\u{fb00} back the Paris\r\nAgreement and its\r\n\r\n7\r\n\r\naims.";
    assert_eq!(
        sentences(text),
        [
            "We cut emissions and set long-term goals for efficiency in the short- and medium term.",
            "Our staff back the Paris Agreement and its aims.",
        ]
    );
}

#[test]
fn spans_count_characters_not_bytes() {
    let found = document("  Café “Ünal” recycles. 🌍 is\r\nhome to our sta\u{fb00}").sentences;
    assert_eq!(found.len(), 1, "an emoji opens no sentence");
    assert_eq!(found[0].span, Some(2..46));
    assert_eq!(spans("Ünal recycles.\u{a0} We com\u{200b}post."), ["Ünal recycles.", "We com\u{200b}post."]);
}

#[test]
fn an_html_fragment_keeps_its_prose_and_has_no_spans() {
    let html = "<h2>Our Plan</h2><p>We use <b>solar</b> &amp; wind. It works</p><ul><li>Compost<li>cut waste</ul>";
    assert_eq!(sentences(html), ["We use solar & wind.", "It works", "Compost", "cut waste"]);
    assert!(document(html).sentences.iter().all(|sentence| sentence.span.is_none()));
    assert_eq!(sentences("<h1>Net Zero</h1>"), ["Net Zero"]);
}

#[test]
fn nul_bytes_never_reach_a_sentence() {
    assert_eq!(sentences("We re\0cycle."), ["We recycle."]);
    assert_eq!(sentences("<p>We re\0cycle.</p>"), ["We recycle."]);
}
