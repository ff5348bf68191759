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

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("sdglens has never used this database")]
    Unused,
    #[error("sdglens has used this database already, and it was left untouched")]
    Used,
    #[error("the file was left untouched, as it cannot be read as a backup")]
    NoBackup,
    #[error("the file was left untouched: it is a backup of {filings} filings, of which this database lacks {missing}")]
    OtherDatabase { filings: usize, missing: usize },
    #[error("cannot run {0}; install PostgreSQL's client programs")]
    NoProgram(String),
}

impl Store {
    /// A snapshot of one moment. It changes nothing, so a new version of the program can back up an old schema.
    /// Unless told to `replace` it, a file that is there already must be an earlier backup of this database.
    pub async fn back_up(&self, path: &Path, replace: bool) -> Result<()> {
        ensure!(self.has_tables().await?, BackupError::Unused);
        ensure!(!path.exists() || path.is_file(), "it is not a plain file");
        if !replace && path.metadata().is_ok_and(|file| file.len() > 0) {
            self.check_earlier_backup(path).await?;
        }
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
        ensure!(!self.has_tables().await?, BackupError::Used);
        let mut restore = self.host.command("pg_restore")?;
        run(restore.args(["--single-transaction", "--no-owner", "--no-privileges"]).stdin(backup)).await?;
        // A backup holds no statistics for the planner.
        sqlx::query("analyze").execute(self.pool().await?).await?;
        Ok(())
    }

    /// Filings are deleted now and then, but a database that lacks most of a backup's is another one, or has lost them.
    async fn check_earlier_backup(&self, path: &Path) -> Result<()> {
        let mut list = self.host.program("pg_restore")?;
        list.args(["--data-only", "--table=registrants", "--file=-"]).stdin(File::open(path)?).stdout(Stdio::piped());
        let script = run(&mut list)
            .await
            .map_err(|error| if error.is::<BackupError>() { error } else { error.context(BackupError::NoBackup) })?;
        let script = String::from_utf8_lossy(&script);
        let (_, rows) = script.split_once("FROM stdin;\n").ok_or(BackupError::NoBackup)?;
        // In every schema, the first two columns are the filing's id and its company.
        let pairs = rows.lines().map_while(|row| {
            let mut cells = row.split('\t');
            Some((cells.next()?.parse::<i64>().ok()?, cells.next()?))
        });
        let (ids, companies): (Vec<_>, Vec<_>) = pairs.unzip();
        // Not checked at compile time, as it must run on older schemas too.
        let kept = sqlx::query_scalar(
            "select count(*) from registrants r (id, company) join unnest($1::bigint[], $2::text[]) old (id, company)
             on r.id = old.id and r.company::text = old.company",
        );
        let kept: i64 = kept.bind(&ids).bind(&companies).fetch_one(&mut self.connect().await?).await?;
        let (filings, missing) = (ids.len(), ids.len() - kept as usize);
        ensure!(2 * missing <= filings, BackupError::OtherDatabase { filings, missing });
        Ok(())
    }

    async fn has_tables(&self) -> super::Result<bool> {
        let query = sqlx::query_scalar!(r#"select to_regclass('filings') is not null as "exists!""#);
        Ok(query.fetch_one(&mut self.connect().await?).await?)
    }
}

impl Host {
    /// With no database to connect to.
    fn program(&self, name: &str) -> Result<Command> {
        Ok(Command::new(match self {
            Self::Embedded(cluster) => cluster.program(name)?,
            Self::Server { programs, .. } => programs.clone().unwrap_or_default().join(name),
        }))
    }

    fn command(&self, program: &str) -> Result<Command> {
        let url = match self {
            Self::Embedded(cluster) => return Ok(cluster.client(program)?.into()),
            Self::Server { url, .. } => url,
        };
        let (mut command, mut url) = (self.program(program)?, Url::parse(url)?);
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

/// Returns its output, if that is piped.
async fn run(command: &mut Command) -> Result<Vec<u8>> {
    let child = command.stderr(Stdio::piped()).kill_on_drop(true).spawn();
    let child = child.with_context(|| BackupError::NoProgram(command.as_std().get_program().display().to_string()))?;
    let output = child.wait_with_output().await?;
    ensure!(output.status.success(), "{} ({})", String::from_utf8_lossy(&output.stderr).trim(), output.status);
    Ok(output.stdout)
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
