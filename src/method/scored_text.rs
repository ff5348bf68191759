//! A filing's sentences with their scores, for the analyses that read the text itself.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::document::Sentence;
use crate::domain::snap_to_month_end;
use crate::method::{Disclosure, Score};

/// A stored sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Citation {
    pub filing: i64,
    pub index: usize,
}

/// Each filing's id, and the index of its first sentence in the whole. A year's reports are read as one text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Parts(Vec<(i64, usize)>);

impl Parts {
    pub fn cite(&self, index: usize) -> Citation {
        let (filing, start) = self.0[self.0.partition_point(|&(_, start)| start <= index) - 1];
        Citation { filing, index: index - start }
    }

    /// The index in the whole, if the sentence is of one of these filings.
    pub fn find(&self, citation: Citation) -> Option<usize> {
        self.0.iter().find(|&&(filing, _)| filing == citation.filing).map(|(_, start)| start + citation.index)
    }

    /// The one that stands for the year comes first.
    pub fn filings(&self) -> impl Iterator<Item = i64> {
        self.0.iter().map(|&(filing, _)| filing)
    }

    pub fn first(&self) -> i64 {
        self.0[0].0
    }
}

pub struct ScoredText {
    pub period_end: NaiveDate,
    pub sentences: Vec<Sentence>,
    pub scores: Vec<Score>,
    pub parts: Parts,
}

impl ScoredText {
    /// The period is snapped, so that a year of 52 weeks counts as over when a deadline is checked.
    pub fn new(period_end: NaiveDate) -> Self {
        Self {
            period_end: snap_to_month_end(period_end),
            sentences: Vec::new(),
            scores: Vec::new(),
            parts: Parts::default(),
        }
    }

    pub fn append(&mut self, filing: i64, sentences: Vec<Sentence>, scores: Vec<Score>) {
        self.parts.0.push((filing, self.sentences.len()));
        self.sentences.extend(sentences);
        self.scores.extend(scores);
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.sentences.iter().map(|sentence| sentence.text.as_str())
    }

    pub fn disclosure(&self, index: usize) -> Option<&Disclosure> {
        self.scores.get(index)?.disclosure.as_ref()
    }

    /// Their indices.
    pub fn disclosures(&self) -> impl Iterator<Item = usize> {
        (0..self.sentences.len()).filter(|&index| self.disclosure(index).is_some())
    }
}

#[cfg(test)]
impl ScoredText {
    /// For the calendar year. Sentences are disclosures, of no kind, unless they start with a tilde.
    pub fn made_up(year: i32, sentences: &[impl AsRef<str>]) -> Self {
        let read = |text: &str| {
            let disclosure = Disclosure { class: crate::domain::Class::E, goals: Vec::new(), kind: None, theme: None };
            let score =
                Score { score: 0.5, disclosure: (!text.starts_with('~')).then_some(disclosure), ..Score::default() };
            (Sentence { text: text.trim_start_matches('~').into(), ..Sentence::default() }, score)
        };
        let (sentences, scores) = sentences.iter().map(|text| read(text.as_ref())).unzip();
        let mut text = Self::new(NaiveDate::from_ymd_opt(year, 12, 31).unwrap());
        text.append(year.into(), sentences, scores);
        text
    }
}
