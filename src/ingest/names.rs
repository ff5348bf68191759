//! What a file's name says of it.

use std::path::{Path, PathBuf};

/// What is read in a folder or archive. A Word file is no filing, but whoever brought it should hear so.
const DOCUMENTS: [&str; 16] = [
    "htm",
    "html",
    "xhtml",
    "txt",
    "text",
    "sgml",
    "sgm",
    "nc",
    "pdf",
    "doc",
    "docx",
    "odt",
    "rtf",
    "mht",
    "mhtml",
    "webarchive",
];

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The name without one layer of compression.
pub fn uncompressed(path: &Path) -> PathBuf {
    match &*extension(path) {
        "tgz" | "tzst" => path.with_extension("tar"),
        "gz" | "zst" => path.with_extension(""),
        _ => path.into(),
    }
}

pub fn is_archive(path: &Path) -> bool {
    matches!(&*extension(&uncompressed(path)), "zip" | "tar")
}

pub fn is_wanted(path: &Path) -> bool {
    let extension = extension(&uncompressed(path));
    extension.is_empty() || DOCUMENTS.contains(&&*extension) || is_archive(path)
}

/// What version control, macOS and an open Word document leave among the files.
pub fn is_hidden(path: &Path) -> bool {
    path.iter().map(|name| name.to_string_lossy()).any(|name| {
        name.starts_with('.') && name != "." && name != ".." || name == "__MACOSX" || name.starts_with("~$")
    })
}
