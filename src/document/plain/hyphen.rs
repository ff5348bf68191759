//! Tells a word that was broken at a line's end ("emis-sions") from a compound ("long-term").

use std::cell::OnceCell;

use foldhash::HashSet;

use crate::document::text::{Text, head, tail};

/// How much of a text is searched for other spellings of a word. It is more than any 10-K.
const VOCABULARY_BYTES: usize = 4 << 20;

const FIRST_HALVES: &str = "self well non third cross zero one two three four five ten all half";
const SECOND_HALVES: &str = "based term related party parties owned carbon zero efficient free friendly scale \
    income neutral looking quality risk cost effective driven focused oriented specific intensive fired powered \
    leading edge class year years month day time being use site house emission emissions emitting level making \
    sized profit sector source sourced certified of to the in on up off out by than consuming range standing \
    performance efficiency saving positive chain alone wide party end rate tax cash current recurring";
/// Words that look like two halves of a compound.
const CLOSED: &str = "worldwide nationwide statewide lifetime overtime downtime sometime meantime today holiday \
    resource resources outsource outsourced resourced warehouse greenhouse understanding outstanding knowledge \
    acknowledge within upon into without throughout cleanup startup layoff payoff carbon hydrocarbon misleading \
    outcome because reuse misuse abuse wellness thereby hereby whereby thereof therein herein thereto margin begin \
    origin corporate operate generate separate accurate moderate integrate incorporate demonstrate accelerate \
    depend extend intend concurrent ineffective inefficient wellbeing tenant tenants allow allows allowance \
    allocate allocated allocation nonetheless crossing";

pub struct Hyphens<'a> {
    source: &'a str,
    /// Typesetters break words; the typists of filings seldom did.
    keeps_by_default: bool,
    vocabulary: OnceCell<HashSet<String>>,
}

impl<'a> Hyphens<'a> {
    pub fn new(source: &'a str, keeps_by_default: bool) -> Self {
        Self { source: head(source, VOCABULARY_BYTES), keeps_by_default, vocabulary: OnceCell::new() }
    }

    pub fn join(&self, text: &mut Text, ends_in_soft_hyphen: bool, next: &Text) {
        let stem = tail(text, 48).strip_suffix('-').filter(|stem| stem.ends_with(char::is_alphanumeric));
        let left = stem.and_then(|stem| stem.rsplit(|c: char| !c.is_alphanumeric()).next());
        let right = head(next, 48).split(|c: char| !c.is_alphanumeric()).next().unwrap_or("");
        let separator = match left {
            _ if ends_in_soft_hyphen => "",
            None => " ",
            // "short- and long-term"
            Some(_) if matches!(right, "and" | "or") && next[right.len()..].starts_with(' ') => " ",
            Some(left) => {
                if !self.is_compound(left, right) {
                    text.pop();
                }
                ""
            }
        };
        text.append(separator, next);
    }

    fn is_compound(&self, left: &str, right: &str) -> bool {
        let is_one_case = right.starts_with(char::is_lowercase) == left.ends_with(char::is_lowercase);
        if !is_one_case || left.len() < 2 || !left.chars().chain(right.chars()).all(char::is_alphabetic) {
            return true;
        }
        let (left, right) = (left.to_lowercase(), right.to_lowercase());
        let (open, closed) = (format!("{left}-{right}"), format!("{left}{right}"));
        let vocabulary = self.vocabulary.get_or_init(|| {
            let words = self.source.split(|c: char| !c.is_alphabetic() && c != '-').filter(|word| word.len() > 3);
            words.collect::<HashSet<_>>().into_iter().map(str::to_lowercase).collect()
        });
        let lists = |list: &str, word: &str| list.split(' ').any(|known| known == word);
        if vocabulary.contains(&open) {
            return true;
        }
        if vocabulary.contains(&closed) || lists(CLOSED, &closed) {
            return false;
        }
        self.keeps_by_default || lists(FIRST_HALVES, &left) || lists(SECOND_HALVES, &right)
    }
}
