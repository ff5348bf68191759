//! Undoes compression and archives, within limits that stop a bomb.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::names::{extension, is_hidden, is_wanted, uncompressed};
use crate::document::{MAX_BYTES, ReadError};

/// Of compression and archives inside one another. A `.tar.gz` is two.
const MAX_LAYERS: usize = 5;
/// A file may unpack to this many bytes, and [`MAX_RATIO`] times its size besides. Filings shrink about 20 times.
const FREE_BYTES: u64 = 1 << 30;
const MAX_RATIO: u64 = 200;
/// What each member of an archive counts for, over its content.
const MEMBER_BYTES: u64 = 4 << 10;
/// The `tar` crate holds a member's name and other headers in memory.
const TAR_HEADER_BYTES: u64 = 1 << 20;

/// Gets each file, with `None` for one that is neither a document nor an archive, and returns whether to go on.
pub type Visit<'a> = &'a mut dyn FnMut(&Path, Option<io::Result<Vec<u8>>>) -> bool;

/// One filing, which is compressed if its name says so.
pub fn read_filing(name: &Path, reader: impl Read) -> io::Result<Vec<u8>> {
    read_within_limit(decompress(name, reader)?)
}

fn read_within_limit(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES { Err(io::Error::other(ReadError::TooLarge)) } else { Ok(bytes) }
}

fn decompress<'a>(name: &Path, reader: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    Ok(match &*extension(name) {
        "gz" | "tgz" => Box::new(MultiGzDecoder::new(reader)),
        "zst" | "tzst" => Box::new(zstd::Decoder::new(reader)?),
        _ => Box::new(reader),
    })
}

/// Visits the file, or all that it holds. Returns whether to go on.
pub fn each_file(path: &Path, mut file: &File, visit: Visit) -> io::Result<bool> {
    let budget = Budget::new(
        FREE_BYTES.saturating_add(file.metadata()?.len().saturating_mul(MAX_RATIO)),
        "it unpacks to far more than filings of its size would, as a zip bomb does; if it is none, unpack it first",
    );
    let mut unpacker = Unpacker { budget: &budget, visit };
    // On disk a zip archive can be of any size, as it is read in place.
    match &*extension(path) {
        "zip" => unpacker.zip(path, BufReader::new(file), 1),
        _ => unpacker.stream(path, path, &mut file, 0),
    }
}

struct Unpacker<'a, 'v> {
    budget: &'a Budget,
    visit: Visit<'v>,
}

impl Unpacker<'_, '_> {
    /// `name` is `path` less the layers that are undone already.
    fn stream(&mut self, path: &Path, name: &Path, reader: &mut dyn Read, layers: usize) -> io::Result<bool> {
        if layers > MAX_LAYERS {
            return Err(io::Error::other(format!("archives are nested more than {MAX_LAYERS} deep")));
        }
        let inner = uncompressed(name);
        if inner != name {
            return self.stream(path, &inner, &mut decompress(name, self.budget.meter(reader))?, layers + 1);
        }
        let reader = self.budget.meter(reader);
        match &*extension(name) {
            "zip" => self.zip(path, Cursor::new(read_within_limit(reader)?), layers + 1),
            "tar" => self.tar(path, reader, layers + 1),
            _ => {
                let bytes = read_within_limit(reader)?;
                Ok((self.visit)(path, Some(Ok(bytes))))
            }
        }
    }

    fn tar(&mut self, path: &Path, reader: impl Read, layers: usize) -> io::Result<bool> {
        let to_next = Budget::new(TAR_HEADER_BYTES, "a member's header is larger than the limit of 1 MB");
        for entry in tar::Archive::new(to_next.meter(reader)).entries()? {
            let mut entry = entry?;
            to_next.left.set(entry.size().saturating_add(TAR_HEADER_BYTES));
            let name = entry.path()?.into_owned();
            if entry.header().entry_type().is_file() && !self.member(path, &name, Ok(&mut entry), layers)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn zip(&mut self, path: &Path, reader: impl Read + Seek, layers: usize) -> io::Result<bool> {
        let mut archive = ZipArchive::new(reader)?;
        for index in 0..archive.len() {
            let name = archive.name_for_index(index).transpose()?.unwrap_or_default().replace('\\', "/");
            let member = archive.by_index(index).map_err(io::Error::other);
            if !name.ends_with('/') && !self.member(path, Path::new(&name), member, layers)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A member's own fault goes to the visitor. Only a spent budget ends the archive.
    fn member(
        &mut self,
        archive: &Path,
        name: &Path,
        reader: io::Result<impl Read>,
        layers: usize,
    ) -> io::Result<bool> {
        let path = archive.join(name.strip_prefix("/").unwrap_or(name));
        self.budget.spend(MEMBER_BYTES + path.as_os_str().len() as u64)?;
        if is_hidden(name) {
            return Ok(true);
        }
        if !is_wanted(name) {
            return Ok((self.visit)(&path, None));
        }
        reader.and_then(|mut reader| self.stream(&path, name, &mut reader, layers)).or_else(|error| {
            self.budget.spend(0)?;
            Ok((self.visit)(&path, Some(Err(error))))
        })
    }
}

/// Bytes that several readers draw on.
struct Budget {
    left: Cell<u64>,
    refusal: &'static str,
}

impl Budget {
    fn new(bytes: u64, refusal: &'static str) -> Self {
        Self { left: Cell::new(bytes), refusal }
    }

    fn spend(&self, bytes: u64) -> io::Result<()> {
        self.left.update(|left| left.saturating_sub(bytes));
        if self.left.get() == 0 { Err(io::Error::other(self.refusal)) } else { Ok(()) }
    }

    fn meter<R: Read>(&self, reader: R) -> Metered<'_, R> {
        Metered { reader, budget: self }
    }
}

struct Metered<'a, R> {
    reader: R,
    budget: &'a Budget,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.budget.spend(length as u64).map(|()| length)
    }
}
