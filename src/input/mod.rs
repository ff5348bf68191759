//! Files as people save them, turned into text and tables.

mod amounts;
mod dates;
mod quotes;
mod table;
mod texts;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

pub use amounts::{AmountError, Amounts, whole_number};
pub use dates::{DateError, Dates};
pub use table::{Row, Table, prepare};
pub use texts::{NoTextColumn, TableHints, TableTooLarge, Texts};

/// How much of a text, from its first non-ASCII byte on, tells its encoding. The detector is slow.
const SAMPLE_BYTES: usize = 16 << 10;

/// The text that `bytes` spell, in whichever encoding they were saved.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let sample = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample], sample == bytes.len());
    // A Western domain favours Windows-1252. Without it, a short text's one ® is taken for Czech.
    detector.guess(Some(b"gov"), Utf8Detection::Allow).decode(bytes).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf8_utf16_and_windows_1252_give_the_same_text() {
        let text = "The Company’s café — “net zero”.";
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16, &encoding_rs::WINDOWS_1252.encode(text).0] {
            assert_eq!(decode(bytes), text);
        }
        for text in ["We sell Larkspur® glass.", "It cost £3 a ton.", "See Item 1—“Business”.", "They are naïve."]
        {
            assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(text).0), text);
        }
    }
}
