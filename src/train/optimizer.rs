//! AdamW. candle-nn's keeps its moments private, so a run on it could not be saved and resumed.

use anyhow::{Result, ensure};
use candle_core::backprop::GradStore;
use candle_core::{DType, Device, Tensor, Var};
use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_vecmath::SumSquare;

use crate::encoder::{Weights, gpu, with_values};

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;
const EPSILON: f32 = 1e-8;
const WEIGHT_DECAY: f32 = 0.01;
const LARGEST_NORM: f32 = 1.0;

pub(super) struct AdamW {
    parameters: Vec<Parameter>,
}

struct Parameter {
    name: String,
    var: Var,
    gradient: Option<Tensor>,
    /// For each weight, the running means of its gradient and of that gradient's square.
    moments: Tensor,
}

impl AdamW {
    pub fn new(vars: impl IntoIterator<Item = (String, Var)>) -> Result<Self> {
        let parameter = |(name, var): (String, Var)| {
            let moments = Tensor::zeros(2 * var.elem_count(), DType::F32, var.device())?;
            Ok(Parameter { name, var, gradient: None, moments })
        };
        Ok(Self { parameters: vars.into_iter().map(parameter).collect::<Result<_>>()? })
    }

    pub fn accumulate(&mut self, mut gradients: GradStore) -> Result<()> {
        for Parameter { var, gradient: sum, .. } in &mut self.parameters {
            if let Some(part) = gradients.remove(var).map(|part| part.detach()) {
                *sum = Some(sum.take().map_or_else(|| part.contiguous(), |sum| sum + &part)?);
            }
        }
        Ok(())
    }

    /// Applies and clears what has accumulated. `step` counts from 1.
    pub fn step(&mut self, step: usize, learning_rate: f32) -> Result<()> {
        let norm = self.gradient_norm()?;
        ensure!(norm.is_finite(), "training diverged; try a lower learning rate");
        let clip = (LARGEST_NORM / norm).min(1.0);
        let rate = learning_rate / (1.0 - BETA_1.powi(step as i32));
        let square_correction = (1.0 - BETA_2.powi(step as i32)).recip();
        for Parameter { var, gradient, moments, .. } in &mut self.parameters {
            let Some(gradient) = gradient.take() else { continue };
            let keep = if var.rank() > 1 { 1.0 - learning_rate * WEIGHT_DECAY } else { 1.0 };
            if var.device().is_cuda() {
                gpu::adam([var, &gradient, moments], [clip, BETA_1, BETA_2, keep, rate, square_correction, EPSILON])?;
                continue;
            }
            let (mut weights, mut pairs) = (var.flatten_all()?.to_vec1::<f32>()?, moments.to_vec1::<f32>()?);
            let update = |(weight, [mean, square], gradient): (&mut f32, &mut [f32; 2], &f32)| {
                let gradient = gradient * clip;
                *mean = BETA_1 * *mean + (1.0 - BETA_1) * gradient;
                *square = BETA_2 * *square + (1.0 - BETA_2) * gradient * gradient;
                *weight = keep * *weight - rate * *mean / ((*square * square_correction).sqrt() + EPSILON);
            };
            with_values(&gradient, |gradient| {
                (&mut weights, pairs.as_chunks_mut().0, gradient).into_par_iter().with_min_len(1 << 16).for_each(update)
            })?;
            *moments = Tensor::new(pairs, &Device::Cpu)?;
            var.set(&Tensor::from_vec(weights, var.shape(), &Device::Cpu)?)?;
        }
        Ok(())
    }

    fn gradient_norm(&self) -> Result<f32> {
        let gradients = self.parameters.iter().filter_map(|parameter| parameter.gradient.as_ref());
        let (on_cpu, on_gpu): (Vec<_>, Vec<_>) = gradients.partition(|gradient| gradient.device().is_cpu());
        let squares = on_cpu.iter().map(|gradient| with_values(gradient, |values| SumSquare::new(values).dispatch()));
        Ok((squares.sum::<candle_core::Result<f32>>()? + gpu::square_sum(&on_gpu)?).sqrt())
    }

    /// Copies of the trained tensors, on the CPU.
    pub fn weights(&self) -> Result<Weights> {
        let copy = |p: &Parameter| Ok((p.name.clone(), p.var.detach().copy()?.to_device(&Device::Cpu)?));
        self.parameters.iter().map(copy).collect::<Result<_>>().map(Weights)
    }

    pub fn set_weights(&self, weights: &Weights) -> Result<()> {
        self.parameters.iter().try_for_each(|p| Ok(p.var.set(&weights.get(&p.name)?.to_device(p.var.device())?)?))
    }

    /// The trained tensors and their moments.
    pub fn state(&self) -> Weights {
        let tensors = self.parameters.iter().flat_map(|Parameter { name, var, moments, .. }| {
            [(name.clone(), var.as_detached_tensor()), (format!("{name}.moments"), moments.clone())]
        });
        Weights(tensors.collect())
    }

    pub fn restore(&mut self, state: &Weights) -> Result<()> {
        self.set_weights(state)?;
        for Parameter { name, var, moments, .. } in &mut self.parameters {
            *moments = state.get(&format!("{name}.moments"))?.to_device(var.device())?;
        }
        Ok(())
    }
}
