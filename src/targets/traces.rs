//! What a filing has of a target that the tagger did not find there. It guards each claim of silence or of news.

use std::cell::OnceCell;

use super::identity::Agreement;
use super::statement::{Statement, is_net_zero};
use super::subject::Subject;
use crate::domain::Pledge;
use crate::method::{ScoredText, lead_ins};
use crate::pattern::pattern;

/// A sentence with a target's terms, and this cosine to one that stated it, states it too.
const SAME_SENTENCE: f32 = 0.7;
/// The least share of a subject's words in a sentence on that subject.
const ON_SUBJECT: f32 = 0.66;

pattern!(NAMES_TARGET = r"\b(?:goal|target|commitment|pledge|ambition)");
pattern!(NET_ZERO = r"net.zero|(?:carbon|climate).neutral");

pub enum Trace {
    /// The sentence that stated it, hardly edited.
    Statement(usize),
    /// A sentence with its subject and terms, which may be someone else's goal, or a denial.
    Terms(usize),
    /// The closest disclosure on its subject.
    Subject(usize),
}

pub struct Traces<'a> {
    text: &'a ScoredText,
    words: Vec<OnceCell<Subject>>,
    pub lead_ins: Vec<Option<usize>>,
}

impl<'a> Traces<'a> {
    pub fn new(text: &'a ScoredText) -> Self {
        Self { text, words: vec![OnceCell::new(); text.sentences.len()], lead_ins: lead_ins(&text.sentences) }
    }

    /// `sentence` is the one that stated the target, and `statement` has the terms that it gave.
    pub fn find(&self, statement: &Statement, sentence: &str) -> Option<Trace> {
        let pledge = &statement.pledge;
        let figure = pledge.figure.as_ref().map(|figure| figure.text.clone());
        let deadline = pledge.deadline.map(|year| year.to_string());
        let terms = figure.iter().chain(&deadline);
        // An item of a list can have all its terms in the lead-in.
        let terms: Vec<_> = terms.filter(|term| sentence.contains(*term)).collect();
        let has_terms = |at: usize| !terms.is_empty() && terms.iter().all(|term| self.has_term(at, term));
        let is_on_subject = |at: usize| match is_net_zero(pledge) {
            true if NET_ZERO.is_match(self.sentence(at)) => true,
            _ => statement.subject.share_in(self.words(at)) >= ON_SUBJECT,
        };
        let words = Subject::of(sentence);
        let closest = |is_candidate: &dyn Fn(usize) -> bool| {
            let candidates = (0..self.words.len()).filter(|&at| is_candidate(at) && is_on_subject(at));
            candidates.map(|at| (words.similarity(self.words(at)), at)).max_by(|a, b| a.0.total_cmp(&b.0))
        };
        // Where the tagger has read this figure in a sentence, it has the last word.
        let may_be_it = |other: &Pledge| Agreement::of_figures(pledge, other) != Agreement::Different;
        let is_unread = |at: usize| !self.text.scores[at].targets.iter().any(may_be_it);
        let is_telling = |at: usize| self.text.disclosure(at).is_some() || !self.text.scores[at].targets.is_empty();
        // As in "our 10% SAF goal", or "our 2030 emissions goal".
        let mentions = |&at: &usize| {
            let has_figure =
                figure.as_ref().is_some_and(|figure| figure.contains(char::is_numeric) && self.has_term(at, figure));
            let has_deadline = deadline.as_ref().is_some_and(|year| self.has_term(at, year));
            let is_mention = has_figure && statement.subject.share_in(self.words(at)) > 0.0
                || has_deadline && self.text.scores[at].targets.is_empty() && is_on_subject(at);
            // With both terms, it may be the target in other words, which the tagger missed.
            is_mention && NAMES_TARGET.is_match(self.sentence(at)) || has_figure && has_deadline && is_unread(at)
        };
        match closest(&has_terms) {
            Some((similarity, at))
                if similarity >= SAME_SENTENCE && is_unread(at) && !is_denied(sentence, self.sentence(at)) =>
            {
                Some(Trace::Statement(at))
            }
            Some((_, at)) => Some(Trace::Terms(at)),
            None => (0..self.words.len())
                .find(mentions)
                .map(Trace::Terms)
                .or_else(|| closest(&is_telling).map(|(_, at)| Trace::Subject(at))),
        }
    }

    /// In the sentence or its lead-in.
    fn has_term(&self, at: usize, term: &str) -> bool {
        [at].into_iter().chain(self.lead_ins[at]).any(|at| has_whole(self.sentence(at), term))
    }

    fn sentence(&self, at: usize) -> &str {
        &self.text.sentences[at].text
    }

    fn words(&self, at: usize) -> &Subject {
        self.words[at].get_or_init(|| Subject::of(self.sentence(at)))
    }
}

/// "5%" is not in "25%".
pub fn has_whole(text: &str, term: &str) -> bool {
    text.match_indices(term).any(|(at, _)| !text[..at].ends_with(|c: char| c.is_ascii_digit() || c == '.'))
}

/// One word can turn a pledge into its denial.
fn is_denied(before: &str, after: &str) -> bool {
    pattern!(DENIAL = r"\b(?:not?|never|withdr\w+|abandon\w*|former\w*|previous\w*|had)\b");
    DENIAL.find_iter(before).count() != DENIAL.find_iter(after).count()
}
