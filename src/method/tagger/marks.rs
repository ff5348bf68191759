//! From the words that the tagger marks to a pledge's terms.

use std::ops::Range;

use super::{amount, wording};
use crate::domain::{Pledge, PledgedAmount, Scopes, Standing, Topic, named_enum};
use crate::method::{Passage, year};
use crate::pattern::pattern;
use crate::ranges::overlap;

pattern!(
    /// The marks can take in a word that joins a term to its neighbours.
    DANGLING = r"^(?:(?:and|or|of|to|be|for|in|with) )+|(?: (?:and|or|of|to|be|for|in|with|that|the))+$"
);

named_enum! {
    /// What words of a passage can be to a pledge.
    Term, "a term" {
        Subject = "subject",
        Figure = "figure",
        Deadline = "deadline",
        Baseline = "baseline",
        Scope = "scope",
        Wording = "wording",
    }
}

/// One pledge, as bytes of its passage.
#[derive(Debug, Clone, PartialEq)]
pub struct Marks {
    pub terms: [Option<Range<usize>>; Term::ALL.len()],
    pub topic: Topic,
    pub standing: Standing,
    pub score: f32,
}

/// `all` are the passage's, in its order. Those with neither a figure nor a year to keep are no pledges.
pub fn read(passage: &Passage, all: &[Marks]) -> Vec<Pledge> {
    let mut pledges: Vec<Pledge> = Vec::new();
    for pledge in all.iter().map(|marks| marks.pledge(passage, all)) {
        match pledges.iter_mut().find(|known| is_read_twice(known, &pledge)) {
            Some(known) if known.score < pledge.score => *known = pledge,
            None if is_checkable(&pledge) => pledges.push(pledge),
            _ => {}
        }
    }
    // As in "on the way to net zero, we will cut 40% by 2032".
    if pledges.iter().any(|pledge| pledge.deadline.is_some()) {
        pledges.retain(|pledge| pledge.topic != Topic::NetZero || pledge.deadline.is_some());
    }
    pledges
}

/// With no deadline, "all" is a manner of speaking more often than a figure.
fn is_checkable(pledge: &Pledge) -> bool {
    let is_all = |figure: &PledgedAmount| figure.value == 100.0 && !figure.text.contains(char::is_numeric);
    pledge.deadline.is_some() || pledge.figure.as_ref().is_some_and(|figure| !is_all(figure))
}

/// The tagger can put two anchors on one pledge, as on both its figure and its deadline.
fn is_read_twice(a: &Pledge, b: &Pledge) -> bool {
    (&a.figure, a.deadline, &a.subject, &a.scope, a.standing)
        == (&b.figure, b.deadline, &b.subject, &b.scope, b.standing)
}

impl Marks {
    pub fn term(&self, term: Term) -> Option<Range<usize>> {
        self.terms[term as usize].clone()
    }

    /// `all` are the marks of the passage, these among them.
    pub fn pledge(&self, passage: &Passage, all: &[Self]) -> Pledge {
        let text = passage.text();
        let words = |term| self.term(term).map(|bytes| phrase(text, bytes)).filter(|words| !words.is_empty());
        let clause = if all.len() == 1 { passage.sentence() } else { self.clause(passage, all) };
        let deadline = self.term(Term::Deadline).and_then(|bytes| year::read(text, bytes));
        let baseline = self.term(Term::Baseline).and_then(|bytes| year::read(text, bytes));
        let figure = self.term(Term::Figure).and_then(|bytes| amount::read(text, whole_words(text, bytes)));
        // A cut of everything needs no baseline, so one that it shares is the other pledge's.
        let is_shared = all.iter().filter(|other| other.term(Term::Baseline) == self.term(Term::Baseline)).count() > 1;
        let baseline = baseline.filter(|_| !is_shared || figure.as_ref().is_none_or(|figure| figure.value != 100.0));
        Pledge {
            topic: self.topic,
            subject: words(Term::Subject).map(str::to_owned),
            figure,
            deadline,
            baseline: baseline.filter(|&baseline| deadline.is_none_or(|deadline| baseline < deadline)),
            scope: words(Term::Scope).map(str::to_owned),
            measure: words(Term::Subject).and_then(wording::measure).or_else(|| wording::measure(clause)),
            wording: words(Term::Wording).and_then(|words| wording::all(words).next()),
            standing: self.standing,
            text: clause.to_owned(),
            score: self.score,
        }
    }

