//! What `standard` is trained to get right, and the calibration of its probabilities.

use anyhow::Result;
use candle_core::{Device, Tensor};

use crate::encoder::{Pooling, Weights};
use crate::method::probability::{sigmoid, softmax};
use crate::method::standard::WINDOW;
use crate::method::standard::outputs::{ANY_GOAL, COUNT, FIRST_GOAL, KIND, RELEVANCE, THEME};
use crate::train::Task;
use crate::train::labels::Label;
use crate::train::losses::{columns, one_of, softplus};

pub(super) const TASK: Task = Task { pooling: Pooling::Mean, window: WINDOW, outputs: COUNT, loss };

/// Relevance decides every count, so it outweighs the four losses that only disclosures have.
const RELEVANCE_WEIGHT: f64 = 2.0;
const ANY_GOAL_WEIGHT: f64 = 0.4;

/// Of the squared distance from a teacher's logits, which tell apart sentences that its probabilities do not.
const IMITATION_WEIGHT: f32 = 0.02;

/// The probability that each output should stand for; then the teacher's logits, and how much each of those counts.
pub(super) fn target(label: Option<&Label>, teacher: Option<&[f32]>) -> Vec<f32> {
    let opinions: Vec<_> = label.map(of_label).into_iter().chain(teacher.map(of_teacher)).collect();
    let mean = |at: usize| {
        let given = || opinions.iter().filter_map(|opinion| opinion.get(at));
        given().sum::<f32>() / given().count().max(1) as f32
    };
    let logit = |at: usize| teacher.and_then(|logits| logits.get(at)).copied();
    let weight = |at| logit(at).map_or(0.0, |_| IMITATION_WEIGHT * if at == RELEVANCE { 5.0 } else { 1.0 });
    let all = || 0..COUNT;
    all().map(mean).chain(all().map(|at| logit(at).unwrap_or(0.0))).chain(all().map(weight)).collect()
}

/// It ends before the themes if it has no opinion on them, like the next.
fn of_label(label: &Label) -> Vec<f32> {
    let mut target = vec![0.0; if label.theme.is_some() { COUNT } else { THEME.start }];
    let first = label.goals.first().into_iter().flat_map(|goal| [RELEVANCE, FIRST_GOAL.start + goal.index()]);
    let any = label.goals.iter().map(|goal| ANY_GOAL.start + goal.index());
    let kind = label.kind.map(|kind| KIND.start + kind as usize);
    let theme = label.theme.map(|theme| THEME.start + theme as usize);
    first.chain(any).chain(kind).chain(theme).for_each(|at| target[at] = 1.0);
    target
}

/// As in a label, a goal, kind or theme counts only as far as the sentence is a disclosure.
fn of_teacher(logits: &[f32]) -> Vec<f32> {
    let any_goal = logits[ANY_GOAL].iter().map(|&logit| sigmoid(logit)).collect();
    let theme = logits.get(THEME).map_or_else(Vec::new, softmax);
    let given_disclosure = [vec![1.0], softmax(&logits[FIRST_GOAL]), any_goal, softmax(&logits[KIND]), theme].concat();
    given_disclosure.iter().map(|probability| probability * sigmoid(logits[RELEVANCE])).collect()
}

/// Outputs that were never taught would give themes by chance.
pub(super) fn drop_themes(trained: &mut Weights) -> Result<()> {
    for name in ["classifier.weight", "classifier.bias"] {
        trained.0.insert(name.into(), trained.get(name)?.narrow(0, 0, THEME.start)?);
    }
    Ok(())
}

