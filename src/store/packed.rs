//! The stored form of sentences, scores and counts: a version byte, then postcard, which is compressed with zstd
//! except for counts. Each of the three has its own versions, which are the types below, with each name as its place
//! in the enum's `ALL`. To change any of that, add a version and keep reading the earlier ones.

pub(super) mod figures;

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Cell, Counts, Error, FunnelCounts, Result, Traits};
use crate::cancellation::checkpoint;
use crate::document::{Sentence, Table};
use crate::domain::{Class, Goal, Item, Kind, Pledge, PledgedAmount, Standing, TargetMeasure, Theme, Topic, Wording};
use crate::method::{CLASSIFIER_OUTPUTS, Disclosure, GoalScore, Score, Stage, Trace};

const TEXT_VERSION: u8 = 3;
const SCORES_VERSION: u8 = 2;
const COUNTS_VERSION: u8 = 2;

/// Item and text.
type SentenceV1<Text> = (Option<u8>, Text);
/// Version 2 follows the sentences with a list of these: how many in a row have the same label and page, and those.
type PlaceRunV2<Text> = (u32, Option<Text>, Option<u32>);
type TextV2 = (Vec<SentenceV1<String>>, Vec<PlaceRunV2<String>>);
/// Version 3 ends with a list of these: page, title and rows.
type TableV3<Text, Rows> = (Option<u32>, Option<Text>, Rows);
type ScoreV1 = (f32, Option<DisclosureV1>, Option<TraceV1>);
/// Class, kind, and goals with their scores.
type DisclosureV1 = (u8, Option<u8>, Vec<(Goal, f32)>);
/// Stage, similarities, prevailing goal and class probabilities.
type TraceV1 = (Option<u8>, Option<[f32; Goal::COUNT]>, Option<Goal>, Option<[f32; CLASSIFIER_OUTPUTS]>);
/// Version 2 of scores and of counts follows version 1 with this, for each disclosure or cell.
type ThemesV2 = Vec<Option<u8>>;
/// Version 2 of scores ends with a list of these: the sentence's index, the score, and the pledge's names, words,
/// figure, and deadline and baseline.
type PledgeV2 = (u32, f32, PledgeNamesV2, PledgeWordsV2, Option<(String, f64, String)>, [Option<i32>; 2]);
type PledgeNamesV2 = (Topic, Option<TargetMeasure>, Option<Wording>, Standing);
/// Text, subject and scope.
type PledgeWordsV2 = (String, Option<String>, Option<String>);

#[derive(Serialize, Deserialize)]
struct CellV1 {
    item: Option<u8>,
    class: u8,
    kind: Option<u8>,
    goals: [Goal; 3],
    disclosures: u16,
}

pub struct PackedText(pub(super) Vec<u8>);

pub struct PackedScores(pub(super) Vec<u8>);

impl PackedText {
    /// With a digest that depends on neither the compressor nor the version.
    pub(super) fn new(sentences: &[Sentence], tables: &[Table]) -> Result<(Self, Vec<u8>)> {
        let stored: Vec<SentenceV1<&str>> =
            sentences.iter().map(|sentence| (sentence.item.map(|item| item as u8), &*sentence.text)).collect();
        let runs = sentences.chunk_by(|a, b| a.label == b.label && a.page == b.page);
        let runs: Vec<PlaceRunV2<&str>> =
            runs.map(|run| (run.len() as u32, run[0].label.as_deref(), run[0].page)).collect();
        let mut plain = encode(&stored)?;
        let sentence_bytes = plain.len();
        plain.extend(encode(&runs)?);
        let has_places = runs.iter().any(|(_, label, page)| label.is_some() || page.is_some());
        let placed_bytes = if has_places { plain.len() } else { sentence_bytes };
        let stored: Vec<TableV3<&str, _>> =
            tables.iter().map(|one| (one.page, one.title.as_deref(), &one.rows)).collect();
        plain.extend(encode(&stored)?);
        let digest = Sha256::digest(if tables.is_empty() { &plain[..placed_bytes] } else { &plain });
        Ok((Self(compress(TEXT_VERSION, &plain)?), digest.to_vec()))
    }

