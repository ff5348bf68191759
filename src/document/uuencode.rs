//! How EDGAR puts a PDF, an image or an archive into a submission's text.

/// Whether a document's content is such a file.
pub fn is_whole(content: &str) -> bool {
    let content = content.trim_start();
    content.starts_with("<PDF>") || begins(content)
}

/// Whether a line opens one, as `begin 644 chart.gif` does.
pub fn begins(line: &str) -> bool {
    matches!(line.as_bytes().strip_prefix(b"begin "), Some([b'0'..=b'7', b'0'..=b'7', b'0'..=b'7', b' ', ..]))
        && line.lines().next().is_some_and(|line| line.split_whitespace().count() == 3)
}

/// Whether a line can be one of its data. Those have no small letters.
pub fn continues(line: &str) -> bool {
    line.bytes().all(|byte| (b' '..=b'`').contains(&byte))
}
