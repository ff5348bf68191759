//! The article's training set: sentences very near a goal, the UN's targets, and unrelated sentences as "None".

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Filings;
use crate::domain::Goal;
use crate::method::CLASSIFIER_OUTPUTS;
use crate::method::paper::{Similarities, Similarity, class_output, targets};
use crate::train::Progress;

/// The article's 3,427 examples, less the targets and these, leave the number drawn from near a goal.
const UNRELATED: usize = 1000;
const NEAR: usize = 2258;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sentence {
    pub text: String,
    /// Its place among the classifier's outputs.
    pub class: usize,
}

/// What became of the sentences read, with repeats counted each time.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Funnel {
    pub filings: usize,
    pub sentences: usize,
    pub candidates: usize,
    pub prevailing_goals: BTreeMap<Goal, usize>,
    /// The candidates near enough to a goal to be examples.
    pub near: usize,
}

/// Reads filings until it has as many examples as the article, or there are no more.
pub fn gather(
    similarity: &Similarity,
    least_cosine: f32,
    filings: Filings<impl Iterator<Item = Result<Vec<String>>>>,
    seed: u64,
    progress: &dyn Progress,
) -> Result<(Vec<Sentence>, Funnel)> {
    let mut gatherer = Gatherer { similarity, least_cosine, seen: HashMap::new(), near: 0, funnel: Funnel::default() };
    progress.begin("finding examples", filings.count);
    for sentences in filings.sentences {
        gatherer.add_filing(&sentences?)?;
        progress.advance(1);
        if gatherer.near >= NEAR {
            break;
        }
    }
    gatherer.finish(&mut ChaCha8Rng::seed_from_u64(seed))
}

struct Gatherer<'a> {
    similarity: &'a Similarity,
    least_cosine: f32,
    /// Each distinct candidate's prevailing goal, with that goal's cosine.
    seen: HashMap<String, Option<(Goal, f32)>>,
    near: usize,
    funnel: Funnel,
}

impl Gatherer<'_> {
    fn add_filing(&mut self, sentences: &[String]) -> Result<()> {
        let similarity = self.similarity;
        let candidates: Vec<_> =
            sentences.par_iter().filter(|text| similarity.stage_that_drops(text).is_none()).collect();
        let mut new: Vec<_> = candidates.iter().copied().filter(|text| !self.seen.contains_key(*text)).collect();
        new.sort_unstable();
        new.dedup();
        let compare = |part: &[&String]| {
            similarity.compare(&part.iter().map(|text| similarity.candidate(text)).collect::<Result<Vec<_>>>()?)
        };
        let cosines =
            new.par_chunks(similarity.precision().batch_sentences()).map(compare).collect::<Result<Vec<_>>>()?.concat();
        for (text, Similarities { by_goal, prevailing_goal }) in new.into_iter().zip(cosines) {
            let prevailing = prevailing_goal.map(|goal| (goal, by_goal[goal.index()]));
            self.near += usize::from(prevailing.is_some_and(|(_, cosine)| cosine >= self.least_cosine));
            self.seen.insert(text.clone(), prevailing);
        }

        self.funnel.filings += 1;
        self.funnel.sentences += sentences.len();
        self.funnel.candidates += candidates.len();
        for (goal, cosine) in candidates.into_iter().filter_map(|text| self.seen[text]) {
            *self.funnel.prevailing_goals.entry(goal).or_default() += 1;
            self.funnel.near += usize::from(cosine >= self.least_cosine);
        }
        Ok(())
    }

    fn finish(self, rng: &mut ChaCha8Rng) -> Result<(Vec<Sentence>, Funnel)> {
        let mut seen: Vec<_> = self.seen.into_iter().collect();
        seen.sort_by(|a, b| a.0.cmp(&b.0));
        seen.shuffle(rng);
        let near = seen.iter().filter(|(_, found)| found.is_some_and(|(_, cosine)| cosine >= self.least_cosine));
        let unrelated = seen.iter().filter(|(_, found)| found.is_none());
        let drawn = near
            .take(NEAR)
            .chain(unrelated.take(UNRELATED))
            .map(|(text, found)| (text.clone(), found.map(|(goal, _)| goal)));
        Ok((
            drawn.chain(targets()?).map(|(text, goal)| Sentence { text, class: class_output(goal) }).collect(),
            self.funnel,
        ))
    }
}

#[derive(Default)]
pub struct Split {
    pub training: Vec<Sentence>,
    pub validation: Vec<Sentence>,
    pub test: Vec<Sentence>,
}

impl Split {
    /// A fifth of each class for testing, and a tenth of the rest for validation. Only then are the smaller classes
    /// oversampled: the article does that before the last split, which leaks copies into validation.
    pub fn new(examples: &[Sentence], rng: &mut ChaCha8Rng) -> Self {
        let mut split = Self::default();
        let by_class: [Vec<Sentence>; CLASSIFIER_OUTPUTS] = std::array::from_fn(|class| {
            let mut rest: Vec<_> = examples.iter().filter(|example| example.class == class).cloned().collect();
            rest.shuffle(rng);
            split.test.extend(rest.drain(..(rest.len() + 2) / 5));
            split.validation.extend(rest.drain(..(rest.len() + 5) / 10));
            rest
        });
        let largest = by_class[..class_output(None)].iter().map(Vec::len).max().unwrap_or(0);
        for class in by_class {
            split.training.extend(class.iter().cycle().take(largest.max(class.len())).cloned());
        }
        split
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn oversampling_evens_the_classes_and_leaks_no_copy() {
        let sizes = [(0, 25), (6, 100), (7, 250)];
        let examples: Vec<_> = sizes
            .iter()
            .flat_map(|&(class, size)| (0..size).map(move |at| Sentence { text: format!("{class} {at}"), class }))
            .collect();
        let Split { training, validation, test } = Split::new(&examples, &mut ChaCha8Rng::seed_from_u64(0));
        let count = |rows: &[Sentence]| sizes.map(|(class, _)| rows.iter().filter(|row| row.class == class).count());
        assert_eq!((count(&test), count(&validation), count(&training)), ([5, 20, 50], [2, 8, 20], [72, 72, 180]));
        assert!(validation.iter().chain(&test).all(|row| !training.contains(row)));
    }
}
