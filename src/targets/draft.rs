//! The terms that one clause gives by itself.

use std::ops::Range;

use chrono::NaiveDate;

use super::amount::{NO_FIGURE, PledgedAmount};
use super::dates::{Deadline, baseline};
use super::pattern::{blank_all, pattern};
use super::reach::Reach;
use super::statement::TargetMeasure;
use super::topic::Topic;
use super::wording::{CUE, Wording};

/// How many bytes after a figure its noun can stand, as in "our net zero emissions goal".
const NOUN_DISTANCE: usize = 30;
/// How many bytes after its word of pledging an undated figure can stand.
const FIGURE_DISTANCE: usize = 70;

pattern!(
    /// A figure after one of these is a result.
    DONE = r"\b(?:reduced|achieved|reached|increased|decreased|improved|lowered|exceeded|(?:we|have|has) (?:sourced|diverted|recycled)|invested|",
    r"donated|matched|became|was|were|had|been|accounted|represented|represents|representing|resulted|resulting|currently|already|",
    r"up from|down from|compared (?:to|with)|(?:is|are) (?:now|approximately|about))\b|(?:\bwe are|, with) $",
);
pattern!(
    SPENDING = r"\b(?:invest|spend|donat|contribut|commit|pledg|financ|mobiliz|deploy|provid|facilitat|lend|purchas)"
);
pattern!(GROWTH = r"^ growth");
pattern!(NOUN = r"^(?: [\w-]+){0,3} (?:goals?|targets?|ambitions?|commitments?|aspirations?|pledge)\b");

pub struct Draft {
    pub range: Range<usize>,
    /// All that can tell whose target it is stands before this place in the sentence.
    pub pledge_end: usize,
    pub wording: Option<Wording>,
    /// Where the clause that has its word of pledging starts.
    pub pledge_start: usize,
    /// It only names a target, as "our 10% fuel goal" or "our 2030 goals" do.
    pub is_reference: bool,
    /// The figure stands close to the word of pledging.
    pub follows_pledge: bool,
    pub figure: Option<PledgedAmount>,
    pub deadline: Option<Deadline>,
    pub has_own_deadline: bool,
    pub baseline: Option<i32>,
    pub topic: Option<Topic>,
    pub reach: Reach,
    pub measure: Option<TargetMeasure>,
    /// The words that say what it is about.
    pub subject: String,
    pub is_result: bool,
    /// It has a word of pledging of its own.
    pub opens_pledge: bool,
}

impl Draft {
    /// `cues` are those of the whole sentence.
    pub fn new(sentence: &str, range: Range<usize>, cues: &[(usize, Wording)], period_end: NaiveDate) -> Self {
        let clause = &sentence[range.clone()];
        let deadline = Deadline::find(clause, period_end);
        let own_cues =
            || cues.iter().filter(|(at, _)| range.contains(at)).map(|&(at, wording)| (at - range.start, wording));
        let mut figures = PledgedAmount::all(&blank_all(clause, &NO_FIGURE));
        let is_named = |at: &Range<usize>| NOUN.is_match(&clause[at.end..]);
        let is_done = |at: &Range<usize>| {
            let since = own_cues().map(|(cue, _)| cue).rfind(|&cue| cue < at.start).unwrap_or(0);
            DONE.is_match(&clause[since..at.start]) && !is_named(at)
        };
        let is_result = !figures.is_empty() && figures.iter().all(|(at, _)| is_done(at));
        figures.retain(|(at, _)| !is_done(at));
        // In "our goal is that by 2030, half of our stores will", the pledge came before the clause.
        let is_continued = range.start > 0 && figures.first().is_some_and(|(at, _)| at.start <= 1);
        let first_cue = own_cues().next().filter(|_| !is_continued).map_or(0, |(at, _)| at);
        let chosen = figures.iter().position(|(at, _)| at.start >= first_cue || is_named(at));
        let chosen =
            chosen.or((!figures.is_empty() && deadline.is_some()).then_some(0)).map(|at| figures.swap_remove(at));

        let anchor = chosen.as_ref().map(|(at, _)| at.start).or(deadline.map(|deadline| deadline.at)).unwrap_or(0);
        let anchor_end = chosen.as_ref().map_or(anchor, |(at, _)| at.end);
        let noun =
            own_cues().find(|&(at, wording)| wording.is_pledge() && at >= anchor && at <= anchor_end + NOUN_DISTANCE);
        let noun = noun.filter(|_| chosen.as_ref().is_none_or(|(at, _)| is_named(at)));
        let earlier = || cues.iter().copied().filter(|&(at, _)| at < range.start + anchor);
        // "Our goal is to work towards" is a goal.
        let before = earlier().rfind(|(_, wording)| wording.is_pledge()).or(earlier().next_back());
        let in_sentence = |(at, wording)| (range.start + at, wording);
        let cue = noun.map(in_sentence).or(before).or(own_cues().next().map(in_sentence));
        let cue_end = cue.and_then(|(at, _)| CUE.find_at(sentence, at)).map_or(0, |cue| cue.end());

        let subject = &clause[first_cue.min(anchor)..];
        let subject = if Topic::of(subject).is_some() { subject } else { clause };
        let topic = match &chosen {
            Some((at, figure)) if figure.is_net_zero() && !GROWTH.is_match(&clause[at.end..]) => Some(Topic::NetZero),
            Some((at, figure)) if figure.is_money() && SPENDING.is_match(&clause[..at.start]) => {
                Some(Topic::Investment)
            }
            _ => Topic::of(subject),
        };
        Self {
            pledge_end: cue_end.max(range.start + anchor),
            pledge_start: range.start,
            is_reference: noun.is_some(),
            wording: cue.map(|(_, wording)| wording),
            follows_pledge: cue
                .is_some_and(|(at, _)| !is_continued && at.abs_diff(range.start + anchor) <= FIGURE_DISTANCE),
            figure: chosen.map(|(_, figure)| figure),
            deadline,
            has_own_deadline: deadline.is_some(),
            baseline: baseline(clause, period_end),
            topic,
            reach: Reach::of(subject),
            measure: TargetMeasure::of(subject),
            subject: subject.trim_start().to_owned(),
            is_result,
            opens_pledge: own_cues().next().is_some(),
            range,
        }
    }
}