    pub fn unpack(&self) -> Result<Vec<Sentence>> {
        Ok(self.unpack_with_tables()?.0)
    }

    pub fn unpack_with_tables(&self) -> Result<(Vec<Sentence>, Vec<Table>)> {
        checkpoint();
        let (version, plain) = decompress(TEXT_VERSION, &self.0)?;
        let ((stored, runs), tables): (TextV2, Vec<TableV3<_, _>>) =
            if version < 3 { (decode_with_addition(version, &plain)?, Vec::new()) } else { decode(&plain)? };
        let mut places = runs
            .into_iter()
            .flat_map(|(length, label, page)| std::iter::repeat_n((label.map(Arc::from), page), length as usize));
        let sentence = |(item, text)| {
            let (label, page) = places.next().unwrap_or_default();
            Ok(Sentence { text, item: maybe(&Item::ALL, item)?, label, page, span: None })
        };
        let tables = tables.into_iter().map(|(page, title, rows)| Table { page, title, rows });
        Ok((stored.into_iter().map(sentence).collect::<Result<_>>()?, tables.collect()))
    }
}

impl PackedScores {
    pub(super) fn new(scores: &[Score]) -> Result<Self> {
        let disclosure = |Disclosure { class, goals, kind, .. }: &Disclosure| {
            (*class as u8, kind.map(|kind| kind as u8), goals.iter().map(|goal| (goal.goal, goal.score)).collect())
        };
        let trace = |trace: &Trace| {
            (trace.stage.map(|stage| stage as u8), trace.similarities, trace.prevailing_goal, trace.class_probabilities)
        };
        let stored: Vec<ScoreV1> = scores
            .iter()
            .map(|score| (score.score, score.disclosure.as_ref().map(disclosure), score.trace.as_deref().map(trace)))
            .collect();
        let themes = pack_themes(scores.iter().filter_map(|score| Some(score.disclosure.as_ref()?.theme)));
        let pledges =
            (0..).zip(scores).flat_map(|(at, score)| score.targets.iter().map(move |one| pack_pledge(at, one)));
        Ok(Self(compress(SCORES_VERSION, &encode(&(stored, themes, Vec::from_iter(pledges)))?)?))
    }

    pub fn unpack(&self) -> Result<Vec<Score>> {
        let (version, plain) = decompress(SCORES_VERSION, &self.0)?;
        let (stored, (themes, pledges)): (Vec<ScoreV1>, (ThemesV2, Vec<PledgeV2>)) =
            decode_with_addition(version, &plain)?;
        let mut themes = themes.into_iter();
        let mut disclosure = |(class, kind, goals): DisclosureV1| -> Result<_> {
            let theme = maybe(&Theme::ALL, themes.next().flatten())?;
            let goals = goals.into_iter().map(|(goal, score)| GoalScore { goal, score }).collect();
            Ok(Disclosure { class: named(&Class::ALL, class)?, kind: maybe(&Kind::ALL, kind)?, goals, theme })
        };
        let trace = |(stage, similarities, prevailing_goal, class_probabilities): TraceV1| -> Result<_> {
            Ok(Box::new(Trace {
                stage: maybe(&Stage::ALL, stage)?,
                similarities,
                prevailing_goal,
                class_probabilities,
            }))
        };
        let score = |(score, kept, traced): ScoreV1| {
            let (disclosure, trace) = (kept.map(&mut disclosure).transpose()?, traced.map(trace).transpose()?);
            Ok(Score { score, disclosure, trace, targets: Vec::new() })
        };
        let mut scores = stored.into_iter().map(score).collect::<Result<Vec<_>>>()?;
        for pledge in pledges {
            let own = scores.get_mut(pledge.0 as usize).ok_or_else(|| Error::corrupt("a target has no sentence"))?;
            own.targets.push(unpack_pledge(pledge));
        }
        Ok(scores)
    }
}

