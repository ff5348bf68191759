//! Follows targets from filing to filing.

use std::collections::BTreeSet;

use chrono::Datelike;

use super::assignment::{Known, assign};
use super::identity::{Agreement, affinity, group, may_be_reworded, may_succeed};
use super::interim::Interim;
use super::revision::{Term, revisions};
use super::statement::{Statement, is_net_zero};
use super::target::{Appearance, Silence, Stated, Target, Year, filled_in};
use super::traces::{Trace, Traces};
use crate::cancellation::checkpoint;
use crate::domain::{DocumentKind, Pledge, Standing, Topic};
use crate::method::ScoredText;
use crate::pattern::pattern;

/// Statements are compared with each other, so their number in one filing is limited, far above what filings have.
const MAX_STATEMENTS: usize = 1_000;

/// A report is a summary if it has under half of the sentences of the one before, by more than this.
const SLACK: usize = 100;
/// In a report with more targets than this, one in six of the lesser ones that seem gone is there in other words.
const CROWDED: usize = 20;

pattern!(
    /// A target that takes another's place is none that was added.
    REVISES = r"\b(?:supersed|revis|(?:replac|updat)\w* (?:our|its|the)|(?:earlier|previous|prior) (?:\S+ ){0,2}(?:goal|target))"
);

#[derive(Debug, thiserror::Error)]
#[error("the filing for {0} has over {MAX_STATEMENTS} statements of targets; leave it out with `from` or `to`")]
pub struct TooManyStatements(chrono::NaiveDate);

/// In the order in which they were first stated, with no keys yet. `texts` are of one kind, the earliest first.
pub fn follow(texts: &[&ScoredText], document: DocumentKind) -> Result<Vec<Target>, TooManyStatements> {
    let filings = texts.iter().map(|text| Filing::read(text)).collect::<Result<Vec<_>, _>>()?;
    let mut followed: Vec<Followed> = Vec::new();
    for (place, filing) in filings.iter().enumerate() {
        let targets = Vec::from_iter(followed.iter().map(|one| Known { terms: &one.known, last: &one.last }));
        let matches = assign(&targets, &filing.groups, (document, filing.text.period_end));
        let new = filing.groups.iter().enumerate().filter(|(at, _)| !matches.contains(&Some(*at)));
        // With no figure, and a year that is over, it tells of the past.
        let is_past = |first: &Statement| {
            first.pledge.figure.is_none() && first.deadline_passed(filing.text.period_end) == Some(true)
        };
        let new: Vec<_> = new.map(|(_, group)| &group[..]).filter(|group| !is_past(&group[0])).collect();
        for (known, matched) in followed.iter_mut().zip(&matches) {
            checkpoint();
            match matched {
                Some(at) => known.restate(&filing.groups[*at], filing),
                None => known.look_for(filing, &new),
            }
        }
        let begin = |group: &[Statement]| {
            let mut one = Followed::begin(group, &filings[..=place], document);
            one.target.is_new = one.is_surely_new(&followed, &filings[..place], filing);
            one
        };
        followed.extend(Vec::from_iter(new.into_iter().map(begin)));
    }
    Ok(followed.into_iter().map(|one| one.target).collect())
}

/// Notes where `others`, of another kind of document, state what `targets` are silent on in the same year. What they
/// stated in an earlier year is not new.
pub fn mark_moves(targets: &mut [Target], others: &[Target], year_of: impl Fn(i64) -> Option<i32>) {
    for target in targets {
        checkpoint();
        if let Some(first) = target.years[0].stated().filter(|_| target.is_new) {
            let (own, year) = (Statement::new(0, first.pledge.clone()), year_of(target.years[0].filing));
            let earlier = others.iter().flat_map(|other| &other.years).filter(|other| year_of(other.filing) < year);
            let is_it = |stated: &Stated| affinity(&Statement::new(0, stated.pledge.clone()), &own).is_some();
            target.is_new = !earlier.filter_map(Year::stated).any(is_it);
        }
        for at in 1..target.years.len() {
            if target.years[at].stated().is_some() {
                continue;
            }
            let so_far = Target { years: target.years[..at].to_vec(), key: String::new(), ..*target };
            let (known, year) = (Statement::new(0, so_far.terms()), year_of(target.years[at].filing));
            let is_same = |stated: &&Stated| {
                let Pledge { deadline, standing, .. } = stated.pledge;
                let keeps_terms = Agreement::of_figures(&known.pledge, &stated.pledge) != Agreement::Different
                    && deadline.is_none_or(|deadline| known.pledge.deadline.is_none_or(|due| deadline <= due));
                keeps_terms
                    && standing != Standing::Withdrawn
                    && affinity(&known, &Statement::new(0, stated.pledge.clone())).is_some()
            };
            let of_year = others.iter().flat_map(|other| &other.years).filter(|other| year_of(other.filing) == year);
            let found = of_year.filter_map(Year::stated).find(is_same).map(|stated| stated.sentence);
            if let Appearance::Absent(silence) = &mut target.years[at].appearance {
                silence.moved_to = found;
            }
        }
    }
}

