//! Finds the statements of targets in a filing.

use super::amount::{FIGURE, PledgedAmount};
use super::clauses::ITEM_START;
use super::context;
use super::dates::{DEADLINE, PLAIN_DEADLINE};
use super::draft::Draft;
use super::owner::{Names, Owner};
use super::pattern::{blank, pattern};
use super::sharing;
use super::statement::{Statement, Subject};
use super::topic::Topic;
use super::wording::{CUE, Standing, Wording};
use crate::cancellation::checkpoint;
use crate::domain::Kind;
use crate::method::ScoredText;

/// A longer sentence is a table run together, and its clauses would cost time in the square of their number.
const MAX_BYTES: usize = 2_000;

pattern!(
    /// A standard that a target follows can have figures and dates of its own.
    ASIDE = r"\b(?:in line|aligned|consistent|in accordance|in alignment) (?:with|to) (?:the|an?|limiting) (?:[^,;()]|\([^()]*\))*?(?:[,;]|$| by | to )",
    r"|\bScience.Based Targets? initiative|\bas outlined by [^,;]*|, which (?:we expect|would|will|is|are) [^;]*?(?:,|$)|\(the [“\x22][^)]*\)",
);
pattern!(
    LABEL = r"^[^:.]{0,40}\b(?:goals?|targets?|commitments?)\b[^:.]{0,20}(?::| [-–—]) |^(?:these|this|the|one such|such) (?:[\w-]+ ){0,2}(?:goal|target|commitment)s?\b"
);
pattern!(
    /// To end something needs no figure.
    ENDING = r"\b(?:eliminat|phas\w+ out|retir(?:e|ing)|exit)|\w-free\b"
);
pattern!(
    BUSINESS =
        r"\b(?:revenues?|sales|margins?|earnings|EBITDA|dividends?|debt|notes|loans?|leases?|tax|pension|savings|",
    r"remediation|demolition|settlement|decree|capital expenditures?|cash flows?|contractual|purchase commitments?|orders)\b",
);

pub fn statements(text: &ScoredText, names: &Names) -> Vec<Statement> {
    let lead_ins = context::lead_ins(text);
    let mut statements = Vec::new();
    for (index, sentence) in text.texts().enumerate().filter(|(_, sentence)| sentence.len() <= MAX_BYTES) {
        checkpoint();
        let lead_in = lead_ins[index].filter(|&lead_in| text.sentences[lead_in].text.len() <= MAX_BYTES);
        let reader = Reader { text, names, index, lead_in };
        let is_pledged = || CUE.is_match(sentence) || CUE.is_match(reader.lead_in());
        let has_terms =
            || FIGURE.is_match(sentence) || DEADLINE.is_match(sentence) || PLAIN_DEADLINE.is_match(reader.lead_in());
        if !sentence.ends_with(':') && (PLAIN_DEADLINE.is_match(sentence) || is_pledged() && has_terms()) {
            statements.extend(reader.read(sentence));
        }
    }
    statements
}

struct Reader<'a> {
    text: &'a ScoredText,
    names: &'a Names,
    index: usize,
    lead_in: Option<usize>,
}

