//! Sentences that a client has split already.

use std::fmt;

use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::problem::{Problem, Result};

/// Several times the longest 10-K.
const MAX_SENTENCES: usize = 100_000;
/// Some twenty-five pages. A sentence is encoded in one go, which takes a hundred times its size and cannot be cancelled.
const MAX_SENTENCE_BYTES: usize = 100_000;

/// Keeps one more than the limit and no more, as each takes memory however short it is.
pub struct SentenceList(Vec<String>);

impl SentenceList {
    pub fn within_limits(self) -> Result<Vec<String>> {
        if self.0.len() > MAX_SENTENCES {
            return Err(Problem::TooLarge(format!("the list has more than the limit of {MAX_SENTENCES} sentences")));
        }
        if let Some(index) = self.0.iter().position(|text| text.len() > MAX_SENTENCE_BYTES) {
            return Err(Problem::TooLarge(format!(
                "sentence {index} is over the limit of {MAX_SENTENCE_BYTES} bytes; send it as \"text\" to have it split"
            )));
        }
        Ok(self.0)
    }
}

impl<'de> Deserialize<'de> for SentenceList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for SentenceList {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of sentences")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while self.0.len() <= MAX_SENTENCES {
            let Some(text) = list.next_element()? else { return Ok(self) };
            self.0.push(text);
        }
        IgnoredAny.visit_seq(list).map(|_| self)
    }
}
