use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use candle_core::{Device, Tensor};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use sdglens::domain::MethodName;
use sdglens::encoder::{Checkpoint, Precision, Source, Weights};
use sdglens::engine::{Engine, Priority, Scorer, Settings};
use sdglens::method::Score;
use sdglens::train::Progress;

pub const MINILM: &str = "sentence-transformers/all-MiniLM-L6-v2";
/// A small real `BertForSequenceClassification`, as FinBERT is.
pub const SMALL_CLASSIFIER: &str = "cross-encoder/ms-marco-MiniLM-L6-v2";

pub const SENTENCES: [&str; 8] = [
    "We aim to halve our greenhouse gas emissions by 2030.",
    "Net sales rose 4% to $1.2 billion, because volumes were higher in every region but one.",
    "Women hold 41% of our management roles.",
    "Yes.",
    "Our mills discharge treated wastewater into nearby rivers under permits that regulators may tighten or revoke.",
    "The credit facility matures in May 2029 and bears interest at a floating rate.",
    "Each employee completes training on our anti-bribery policy once a year.",
    "Our café in Zürich donates unsold food to local charities — 12 tonnes last year.",
];

pub static RUNTIME: LazyLock<tokio::runtime::Runtime> = LazyLock::new(|| tokio::runtime::Runtime::new().unwrap());

pub static SHIPPED: LazyLock<Scorer> = LazyLock::new(|| load(MethodName::Standard, &on_cpu()).unwrap());

pub fn minilm() -> Checkpoint {
    static CHECKPOINT: LazyLock<Checkpoint> = LazyLock::new(|| Checkpoint::load(&Source::new(MINILM)).unwrap());
    CHECKPOINT.clone()
}

pub fn load(method: MethodName, settings: &Settings) -> Result<Scorer, String> {
    let engine = Engine::start(settings, &[method]).unwrap();
    RUNTIME.block_on(engine.wait_for(method)).map_err(|error| error.to_string())
}

pub fn score(scorer: &Scorer, sentences: &[impl ToString]) -> Vec<Score> {
    RUNTIME.block_on(scorer.score(sentences.iter().map(ToString::to_string).collect(), Priority::Request)).unwrap()
}

pub fn largest_gap(a: &Tensor, b: &Tensor) -> f32 {
    (a - b).unwrap().abs().unwrap().max_all().unwrap().to_scalar().unwrap()
}

pub struct Silent;

impl Progress for Silent {
    fn begin(&self, _: &str, _: usize) {}
    fn advance(&self, _: usize) {}
}

pub const WORDS: [&str; 13] =
    ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "we", "cut", "raised", "carbon", "water", "prices", "sales", ".", "[MASK]"];

/// Writes a random two-layer BERT, whose sizes are multiples of no vector's width.
pub fn tiny_bert(folder: &Path) -> Checkpoint {
    let (hidden, wide) = (20, 37);
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let mut weights = BTreeMap::new();
    let mut add = |name: String, shape: &[usize], centre: f32| {
        let values = (0..shape.iter().product()).map(|_| centre + rng.random_range(-0.3..0.3)).collect();
        weights.insert(name, Tensor::from_vec(values, shape, &Device::Cpu).unwrap());
    };
    for (table, rows) in [("word", WORDS.len()), ("position", 32), ("token_type", 2)] {
        add(format!("embeddings.{table}_embeddings.weight"), &[rows, hidden], 0.0);
    }
    let mut parts =
        vec![("embeddings.LayerNorm".to_owned(), vec![hidden]), ("pooler.dense".to_owned(), vec![hidden; 2])];
    for layer in 0..2 {
        let square = ["self.query", "self.key", "self.value", "output.dense"]
            .map(|name| (format!("attention.{name}"), vec![hidden; 2]));
        let others = [
            ("attention.output.LayerNorm", vec![hidden]),
            ("intermediate.dense", vec![wide, hidden]),
            ("output.dense", vec![hidden, wide]),
            ("output.LayerNorm", vec![hidden]),
        ];
        let all = square.into_iter().chain(others.map(|(name, shape)| (name.to_owned(), shape)));
        parts.extend(all.map(|(name, shape)| (format!("encoder.layer.{layer}.{name}"), shape)));
    }
    for (name, shape) in parts {
        add(format!("{name}.weight"), &shape, f32::from(shape.len() == 1));
        add(format!("{name}.bias"), &shape[..1], 0.0);
    }
    Weights(weights).write(&folder.join("model.safetensors")).unwrap();
    let config =
        r#"{"hidden_size": 20, "num_hidden_layers": 2, "num_attention_heads": 2, "max_position_embeddings": 32}"#;
    std::fs::write(folder.join("config.json"), config).unwrap();
    std::fs::write(folder.join("vocab.txt"), WORDS.join("\n")).unwrap();
    Checkpoint::load(&Source::Folder(folder.into())).unwrap()
}

/// The default settings of a build without CUDA.
pub fn on_cpu() -> Settings {
    Settings { precision: Precision::Int8, ..Settings::default() }
}
