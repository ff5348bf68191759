//! What a training run did, and how well its classifier scores.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::examples::Funnel;
use crate::domain::{Class, Goal};
use crate::method::CLASSIFIER_OUTPUTS;
use crate::method::paper::Provenance;
use crate::train::Recipe;
use crate::train::evaluate::{Confusion, Figures};

/// Saved beside the weights.
#[derive(Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub provenance: Provenance,
    pub recipe: Recipe,
    pub funnel: Funnel,
    pub examples: BTreeMap<&'static str, usize>,
    pub curve: Vec<Epoch>,
    /// The one with the best validation accuracy, which is the one kept.
    pub best_epoch: usize,
    pub test: TestScores,
    /// The class given to each goal's statement, and how many of those are the goal's own.
    pub statements: BTreeMap<Goal, &'static str>,
    pub statements_right: usize,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Epoch {
    pub epoch: usize,
    pub loss: f32,
    pub validation_accuracy: f64,
}

#[derive(Debug, Serialize)]
pub struct TestScores {
    pub n: usize,
    pub accuracy: f64,
    pub macro_f1: f64,
    pub by_class: BTreeMap<&'static str, Figures>,
}

/// Each pair is an example's true class, and the one given.
pub fn accuracy(pairs: &[(usize, usize)]) -> f64 {
    pairs.iter().filter(|(truth, given)| truth == given).count() as f64 / pairs.len().max(1) as f64
}

impl TestScores {
    pub(super) fn new(pairs: &[(usize, usize)]) -> Self {
        let by_class = by_class(|class| {
            pairs.iter().map(|&(truth, given)| (truth == class, given == class, 1.0)).collect::<Confusion>().figures()
        });
        let f1s: Vec<f64> = by_class.values().filter_map(|figures| figures.f1).collect();
        Self {
            n: pairs.len(),
            accuracy: accuracy(pairs),
            macro_f1: f1s.iter().sum::<f64>() / f1s.len().max(1) as f64,
            by_class,
        }
    }
}

pub fn by_class<T>(of: impl Fn(usize) -> T) -> BTreeMap<&'static str, T> {
    (0..CLASSIFIER_OUTPUTS).map(|class| (class_name(class), of(class))).collect()
}

pub fn class_name(output: usize) -> &'static str {
    Class::ALL.get(output).map_or("None", |class| class.as_str())
}
