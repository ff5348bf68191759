//! An output layer fitted on a frozen base, so that the method works before anyone has trained it.

use std::path::Path;

use anyhow::Result;
use candle_core::{DType, Tensor, Var};
use candle_nn::{AdamW, Optimizer};
use rayon::prelude::*;

use super::class_output;
use crate::domain::Goal;
use crate::encoder::plain::Linear;
use crate::encoder::{Checkpoint, Encoder, Precision, Weights};
use crate::input::Table;
use crate::method::{CLASSIFIER_OUTPUTS, model_digest};

const TARGETS: &str = include_str!("../../../models/targets.csv");
/// Written sentences, drawn and labelled by the article's rule: near a goal, or related to none.
const SENTENCES: &str = include_str!("../../../models/starter.csv");

const STEPS: usize = 200;
const LEARNING_RATE: f64 = 0.01;
/// There are few more examples than features, so an unpenalised fit would be sure of everything.
const PENALTY: f64 = 0.005;

/// The UN's 169 targets, each with its goal.
pub fn targets() -> Result<Vec<(String, Option<Goal>)>> {
    labelled(TARGETS)
}

fn labelled(file: &str) -> Result<Vec<(String, Option<Goal>)>> {
    let table = Table::parse(file.as_bytes(), &["goal", "text"])?;
    table.rows().map(|row| Ok((row.required("text")?, row.optional("goal")?))).collect()
}

/// From the inputs and not the fitted values, whose last bits differ between CPUs.
pub(super) fn digest(base: &Checkpoint, precision: Precision) -> Result<String> {
    let recipe = format!("{STEPS} {LEARNING_RATE} {PENALTY} {precision}");
    Ok(model_digest(&[&base.weights.digest()?, TARGETS, SENTENCES, &recipe]))
}

pub(super) fn load_or_fit(encoder: &Encoder, path: &Path) -> Result<Linear> {
    if path.exists() {
        return Linear::new(&Weights::read(path)?, "classifier");
    }
    tracing::info!("fitting the starter classifier of `paper`, once");
    let output = fit(encoder)?;
    let weights =
        [("classifier.weight".into(), output.weight.clone()), ("classifier.bias".into(), output.bias.clone())];
    if let Err(error) = Weights(weights.into()).write(path) {
        tracing::warn!("the starter classifier will be fitted again next time: {error:#}");
    }
    Ok(output)
}

/// Multinomial logistic regression on standardised features.
fn fit(encoder: &Encoder) -> Result<Linear> {
    let examples = [targets()?, labelled(SENTENCES)?].concat();
    let encode = |part: &[(String, _)]| encoder.encode_texts(part.iter().map(|(text, _)| &**text));
    let features = Tensor::cat(&examples.par_chunks(16).map(encode).collect::<Result<Vec<_>>>()?, 0)?;
    let device = features.device();
    let classes = Tensor::from_iter(examples.iter().map(|(_, goal)| class_output(*goal) as u32), device)?;
    let mean = features.mean_keepdim(0)?;
    let deviation = (features.var_keepdim(0)? + 1e-12)?.sqrt()?;
    let standardised = features.broadcast_sub(&mean)?.broadcast_div(&deviation)?;

    let weight = Var::zeros((CLASSIFIER_OUTPUTS, features.dim(1)?), DType::F32, device)?;
    let bias = Var::zeros(CLASSIFIER_OUTPUTS, DType::F32, device)?;
    let layer = Linear { weight: weight.as_tensor().clone(), bias: bias.as_tensor().clone() };
    let mut optimizer = AdamW::new_lr(vec![weight, bias], LEARNING_RATE)?;
    for _ in 0..STEPS {
        let loss = candle_nn::loss::cross_entropy(&layer.forward(&standardised)?, &classes)?;
        optimizer.backward_step(&(loss + (layer.weight.sqr()?.sum_all()? * PENALTY)?)?)?;
    }

    let weight = layer.weight.detach().broadcast_div(&deviation)?;
    Ok(Linear { bias: (layer.bias.detach() - weight.broadcast_mul(&mean)?.sum(1)?)?, weight })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_goal_has_its_official_number_of_targets() {
        let targets = targets().unwrap();
        let counts: Vec<_> =
            Goal::all().map(|goal| targets.iter().filter(|(_, of)| *of == Some(goal)).count()).collect();
        assert_eq!(counts, [7, 8, 13, 10, 9, 8, 5, 12, 8, 10, 10, 11, 5, 10, 12, 12, 19]);
    }
}
