//! What a reader has to say of a document besides its text.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// How many pages or sentences a warning lists.
const LISTED: usize = 12;

/// What is said of a file that is `truncated`.
pub const BREAKS_OFF: &str = "it breaks off before its end, so its counts may be too low";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct ReadingNotes {
    /// The pages of a PDF whose text is missing from the counts.
    pub unread_pages: Vec<UnreadPage>,
    /// In a text that is partly in another language, the index of each such sentence. Their scores mean nothing.
    pub foreign_sentences: Vec<usize>,
    /// The file breaks off, as a broken download does, so its counts may be too low. Such a file is never stored.
    pub truncated: bool,
    pub proposal: Proposal,
}

/// The company and year that a PDF seems to be of. They are guesses, so nothing is counted under them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Proposal {
    pub company: Option<String>,
    pub year: Option<i16>,
}

/// A page of a PDF, counted from 1, some or all of which could not be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct UnreadPage {
    pub page: u32,
    pub cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = UnreadCause)]
pub enum Cause {
    /// It is a picture with no text: a scan, or only a photograph.
    Picture,
    /// Its fonts do not say which letters they draw.
    Garbled,
    /// It is not in English.
    Language,
    /// Its content is missing from the file, or cannot be decoded.
    Damaged,
}

impl ReadingNotes {
    /// What the counts leave out, in words.
    pub fn warnings(&self) -> Vec<String> {
        let mut pages = BTreeMap::<Cause, Vec<usize>>::new();
        self.unread_pages.iter().for_each(|unread| pages.entry(unread.cause).or_default().push(unread.page as usize));
        let warn =
            |(cause, pages): (Cause, Vec<usize>)| format!("pages not read, as {}: {}", cause.reason(), list(&pages));
        let mut warnings: Vec<_> = pages.into_iter().map(warn).collect();
        if !self.foreign_sentences.is_empty() {
            warnings.push(format!(
                "sentences not in English, whose scores mean nothing: {}",
                list(&self.foreign_sentences)
            ));
        }
        if self.truncated {
            warnings.push(BREAKS_OFF.into());
        }
        warnings
    }
}

fn list(numbers: &[usize]) -> String {
    let listed = numbers.iter().take(LISTED).map(usize::to_string).collect::<Vec<_>>().join(", ");
    if numbers.len() > LISTED { format!("{listed} and {} more", numbers.len() - LISTED) } else { listed }
}

impl Cause {
    fn reason(self) -> &'static str {
        match self {
            Self::Picture => "they are pictures with no text",
            Self::Garbled => "some or all of their text is garbled",
            Self::Language => "some or all of their text is not in English",
            Self::Damaged => "they are damaged",
        }
    }
}

/// A clause to end a message with, or nothing.
impl fmt::Display for Proposal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.company, self.year) {
            (Some(company), Some(year)) => write!(f, " (it seems to be of {company:?}, for {year})"),
            (Some(company), None) => write!(f, " (it seems to be of {company:?})"),
            (None, Some(year)) => write!(f, " (it seems to be for {year})"),
            (None, None) => Ok(()),
        }
    }
}
