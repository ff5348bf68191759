//! Fine-tunes the published method's classifier by the article's recipe.

mod examples;
mod report;
mod run;

use std::path::Path;

use anyhow::Result;
use candle_core::Tensor;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

pub use report::Report;

use super::{Example, Progress, Recipe, Schedule, Task, Trainer, write_json};
use crate::domain::Goal;
use crate::encoder::{Checkpoint, Pooling, Precision, Weights};
use crate::method::CLASSIFIER_OUTPUTS;
use crate::method::paper::{Provenance, Settings, Similarity, WINDOW, class_output, load_base};
use crate::method::probability::argmax;
use examples::{Sentence, Split};
use report::{Epoch, TestScores, accuracy, by_class, class_name};
use run::{Inputs, Run};

pub const ARTICLE_RECIPE: Recipe = Recipe {
    epochs: 10,
    batch_size: 128,
    learning_rate: 2e-5,
    schedule: Schedule::Constant,
    dropout: 0.1,
    frozen_layers: 0,
    seed: 0,
    on_gpu: false,
};
pub const ARTICLE_MIN_SIMILARITY: f32 = 0.8;

/// A class with fewer examples than this is learnt and measured poorly.
const FEW_EXAMPLES: usize = 50;

const TASK: Task = Task { pooling: Pooling::Pooler, window: WINDOW, outputs: CLASSIFIER_OUTPUTS, loss: cross_entropy };

fn cross_entropy(logits: &Tensor, targets: &Tensor) -> candle_core::Result<Tensor> {
    (candle_nn::ops::log_softmax(logits, 1)? * targets)?.sum_all()?.neg()
}

pub struct Plan {
    pub settings: Settings,
    pub precision: Precision,
    pub min_similarity: f32,
    pub recipe: Recipe,
    pub restart: bool,
}

/// The filings to draw examples from, in random order.
pub struct Filings<I> {
    pub count: usize,
    pub sentences: I,
}

/// Leaves the classifier in `folder`, and the state to resume from in `run` inside it.
pub fn train(
    plan: &Plan,
    filings: Filings<impl Iterator<Item = Result<Vec<String>>>>,
    folder: &Path,
    progress: &dyn Progress,
) -> Result<Report> {
    let Plan { settings, precision, min_similarity, recipe, restart } = plan;
    let (base_name, base) = load_base(settings.paper_base.as_ref())?;
    let similarity = Similarity::load(settings, *precision)?;
    let deviations = [similarity.deviations(), &deviations(recipe, *min_similarity)].concat();

    let inputs = Inputs {
        examples: format!("{} {precision} {min_similarity} {} {}", similarity.digest(), filings.count, recipe.seed),
        weights: format!("{} {:?}", base.weights.digest()?, Recipe { epochs: 0, ..*recipe }),
    };
    let run = match Run::find(&folder.join("run"), &inputs, recipe.epochs)?.filter(|_| !restart) {
        Some(run) => run,
        None => {
            let (examples, funnel) = examples::gather(&similarity, *min_similarity, filings, recipe.seed, progress)?;
            Run::start(&folder.join("run"), inputs, examples, funnel)?
        }
    };
    drop(similarity);
    fine_tune(run, base, Provenance { base: base_name.to_string(), deviations }, recipe.clone(), folder, progress)
}

/// Carries `run` on to its last epoch, and leaves the best classifier in `folder`.
fn fine_tune(
    mut run: Run,
    mut base: Checkpoint,
    provenance: Provenance,
    recipe: Recipe,
    folder: &Path,
    progress: &dyn Progress,
) -> Result<Report> {
    let examples = by_class(|class| run.examples.iter().filter(|example| example.class == class).count());
    for (class, count) in examples.iter().filter(|(_, count)| **count < FEW_EXAMPLES) {
        tracing::warn!(
            "the class {class} has only {count} examples; store more filings, or lower the least similarity of an example"
        );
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
    write_json(&report_path, &report)?;
    Ok(report)
}

/// How training by `recipe` differs from the article's.
fn deviations(recipe: &Recipe, min_similarity: f32) -> Vec<String> {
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
    let changed = changed.map(|((name, ours), (_, article))| format!("The {name} is {ours}, not {article}."));
    changed.chain(recipe.on_gpu.then(|| "The activations are in bf16, not f32.".to_owned())).collect()
}

/// Each example's true class, and the one given.
fn classify(trainer: &Trainer, examples: &[Example]) -> Result<Vec<(usize, usize)>> {
    Ok(examples
        .iter()
        .zip(trainer.predict(examples)?)
        .map(|(example, logits)| (argmax(&example.target), argmax(&logits)))
        .collect())
}
