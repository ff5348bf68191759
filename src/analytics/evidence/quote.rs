//! A disclosure with its neighbours and its source.

use serde::Serialize;
use utoipa::ToSchema;

use super::Found;
use crate::analytics::{Company, Filing};
use crate::document::{Place, Sentence};
use crate::domain::{Class, Kind, MethodName, Pillar, Theme};
use crate::method::{GoalScore, Score};
use crate::store::{self, HIGHLIGHT_MARKS, Quotation, Store};

/// Bounds the texts that are in memory at once.
const FILINGS_AT_ONCE: usize = 100;

#[derive(Debug, Serialize, ToSchema)]
pub struct Evidence {
    pub company: Company,
    pub year: i32,
    pub filing: Filing,
    /// The sentence's place in the filing, from 0.
    pub index: u32,
    pub text: String,
    #[serde(flatten)]
    pub place: Place,
    /// The probability of being a disclosure or, under `paper`, of the class.
    pub score: f32,
    pub class: Class,
    pub pillar: Pillar,
    pub kind: Option<Kind>,
    pub theme: Option<Theme>,
    /// The most central first.
    pub goals: Vec<GoalScore>,
    /// The sentences before it, as many as `context`, in the order of the text.
    pub before: Vec<String>,
    pub after: Vec<String>,
    /// Only in a search: where in `text` the words are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub highlights: Option<Vec<Highlight>>,
}

/// In Unicode characters.
#[derive(Debug, PartialEq, Serialize, ToSchema)]
pub struct Highlight {
    start: usize,
    /// Exclusive.
    end: usize,
}

impl Evidence {
    /// With `context` sentences either side.
    pub async fn quote(
        store: &Store,
        method: MethodName,
        found: &[Found<'_>],
        words: Option<&str>,
        context: usize,
    ) -> store::Result<Vec<Self>> {
        let places: Vec<_> = found.iter().map(|one| (one.counted.filing.id, one.hit.index)).collect();
        let mut texts = store.disclosure_texts(method, places.into_iter(), words).await?;
        let filings: Vec<_> = found.chunk_by(|a, b| a.counted.filing.id == b.counted.filing.id).collect();
        let mut quotes = Vec::with_capacity(found.len());
        for filings in filings.chunks(FILINGS_AT_ONCE) {
            let ids: Vec<_> = filings.iter().map(|own| own[0].counted.filing.id).collect();
            let stored = store.surroundings(method, &ids, context > 0).await?;
            for (own, id) in filings.iter().zip(ids) {
                // Read last, so the rows that were read before it are of the same scoring.
                let stored = stored.get(&id).filter(|stored| stored.serial == own[0].counted.scored.serial);
                let stored = stored.ok_or(store::Error::Changed)?;
                let sentences = stored.text.as_ref().map(|text| text.unpack()).transpose()?.unwrap_or_default();
                let scores = stored.scores.unpack()?;
                quotes.extend(own.iter().filter_map(|one| {
                    let (text, score) = (texts.remove(&(id, one.hit.index))?, scores.get(one.hit.index as usize)?);
                    Self::new(one, text, score, &sentences, context)
                }));
            }
        }
        Ok(quotes)
    }

    fn new(
        Found { counted, hit }: &Found,
        Quotation { text, marked, place }: Quotation,
        score: &Score,
        sentences: &[Sentence],
        context: usize,
    ) -> Option<Self> {
        let (disclosure, at) = (score.disclosure.as_ref()?, hit.index as usize);
        let texts = |start, end| sentences.iter().take(end).skip(start).map(|one| one.text.clone()).collect();
        Some(Self {
            company: counted.company.into(),
            year: counted.year,
            filing: Filing::new(counted.filing),
            index: hit.index,
            text,
            place,
            score: score.score,
            class: disclosure.class,
            pillar: disclosure.pillar(),
            kind: disclosure.kind,
            theme: disclosure.theme,
            goals: disclosure.goals.clone(),
            before: texts(at.saturating_sub(context), at),
            after: texts(at + 1, at + 1 + context),
            highlights: marked.as_deref().map(highlights),
        })
    }
}

fn highlights(marked: &str) -> Vec<Highlight> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (piece, is_marked) in marked.split(HIGHLIGHT_MARKS).zip([false, true].into_iter().cycle()) {
        let end = start + piece.chars().count();
        found.extend(is_marked.then_some(Highlight { start, end }));
        start = end;
    }
    found
}
