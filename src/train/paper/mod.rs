//! Fine-tunes the published method's classifier by the article's recipe.

mod examples;
mod run;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use candle_core::Tensor;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde::{Deserialize, Serialize};

pub use examples::{Funnel, Gatherer, Sentence};
pub use run::Run;

use super::evaluate::{Confusion, Figures};
use super::{Example, Progress, Recipe, Schedule, Task, Trainer};
use crate::domain::{Class, Goal};
use crate::encoder::{Checkpoint, Pooling, Weights};
use crate::method::CLASSIFIER_OUTPUTS;
use crate::method::paper::{Provenance, WINDOW, class_output};
use crate::method::probability::argmax;
use examples::Split;

pub const ARTICLE_RECIPE: Recipe = Recipe {
    epochs: 10,
    batch_size: 128,
    learning_rate: 2e-5,
    schedule: Schedule::Constant,
    frozen_layers: 0,
    seed: 0,
};
pub const ARTICLE_MIN_SIMILARITY: f32 = 0.8;

/// A class with fewer examples than this is learnt and measured poorly.
const FEW_EXAMPLES: usize = 50;

const TASK: Task = Task { pooling: Pooling::Pooler, window: WINDOW, outputs: CLASSIFIER_OUTPUTS, loss: cross_entropy };

fn cross_entropy(logits: &Tensor, targets: &Tensor) -> candle_core::Result<Tensor> {
    (candle_nn::ops::log_softmax(logits, 1)? * targets)?.sum_all()?.neg()
}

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

/// Carries `run` on to its last epoch, and leaves the best classifier in `folder`.
pub fn fine_tune(
    mut run: Run,
    mut base: Checkpoint,
    provenance: Provenance,
    recipe: Recipe,
    folder: &Path,
    progress: &dyn Progress,
) -> Result<Report> {
    let examples = by_class(|class| run.examples.iter().filter(|example| example.class == class).count());
    for (class, count) in examples.iter().filter(|(_, count)| **count < FEW_EXAMPLES) {
        tracing::warn!("the class {class} has only {count} examples; store more filings, or lower --min-similarity");
    }
    let split = Split::new(&run.examples, &mut ChaCha8Rng::seed_from_u64(recipe.seed));
    let tokenize = |sentences: &[Sentence]| -> Result<Vec<Example>> {
        let one_hot = |class| (0..CLASSIFIER_OUTPUTS).map(|output| f32::from(output == class)).collect();
        sentences
            .iter()
            .map(|row| Ok(Example { tokens: base.tokenizer.tokenize(&row.text)?, target: one_hot(row.class) }))
            .collect()
    };
    let statement = |goal: Goal| Sentence { text: goal.statement().to_owned(), class: class_output(Some(goal)) };
    let statements = tokenize(&Goal::all().map(statement).collect::<Vec<_>>())?;
    let (training, validation, test) =
        (tokenize(&split.training)?, tokenize(&split.validation)?, tokenize(&split.test)?);

    let mut trainer = Trainer::new(base.clone(), TASK, recipe.clone())?;
    run.resume(&mut trainer)?;
    while trainer.epochs_done() < recipe.epochs {
        let loss = trainer.epoch(&training, progress)?;
        let validation_accuracy = accuracy(&classify(&trainer, &validation)?);
        tracing::info!(epoch = trainer.epochs_done(), loss, validation_accuracy, "validated");
        run.record(Epoch { epoch: trainer.epochs_done(), loss, validation_accuracy }, &trainer)?;
    }

    let best = Weights::read(&run.best_weights())?;
    trainer.set_weights(&best)?;
    let (test, statements) = (classify(&trainer, &test)?, classify(&trainer, &statements)?);
    drop(trainer);
    base.weights.0.extend(best.0);
    let report = Report {
        provenance,
        recipe,
        examples,
        best_epoch: run.best_epoch(),
        curve: run.curve.clone(),
        funnel: std::mem::take(&mut run.funnel),
        test: TestScores::new(&test),
        statements_right: statements.iter().filter(|(truth, given)| truth == given).count(),
        statements: Goal::all().zip(statements).map(|(goal, (_, given))| (goal, class_name(given))).collect(),
    };
    // Without its report the folder holds no classifier, so an interruption cannot pair old and new files.
    let report_path = folder.join(Provenance::FILE);
    if report_path.exists() {
        std::fs::remove_file(&report_path)?;
    }
    base.write(folder)?;
    run::write_json(&report_path, &report)?;
    Ok(report)
}

/// How training by `recipe` differs from the article's.
pub fn deviations(recipe: &Recipe, min_similarity: f32) -> Vec<String> {
    let settings = |recipe: &Recipe, min_similarity: f32| {
        [
            ("least cosine of an example", min_similarity),
            ("number of epochs", recipe.epochs as f32),
            ("batch size", recipe.batch_size as f32),
            ("learning rate", recipe.learning_rate),
            ("number of frozen layers", recipe.frozen_layers as f32),
        ]
    };
    let pairs = settings(recipe, min_similarity).into_iter().zip(settings(&ARTICLE_RECIPE, ARTICLE_MIN_SIMILARITY));
    let changed = pairs.filter(|(ours, article)| ours != article);
    changed.map(|((name, ours), (_, article))| format!("The {name} is {ours}, not {article}.")).collect()
}

/// Each example's true class, and the one given.
fn classify(trainer: &Trainer, examples: &[Example]) -> Result<Vec<(usize, usize)>> {
    Ok(examples
        .iter()
        .zip(trainer.predict(examples)?)
        .map(|(example, logits)| (argmax(&example.target), argmax(&logits)))
        .collect())
}

fn accuracy(pairs: &[(usize, usize)]) -> f64 {
    pairs.iter().filter(|(truth, given)| truth == given).count() as f64 / pairs.len().max(1) as f64
}

impl TestScores {
    fn new(pairs: &[(usize, usize)]) -> Self {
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

fn by_class<T>(of: impl Fn(usize) -> T) -> BTreeMap<&'static str, T> {
    (0..CLASSIFIER_OUTPUTS).map(|class| (class_name(class), of(class))).collect()
}

fn class_name(output: usize) -> &'static str {
    Class::ALL.get(output).map_or("None", |class| class.as_str())
}
