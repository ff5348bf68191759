#![no_main]

use sdglens_fuzz::{document, input};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(document) = document::read(bytes) else { return };
    let names = document.cover.registrants.iter().filter_map(|registrant| registrant.name.as_ref());
    for text in document.sentences.iter().map(|sentence| &sentence.text).chain(names) {
        assert!(!text.contains(char::is_control) && text.split(' ').all(|word| !word.is_empty()), "{text:?}");
    }
    let mut end = 0;
    for span in document.sentences.iter().filter_map(|sentence| sentence.span.clone()) {
        assert!(end <= span.start && span.start < span.end, "{span:?} after {end}");
        end = span.end;
    }
    assert!(end == 0 || end <= input::decode(bytes).chars().count());
    assert!(document.tables.iter().all(|table| table.rows.iter().all(|row| row.len() == table.rows[0].len())));
    assert!(document.cover.public_float.is_none_or(|dollars| dollars.is_finite() && dollars > 0.0));
});
