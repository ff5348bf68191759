//! Questions, each with the sentences that answer it.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use rand::RngExt;
use rand::seq::IndexedRandom;
use regex::RegexBuilder;

use crate::input::Table;
use crate::train::labels::sentence_digest;

/// People ask in whole sentences too, and these words must not move the meaning.
const OPENINGS: [&str; 8] = [
    "who talks about",
    "what do companies say about",
    "companies that mention",
    "show me",
    "anything on",
    "which firms discuss",
    "disclosures about",
    "tell me about",
];
const SHARE_WITH_OPENING: f64 = 0.1;

#[derive(Clone)]
pub struct Question {
    pub text: String,
    /// Places among the sentences. None for a question that should find nothing.
    pub answers: Vec<usize>,
}

#[derive(Default)]
pub struct Questions {
    /// Each names one sentence by its digest.
    pub of_sentences: Vec<Question>,
    /// Each is answered by all sentences that match a pattern.
    pub of_topics: Vec<Question>,
    /// Those left out, as no sentence answers them.
    pub unanswered: usize,
}

impl Questions {
    pub fn read(paths: &[impl AsRef<Path>], sentences: &[String]) -> Result<Self> {
        let places: HashMap<_, _> = sentences.iter().map(|text| sentence_digest(text)).zip(0..).collect();
        let mut questions = Self::default();
        for path in paths.iter().map(AsRef::as_ref) {
            let added = match Table::open(path, &["pattern", "questions"]) {
                Ok(table) => questions.add_topics(&table, sentences),
                Err(_) => questions.add_sentences(&Table::open(path, &["digest", "question"])?, &places),
            };
            added.with_context(|| path.display().to_string())?;
        }
        Ok(questions)
    }

    fn add_sentences(&mut self, table: &Table, places: &HashMap<String, usize>) -> Result<()> {
        for row in table.rows() {
            match places.get(&row.required::<String>("digest")?) {
                Some(&at) => self.of_sentences.push(Question { text: row.required("question")?, answers: vec![at] }),
                None => self.unanswered += 1,
            }
        }
        Ok(())
    }

    fn add_topics(&mut self, table: &Table, sentences: &[String]) -> Result<()> {
        for row in table.rows() {
            let pattern = row.read("pattern", |text| RegexBuilder::new(text).case_insensitive(true).build())?;
            let is_answer = |at: &usize| pattern.as_ref().is_some_and(|pattern| pattern.is_match(&sentences[*at]));
            let answers: Vec<_> = (0..sentences.len()).filter(is_answer).collect();
            for text in row.required::<String>("questions")?.split(';') {
                if pattern.is_some() && answers.is_empty() {
                    self.unanswered += 1;
                } else {
                    self.of_topics.push(Question { text: text.into(), answers: answers.clone() });
                }
            }
        }
        Ok(())
    }
}

impl Question {
    /// One to four words of random letters.
    pub fn nonsense(rng: &mut impl RngExt) -> Self {
        let mut words = Vec::new();
        for _ in 0..rng.random_range(1..=4) {
            words.push(String::from_iter((0..rng.random_range(4..=9)).map(|_| rng.random_range('a'..='z'))));
        }
        Self { text: words.join(" "), answers: Vec::new() }
    }

    pub fn varied(&self, rng: &mut impl RngExt) -> String {
        let opening = OPENINGS.choose(rng).filter(|_| rng.random_bool(SHARE_WITH_OPENING));
        opening.map_or_else(|| self.text.clone(), |opening| format!("{opening} {}", self.text))
    }
}
