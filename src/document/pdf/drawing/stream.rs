//! Decodes the content of a page or form, and notices where some of it is lost.

use std::io::{self, ErrorKind, Read};

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use hayro_syntax::Filter;
use hayro_syntax::object::Stream;

/// Adds what can be decoded to `content`, and says whether that is all of it.
pub fn decode(stream: &Stream, content: &mut Vec<u8>) -> bool {
    let mut is_whole = true;
    // hayro gives what comes before a fault as if it were the whole, and ignores the checksum.
    if stream.filters()[..] == [Filter::FlateDecode] && !stream.dict().contains_key("DecodeParms") {
        let (packed, start) = (stream.raw_data(), content.len());
        let Err(error) = ZlibDecoder::new(&*packed).read_to_end(content) else { return true };
        // Some programs leave out the checksum, or even the mark of the last block.
        let lacks_checksum =
            || packed.get(2..).is_some_and(|body| io::copy(&mut DeflateDecoder::new(body), &mut io::sink()).is_ok());
        let is_closed = ["Q", "ET", "EMC"].iter().any(|end| content[start..].trim_ascii().ends_with(end.as_bytes()));
        is_whole = packed.trim_ascii().is_empty()
            || error.kind() == ErrorKind::UnexpectedEof && (is_closed || lacks_checksum());
        content.truncate(start);
    }
    stream.decoded_data().map(|part| content.extend_from_slice(&part)).is_ok() && is_whole
}
