//! AdamW. candle-nn's keeps its moments private, so a run on it could not be saved and resumed.

use anyhow::Result;
use candle_core::{Device, Tensor, Var};
use rayon::prelude::*;

use crate::encoder::Weights;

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
    gradient: Vec<f32>,
    mean: Vec<f32>,
    square: Vec<f32>,
}

impl AdamW {
    pub fn new(vars: impl IntoIterator<Item = (String, Var)>) -> Self {
        let parameter = |(name, var): (String, Var)| {
            let zeros = vec![0.0; var.elem_count()];
            Parameter { name, var, gradient: zeros.clone(), mean: zeros.clone(), square: zeros }
        };
        Self { parameters: vars.into_iter().map(parameter).collect() }
    }

    pub fn accumulate(&mut self, gradients: &candle_core::backprop::GradStore) -> Result<()> {
        self.parameters.par_iter_mut().try_for_each(|Parameter { var, gradient: sums, .. }| {
            let Some(gradient) = gradients.get(var) else { return Ok(()) };
            let add = |gradient: &[f32]| sums.iter_mut().zip(gradient).for_each(|(sum, part)| *sum += part);
            Ok(crate::encoder::with_values(gradient, add)?)
        })
    }

    /// Applies and clears what has accumulated. `step` counts from 1.
    pub fn step(&mut self, step: usize, learning_rate: f32) -> Result<()> {
        let square_norm = |p: &Parameter| rten_simd::SimdOp::dispatch(rten_vecmath::SumSquare::new(&p.gradient));
        let norm = self.parameters.par_iter().map(square_norm).collect::<Vec<_>>().iter().sum::<f32>().sqrt();
        anyhow::ensure!(norm.is_finite(), "training diverged; try a lower learning rate");
        let clip = (LARGEST_NORM / norm).min(1.0);
        let rate = learning_rate / (1.0 - BETA_1.powi(step as i32));
        let square_correction = (1.0 - BETA_2.powi(step as i32)).recip();
        self.parameters.par_iter_mut().try_for_each(|Parameter { var, gradient, mean, square, .. }| {
            let keep = if var.rank() > 1 { 1.0 - learning_rate * WEIGHT_DECAY } else { 1.0 };
            let mut weights = var.flatten_all()?.to_vec1::<f32>()?;
            for ((weight, gradient), (mean, square)) in
                weights.iter_mut().zip(gradient).zip(mean.iter_mut().zip(square))
            {
                let gradient = std::mem::take(gradient) * clip;
                *mean = BETA_1 * *mean + (1.0 - BETA_1) * gradient;
                *square = BETA_2 * *square + (1.0 - BETA_2) * gradient * gradient;
                *weight = keep * *weight - rate * *mean / ((*square * square_correction).sqrt() + EPSILON);
            }
            Ok(var.set(&Tensor::from_vec(weights, var.shape(), var.device())?)?)
        })
    }

    /// Copies of the trained tensors.
    pub fn weights(&self) -> Result<Weights> {
        self.parameters.iter().map(|p| Ok((p.name.clone(), p.var.detach().copy()?))).collect::<Result<_>>().map(Weights)
    }

    pub fn set_weights(&self, weights: &Weights) -> Result<()> {
        self.parameters.iter().try_for_each(|p| Ok(p.var.set(&weights.get(&p.name)?)?))
    }

    /// The trained tensors and their moments.
    pub fn state(&self) -> Result<Weights> {
        let mut state = Weights::default();
        for Parameter { name, var, mean, square, .. } in &self.parameters {
            state.0.insert(name.clone(), var.as_detached_tensor());
            state.0.insert(format!("{name}.mean"), Tensor::new(&mean[..], &Device::Cpu)?);
            state.0.insert(format!("{name}.square"), Tensor::new(&square[..], &Device::Cpu)?);
        }
        Ok(state)
    }

    pub fn restore(&mut self, state: &Weights) -> Result<()> {
        self.set_weights(state)?;
        for Parameter { name, mean, square, .. } in &mut self.parameters {
            *mean = state.get(&format!("{name}.mean"))?.to_vec1()?;
            *square = state.get(&format!("{name}.square"))?.to_vec1()?;
        }
        Ok(())
    }
}
