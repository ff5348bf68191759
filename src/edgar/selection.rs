//! Which of the listed filings are wanted.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::Listing;
use crate::domain::{Accession, Form};
use crate::input::{DateError, Dates};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = SyncSelection)]
pub struct ListingFilter {
    /// Empty for all annual forms.
    pub forms: Vec<Form>,
    pub filed_from: Option<NaiveDate>,
    pub filed_to: Option<NaiveDate>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = SyncSample)]
pub struct RandomSample {
    pub size: usize,
    pub seed: u64,
}

impl ListingFilter {
    pub fn new(forms: Vec<Form>, filed_from: Option<NaiveDate>, filed_to: Option<NaiveDate>) -> Result<Self> {
        if let Some((from, to)) = filed_from.zip(filed_to) {
            ensure!(from <= to, "the first filing date ({from}) is after the last ({to})");
        }
        Ok(Self { forms, filed_from, filed_to })
    }

    pub fn has(&self, listing: &Listing) -> bool {
        (self.forms.is_empty() || self.forms.contains(&listing.form))
            && self.filed_from.is_none_or(|from| from <= listing.filed)
            && self.filed_to.is_none_or(|to| listing.filed <= to)
    }
}

impl RandomSample {
    /// Each filing draws its own lot, so a larger sample holds the smaller, and new filings displace few.
    pub fn draw(self, from: BTreeSet<&Accession>) -> BTreeSet<&Accession> {
        let mut all = Vec::from_iter(from);
        all.sort_by_cached_key(|accession| <[u8; 32]>::from(Sha256::digest(format!("{} {accession}", self.seed))));
        all.into_iter().take(self.size).collect()
    }
}

/// A date, or the start of a year.
pub fn first_day(text: &str) -> Result<NaiveDate, DateError> {
    day(text, "01-01")
}

/// A date, or the end of a year.
pub fn last_day(text: &str) -> Result<NaiveDate, DateError> {
    day(text, "12-31")
}

fn day(text: &str, of_year: &str) -> Result<NaiveDate, DateError> {
    let is_year = text.len() == 4 && text.bytes().all(|byte| byte.is_ascii_digit());
    Dates::default().parse(&if is_year { format!("{text}-{of_year}") } else { text.to_owned() })
}
