use crate::filing::{MAX_BYTES, MAX_LINES, ReadError, read};

#[test]
fn a_file_that_is_no_text_is_refused_by_its_kind() {
    let noise: Vec<u8> = (0..4096_u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    for (bytes, error) in [
        (&b""[..], ReadError::Empty),
        (b"\xEF\xBB\xBF \r\n", ReadError::Empty),
        (b"<html><body><img src=a.png></body></html>", ReadError::NoText),
        (b"%PDF-1.7\n", ReadError::Pdf),
        (b"PK\x03\x04....[Content_Types].xml", ReadError::Office),
        (b"\xD0\xCF\x11\xE0\xA1\xB1", ReadError::Office),
        (b"PK\x03\x04....filing.htm", ReadError::Archive("zip")),
        (b"\x1F\x8B\x08", ReadError::Archive("gzip")),
        (&[0; 100], ReadError::Binary),
        (&noise, ReadError::Binary),
    ] {
        assert_eq!(read(bytes), Err(error));
    }
}

#[test]
fn pages_that_the_sec_serves_in_a_filings_place_are_refused() {
    let page =
        |title: &str| read(format!("<html><title>{title}</title><p>Please come back later.</p></html>").as_bytes());
    assert_eq!(page("SEC.gov | Request Rate Threshold Exceeded"), Err(ReadError::SecErrorPage("too many requests")));
    assert_eq!(page("Inline XBRL Viewer"), Err(ReadError::ViewerShell));
    assert!(read(b"We saw a Request Rate Threshold Exceeded page.").is_ok());
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_eq!(read(&vec![0; MAX_BYTES + 1]), Err(ReadError::TooLarge));
    assert_eq!(read("a\n".repeat(MAX_LINES + 1).as_bytes()), Err(ReadError::TooManyLines));
}

#[test]
fn utf_16_is_text_despite_its_nul_bytes() {
    let bytes: Vec<u8> = "\u{feff}We recycle.".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&bytes).unwrap().sentences[0].text, "We recycle.");
}
