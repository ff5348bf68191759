//! A filing's sentences with their scores, for the analyses that read the text itself.

use chrono::NaiveDate;

use crate::document::Sentence;
use crate::domain::snap_to_month_end;
use crate::method::{Disclosure, Score};

pub struct ScoredText {
    pub period_end: NaiveDate,
    pub sentences: Vec<Sentence>,
    pub scores: Vec<Score>,
    /// Each filing's id, and the index of its first sentence here. A year's reports are read as one text.
    starts: Vec<(i64, usize)>,
}

impl ScoredText {
    /// The period is snapped, so that a year of 52 weeks counts as over when a deadline is checked.
    pub fn new(period_end: NaiveDate) -> Self {
        Self {
            period_end: snap_to_month_end(period_end),
            sentences: Vec::new(),
            scores: Vec::new(),
            starts: Vec::new(),
        }
    }

    pub fn append(&mut self, filing: i64, sentences: Vec<Sentence>, scores: Vec<Score>) {
        self.starts.push((filing, self.sentences.len()));
        self.sentences.extend(sentences);
        self.scores.extend(scores);
    }

    /// The filing that a sentence is from, and its index there.
    pub fn source(&self, index: usize) -> (i64, usize) {
        let (filing, start) = self.starts[self.starts.partition_point(|&(_, start)| start <= index) - 1];
        (filing, index - start)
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
            let score = Score { score: 0.5, disclosure: (!text.starts_with('~')).then_some(disclosure), trace: None };
            (Sentence { text: text.trim_start_matches('~').into(), ..Sentence::default() }, score)
        };
        let (sentences, scores) = sentences.iter().map(|text| read(text.as_ref())).unzip();
        let mut text = Self::new(NaiveDate::from_ymd_opt(year, 12, 31).unwrap());
        text.append(1, sentences, scores);
        text
    }
}
