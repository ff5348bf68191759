use anyhow::Result;
use candle_core::Tensor;

use super::plain::Linear;
use super::{Batch, Weights};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pooling {
    /// The mean of the tokens, as sentence transformers take it.
    Mean,
    /// The first token through the checkpoint's pooler, as `BertForSequenceClassification` takes it.
    Pooler,
}

/// From a vector a token to a vector a sequence.
pub enum Readout {
    Mean,
    Pooler(Linear),
}

impl Readout {
    pub fn new(weights: &Weights, pooling: Pooling) -> Result<Self> {
        Ok(match pooling {
            Pooling::Mean => Self::Mean,
            Pooling::Pooler => Self::Pooler(Linear::new(weights, "pooler.dense")?),
        })
    }

    pub fn forward(&self, hidden: &Tensor, batch: &Batch) -> candle_core::Result<Tensor> {
        let device = hidden.device();
        match self {
            Self::Mean => {
                let zeros = Tensor::zeros((batch.spans.len(), hidden.dim(1)?), hidden.dtype(), device)?;
                let sums = zeros.index_add(&Tensor::from_iter(batch.owners(), device)?, hidden, 0)?;
                let lengths = Tensor::from_iter(batch.spans.iter().map(|span| span.len() as f32), device)?;
                sums.broadcast_div(&lengths.unsqueeze(1)?)
            }
            Self::Pooler(dense) => {
                let firsts = Tensor::from_iter(batch.spans.iter().map(|span| span.start as u32), device)?;
                dense.forward(&hidden.index_select(&firsts, 0)?)?.tanh()
            }
        }
    }
}
