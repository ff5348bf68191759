use anyhow::Result;
use candle_core::{DType, Device, Tensor};

use super::plain::{Linear, ops_for};
use super::{Batch, Weights};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pooling {
    /// The mean of the tokens, as sentence transformers take it.
    Mean,
    /// The first token through the checkpoint's pooler, as `BertForSequenceClassification` takes it.
    Pooler,
    /// None: a tagger reads each token's own vector.
    Tokens,
}

/// From the last layer's vectors to those that an output layer reads.
pub enum Readout {
    Mean,
    Pooler(Linear),
    Tokens,
}

impl Readout {
    pub fn new(weights: &Weights, pooling: Pooling) -> Result<Self> {
        Ok(match pooling {
            Pooling::Mean => Self::Mean,
            Pooling::Pooler => Self::Pooler(Linear::new(weights, "pooler.dense")?),
            Pooling::Tokens => Self::Tokens,
        })
    }

    /// In f32 on the CPU, wherever `hidden` is.
    pub fn forward(&self, hidden: &Tensor, batch: &Batch) -> candle_core::Result<Tensor> {
        match self {
            Self::Mean => {
                let lengths = Tensor::from_iter(batch.spans.iter().map(|span| span.len() as f32), &Device::Cpu)?;
                ops_for(hidden).sequence_sums(hidden, batch)?.broadcast_div(&lengths.unsqueeze(1)?)
            }
            Self::Pooler(dense) => {
                let firsts = hidden.index_select(&Tensor::from_iter(batch.starts(), hidden.device())?, 0)?;
                dense.forward(&firsts.to_dtype(DType::F32)?.to_device(&Device::Cpu)?)?.tanh()
            }
            Self::Tokens => hidden.to_dtype(DType::F32)?.to_device(&Device::Cpu),
        }
    }
}