impl Reader<'_> {
    fn lead_in(&self) -> &str {
        self.lead_in.map_or("", |index| &self.text.sentences[index].text)
    }

    fn read(&self, sentence: &str) -> Vec<Statement> {
        let period_end = self.text.period_end;
        let visible = without_asides(sentence);
        let lead_in = without_asides(self.lead_in());
        let drafts = sharing::drafts(&visible, &lead_in, period_end);
        drafts.into_iter().filter_map(|draft| self.statement(sentence, &visible, &lead_in, draft)).collect()
    }

    fn statement(&self, sentence: &str, visible: &str, lead_in: &str, draft: Draft) -> Option<Statement> {
        let opening = &visible[..draft.pledge_end];
        let is_item = ITEM_START.is_match(sentence) || self.lead_in.is_some();
        let in_sentence = self.names.owner(opening).filter(|_| !is_item || CUE.is_match(opening));
        let owner = in_sentence.or_else(|| self.names.owner(lead_in)).or_else(|| {
            let points_back = is_item || LABEL.is_match(sentence);
            points_back.then(|| {
                context::last_owner(self.text, self.lead_in.unwrap_or(self.index), self.names).or(Some(Owner::Company))
            })?
        });
        if owner == Some(Owner::Other) {
            return None;
        }
        let wording = draft.wording.or_else(|| Wording::all(lead_in).last().map(|&(_, wording)| wording));
        let mut statement = Statement {
            sentence: self.index,
            lead_in: self.lead_in,
            clause: sentence[draft.range.clone()].trim_matches([' ', ',', ';']).to_owned(),
            topic: draft.topic.unwrap_or(Topic::Other),
            subject: Subject::of(&draft.subject),
            standing: Standing::of(&visible[draft.pledge_start..draft.range.end]),
            is_reference: draft.is_reference,
            figure: draft.figure,
            deadline: draft.deadline,
            baseline: draft.baseline,
            reach: draft.reach,
            measure: draft.measure,
            wording,
            is_plain: false,
        };
        // With no date, only words close to the company's own pledge make a target.
        let is_pledged = draft.follows_pledge && in_sentence.or(self.names.owner(lead_in)).is_some();
        let is_worded = statement.deadline.is_some() || is_pledged;
        statement.is_plain = owner.is_some() && is_worded && self.is_plain(&statement, sentence, is_item);
        Some(statement)
    }

    /// The weaker one sign of a target is, the stronger the others must be.
    fn is_plain(&self, statement: &Statement, sentence: &str, is_item: bool) -> bool {
        let disclosure = self.text.disclosure(self.index);
        let is_pledge = statement.wording.is_some_and(Wording::is_pledge);
        let is_named = matches!(statement.wording, Some(Wording::Target | Wording::Goal));
        let has_figure = statement.figure.is_some();
        let has_topic = !matches!(statement.topic, Topic::Other | Topic::Investment);
        let is_loose = statement.deadline.is_some_and(|deadline| deadline.is_loose);
        let is_business = BUSINESS.is_match(sentence);
        let is_likely = disclosure.is_some_and(|disclosure| disclosure.kind.is_none_or(|kind| kind == Kind::Target));
        let is_relevant = match statement.topic {
            // What a company expects to spend is a forecast of costs.
            Topic::Investment if is_business || statement.wording == Some(Wording::Expectation) => false,
            Topic::Investment => disclosure.is_some() && (Topic::is_any_in(sentence) || !is_loose || is_named),
            // A price, or an amount owed.
            _ if statement.figure.as_ref().is_some_and(PledgedAmount::is_money) => false,
            Topic::Other => disclosure.is_some() && (!is_business || is_likely && is_pledge),
            _ => true,
        };
        let is_stated = match statement.deadline {
            Some(deadline) if deadline.has_passed(self.text.period_end) => false,
            Some(_) if is_loose => has_figure && (is_pledge || statement.wording.is_some() && is_likely),
            Some(_) if is_pledge => has_figure || has_topic || !statement.is_reference,
            Some(_) if is_item => has_figure && has_topic || is_likely,
            Some(_) if statement.wording.is_some() && has_figure => statement.topic != Topic::Other || is_likely,
            Some(_) if statement.wording.is_some() => has_topic && !is_business && ENDING.is_match(&statement.clause),
            Some(_) => has_figure && has_topic && (is_likely || ITEM_START.is_match(&statement.clause)),
            None => is_pledge && has_figure && has_topic && !is_business,
        };
        is_relevant && is_stated && statement.standing == Standing::Pursued
    }
}

fn without_asides(sentence: &str) -> String {
    let mut visible = sentence.to_owned();
    for aside in ASIDE.find_iter(sentence) {
        let kept =
            [",", ";", " by ", " to "].iter().find(|end| aside.as_str().ends_with(**end)).map_or(0, |end| end.len());
        if !PLAIN_DEADLINE.is_match(aside.as_str()) {
            blank(&mut visible, aside.start()..aside.end() - kept);
        }
    }
    visible
}
