//! A question should choose its answers from among all sentences and, if it has none, choose nothing.

use candle_core::{Result, Tensor};

use super::Question;
use crate::method::meaning::query_vectors;

/// Turns cosines into logits.
const SHARPNESS: f32 = 25.0;
/// The cosine that "nothing" always has.
const NOTHING: f32 = 0.45;

pub struct Objective {
    /// A unit row each.
    pub sentences: Tensor,
    pub questions: Vec<Question>,
}

impl Objective {
    /// A target is its question's place. The slopes are worked out here, as Candle would spend most of a step on the
    /// gradient of the sentences, which never change.
    pub fn loss(&self, outputs: &Tensor, targets: &Tensor) -> Result<Tensor> {
        let queries = query_vectors(outputs)?;
        let mut rows = queries.detach().contiguous()?.matmul(&self.sentences.t()?)?.to_vec2::<f32>()?;
        let places = targets.flatten_all()?.to_vec1::<f32>()?;
        let losses = rows.iter_mut().zip(places).map(|(row, at)| to_slopes(row, &self.questions[at as usize].answers));
        let loss: f32 = losses.sum();
        let slopes = Tensor::from_vec(rows.concat(), (rows.len(), ()), queries.device())?.matmul(&self.sentences)?;
        let linear = (queries * slopes)?.sum_all()?;
        (&linear - linear.detach())? + f64::from(loss)
    }
}

/// Replaces each cosine with the loss's slope in it, and gives the loss.
///
/// Answers are pooled at half the sharpness. So many of them must come near, but not those that match by accident.
fn to_slopes(cosines: &mut [f32], answers: &[usize]) -> f32 {
    let pulls: Vec<_> = answers.iter().map(|&at| (SHARPNESS / 2.0 * (cosines[at] - NOTHING)).exp()).collect();
    let all_pulls: f32 = pulls.iter().sum();
    cosines.iter_mut().for_each(|cosine| *cosine = (SHARPNESS * (*cosine - NOTHING)).exp());
    let total = 1.0 + cosines.iter().sum::<f32>();
    cosines.iter_mut().for_each(|odds| *odds *= SHARPNESS / total);
    answers.iter().zip(&pulls).for_each(|(&at, pull)| cosines[at] -= SHARPNESS * pull / all_pulls);
    total.ln() - if answers.is_empty() { 0.0 } else { 2.0 * all_pulls.ln() - (answers.len() as f32).ln() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slopes_are_those_of_the_loss() {
        let cosines = [0.5, 0.4, 0.45, 0.3];
        for answers in [&[][..], &[1], &[0, 3]] {
            let mut slopes = cosines;
            let loss = to_slopes(&mut slopes, answers);
            for at in 0..cosines.len() {
                let mut moved = cosines;
                moved[at] += 1e-4;
                assert!(((to_slopes(&mut moved, answers) - loss) / 1e-4 - slopes[at]).abs() < 0.05, "{answers:?} {at}");
            }
        }
    }
}
