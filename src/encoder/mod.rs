//! BERT: checkpoints, tokens, and the two forward passes.

mod batch;
mod checkpoint;
pub mod gpu;
mod hub;
mod kernels;
pub mod plain;
mod pytorch;
mod readout;
mod source;
mod tokens;
mod tuned;

use anyhow::Result;
use candle_core::{DType, Tensor};

pub use batch::Batch;
pub use checkpoint::{Checkpoint, Config, Weights};
pub use hub::{Download, DownloadFailed};
pub use kernels::with_values;
pub use readout::{Pooling, Readout};
pub use source::Source;
pub use tokens::{TokenId, Tokenizer};

use crate::domain::named_enum;

named_enum! {
    /// Which forward pass runs: the tuned one on 8-bit weights, the plain one, or the plain one on a GPU.
    #[derive(Default)]
    Precision, "a precision" {
        #[cfg_attr(not(feature = "cuda"), default)]
        Int8 = "int8",
        F32 = "f32",
        #[cfg_attr(feature = "cuda", default)]
        Bf16 = "bf16",
    }
}

impl Precision {
    /// Enough rows for the matrix kernels to reach full speed, and few enough that a waiting request is soon served.
    pub fn batch_tokens(self) -> usize {
        if self == Self::Bf16 { 16_384 } else { 256 }
    }

    /// About how many of a filing's sentences fill a batch.
    pub fn batch_sentences(self) -> usize {
        self.batch_tokens() / 32
    }
}

/// Turns token sequences into one vector each.
pub struct Encoder {
    tokenizer: Tokenizer,
    pass: Pass,
    readout: Readout,
    window: usize,
    precision: Precision,
}

enum Pass {
    Plain(plain::Bert),
    Tuned(tuned::Bert),
}

impl Encoder {
    /// `window` is the most tokens that it reads of a sequence, the two special ones included.
    pub fn new(checkpoint: Checkpoint, pooling: Pooling, window: usize, precision: Precision) -> Result<Self> {
        let Checkpoint { config, mut weights, tokenizer } = checkpoint;
        if precision == Precision::Bf16 {
            gpu::place(&config, &mut weights, DType::BF16)?;
        }
        let window = window.min(config.max_position_embeddings);
        let plain = plain::Bert::new(&config, &weights)?;
        let pass = match precision {
            Precision::F32 | Precision::Bf16 => Pass::Plain(plain),
            Precision::Int8 => Pass::Tuned(tuned::Bert::new(plain, &tokenizer, window)?),
        };
        Ok(Self { tokenizer, pass, readout: Readout::new(&weights, pooling)?, window, precision })
    }

    pub fn precision(&self) -> Precision {
        self.precision
    }

    pub fn tokenizer(&self) -> &Tokenizer {
        &self.tokenizer
    }

    pub fn encode_texts<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Result<Tensor> {
        let tokens = texts.into_iter().map(|text| self.tokenizer.tokenize(text)).collect::<Result<Vec<_>>>()?;
        self.encode(tokens.iter().map(Vec::as_slice))
    }

    /// A row for each sequence, or each of its tokens, which on a CPU depends on that sequence alone.
    pub fn encode<'a>(&self, sequences: impl IntoIterator<Item = &'a [TokenId]>) -> Result<Tensor> {
        let mut rows = Vec::new();
        let mut sequences = sequences.into_iter().peekable();
        while sequences.peek().is_some() {
            let mut batch = Batch::default();
            // The slack keeps what the engine gathered for one batch, plus its special tokens, in one batch.
            while batch.tokens() < 2 * self.precision.batch_tokens()
                && let Some(tokens) = sequences.next()
            {
                batch.push(self.tokenizer.framed(tokens, self.window));
            }
            let _turn = (self.precision == Precision::Bf16).then(gpu::take_turn);
            let hidden = match &self.pass {
                Pass::Plain(bert) => bert.forward(&batch, &mut plain::Inference)?,
                Pass::Tuned(bert) => bert.forward(&batch)?,
            };
            rows.push(self.readout.forward(&hidden, &batch)?);
        }
        Ok(Tensor::cat(&rows, 0)?)
    }
}
