//! A sentence with what it needs of its neighbours: an item of a list takes terms from the list's lead-in.

use crate::document::Sentence;
use crate::pattern::pattern;

/// The most items in a list.
const LIST_LENGTH: usize = 12;
/// A longer sentence that ends in a colon is a table run together.
const LONGEST_LEAD_IN: usize = 2_000;

pattern!(
    SUBJECT_START = r"^(?-i:We|Our|The|This|These|Those|In|As|For|It|If|While|Although|However|Additionally|There)\b"
);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Passage {
    /// The lead-in, if there is one, and then the sentence.
    text: String,
    start: usize,
}

impl Passage {
    pub fn new(lead_in: Option<&str>, sentence: &str) -> Self {
        let text = lead_in.map_or_else(|| sentence.to_owned(), |lead_in| format!("{lead_in}\n{sentence}"));
        Self { start: text.len() - sentence.len(), text }
    }

    /// From what [`Self::text`] gives.
    pub fn from_text(text: &str) -> Self {
        Self { text: text.to_owned(), start: text.rfind('\n').map_or(0, |at| at + 1) }
    }

    /// One for each sentence of a running text.
    pub fn all(sentences: &[Sentence]) -> Vec<Self> {
        let passage = |(sentence, lead_in): (&Sentence, Option<usize>)| {
            Self::new(lead_in.map(|index| &*sentences[index].text), &sentence.text)
        };
        sentences.iter().zip(lead_ins(sentences)).map(passage).collect()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where the sentence starts in the text.
    pub fn start(&self) -> usize {
        self.start
    }

    pub fn sentence(&self) -> &str {
        &self.text[self.start..]
    }
}

/// For each sentence, the one that opens the list in which it is an item.
pub fn lead_ins(sentences: &[Sentence]) -> Vec<Option<usize>> {
    let mut open: Option<List> = None;
    let lead_in = |(index, Sentence { text, .. }): (usize, &Sentence)| {
        let lead_in = open.as_mut().and_then(|list| list.takes(text).then_some(list.lead_in));
        open.take_if(|list| list.is_over || index - list.lead_in >= LIST_LENGTH);
        if text.ends_with(':') && text.len() <= LONGEST_LEAD_IN {
            open = Some(List { lead_in: index, ..List::default() });
        }
        lead_in
    };
    sentences.iter().enumerate().map(lead_in).collect()
}

#[derive(Default)]
struct List {
    lead_in: usize,
    /// Its items are parts of one sentence, so a full stop ends it.
    runs_on: bool,
    /// An item can run to a second sentence, but two in a row that are no items end the list.
    follows_stray: bool,
    is_over: bool,
}

impl List {
    fn takes(&mut self, sentence: &str) -> bool {
        let has_stop = sentence.ends_with(['.', ':', '”', '"']);
        let is_item = sentence.starts_with(char::is_lowercase) || !has_stop || !SUBJECT_START.is_match(sentence);
        self.is_over = if is_item { self.runs_on && has_stop } else { self.follows_stray };
        self.follows_stray = !is_item;
        self.runs_on = sentence.ends_with([';', ',']) || sentence.ends_with(" and");
        is_item
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lead_ins_of(texts: &[&str]) -> Vec<Option<usize>> {
        lead_ins(&Vec::from_iter(texts.iter().map(|&text| Sentence { text: text.into(), ..Sentence::default() })))
    }

    #[test]
    fn a_list_that_is_one_sentence_ends_at_its_full_stop() {
        let texts = ["By 2030 we will:", "halve our waste; and", "plant a million trees.", "Sales rose 5%."];
        assert_eq!(lead_ins_of(&texts), [None, Some(0), Some(0), None]);
    }

    #[test]
    fn an_item_may_have_a_second_sentence_but_two_strays_end_the_list() {
        let texts = ["Goals:", "Halve waste.", "This is hard.", "Plant trees.", "We sell.", "We buy.", "Sales rose."];
        assert_eq!(lead_ins_of(&texts), [None, Some(0), None, Some(0), None, None, None]);
    }
}
