//! Vectors for search by meaning.
//!
//! Sentences go through the backbone as it is published, and only the encoder of queries is trained. So a model that has
//! learnt more questions needs no stored vector made again.

mod model;
mod vector;

use anyhow::Result;
use candle_core::{D, Tensor};

pub use model::{PROJECTION, QUERY_OUTPUT, SearchModel};
pub use vector::{DIMENSIONS, Vector};

use super::standard::WINDOW;
use crate::encoder::plain::Linear;
use crate::encoder::{Encoder, Pooling, Precision, Source};

pub struct Embedder {
    sentences: Encoder,
    projection: Linear,
    queries: Encoder,
    query_output: Linear,
    space: String,
}

impl Embedder {
    /// `backbone` names another place to find the checkpoint that the model was trained from.
    pub fn load(model: &SearchModel, backbone: Option<&Source>, precision: Precision) -> Result<Self> {
        let (original, trained) = model.checkpoints(backbone)?;
        Ok(Self {
            projection: Linear::new(&trained.weights, PROJECTION)?,
            query_output: Linear::new(&trained.weights, QUERY_OUTPUT)?,
            sentences: Encoder::new(original, Pooling::Mean, WINDOW, precision)?,
            queries: Encoder::new(trained, Pooling::Mean, WINDOW, precision)?,
            space: model.space()?,
        })
    }

    /// The digest of all that decides a sentence's vector. Vectors of different spaces cannot be compared.
    pub fn space(&self) -> &str {
        &self.space
    }

    pub fn sentences<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Result<Vec<Vector>> {
        Ok(self.exact_sentences(texts)?.iter().map(|values| Vector::new(values)).collect())
    }

    pub fn query(&self, text: &str) -> Result<Vector> {
        Ok(Vector::new(&self.exact_query(text)?))
    }

    /// Before they are rounded to 8 bits.
    pub fn exact_sentences<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Result<Vec<Vec<f32>>> {
        Ok(project(&self.projection, &self.sentences.encode_texts(texts)?)?.to_vec2()?)
    }

    pub fn exact_query(&self, text: &str) -> Result<Vec<f32>> {
        let outputs = self.query_output.forward(&self.queries.encode_texts([text])?)?;
        Ok(query_vectors(&outputs)?.flatten_all()?.to_vec1()?)
    }
}

/// From the backbone's vectors to the shorter ones that are stored.
pub fn project(projection: &Linear, pooled: &Tensor) -> candle_core::Result<Tensor> {
    unit_rows(&projection.forward(&unit_rows(pooled)?)?)
}

/// A query has one dimension more than a sentence. Nonsense learns to point that way, and so is far from all sentences.
pub fn query_vectors(outputs: &Tensor) -> candle_core::Result<Tensor> {
    unit_rows(outputs)?.narrow(1, 0, DIMENSIONS)
}

pub fn unit_rows(rows: &Tensor) -> candle_core::Result<Tensor> {
    rows.broadcast_div(&rows.sqr()?.sum_keepdim(D::Minus1)?.sqrt()?)
}
