//! Files are written under another name until they are whole, so that an interruption leaves the old one, or none.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// A file beside `path`, to be persisted as it.
pub fn draft_of(path: &Path) -> Result<NamedTempFile> {
    let folder = path.parent().context("it names no file")?;
    Ok(tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?)
}

/// `write` is given the draft's path. Missing folders are made.
pub fn replace<E: Into<anyhow::Error>>(path: &Path, write: impl FnOnce(&Path) -> Result<(), E>) -> Result<()> {
    let replace = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        let draft = draft_of(path)?;
        write(draft.path()).map_err(Into::into)?;
        // safetensors puts a private file of its own in the draft's place.
        let written = File::open(draft.path())?;
        written.set_permissions(draft.as_file().metadata()?.permissions())?;
        written.sync_all()?;
        anyhow::Ok(draft.persist(path).map(drop)?)
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/model");
        replace(&path, |draft| fs::write(draft, "old")).unwrap();
        let fail = |draft: &Path| fs::write(draft, "ha").and(Err(std::io::ErrorKind::StorageFull.into()));
        assert!(replace(&path, fail).unwrap_err().to_string().ends_with("new/model"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
    }
}
