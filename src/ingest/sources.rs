//! Files, folders and archives, as a stream of filings.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::filing::{self, ReadError};

/// Of compression and archives inside one another. A `.tar.gz` is two.
const MAX_LAYERS: usize = 5;
const ARCHIVES: [&str; 4] = ["zip", "tar", "tgz", "tzst"];
const COMPRESSED: [&str; 2] = ["gz", "zst"];
/// What is read in a folder or archive. A PDF or Word file is no filing, but whoever brought it should hear so.
const DOCUMENTS: [&str; 11] = ["htm", "html", "xhtml", "txt", "text", "sgml", "sgm", "nc", "pdf", "doc", "docx"];

/// All of `reader`, unless it holds more than a filing may.
pub fn read_filing_bytes(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(filing::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > filing::MAX_BYTES { Err(io::Error::other(ReadError::TooLarge)) } else { Ok(bytes) }
}

/// The files on disk that an import reads, with their sizes.
#[derive(Default)]
pub struct Sources {
    files: Vec<(PathBuf, io::Result<u64>)>,
    /// Those in folders that are neither documents nor archives.
    pub skipped: Vec<PathBuf>,
}

pub struct Entry {
    /// Through any archives: `filings.zip/2023/a.htm`.
    pub path: PathBuf,
    /// `None` for a file that is neither a document nor an archive.
    pub bytes: Option<io::Result<Vec<u8>>>,
    /// How much of all the files on disk has been read.
    pub position: u64,
}

/// Gets each entry, and returns whether to go on.
type Visit<'a> = &'a mut dyn FnMut(&Path, Option<io::Result<Vec<u8>>>) -> bool;

impl Sources {
    pub fn list(paths: &[PathBuf]) -> Self {
        let mut sources = Self::default();
        for root in paths {
            let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
            for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(Path::new(entry.file_name()))) {
                match entry {
                    Ok(entry) if entry.file_type().is_dir() => {}
                    Ok(entry) if entry.depth() > 0 && !is_wanted(entry.path()) => {
                        sources.skipped.push(entry.into_path())
                    }
                    Ok(entry) => {
                        sources.files.push((entry.path().into(), fs::metadata(entry.path()).map(|file| file.len())))
                    }
                    Err(error) => {
                        let cause = error.io_error().map_or_else(|| error.to_string(), io::Error::to_string);
                        sources.files.push((error.path().unwrap_or(root).into(), Err(io::Error::other(cause))));
                    }
                }
            }
        }
        sources
    }

    pub fn size(&self) -> u64 {
        self.files.iter().filter_map(|(_, size)| size.as_ref().ok()).sum()
    }

    pub fn is_one_filing(&self) -> bool {
        matches!(&self.files[..], [(path, _)] if !ARCHIVES.contains(&&*extension(&uncompressed(path))))
    }

    /// Reads the files that `is_needed`, one entry at a time, until `take` returns false. Blocks.
    pub fn read(&self, is_needed: impl Fn(&Path) -> bool, mut take: impl FnMut(Entry) -> bool) {
        let mut done = 0;
        for (path, size) in self.files.iter().filter(|(path, _)| is_needed(path)) {
            let opened =
                size.as_ref().map_err(|error| io::Error::other(error.to_string())).and_then(|_| File::open(path));
            let goes_on = match opened {
                Err(error) => take(Entry { path: path.clone(), bytes: Some(Err(error)), position: done }),
                Ok(file) => {
                    let visit = &mut |path: &Path, bytes| {
                        take(Entry {
                            path: path.into(),
                            bytes,
                            position: done + (&file).stream_position().unwrap_or(0),
                        })
                    };
                    // On disk a zip archive can be of any size, as it is read in place.
                    let read = match &*extension(path) {
                        "zip" => read_zip(path, BufReader::new(&file), 1, visit),
                        _ => read_stream(path, path, &mut &file, 0, visit),
                    };
                    read.unwrap_or_else(|error| visit(path, Some(Err(error))))
                }
            };
            if !goes_on {
                return;
            }
            done += size.as_ref().unwrap_or(&0);
        }
    }
}

/// `name` is `path` less the layers that are undone already.
fn read_stream(path: &Path, name: &Path, reader: &mut dyn Read, layers: usize, visit: Visit) -> io::Result<bool> {
    if layers > MAX_LAYERS {
        return Err(io::Error::other(format!("archives are nested more than {MAX_LAYERS} deep")));
    }
    let inner = uncompressed(name);
    match &*extension(name) {
        "gz" | "tgz" => read_stream(path, &inner, &mut MultiGzDecoder::new(reader), layers + 1, visit),
        "zst" | "tzst" => read_stream(path, &inner, &mut zstd::Decoder::new(reader)?, layers + 1, visit),
        "zip" => read_zip(path, Cursor::new(read_filing_bytes(reader)?), layers + 1, visit),
        "tar" => read_tar(path, reader, layers + 1, visit),
        _ => Ok(visit(path, Some(read_filing_bytes(reader)))),
    }
}

fn read_tar(path: &Path, reader: &mut dyn Read, layers: usize, visit: Visit) -> io::Result<bool> {
    for entry in tar::Archive::new(reader).entries()? {
        let mut entry = entry?;
        let name = entry.path()?.into_owned();
        if entry.header().entry_type().is_file() && !read_member(path, &name, Ok(&mut entry), layers, visit) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn read_zip(path: &Path, reader: impl Read + Seek, layers: usize, visit: Visit) -> io::Result<bool> {
    let mut archive = ZipArchive::new(reader)?;
    for index in 0..archive.len() {
        let name = archive.name_for_index(index).transpose()?.unwrap_or_default().replace('\\', "/");
        let member = archive.by_index(index).map_err(io::Error::other);
        if !name.ends_with('/') && !read_member(path, Path::new(&name), member, layers, visit) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn read_member(archive: &Path, name: &Path, reader: io::Result<impl Read>, layers: usize, visit: Visit) -> bool {
    let path = archive.join(name.strip_prefix("/").unwrap_or(name));
    if is_hidden(name) {
        return true;
    }
    if !is_wanted(name) {
        return visit(&path, None);
    }
    let read = reader.and_then(|mut reader| read_stream(&path, name, &mut reader, layers, visit));
    read.unwrap_or_else(|error| visit(&path, Some(Err(error))))
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The name without one layer of compression.
pub(super) fn uncompressed(path: &Path) -> PathBuf {
    match &*extension(path) {
        "tgz" | "tzst" => path.with_extension("tar"),
        other if COMPRESSED.contains(&other) => path.with_extension(""),
        _ => path.into(),
    }
}

fn is_wanted(path: &Path) -> bool {
    let extension = extension(&uncompressed(path));
    extension.is_empty() || DOCUMENTS.contains(&&*extension) || ARCHIVES.contains(&&*extension)
}

/// What version control and macOS leave among the files.
fn is_hidden(path: &Path) -> bool {
    path.iter()
        .map(|name| name.to_string_lossy())
        .any(|name| name.starts_with('.') && name != "." && name != ".." || name == "__MACOSX")
}