fn pack_pledge(index: u32, pledge: &Pledge) -> PledgeV2 {
    let Pledge { topic, subject, figure, deadline, baseline, scope, measure, wording, standing, text, score } =
        pledge.clone();
    let figure = figure.map(|PledgedAmount { text, value, unit }| (text, value, unit));
    (index, score, (topic, measure, wording, standing), (text, subject, scope), figure, [deadline, baseline])
}

fn unpack_pledge((_, score, names, (text, subject, scope), figure, [deadline, baseline]): PledgeV2) -> Pledge {
    let (topic, measure, wording, standing) = names;
    let figure = figure.map(|(text, value, unit)| PledgedAmount { text, value, unit });
    Pledge { topic, subject, figure, deadline, baseline, scope, measure, wording, standing, text, score }
}

pub(super) fn pack_counts(counts: &Counts) -> Result<Vec<u8>> {
    let cells = counts.cells.iter().map(|&Cell { traits, disclosures }| CellV1 {
        item: traits.item.map(|item| item as u8),
        class: traits.class as u8,
        kind: traits.kind.map(|kind| kind as u8),
        goals: traits.goals,
        disclosures,
    });
    let themes = pack_themes(counts.cells.iter().map(|cell| cell.traits.theme));
    encode(&(COUNTS_VERSION, cells.collect::<Vec<_>>(), &counts.funnel, themes))
}

pub(super) fn unpack_counts(bytes: &[u8]) -> Result<Counts> {
    let (version, plain) = split_version(COUNTS_VERSION, bytes)?;
    let ((stored, funnel), themes): ((Vec<CellV1>, Option<Box<FunnelCounts>>), ThemesV2) =
        decode_with_addition(version, plain)?;
    let (mut cells, mut themes) = (Vec::with_capacity(stored.len()), themes.into_iter());
    for CellV1 { item, class, kind, goals, disclosures } in stored {
        let (item, kind) = (maybe(&Item::ALL, item)?, maybe(&Kind::ALL, kind)?);
        let (class, theme) = (named(&Class::ALL, class)?, maybe(&Theme::ALL, themes.next().flatten())?);
        cells.push(Cell { traits: Traits::new(item, class, kind, theme, goals), disclosures });
    }
    Ok(Counts { cells, funnel })
}

fn pack_themes(themes: impl Iterator<Item = Option<Theme>>) -> ThemesV2 {
    themes.map(|theme| theme.map(|theme| theme as u8)).collect()
}

fn named<T: Copy>(all: &[T], code: u8) -> Result<T> {
    all.get(usize::from(code)).copied().ok_or_else(|| Error::corrupt(format!("unknown code {code}")))
}

fn maybe<T: Copy>(all: &[T], code: Option<u8>) -> Result<Option<T>> {
    code.map(|code| named(all, code)).transpose()
}

pub(super) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_stdvec(value).map_err(Error::corrupt)
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(Error::corrupt)
}

/// What version 1 has, and what version 2 adds after it.
fn decode_with_addition<T: DeserializeOwned, A: DeserializeOwned + Default>(
    version: u8,
    bytes: &[u8],
) -> Result<(T, A)> {
    if version == 1 { Ok((decode(bytes)?, A::default())) } else { decode(bytes) }
}

fn compress(version: u8, plain: &[u8]) -> Result<Vec<u8>> {
    let compressed = zstd::bulk::compress(plain, zstd::DEFAULT_COMPRESSION_LEVEL).map_err(Error::corrupt)?;
    Ok([&[version], &compressed[..]].concat())
}

fn decompress(latest: u8, bytes: &[u8]) -> Result<(u8, Vec<u8>)> {
    let (version, compressed) = split_version(latest, bytes)?;
    Ok((version, zstd::decode_all(compressed).map_err(Error::corrupt)?))
}

fn split_version(latest: u8, bytes: &[u8]) -> Result<(u8, &[u8])> {
    match bytes.split_first() {
        Some((&version, rest)) if version <= latest => Ok((version, rest)),
        _ => Err(Error::corrupt("its format is from a newer sdglens")),
    }
}

#[cfg(test)]
mod tests;
