//! What to do about an error, in the command line's own terms. The modules below name no flag, as their messages
//! reach HTTP clients too.

use anyhow::Error;

use crate::api::KeyNeeded;
use crate::edgar;
use crate::encoder::DownloadFailed;
use crate::engine::Unavailable;
use crate::input::NoTextColumn;
use crate::method::paper::NoBase;
use crate::store::{self, BackupError, ClusterError};
use crate::train::passages::NoGoal;

/// The error with its causes and, on a line of its own, any advice.
pub fn explain(error: &Error) -> String {
    match advice(error) {
        Some(advice) => format!("{error:#}\nhint: {advice}"),
        None => format!("{error:#}"),
    }
}

/// The first type that the error holds decides, so the more specific come first.
fn advice(error: &Error) -> Option<&'static str> {
    None.or_else(|| find(error).and_then(unavailable))
        .or_else(|| find(error).and_then(database))
        .or_else(|| find(error).and_then(cluster))
        .or_else(|| find(error).map(backup))
        .or_else(|| find(error).and_then(sec))
        .or_else(|| find(error).map(text_column))
        .or_else(|| find(error).map(|KeyNeeded(_)| "give one with --api-key or in SDGLENS_API_KEY"))
        .or_else(|| find(error).map(|NoGoal(_)| "say with --goals which goals a yes stands for"))
        .or_else(|| {
            find(error).map(|NoBase| {
                "give --paper-base a folder with a copy of it, or another BERT such as google-bert/bert-base-uncased"
            })
        })
        .or_else(|| {
            find::<DownloadFailed>(error).and(Some(
                "check the network, and HTTPS_PROXY or HF_ENDPOINT if you need them; on a machine with no network, \
                 copy HF_HOME from one where sdglens has run",
            ))
        })
}

/// As the error itself, its context or one of its causes.
fn find<T: std::error::Error + Send + Sync + 'static>(error: &Error) -> Option<&T> {
    error.downcast_ref().or_else(|| error.chain().find_map(|cause| cause.downcast_ref()))
}

fn unavailable(error: &Unavailable) -> Option<&'static str> {
    match error {
        Unavailable::NotLoaded(_) => Some("name it in --load"),
        Unavailable::Failed(_, cause) | Unavailable::Retrying(_, cause) | Unavailable::Search(cause) => advice(cause),
        Unavailable::Loading(..) => None,
    }
}

fn database(error: &store::Error) -> Option<&'static str> {
    match error {
        store::Error::Refused(_) => Some("check DATABASE_URL: its user, password, database and TLS settings"),
        store::Error::TransactionPooler => Some("point DATABASE_URL at PostgreSQL itself, or set pool_mode = session"),
        store::Error::BadUrl => Some("correct DATABASE_URL or --database-url"),
        _ => None,
    }
}

fn text_column(error: &NoTextColumn) -> &'static str {
    match error {
        NoTextColumn::NoHeader => "if it is no table, add --prose",
        NoTextColumn::Unnamed(_) => "name one with --text-column; if it is no table, add --prose",
        NoTextColumn::Ambiguous(_) | NoTextColumn::Absent(..) => "name one with --text-column",
    }
}

fn backup(error: &BackupError) -> &'static str {
    match error {
        BackupError::Unused => "check --data-dir and DATABASE_URL",
        BackupError::Used => "restore into a new --data-dir, or an empty database",
        BackupError::NoBackup => "name another file, or add --replace",
        BackupError::OtherDatabase { .. } => "check --data-dir and DATABASE_URL; to overwrite the file, add --replace",
        BackupError::NoProgram(_) => "--postgres-bin names their folder",
    }
}

fn sec(error: &edgar::Error) -> Option<&'static str> {
    match error {
        edgar::Error::NoUserAgent => Some("give it as --user-agent \"NAME ADDRESS\", or in SDGLENS_USER_AGENT"),
        edgar::Error::RateTooHigh(_) => Some("lower --edgar-rate, or name a mirror with --edgar-url"),
        _ => error.stops_all().then_some("check --user-agent or SDGLENS_USER_AGENT"),
    }
}

fn cluster(error: &ClusterError) -> Option<&'static str> {
    Some(match error {
        ClusterError::DataFolder(_) => "name another with --data-dir",
        ClusterError::OtherVersion { .. } => {
            "install that version, or name its folder with --postgres-bin. To change versions, then run \
             `sdglens backup FILE`, and `sdglens restore FILE` with a new --data-dir"
        }
        ClusterError::NoPrograms { .. } => "--postgres-bin names the folder that holds `postgres` and `initdb`",
        ClusterError::NotFetched | ClusterError::Broken { .. } | ClusterError::OutOfReach { .. } => {
            "`apt install postgresql` or `brew install postgresql` brings all that it needs; or name a server in \
             DATABASE_URL"
        }
    })
}