struct Filing<'a> {
    text: &'a ScoredText,
    groups: Vec<Vec<Statement>>,
    traces: Traces<'a>,
}

impl<'a> Filing<'a> {
    fn read(text: &'a ScoredText) -> Result<Self, TooManyStatements> {
        checkpoint();
        let statements: Vec<_> = Statement::all(text).take(MAX_STATEMENTS + 1).collect();
        if statements.len() > MAX_STATEMENTS {
            return Err(TooManyStatements(text.period_end));
        }
        Ok(Self { text, groups: group(statements), traces: Traces::new(text) })
    }

    fn sentence(&self, statement: &Statement) -> &'a str {
        &self.text.sentences[statement.sentence].text
    }

    /// With its lead-in, which can hold its terms.
    fn passage(&self, statement: &Statement) -> String {
        let lead_in = self.traces.lead_ins[statement.sentence].map_or("", |at| &self.text.sentences[at].text);
        format!("{lead_in} {}", self.sentence(statement))
    }

    /// `like` again, in a sentence where the tagger did not find it.
    fn echo(&self, like: &Statement, sentence: usize) -> Statement {
        let text = self.text.sentences[sentence].text.clone();
        Statement {
            sentence,
            pledge: Pledge { text, wording: None, score: 0.0, ..like.pledge.clone() },
            ..like.clone()
        }
    }
}

struct Followed<'a> {
    target: Target,
    /// Each term as it was last given.
    known: Statement,
    /// How it was last stated, and the whole of that sentence.
    last: Statement,
    last_sentence: &'a str,
    last_passage: String,
    /// The number of sentences of that filing.
    last_length: usize,
}

