//! Files, folders and archives, as a stream of filings.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::names::{is_archive, is_hidden, is_wanted};
use super::unpack;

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
        matches!(&self.files[..], [(path, _)] if !is_archive(path))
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
                    unpack::each_file(path, &file, visit).unwrap_or_else(|error| visit(path, Some(Err(error))))
                }
            };
            if !goes_on {
                return;
            }
            done += size.as_ref().unwrap_or(&0);
        }
    }
}
