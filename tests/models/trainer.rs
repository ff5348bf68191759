use candle_core::Tensor;
use sdglens::encoder::{Checkpoint, Pooling};
use sdglens::method::probability::argmax;
use sdglens::train::{Example, Recipe, Schedule, Task, Trainer};

use crate::fixtures::{Silent, largest_gap, minilm, tiny_bert};

const RECIPE: Recipe = Recipe {
    epochs: 30,
    batch_size: 4,
    learning_rate: 0.01,
    schedule: Schedule::WarmUpAndDecay,
    dropout: 0.1,
    frozen_layers: 0,
    seed: 3,
    on_gpu: false,
};

fn trainer(checkpoint: &Checkpoint, recipe: Recipe) -> Trainer {
    let loss =
        |logits: &Tensor, targets: &Tensor| (candle_nn::ops::log_softmax(logits, 1)? * targets)?.sum_all()?.neg();
    Trainer::new(checkpoint.clone(), Task { pooling: Pooling::Pooler, window: 16, outputs: 2, loss }, recipe).unwrap()
}

/// Good news is cutting a harm or raising a good, which no single word tells.
fn examples(checkpoint: &Checkpoint) -> Vec<Example> {
    let pairs =
        ["cut", "raised"].into_iter().flat_map(|verb| ["carbon", "water", "prices", "sales"].map(|noun| (verb, noun)));
    let example = |(verb, noun)| {
        let is_good = (verb == "cut") == ["carbon", "water"].contains(&noun);
        let tokens = checkpoint.tokenizer.tokenize(&format!("we {verb} {noun} .")).unwrap();
        Example { tokens, target: vec![f32::from(!is_good), f32::from(is_good)] }
    };
    pairs.map(example).collect()
}

fn train(trainer: &mut Trainer, examples: &[Example], epochs: usize) -> String {
    for _ in 0..epochs {
        trainer.epoch(examples, &Silent).unwrap();
    }
    trainer.trained().unwrap().digest().unwrap()
}

#[test]
fn training_learns_what_no_single_word_tells() {
    let checkpoint = tiny_bert(tempfile::tempdir().unwrap().path());
    let (mut trainer, examples) = (trainer(&checkpoint, Recipe { epochs: 150, ..RECIPE }), examples(&checkpoint));
    train(&mut trainer, &examples, 150);
    let given = trainer.predict(&examples).unwrap().iter().map(|logits| argmax(logits)).collect::<Vec<_>>();
    assert_eq!(given, [1, 1, 0, 0, 0, 0, 1, 1]);
}

#[test]
fn the_gradient_reaches_every_layer_that_is_not_frozen() {
    let checkpoint = tiny_bert(tempfile::tempdir().unwrap().path());
    // Biases have no weight decay, so only a gradient moves them.
    let biases = [
        "embeddings.LayerNorm",
        "encoder.layer.0.attention.self.query",
        "encoder.layer.1.attention.self.query",
        "pooler.dense",
    ];
    for frozen_layers in 0..4 {
        let mut trainer = trainer(&checkpoint, Recipe { frozen_layers, ..RECIPE });
        train(&mut trainer, &examples(&checkpoint), 1);
        let trained = trainer.trained().unwrap();
        let moved = biases.map(|name| format!("{name}.bias")).map(|name| {
            trained.0.get(&name).is_some_and(|bias| largest_gap(bias, &checkpoint.weights.0[&name]) > 1e-3)
        });
        assert_eq!(moved, [0, 1, 2, 3].map(|layer| layer >= frozen_layers));
    }
}

#[test]
fn the_seed_alone_decides_the_weights_whatever_the_threads_and_breaks() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = tiny_bert(folder.path());
    let examples = examples(&checkpoint);
    let on_threads = |threads, recipe| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| train(&mut trainer(&checkpoint, recipe), &examples, 4))
    };
    let expected = on_threads(1, RECIPE);
    assert_eq!(on_threads(5, RECIPE), expected);
    assert_ne!(on_threads(1, Recipe { seed: 4, ..RECIPE }), expected);

    let (mut before, mut after, state) =
        (trainer(&checkpoint, RECIPE), trainer(&checkpoint, RECIPE), folder.path().join("state"));
    train(&mut before, &examples, 2);
    before.save(&state).unwrap();
    after.resume(&state, 2).unwrap();
    assert_eq!(train(&mut after, &examples, 2), expected);
}

#[test]
#[cfg_attr(not(feature = "cuda"), ignore = "needs a GPU")]
fn a_gpu_learns_as_the_cpu_does() {
    let checkpoint = minilm();
    let examples = examples(&checkpoint);
    for on_gpu in [false, true] {
        let mut trainer = trainer(&checkpoint, Recipe { epochs: 40, learning_rate: 3e-4, on_gpu, ..RECIPE });
        train(&mut trainer, &examples, 40);
        let given = trainer.predict(&examples).unwrap().iter().map(|logits| argmax(logits)).collect::<Vec<_>>();
        assert_eq!(given, [1, 1, 0, 0, 0, 0, 1, 1], "on_gpu: {on_gpu}");
    }
}
