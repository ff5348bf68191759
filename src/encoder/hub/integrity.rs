//! Checking a download against the hash that the hub states for it, which is its name in the cache.
//!
//! hf-hub checks nothing, and stores even an error page as the file that was asked for.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use sha1::Sha1;
use sha2::{Digest, Sha256};

/// Discards a file that does not match. One that does is marked, and not read for this again until it changes.
pub fn verify(path: &Path) -> Result<()> {
    let blob = path.canonicalize()?;
    let (metadata, mark) = (blob.metadata()?, blob.with_extension("verified"));
    let state = format!("{} {:?}", metadata.len(), metadata.modified()?);
    let name = blob.file_name().unwrap_or_default().to_string_lossy();
    let Some(stated) = hex::decode(&*name).ok().filter(|hash| [20, 32].contains(&hash.len())) else { return Ok(()) };
    if fs::read_to_string(&mark).is_ok_and(|marked| marked == state) {
        return Ok(());
    }
    if !has_hash(&fs::read(&blob)?, &stated) {
        let discard = fs::remove_file(&blob).and_then(|()| fs::remove_file(path));
        discard.with_context(|| format!("{} is corrupt, and cannot be removed", path.display()))?;
        bail!("the download of {} was corrupt, and has been discarded", path.display());
    }
    // In a cache that is read-only, each start checks again.
    let _ = fs::write(mark, state);
    Ok(())
}

/// The hub states the SHA-256 of a large file and git's hash of a small one. A mirror may state the plain SHA-1.
fn has_hash(bytes: &[u8], stated: &[u8]) -> bool {
    let sha1 = |prefix: String| Sha1::new_with_prefix(prefix).chain_update(bytes).finalize()[..] == *stated;
    match stated.len() {
        32 => Sha256::digest(bytes)[..] == *stated,
        _ => sha1(format!("blob {}\0", bytes.len())) || sha1(String::new()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_no_longer_matches_its_hash_is_discarded() {
        // Of "abc", by sha256sum, git hash-object and sha1sum.
        for hash in [
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
            "f2ba8f84ab5c1bce84a7b441cb1959cfc7093b7f",
            "a9993e364706816aba3e25717850c26c9cd0d89d",
        ] {
            let folder = tempfile::tempdir().unwrap();
            let (blob, link) = (folder.path().join(hash), folder.path().join("vocab.txt"));
            std::os::unix::fs::symlink(&blob, &link).unwrap();
            fs::write(&blob, "abc").unwrap();
            verify(&link).unwrap();
            fs::write(&blob, "ab").unwrap();
            assert!(verify(&link).unwrap_err().to_string().contains("corrupt"));
            assert!(!blob.exists());
        }
    }
}
