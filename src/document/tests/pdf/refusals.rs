use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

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

const STAMP: &str = "This copy was downloaded from the registry on 3 May 2024.";

#[test]
fn a_scan_is_refused_whatever_is_stamped_on_it() {
    let small = "q 150 0 0 200 100 300 cm /Picture Do Q ";
    for (picture, top, stamp, pages) in [
        (SCAN, 830, STAMP, 1),
        (SCAN, 830, STAMP, 30),
        (SCAN, 400, STAMP, 3),
        (SCAN, 400, "Scanned with CamScanner", 1),
        (small, 830, "", 5),
    ] {
        let file = Pdf::of(vec![format!("{picture}{}", text(50, top, stamp)); pages]);
        assert_eq!(read(&file), Err(PdfError::Scan.into()), "{stamp} at {top} on {pages}");
    }
}

#[test]
fn a_paragraph_at_the_edge_of_a_photograph_is_no_stamp() {
    let found = document([
        SCAN.to_owned() + &text(50, 40, "We test the water that leaves our\nplant on every day of the year.")
    ]);
    assert_eq!((found.sentences.len(), found.notes.unread_pages.len()), (1, 0));
}

#[test]
fn scanned_pages_with_a_footer_are_named() {
    let pages = (1..).zip([english("water"), SCAN.into(), SCAN.to_owned() + &english("gas")]);
    let found = document(pages.map(|(number, page)| page + &text(50, 830, &format!("Larch Report 2023 | {number}"))));
    assert_eq!(found.notes.unread_pages, [UnreadPage { page: 2, cause: Cause::Picture }]);
}

#[test]
fn a_page_whose_compressed_content_is_corrupt_is_named() {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(english("gas").as_bytes()).unwrap();
    let whole = encoder.finish().unwrap();
    let unread = |content: &[u8]| {
        let mut pdf = Pdf::new();
        pdf.page(&english("water"));
        let content = pdf.stream("/Filter/FlateDecode", content);
        pdf.page_with(&format!("/Contents {content} 0 R"));
        read(&pdf.bytes()).unwrap().notes.unread_pages
    };
    let mut changed = whole.clone();
    changed[whole.len() / 2] ^= 0xff;
    for broken in [&changed, &whole[..whole.len() / 2]] {
        assert_eq!(unread(broken), [UnreadPage { page: 2, cause: Cause::Damaged }]);
    }
    assert_eq!(unread(&whole), []);
    assert_eq!(unread(&whole[..whole.len() - 4]), [], "with no checksum");
    assert_eq!(unread(b"H\x89\x03\x00"), [], "empty, with no checksum");
}
