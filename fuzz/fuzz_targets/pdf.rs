//! The input is the content of two pages, in a sound file. `filing` takes whole PDFs.

#![no_main]

#[allow(dead_code)]
#[path = "../../src/document/tests/pdf/file.rs"]
mod file;

use sdglens_fuzz::document;

libfuzzer_sys::fuzz_target!(|content: &str| {
    let Ok(document) = document::read(&file::Pdf::of(content.splitn(2, '\u{c}'))) else { return };
    for document::Sentence { text, page, .. } in &document.sentences {
        assert!(!text.contains(char::is_control) && text.split(' ').all(|word| !word.is_empty()), "{text:?}");
        assert!(matches!(page, Some(1 | 2)), "{page:?}");
    }
    for table in &document.tables {
        assert!(table.rows.iter().all(|row| row.len() == table.rows[0].len()), "{table:?}");
    }
});
