use super::file::{SCAN, garbled, german, locked};
use super::{Pdf, document, text};
use crate::document::{Cause, PdfError, ReadError, UnreadPage, read};

fn english(subject: &str) -> String {
    text(50, 100, &format!("We have cut our use of {subject} by a third, and we will go on to halve it.\n").repeat(4))
}

#[test]
fn a_file_that_cannot_be_read_is_refused_with_its_cause() {
    for (file, cause) in [
        (locked(), PdfError::Locked),
        (Pdf::of([SCAN, SCAN]), PdfError::Scan),
        (Pdf::of([format!("{SCAN}{}", text(290, 810, "Page 1"))]), PdfError::Scan),
        (Pdf::of([garbled()]), PdfError::Garbled),
        (Pdf::of([german()]), PdfError::Language("German".into())),
        (Pdf::of([""; 5001]), PdfError::TooManyPages),
    ] {
        assert_eq!(read(&file), Err(ReadError::Pdf(cause)));
    }
}

#[test]
fn pages_that_cannot_be_read_are_named_and_give_no_sentences() {
    let mut pdf = Pdf::new();
    [english("water"), SCAN.into(), garbled(), german(), String::new(), english("gas")]
        .iter()
        .for_each(|page| pdf.page(page));
    pdf.page_with("/Contents 999 0 R");
    let found = read(&pdf.bytes()).unwrap();
    let causes = [(2, Cause::Picture), (3, Cause::Garbled), (4, Cause::Language), (7, Cause::Damaged)];
    assert_eq!(found.notes.unread_pages, causes.map(|(page, cause)| UnreadPage { page, cause }));
    assert_eq!(found.sentences.iter().map(|one| one.page.unwrap()).collect::<Vec<_>>(), [1, 1, 1, 1, 6, 6, 6, 6]);
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused_or_marked() {
    let whole = Pdf::of([english("water"), english("gas")]);
    for length in b"%PDF-".len()..memchr::memmem::rfind(&whole, b"startxref").unwrap() {
        let truncated = read(&whole[..length]).map(|found| found.notes.truncated);
        assert!(matches!(truncated, Ok(true) | Err(ReadError::Pdf(PdfError::Damaged))), "{length}: {truncated:?}");
    }
    assert!(!document([english("water")]).notes.truncated);
}

#[test]
fn what_a_server_left_around_the_file_does_no_harm() {
    let whole = Pdf::of([english("water")]);
    for (before, after) in [
        ("", "<p>Served by us</p>".repeat(200)),
        ("\u{feff}", String::new()),
        ("Content-Type: application/pdf\r\n\r\n", "\0".repeat(5000)),
    ] {
        assert_eq!(read(&[before.as_bytes(), &whole, after.as_bytes()].concat()), read(&whole), "{before}");
    }
}

#[test]
fn a_form_that_places_itself_is_drawn_once() {
    let mut pdf = Pdf::new();
    let form = pdf.form(&format!("{} /X{} Do", text(50, 100, "We cut our waste."), pdf.next_number()));
    pdf.page(&format!("/X{form} Do"));
    assert_eq!(read(&pdf.bytes()).unwrap().sentences.len(), 1);
}
