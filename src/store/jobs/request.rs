//! What a job is asked to do, and the steps that it takes.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::{Accession, Cik, CompanyId, Invalid};
use crate::edgar::{ListingFilter, RandomSample};
use crate::store::{FilingId, FilingRef};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[schema(as = JobRequest)]
pub enum Request {
    /// Scores a filing that was uploaded.
    Upload { filing: i64 },
    /// Scores one stored filing, or all that the model has not. Any that an older reader read is first read again.
    Score { filing: Option<i64> },
    Sync {
        /// Empty for all of EDGAR.
        companies: Vec<Cik>,
        #[serde(flatten)]
        selection: ListingFilter,
        sample: Option<RandomSample>,
    },
    /// Fetches what the stored companies have filed since.
    Refresh,
}

impl Request {
    pub fn is_one_filing(&self) -> bool {
        matches!(self, Self::Upload { .. } | Self::Score { filing: Some(_) })
    }

    pub(super) fn needs_edgar(&self) -> bool {
        matches!(self, Self::Sync { .. } | Self::Refresh)
    }

    /// The lowest goes first: whoever asks for little is likely to be waiting for it.
    pub(super) fn priority(&self) -> i16 {
        match self {
            _ if self.is_one_filing() => 0,
            Self::Sync { companies, .. } if !companies.is_empty() => 1,
            _ => 2,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Step {
    pub company: CompanyId,
    pub subject: Subject,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Subject {
    /// Reads the company's list, and gives way to a step for each filing wanted.
    List,
    Fetch(Accession),
    Score(FilingId),
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List => f.write_str("list"),
            Self::Fetch(accession) => accession.fmt(f),
            Self::Score(id) => id.fmt(f),
        }
    }
}

impl FromStr for Subject {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        if text == "list" {
            return Ok(Self::List);
        }
        Ok(match text.parse()? {
            FilingRef::Accession(accession) => Self::Fetch(accession),
            FilingRef::Id(id) => Self::Score(id),
        })
    }
}