fn loss(logits: &Tensor, targets: &Tensor) -> candle_core::Result<Tensor> {
    let softplus = softplus(logits)?;
    let matches = (logits * columns(targets, 0..COUNT)?)?;
    let relevance = || RELEVANCE..RELEVANCE + 1;
    let is_disclosure = columns(&(&softplus - &matches)?, relevance())?;
    let any_goal = columns(&(softplus.broadcast_mul(&columns(targets, relevance())?)? - matches)?, ANY_GOAL)?;
    let distances = (logits - columns(targets, COUNT..2 * COUNT)?)?.sqr()?;
    (is_disclosure.sum_all()? * RELEVANCE_WEIGHT)?
        + (any_goal.sum_all()? * ANY_GOAL_WEIGHT)?
        + one_of(logits, targets, FIRST_GOAL)?
        + one_of(logits, targets, KIND)?
        + one_of(logits, targets, THEME)?
        + (distances * columns(targets, 2 * COUNT..3 * COUNT)?)?.sum_all()?
}

/// Platt scaling of the relevance logit.
#[derive(Debug)]
pub(super) struct Calibration {
    slope: f32,
    shift: f32,
}

impl Calibration {
    /// Weighted logistic regression, by damped Newton steps, with a weak pull towards no change for small samples.
    pub fn fit<'a>(rows: impl Iterator<Item = (&'a Label, &'a Vec<f32>)> + Clone) -> Self {
        let weight = |label: &Label| label.weight.unwrap_or(1.0) as f32;
        let mean_weight = rows.clone().map(|(label, _)| weight(label)).sum::<f32>() / rows.clone().count() as f32;
        let (mut slope, mut shift) = (1.0, 0.0);
        for _ in 0..200 {
            let (mut by_slope, mut by_shift, mut curvature) = (slope - 1.0, shift, [1.0, 0.0, 1.0]);
            for (label, logits) in rows.clone() {
                let (x, weight) = (logits[RELEVANCE], weight(label) / mean_weight);
                let probability = sigmoid(slope * x + shift);
                let error = weight * (probability - f32::from(label.is_disclosure()));
                (by_slope, by_shift) = (by_slope + error * x, by_shift + error);
                let variance = weight * probability * (1.0 - probability);
                curvature.iter_mut().zip([x * x, x, 1.0]).for_each(|(sum, factor)| *sum += variance * factor);
            }
            let [xx, x, one] = curvature;
            let step = 0.1 / (xx * one - x * x);
            slope -= step * (one * by_slope - x * by_shift);
            shift -= step * (xx * by_shift - x * by_slope);
        }
        tracing::info!(slope, shift, "calibrated");
        Self { slope, shift }
    }

    pub fn apply(&self, logits: &mut [f32]) {
        logits[RELEVANCE] = self.slope * logits[RELEVANCE] + self.shift;
    }

    pub fn fold_into(&self, mut trained: Weights) -> Result<Weights> {
        let (mut weight, mut bias) =
            (trained.get("classifier.weight")?.to_vec2::<f32>()?, trained.get("classifier.bias")?.to_vec1()?);
        weight[RELEVANCE].iter_mut().for_each(|weight| *weight *= self.slope);
        self.apply(&mut bias);
        trained.0.insert("classifier.weight".into(), Tensor::new(weight, &Device::Cpu)?);
        trained.0.insert("classifier.bias".into(), Tensor::new(bias, &Device::Cpu)?);
        Ok(trained)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::Goal;

    #[test]
    fn calibration_matches_the_observed_shares() {
        // Logits of ±6 claim near certainty, but are right 9 and 8 times in 10.
        let mut rows = Vec::new();
        for (logit, disclosures) in [(6.0, 900), (-6.0, 200)] {
            rows.extend((0..1000).map(|at| {
                let goals = Goal::all().take(usize::from(at < disclosures)).collect();
                (Label { goals, ..Label::default() }, vec![logit])
            }));
        }
        let calibration = Calibration::fit(rows.iter().map(|(label, logits)| (label, logits)));
        for (logit, share) in [(6.0, 0.9), (-6.0, 0.2)] {
            let mut logits = [logit];
            calibration.apply(&mut logits);
            assert!((sigmoid(logits[0]) - share).abs() < 0.005, "{calibration:?}");
        }
    }
}