impl<'a> Followed<'a> {
    /// `group` is of the last of `filings`. It is news only if the filing before does not have its sentence.
    fn begin(group: &[Statement], filings: &[Filing<'a>], document: DocumentKind) -> Self {
        let (filing, first) = (&filings[filings.len() - 1], &group[0]);
        let echo = |earlier: &Filing| match earlier.traces.find(first, filing.sentence(first))? {
            Trace::Statement(sentence) => Some(earlier.echo(first, sentence)),
            _ => None,
        };
        let echoes: Vec<_> =
            filings.iter().rev().skip(1).map_while(|earlier| Some((echo(earlier)?, earlier))).collect();
        let target = Target { key: String::new(), document, years: Vec::new(), hindsight: echoes.len(), is_new: false };
        let mut followed = Self {
            target,
            known: first.clone(),
            last: first.clone(),
            last_sentence: "",
            last_passage: String::new(),
            last_length: 0,
        };
        echoes.into_iter().rev().for_each(|(echo, earlier)| followed.restate(&[echo], earlier));
        followed.restate(group, filing);
        followed
    }

    fn is_surely_new(&self, known: &[Self], earlier: &[Filing], filing: &Filing) -> bool {
        let has_older_form = |filing: &Filing| match filing.traces.find(&self.last, self.last_sentence) {
            Some(Trace::Subject(_)) => self.is_lesser(),
            trace => trace.is_some(),
        };
        let may_be_it = |old: &Self| {
            let is_pursued = old.known.pledge.standing == Standing::Pursued;
            let has_gone = old.target.years.last().is_some_and(|year| year.stated().is_none());
            is_pursued && (may_succeed(&old.known, &self.known) || affinity(&old.known, &self.known).is_some())
                || has_gone && may_be_reworded(&old.known, &self.known)
        };
        let is_year_before = |before: &Filing| (filing.text.period_end - before.text.period_end).num_days() < 550;
        earlier.last().is_some_and(is_year_before)
            && self.target.hindsight == 0
            && self.known.pledge.standing == Standing::Pursued
            && self.known.is_sure()
            && !REVISES.is_match(self.last_sentence)
            && !known.iter().any(may_be_it)
            && !earlier.iter().any(has_older_form)
    }

    /// Reports reword their lesser targets so freely that half of those whose subject remains are still there.
    fn is_lesser(&self) -> bool {
        self.target.document != DocumentKind::Annual
            && !matches!(self.known.pledge.topic, Topic::NetZero | Topic::Emissions)
    }

    /// A target has changed only if none of the filing's full statements of it keeps its terms.
    fn restate(&mut self, group: &[Statement], filing: &Filing<'a>) {
        let is_first = self.target.years.is_empty();
        let revised = |one: &Statement| {
            let mut all = if is_first { Vec::new() } else { revisions(&self.known.pledge, &one.pledge) };
            all.retain(|revision| revision.is_news((&self.last_passage, &filing.passage(one)), self.target.document));
            // A sentence that was written anew has other words for everything.
            all.retain(|revision| revision.term != Term::Wording || affinity(&self.known, one).is_some());
            all
        };
        let rank = |one: &&Statement| {
            let Pledge { standing, deadline, figure, wording, .. } = &one.pledge;
            (
                *standing == Standing::Pursued,
                deadline.is_none(),
                figure.is_none(),
                revised(one).len(),
                wording.is_none(),
            )
        };
        let statement = group.iter().min_by_key(rank).unwrap_or(&group[0]);
        let (pledge, cite) = (statement.pledge.clone(), |index| filing.text.parts.cite(index));
        let others = BTreeSet::from_iter(group.iter().map(|one| one.sentence).filter(|&at| at != statement.sentence));
        let terms = filled_in(pledge.clone(), &self.known.pledge);
        let stated = Stated {
            sentence: cite(statement.sentence),
            lead_in: filing.traces.lead_ins[statement.sentence].map(cite),
            repeats: others.into_iter().map(cite).collect(),
            revisions: revised(statement),
            interim: is_net_zero(&terms).then(|| Interim::of(&terms, &filing.groups, filing.text)),
            pledge,
        };
        self.target
            .years
            .push(Year { filing: filing.text.parts.first(), appearance: Appearance::Stated(stated.into()) });
        self.known = Statement::new(statement.sentence, terms);
        (self.last, self.last_sentence) = (statement.clone(), filing.sentence(statement));
        (self.last_passage, self.last_length) = (filing.passage(statement), filing.text.sentences.len());
    }

    /// A report can carry a target on under other words or a later date, or be a summary of the one before.
    fn may_hide_in_report(&self, filing: &Filing, nearest: Option<usize>) -> bool {
        let own = &self.known.pledge;
        let is_carried_on = |other: &Statement| {
            other.pledge.topic == own.topic
                && Agreement::of_figures(own, &other.pledge) == Agreement::Same
                && other.pledge.deadline > own.deadline
        };
        filing.text.sentences.len() * 2 + SLACK < self.last_length
            || own.topic == Topic::Other
            || self.is_lesser() && (nearest.is_some() || filing.groups.len() > CROWDED)
            || filing.groups.iter().any(|group| is_carried_on(&group[0]))
    }

    /// In a filing where the tagger found no statement of it. `new` are that filing's new targets.
    fn look_for(&mut self, filing: &Filing<'a>, new: &[&[Statement]]) {
        let last = Statement { subject: self.known.subject.clone(), ..self.last.clone() };
        let (nearest, has_terms) = match filing.traces.find(&last, self.last_sentence) {
            Some(Trace::Statement(sentence)) => return self.restate(&[filing.echo(&last, sentence)], filing),
            Some(Trace::Terms(sentence)) => (Some(sentence), true),
            Some(Trace::Subject(sentence)) => (Some(sentence), false),
            None => (None, false),
        };
        let Pledge { standing, deadline, .. } = self.known.pledge;
        let may_be_replaced =
            new.iter().any(|group| may_succeed(&self.known, &group[0]) || may_be_reworded(&self.known, &group[0]))
                || self.target.document != DocumentKind::Annual && self.may_hide_in_report(filing, nearest);
        // A filing is written some months after its period, and "by 2025" can mean that year's start.
        let is_due = standing == Standing::Pursued && deadline.is_none_or(|year| year > filing.text.period_end.year());
        let silence = Silence {
            nearest: nearest.map(|index| filing.text.parts.cite(index)),
            deadline_passed: self.known.deadline_passed(filing.text.period_end),
            is_loss: is_due && self.known.is_sure() && !has_terms && !may_be_replaced,
            moved_to: None,
        };
        self.target.years.push(Year { filing: filing.text.parts.first(), appearance: Appearance::Absent(silence) });
    }
}