    /// From its first term in the sentence to the next pledge's first. The words before the subject are its verb.
    fn clause<'a>(&self, passage: &'a Passage, all: &[Self]) -> &'a str {
        let text = passage.text();
        let is_shared = |bytes: &Range<usize>| {
            all.iter().filter(|other| other.terms.iter().flatten().any(|term| overlap(term, bytes))).count() > 1
        };
        let own_terms = |marks: &Self| -> Vec<_> {
            let in_sentence = marks.terms.iter().flatten().filter(|bytes| bytes.start >= passage.start());
            in_sentence.filter(|bytes| !is_shared(bytes)).cloned().collect()
        };
        let own = own_terms(self);
        let (Some(first), Some(last)) = (own.iter().map(|one| one.start).min(), own.iter().map(|one| one.end).max())
        else {
            return passage.sentence();
        };
        let others: Vec<_> = all.iter().filter(|other| !std::ptr::eq(*other, self)).flat_map(own_terms).collect();
        let before = others.iter().map(|other| other.end).filter(|&end| end <= first).max();
        let after = others.iter().map(|other| other.start).filter(|&start| start >= last).min();
        let start = before.map_or(passage.start(), |end| wording::joint(text, end..first).map_or(first, |at| at.end));
        let end = after.map_or(text.len(), |start| wording::joint(text, last..start).map_or(last, |at| at.start));
        text[whole_words(text, start..end)].trim_matches([' ', ',', ';'])
    }
}

/// A run of tokens can start or end inside a word, and stops short of a sign such as `%`.
fn whole_words(text: &str, bytes: Range<usize>) -> Range<usize> {
    let marked = &text[bytes.clone()];
    let before = text[..bytes.start].trim_end_matches(|c: char| c.is_alphanumeric()).len();
    let after = text[bytes.end..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '%').len();
    let start = if marked.starts_with(char::is_alphanumeric) { before } else { bytes.start };
    start..if marked.ends_with(char::is_alphanumeric) { text.len() - after } else { bytes.end }
}

/// With the bracket that closes one which the words open.
fn phrase(text: &str, bytes: Range<usize>) -> &str {
    // The marks can start or end in the middle of "Scope 1, 2 and 3".
    let lists = Scopes::lists_in(text).filter(|list| overlap(list, &bytes));
    let Range { start, end } =
        lists.fold(whole_words(text, bytes.clone()), |all, list| all.start.min(list.start)..all.end.max(list.end));
    let is_open = text[start..end].matches('(').count() > text[start..end].matches(')').count();
    let closing = text[end..].find(')').filter(|&at| is_open && text[end..end + at].chars().count() <= 1);
    let words = text[start..closing.map_or(end, |at| end + at + 1)].trim_matches([' ', ',', ';', '(']);
    DANGLING.split(words).find(|words| !words.is_empty()).unwrap_or(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marks(text: &str, terms: &[(Term, &str)]) -> Marks {
        let find = |term| {
            let (_, words) = terms.iter().find(|(one, _)| *one == term)?;
            text.find(words).map(|at| at..at + words.len())
        };
        Marks { terms: Term::ALL.map(find), topic: Topic::Other, standing: Standing::Pursued, score: 0.9 }
    }

    #[test]
    fn each_pledge_of_a_sentence_has_its_own_clause() {
        let text = "By 2030 we aim to cut waste by 20%, and to lower water intensity 35% against 2019.";
        let all = [
            marks(text, &[(Term::Subject, "was"), (Term::Figure, "20%"), (Term::Deadline, "2030")]),
            marks(text, &[(Term::Subject, "water intensity"), (Term::Figure, "35"), (Term::Deadline, "2030")]),
        ];
        let pledges = read(&Passage::new(None, text), &all);
        let clauses: Vec<_> = pledges.iter().map(|pledge| &*pledge.text).collect();
        assert_eq!(clauses, ["By 2030 we aim to cut waste by 20%", "to lower water intensity 35% against 2019."]);
        assert_eq!((pledges[0].subject.as_deref(), pledges[0].measure), (Some("waste"), None));
        assert_eq!(pledges[1].measure, Some(crate::domain::TargetMeasure::Intensity));
    }

    #[test]
    fn a_subject_keeps_all_of_its_scopes() {
        let text = "We will cut Scope 1, 2 and 3 emissions 25% by 2030.";
        let subject = |words| {
            let all = [marks(text, &[(Term::Subject, words), (Term::Deadline, "2030")])];
            read(&Passage::new(None, text), &all).remove(0).subject.unwrap()
        };
        assert_eq!(["and 3 emissions", "Scope 1, 2"].map(subject), ["Scope 1, 2 and 3 emissions", "Scope 1, 2 and 3"]);
    }

    #[test]
    fn a_subject_has_no_joining_word_at_its_ends() {
        let text = "We will recycle or reuse devices for parts by 2030.";
        let all = [marks(text, &[(Term::Subject, "or reuse devices for"), (Term::Deadline, "2030")])];
        assert_eq!(read(&Passage::new(None, text), &all)[0].subject.as_deref(), Some("reuse devices"));
    }

    #[test]
    fn marks_with_nothing_to_check_or_said_twice_add_no_pledge() {
        let text = "We will halve waste within ten years, for all.";
        let halve = marks(text, &[(Term::Subject, "waste"), (Term::Figure, "halve")]);
        let vague = marks(text, &[(Term::Subject, "waste"), (Term::Deadline, "ten years")]);
        let loose = marks(text, &[(Term::Figure, "all")]);
        assert_eq!(read(&Passage::new(None, text), &[halve.clone(), halve, vague, loose]).len(), 1);
    }
}
