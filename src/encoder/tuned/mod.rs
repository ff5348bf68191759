//! The tuned forward pass: 8-bit matrix products, with all else done row by row while the row is in cache.

mod calibration;
mod linear;

use std::ops::Range;

use anyhow::Result;
use candle_core::{CpuStorage, CustomOp1, Layout, Shape, Tensor};
use rayon::prelude::*;
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_vecmath::Gelu;

use super::kernels::{self, Attention, vectorized};
use super::{Batch, Tokenizer, plain};
use calibration::Channels;
use linear::{Linear, Quantized, Workspace};

/// Rows that go through a product together: their 32-bit sums stay in a core's own cache until they are read.
const ROW_BLOCK: usize = 64;

pub struct Bert {
    embeddings: plain::Embeddings,
    layers: Vec<Layer>,
}

impl Bert {
    pub fn new(plain: plain::Bert, tokenizer: &Tokenizer, window: usize) -> Result<Self> {
        let channels = calibration::measure(&plain, tokenizer, window)?;
        let layers =
            plain.layers.par_iter().zip(channels.as_chunks().0).map(|(layer, inputs)| Layer::new(layer, inputs));
        Ok(Self { layers: layers.collect::<Result<_>>()?, embeddings: plain.embeddings })
    }

    /// A row a token.
    pub fn forward(&self, batch: &Batch) -> candle_core::Result<Tensor> {
        self.embeddings.forward(batch)?.apply_op1_no_bwd(&Layers { layers: &self.layers, spans: &batch.spans })
    }
}

/// All layers as one op, so that they share their buffers.
struct Layers<'a> {
    layers: &'a [Layer],
    spans: &'a [Range<usize>],
}

impl CustomOp1 for Layers<'_> {
    fn name(&self) -> &'static str {
        "bert-int8"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> candle_core::Result<(CpuStorage, Shape)> {
        let mut hidden = kernels::values(storage, layout)?.to_vec();
        let mut buffers = Buffers { context: vec![0.0; hidden.len()], ..Buffers::default() };
        for layer in self.layers {
            layer.attend(&hidden, self.spans, &mut buffers);
            layer.transform(&mut hidden, &mut buffers);
        }
        Ok((CpuStorage::F32(hidden), layout.shape().clone()))
    }
}

#[derive(Default)]
struct Buffers {
    projections: Vec<f32>,
    context: Vec<f32>,
    narrow: Quantized,
    wide: Quantized,
    workspace: Workspace,
}

struct Layer {
    heads: usize,
    width: usize,
    /// Query, key and value in one product.
    project: Linear,
    attention_output: Linear,
    attention_norm: Norm,
    expand: Linear,
    contract: Linear,
    output_norm: Norm,
}

impl Layer {
    fn new(plain: &plain::Layer, [input, context, attended, expanded]: &[Channels; 4]) -> Result<Self> {
        Ok(Self {
            heads: plain.heads,
            width: plain.output_norm.weight.dims1()?,
            project: Linear::new(&[&plain.query, &plain.key, &plain.value], input)?,
            attention_output: Linear::new(&[&plain.attention_output], context)?,
            attention_norm: Norm::new(&plain.attention_norm)?,
            expand: Linear::new(&[&plain.expand], attended)?,
            contract: Linear::new(&[&plain.contract], expanded)?,
            output_norm: Norm::new(&plain.output_norm)?,
        })
    }

    /// Fills `buffers.context`.
    fn attend(&self, hidden: &[f32], spans: &[Range<usize>], buffers: &mut Buffers) {
        let Buffers { projections, context, narrow, workspace, .. } = buffers;
        let Self { heads, width, .. } = *self;
        projections.clear();
        for block in hidden.chunks(ROW_BLOCK * width) {
            self.project.quantize_rows(block, narrow);
            self.project.apply(narrow, workspace, |_, row| projections.extend_from_slice(row));
        }
        let (queries, keys, values) = (&projections[..], &projections[width..], &projections[2 * width..]);
        Attention { queries, keys, values, stride: 3 * width, heads, head_size: width / heads, spans, context }
            .dispatch();
    }

    /// All that follows attention, where tokens no longer meet.
    fn transform(&self, hidden: &mut [f32], buffers: &mut Buffers) {
        let Buffers { context, narrow, wide, workspace, .. } = buffers;
        let width = self.width;
        for (block, context) in hidden.chunks_mut(ROW_BLOCK * width).zip(context.chunks(ROW_BLOCK * width)) {
            self.attention_output.quantize_rows(context, narrow);
            self.attention_output
                .apply(narrow, workspace, |at, row| self.attention_norm.add(&mut block[at * width..], row));
            self.expand.quantize_rows(block, narrow);
            wide.clear();
            self.expand.apply(narrow, workspace, |_, row| {
                Gelu {}.map_mut(row);
                self.contract.quantize_row(row, wide);
            });
            self.contract.apply(wide, workspace, |at, row| self.output_norm.add(&mut block[at * width..], row));
        }
    }
}

struct Norm {
    weight: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl Norm {
    fn new(plain: &plain::Norm) -> Result<Self> {
        Ok(Self { weight: plain.weight.to_vec1()?, bias: plain.bias.to_vec1()?, epsilon: plain.epsilon })
    }

    /// Adds `update` to the row that `hidden` starts with, and normalises that row.
    fn add(&self, hidden: &mut [f32], update: &[f32]) {
        let row = &mut hidden[..update.len()];
        vectorized(
            #[inline(always)]
            || row.iter_mut().zip(update).for_each(|(value, update)| *value += update),
        );
        kernels::layer_norm(row, &self.weight, &self.bias, self.epsilon);
    }
}
