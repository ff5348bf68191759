//! The targets of one sentence. Its clauses share what only one of them says, as in "By 2030 we aim to cut waste by
//! half and water use by 20%".

use chrono::NaiveDate;

use super::amount::FIGURE;
use super::clauses::{self, ITEM_START};
use super::dates::{Deadline, baseline};
use super::draft::Draft;
use super::pattern::{blank_all, pattern};
use super::reach::Reach;
use super::statement::{Subject, TargetMeasure};
use super::topic::Topic;
use super::wording::Wording;

/// A clause with more words of its own is about something else than the one before.
const BARE_WORDS: usize = 4;

pattern!(ELLIPSIS = r"^ ?(?:across|by|for|in|throughout|scopes?) ");

pub fn drafts(sentence: &str, lead_in: &str, period_end: NaiveDate) -> Vec<Draft> {
    let cues = Wording::all(sentence);
    let clauses = clauses::split(sentence).into_iter();
    let mut drafts: Vec<_> = clauses.map(|range| Draft::new(sentence, range, &cues, period_end)).collect();
    continue_pledges(&mut drafts);
    share_opening_dates(&mut drafts, sentence, lead_in, period_end);
    share_closing_dates(&mut drafts);

    let has_terms = |draft: &Draft| draft.figure.is_some() || draft.deadline.is_some();
    drafts.retain(|draft| !draft.is_result && has_terms(draft));
    let count = drafts.len();
    let mut targets: Vec<Draft> = Vec::new();
    for (at, mut draft) in drafts.into_iter().enumerate() {
        // As in "net zero in our operations by 2035 and across our value chain by 2050".
        let is_elliptic = draft.figure.is_none() && ELLIPSIS.is_match(&sentence[draft.range.clone()]);
        if let Some(previous) = targets.last().filter(|_| is_elliptic) {
            (draft.figure, draft.topic) = (previous.figure.clone(), previous.topic);
        }
        if only_gives_dates(&draft) && at + 1 < count {
            continue;
        }
        if draft.topic.is_none() {
            borrow_subject(&mut draft, sentence, targets.last());
        }
        targets.push(draft);
    }
    targets
}

/// As "by 2030" or "we raised our 2030 targets" does.
fn only_gives_dates(draft: &Draft) -> bool {
    let is_bare = draft.topic.is_none() && !ITEM_START.is_match(&draft.subject);
    draft.figure.is_none() && (is_bare || draft.is_reference || draft.deadline.is_none())
}

/// A clause with no word of pledging goes on with the pledge, or the result, before it.
fn continue_pledges(drafts: &mut [Draft]) {
    for at in 1..drafts.len() {
        if !drafts[at].opens_pledge {
            drafts[at].is_result |= drafts[at - 1].is_result;
            drafts[at].pledge_start = drafts[at - 1].pledge_start;
        }
    }
}

/// Dates that come before any figure, in the sentence or in its lead-in, hold for all that follows.
fn share_opening_dates(drafts: &mut [Draft], sentence: &str, lead_in: &str, period_end: NaiveDate) {
    let mut deadline = Deadline::find(lead_in, period_end).filter(|deadline| !deadline.is_loose);
    let mut base_year = baseline(lead_in, period_end);
    let is_item = !lead_in.is_empty() && ITEM_START.is_match(sentence);
    for draft in drafts {
        let leads = draft.deadline.is_some_and(|own| !own.is_loose && draft.range.start + own.at < draft.pledge_end);
        if leads || only_gives_dates(draft) {
            (deadline, base_year) = (draft.deadline.or(deadline), draft.baseline.or(base_year));
        }
        if draft.figure.is_some() || is_item && draft.range.start == 0 {
            draft.deadline = draft.deadline.or(deadline);
        }
        draft.baseline = draft.baseline.or(base_year);
    }
}

/// Dates at the end of a pledge hold for its earlier figures.
fn share_closing_dates(drafts: &mut [Draft]) {
    let (mut deadline, mut base_year) = (None, None);
    for draft in drafts.iter_mut().rev() {
        if draft.figure.is_some() {
            draft.deadline = draft.deadline.or(deadline);
            draft.baseline = draft.baseline.or(base_year);
        }
        // One that starts with a verb and has no deadline of its own is an entry in a list, with its own baseline.
        let shares_baseline = !ITEM_START.is_match(&draft.subject) || draft.has_own_deadline;
        (deadline, base_year) = (draft.deadline.or(deadline), draft.baseline.filter(|_| shares_baseline));
        if draft.opens_pledge {
            (deadline, base_year) = (None, None);
        }
        draft.baseline = draft.baseline.filter(|_| draft.topic != Some(Topic::NetZero));
    }
}

/// "And 65% by 2030" is about what the clause before it is about.
fn borrow_subject(draft: &mut Draft, sentence: &str, previous: Option<&Draft>) {
    let phrase = draft.subject.split(", ").next().unwrap_or_default();
    if Subject::of(&blank_all(phrase, &FIGURE)).len() > BARE_WORDS {
        return;
    }
    let earlier = previous.map_or(&sentence[..draft.range.start], |previous| &previous.subject);
    draft.topic = Topic::of(earlier);
    draft.subject = format!("{earlier} {}", draft.subject);
    if draft.reach.text().is_none() {
        draft.reach = Reach::of(earlier);
    }
    draft.measure = draft.measure.or(TargetMeasure::of(earlier));
    draft.baseline = draft.baseline.or(previous.and_then(|previous| previous.baseline));
}
