//! The cluster's folder, and the user that it runs as.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, fchown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::unistd::{User, geteuid};

use super::ClusterError;
use super::programs::environment;

/// `postgres` in the data folder. Only its owner can enter, which is all that guards the socket.
pub struct Folder {
    pub path: PathBuf,
    handle: File,
    /// The user and group to change to, under root.
    owner: Option<(u32, u32)>,
}

impl Folder {
    pub fn open(data_dir: &Path) -> Result<Self> {
        fs::create_dir_all(data_dir)?;
        let path = fs::canonicalize(data_dir)?.join("postgres");
        DirBuilder::new().recursive(true).mode(0o700).create(&path)?;
        let handle = File::open(&path)?;
        // The server inherits the handle, for `shortcut`.
        fcntl(&handle, FcntlArg::F_SETFD(FdFlag::empty()))?;
        let owner = geteuid().is_root().then(|| unprivileged_owner(&handle)).transpose()?;
        Ok(Self { path, handle, owner })
    }

    /// The folder as we and the server name it. On Linux that is by its open handle: short enough for a socket's
    /// path however deep the folder lies, and usable by an unprivileged server though its parents are root's alone.
    pub fn shortcut(&self) -> PathBuf {
        if cfg!(target_os = "linux") {
            format!("/proc/self/fd/{}", self.handle.as_raw_fd()).into()
        } else {
            self.path.clone()
        }
    }

    /// Our own files lie beside the folder, where the server's user cannot replace them.
    pub fn beside(&self, extension: &str) -> PathBuf {
        self.path.with_extension(extension)
    }

    pub fn file(&self, extension: &str) -> Result<File> {
        let path = self.beside(extension);
        let file = File::options().create(true).append(true).mode(0o600).open(&path);
        file.with_context(|| format!("cannot write {}", path.display()))
    }

    /// Waits for the lock, which lasts as long as the file.
    pub fn lock(&self, extension: &str) -> Result<File> {
        let file = self.file(extension)?;
        file.lock()?;
        Ok(file)
    }

    /// Runs as the folder's owner, without our settings, and out of reach of the terminal's Ctrl-C.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(environment()).current_dir("/").process_group(0);
        if let Some((user, group)) = self.owner {
            command.uid(user).gid(group);
        }
        command
    }

    pub fn explain_spawn(&self, program: &Path, error: io::Error) -> anyhow::Error {
        match self.owner {
            Some((user, _)) if error.kind() == io::ErrorKind::PermissionDenied => {
                ClusterError::OutOfReach { user, program: program.into() }.into()
            }
            _ => anyhow::anyhow!("cannot run {}: {error}", program.display()),
        }
    }
}

/// The folder's owner. A new folder is given to `postgres` or `nobody` first.
fn unprivileged_owner(folder: &File) -> Result<(u32, u32)> {
    if folder.metadata()?.uid() == 0 {
        let user = ["postgres", "nobody"].into_iter().find_map(|name| User::from_name(name).ok()?);
        let user = user.context("PostgreSQL does not run as root, and there is no user postgres or nobody")?;
        fchown(folder, Some(user.uid.as_raw()), Some(user.gid.as_raw()))?;
    }
    let metadata = folder.metadata()?;
    Ok((metadata.uid(), metadata.gid()))
}
