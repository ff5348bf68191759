//! The tuned forward pass: 8-bit matrix products, with all else done row by row while the row is in cache.

mod calibration;
mod gelu;
mod linear;
mod product;
mod scales;
#[cfg(target_arch = "x86_64")]
mod vnni;

use std::cell::RefCell;
use std::ops::Range;

use anyhow::Result;
use candle_core::{CpuStorage, CustomOp1, Layout, Shape, Tensor};
use rayon::prelude::*;
use rten_simd::{SimdOp, SimdUnaryOp};

use super::kernels::{self, Attention, vectorized};
use super::{Batch, Tokenizer, plain};
use calibration::Channels;
use gelu::Gelu;
use linear::{Linear, Quantized};

/// Rows that go through a product together: their outputs stay in a core's own cache until they are read.
const ROW_BLOCK: usize = 72;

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
        BUFFERS.with_borrow_mut(|buffers| {
            for layer in self.layers {
                layer.attend(&hidden, self.spans, buffers);
                layer.transform(&mut hidden, buffers);
            }
        });
        Ok((CpuStorage::F32(hidden), layout.shape().clone()))
    }
}

thread_local!(static BUFFERS: RefCell<Buffers> = RefCell::default());

#[derive(Default)]
struct Buffers {
    products: Room,
    context: Room,
    narrow: Quantized,
    wide: Quantized,
}

/// Floats that start on a cache line, so that no vector of a row straddles two.
#[derive(Default)]
struct Room(Vec<f32>);

impl Room {
    fn take(&mut self, size: usize) -> &mut [f32] {
        self.0.resize(self.0.len().max(size + 15), 0.0);
        let start = self.0.as_ptr().align_offset(64).min(15);
        &mut self.0[start..start + size]
    }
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
        let Buffers { products, context, narrow, .. } = buffers;
        let Self { heads, width, .. } = *self;
        let (projections, context) = (products.take(3 * hidden.len()), context.take(hidden.len()));
        for (block, room) in hidden.chunks(ROW_BLOCK * width).zip(projections.chunks_mut(3 * ROW_BLOCK * width)) {
            self.project.quantize_rows(block, narrow);
            _ = self.project.apply(narrow, room);
        }
        let (queries, keys, values) = (&projections[..], &projections[width..], &projections[2 * width..]);
        Attention { queries, keys, values, stride: 3 * width, heads, head_size: width / heads, spans, context }
            .dispatch();
    }

    /// All that follows attention, where tokens no longer meet.
    fn transform(&self, hidden: &mut [f32], buffers: &mut Buffers) {
        let Buffers { products, context, narrow, wide } = buffers;
        let (size, context) = (ROW_BLOCK * self.width, context.take(hidden.len()));
        let room = products.take(ROW_BLOCK * self.expand.outputs().max(self.width));
        for (block, context) in hidden.chunks_mut(size).zip(context.chunks(size)) {
            self.attention_output.quantize_rows(context, narrow);
            self.attention_norm.add(block, self.attention_output.apply(narrow, room));
            self.expand.quantize_rows(block, narrow);
            wide.clear();
            for row in self.expand.apply(narrow, room) {
                Gelu.map_mut(row);
                self.contract.quantize_row(row, wide);
            }
            self.output_norm.add(block, self.contract.apply(wide, room));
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

    /// Adds an update to each row of `hidden`, and normalises it.
    fn add<'a>(&self, hidden: &mut [f32], updates: impl Iterator<Item = &'a mut [f32]>) {
        for (row, update) in hidden.chunks_exact_mut(self.weight.len()).zip(updates) {
            vectorized(
                #[inline(always)]
                || row.iter_mut().zip(update).for_each(|(value, update)| *value += *update),
            );
            kernels::layer_norm(row, &self.weight, &self.bias, self.epsilon);
        }
    }
}
