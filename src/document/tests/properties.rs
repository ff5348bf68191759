use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{sentences, spans};
use crate::document::read_text;

/// Pieces that the reader treats specially, parted by `|`.
const MARKUP: &str = "<html>|</html>|<p>|</p>|<div style='display:none'>|</div>|<br>|<hr>|<pre>|</pre>|<table>|</table>|\
    <sup>|</sup>|<!--|-->|<p style='top:9px;left:0'>|<p style='top:30px;left:9px'>|<tr>|<td>|</td>|<li>|<h1>|<script>|<title>|<|&#0;|&|<PAGE>|<DOCUMENT>\n<TYPE>|<TEXT>|</DOCUMENT>|<SEC-HEADER>|\
    <ix:nonFraction name='dei:EntityPublicFloat' scale='999'>|</ix:nonFraction>|FORM 10-K|\
    SECURITIES AND EXCHANGE COMMISSION|(Exact name of registrant|for the year ended |aggregate market value|$";
const TEXT: &str = "Item |1|1A|7.|Business|Risk Factors|We |are |the |mill|U.S.|Inc.|.|. |?|:|;|(|)|”|•| • |-|- |o |(a)|12|[4]|(2)|\
    é|🌍|\u{fb03}|\u{ad}|\u{200b}|\u{a0}|\u{92}|\0| |    |\t|\n|\n|\r\n|\r|\n\n|\u{c}|.....";
const OPENINGS: &str = "We|The company|Our mills|In 2023, Larkspur Inc.|Teasel|Management";
const WORDS: &str = "reduced|emissions|of|the|water|and|long-term|U.S. plants|Paris Agreement|by 40%|$3.5 million|\
    suppliers,|(see below)|in Ohio|safely|approx. 12 tons|“green” power";

fn pieces(list: &'static str) -> impl Strategy<Value = &'static str> {
    select(list.split('|').collect::<Vec<_>>())
}

fn soup(piece: impl Strategy<Value = &'static str>) -> impl Strategy<Value = String> {
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

fn sentence() -> impl Strategy<Value = String> {
    (pieces(OPENINGS), prop::collection::vec(pieces(WORDS), 2..20))
        .prop_map(|(opening, words)| format!("{opening} uses {} today.", words.join(" ")))
}

fn wrap(paragraph: &str, width: usize) -> String {
    let mut lines = vec![String::new()];
    for word in paragraph.split(' ') {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() <= width) {
            Some(line) => line.extend([word, " "]),
            None => lines.push(format!("{word} ")),
        }
    }
    lines.join("\r\n")
}

/// The letters and digits of a text, however they are typeset.
fn letters(text: &str) -> String {
    text.replace('\u{fb03}', "ffi").chars().filter(|c| c.is_alphanumeric()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(10), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_input_gives_clean_sentences_or_an_error(text in soup(prop_oneof![pieces(MARKUP), pieces(TEXT)])) {
        for sentence in read_text(&text).unwrap_or_default().sentences {
            prop_assert!(!sentence.text.is_empty() && !sentence.text.contains(char::is_control));
            prop_assert_eq!(sentence.text.split_whitespace().collect::<Vec<_>>().join(" "), sentence.text);
        }
    }

    #[test]
    fn spans_rise_and_cover_their_sentences(text in soup(pieces(TEXT))) {
        let Ok(document) = read_text(&text) else { return Ok(()) };
        prop_assert!(document.sentences.windows(2).all(|pair| pair[0].span.clone().unwrap().end <= pair[1].span.clone().unwrap().start));
        for (sentence, covered) in document.sentences.iter().zip(spans(&text)) {
            // A span also covers a page number that interrupts its sentence.
            let words = |text| letters(text).replace(|c: char| c.is_ascii_digit(), "");
            prop_assert_eq!(words(&covered), words(&sentence.text));
            prop_assert_eq!(covered.trim(), &covered);
        }
    }

    #[test]
    fn wrapping_changes_nothing(
        paragraphs in prop::collection::vec(prop::collection::vec(sentence(), 1..4), 1..4),
        width in 40..120_usize,
        separator in select(vec!["\r\n", "\r\n\r\n"]),
    ) {
        let wrapped: Vec<_> = paragraphs.iter().map(|paragraph| wrap(&paragraph.join(" "), width)).collect();
        prop_assert_eq!(sentences(&wrapped.join(separator)), paragraphs.concat());
    }
}

#[test]
fn very_long_and_very_deep_input_is_read_whole() {
    let words = "and more straw ".repeat(70_000);
    let pieces = sentences(&words);
    assert_eq!(pieces.join(" "), words.trim_end());
    assert!(pieces.iter().all(|piece| piece.len() <= 10_000) && pieces.len() == 106);
    assert_eq!(sentences(&"é".repeat(7_000)), ["é".repeat(5_000), "é".repeat(2_000)]);
    assert_eq!(sentences(&format!("{}We recycle.", "<div><table><tr><td>".repeat(50_000))), ["We recycle."]);
}
