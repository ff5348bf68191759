//! Backups, by PostgreSQL's own `pg_dump` and `pg_restore`.

use std::ffi::OsStr;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use percent_encoding::percent_decode_str;
use reqwest::Url;
use tokio::process::Command;

use super::{Cluster, Store};

/// Where the database is, for programs other than this one.
pub(super) enum Host {
    Embedded(Cluster),
    Server { url: String, programs: Option<PathBuf> },
}

impl Store {
    /// A snapshot of one moment. It changes nothing, so a new version of the program can back up an old schema.
    pub async fn back_up(&self, path: &Path) -> Result<()> {
        ensure!(self.has_tables().await?, "sdglens has never used this database; check --data-dir or DATABASE_URL");
        ensure!(!path.exists() || path.is_file(), "it is not a plain file");
        let draft = tempfile::NamedTempFile::new_in(path.parent().context("it names no file")?)?;
        // Most of the data is compressed already, and only its hexadecimal spelling shrinks.
        let mut dump = self.host.command("pg_dump")?;
        run(dump.args(["--format=custom", "--compress=1"]).stdout(draft.reopen()?)).await?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(path).map(drop)?)
    }

    /// All or nothing.
    pub async fn restore(&self, path: &Path) -> Result<()> {
        let backup = File::open(path)?;
        ensure!(
            !self.has_tables().await?,
            "sdglens has used this database already, and it was left untouched; \
             name a new --data-dir, or an empty database in DATABASE_URL"
        );
        let mut restore = self.host.command("pg_restore")?;
        run(restore.args(["--single-transaction", "--no-owner", "--no-privileges"]).stdin(backup)).await?;
        // A backup holds no statistics for the planner.
        sqlx::query("analyze").execute(self.pool().await?).await?;
        Ok(())
    }

    async fn has_tables(&self) -> super::Result<bool> {
        let query = sqlx::query_scalar!(r#"select to_regclass('filings') is not null as "exists!""#);
        Ok(query.fetch_one(&mut self.connect().await?).await?)
    }
}

impl Host {
    fn command(&self, program: &str) -> Result<Command> {
        let (url, programs) = match self {
            Self::Embedded(cluster) => return Ok(cluster.client(program)?.into()),
            Self::Server { url, programs } => (url, programs.clone().unwrap_or_default()),
        };
        let (mut command, mut url) = (Command::new(programs.join(program)), Url::parse(url)?);
        // Other users can see a command's arguments, so the password goes in the environment.
        let query = url.query().unwrap_or_default().to_owned();
        let (secret, plain): (Vec<_>, Vec<_>) = query.split('&').partition(|pair| pair.starts_with("password="));
        if let Some(password) = secret.last().and_then(|pair| pair.strip_prefix("password=")).or(url.password()) {
            command.env("PGPASSWORD", OsStr::from_bytes(&percent_decode_str(password).collect::<Vec<_>>()));
        }
        // This fails only for a URL with no host, which can have no password.
        let _ = url.set_password(None);
        url.set_query(Some(&*plain.join("&")).filter(|query| !query.is_empty()));
        command.arg("--no-password").arg(format!("--dbname={url}"));
        Ok(command)
    }
}

async fn run(command: &mut Command) -> Result<()> {
    let child = command.stderr(Stdio::piped()).kill_on_drop(true).spawn().with_context(|| {
        let program = command.as_std().get_program().display();
        format!("cannot run {program}; install PostgreSQL's client programs, or name their folder with --postgres-bin")
    })?;
    let output = child.wait_with_output().await?;
    ensure!(output.status.success(), "{} ({})", String::from_utf8_lossy(&output.stderr).trim(), output.status);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_reaches_the_program_by_its_environment_alone() {
        for url in ["postgres://me:p%40ss@db/x?sslmode=require", "postgres://me@db/x?password=p%40ss&sslmode=require"] {
            let command = Host::Server { url: url.into(), programs: None }.command("pg_dump").unwrap();
            assert_eq!(command.as_std().get_args().last().unwrap(), "--dbname=postgres://me@db/x?sslmode=require");
            assert_eq!(Vec::from_iter(command.as_std().get_envs()), [("PGPASSWORD".as_ref(), Some("p@ss".as_ref()))]);
        }
    }
}
