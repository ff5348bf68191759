use crate::document::{MAX_BYTES, MAX_LINES, MAX_REGISTRANTS, MAX_SENTENCES, PdfError, ReadError, read};

#[test]
fn a_file_that_is_no_text_is_refused_by_its_kind() {
    let noise: Vec<u8> = (0..4096_u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    for (bytes, error) in [
        (&b""[..], ReadError::Empty),
        (b"\xEF\xBB\xBF \r\n", ReadError::Empty),
        (b"<html><body><img src=a.png></body></html>", ReadError::NoText),
        (b"%PDF-1.7\n", ReadError::Pdf(PdfError::Damaged)),
        (b"PK\x03\x04....[Content_Types].xml", ReadError::Office),
        (b"\xD0\xCF\x11\xE0\xA1\xB1", ReadError::Office),
        (b"PK\x03\x04....filing.htm", ReadError::Archive("zip")),
        (b"\x1F\x8B\x08", ReadError::Archive("gzip")),
        (b"\xFD7zXZ\0", ReadError::Archive("xz")),
        (b"\r\n%PDF-1.4\n", ReadError::Pdf(PdfError::Damaged)),
        (b"PK\x03\x04....mimetypeapplication/vnd.oasis.opendocument.text", ReadError::Office),
        (b"<?xml version='1.0'?><w:wordDocument><w:t>We recycle.</w:t></w:wordDocument>", ReadError::Office),
        (b"<?xml version='1.0'?>\n<!-- Made by hand -->\n<xbrl\n><Note>&lt;p&gt;We recycle.</Note></xbrl>", ReadError::XbrlData),
        (b"From: <Saved>\r\nMIME-Version: 1.0\r\n\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n<html>We re=\r\ncycle.", ReadError::WebArchive),
        (b"W\0e\0 \0r\0e\0u\0s\0e\0", ReadError::Binary),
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
    assert_eq!(page("SEC.gov | File Unavailable"), Err(ReadError::SecErrorPage("a missing file")));
    assert_eq!(page("EDGAR Filing Documents for 0000000005-24-000001"), Err(ReadError::IndexPage));
    assert!(read(b"We saw a Request Rate Threshold Exceeded page.").is_ok());
}

#[test]
fn a_saved_viewer_is_refused_at_any_size_unless_the_filing_is_in_it() {
    let menus = "<li>Search the facts</li>".repeat(4_000);
    let viewer = |body: &str| read(format!("<html><title>Inline Viewer</title>{menus}{body}</html>").as_bytes());
    assert_eq!(viewer(""), Err(ReadError::ViewerShell));
    assert!(viewer("<p><ix:nonnumeric>We recycle.</ix:nonnumeric></p>").is_ok());
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_eq!(read(&vec![0; MAX_BYTES + 1]), Err(ReadError::TooLarge));
    assert_eq!(read("a\n".repeat(MAX_LINES + 1).as_bytes()), Err(ReadError::TooManyLines));
    assert_eq!(read("Go! ".repeat(MAX_SENTENCES + 1).as_bytes()), Err(ReadError::TooManySentences));
    let ciks = || 1..=MAX_REGISTRANTS + 1;
    let filers: String = ciks().map(|cik| format!("COMPANY CONFORMED NAME: A\nCENTRAL INDEX KEY: {cik}\n")).collect();
    let tagged: String =
        ciks().map(|cik| format!("<ix:nonNumeric name='dei:EntityCentralIndexKey'>{cik}</ix:nonNumeric>")).collect();
    for text in [format!("<SEC-HEADER>\n{filers}"), format!("<html>{tagged}</html>")] {
        assert_eq!(read(text.as_bytes()), Err(ReadError::TooManyRegistrants));
    }
}

#[test]
fn utf_16_is_text_despite_its_nul_bytes() {
    let bytes: Vec<u8> = "\u{feff}We recycle.".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&bytes).unwrap().sentences[0].text, "We recycle.");
}

#[test]
fn reading_stops_once_nobody_waits_for_it() {
    for text in ["We cut our waste.", "<html><body><p>We cut our waste.</p></body></html>"] {
        assert!(crate::cancellation::tests::stops(|| crate::document::read_text(text).unwrap()), "{text}");
    }
}
