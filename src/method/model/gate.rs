//! A linear model on hashed words, stems and word pairs. It drops the plainly irrelevant sentences for far less
//! than it costs even to tokenize them.

use anyhow::{Result, ensure};

use crate::method::probability::sigmoid;

pub const GATE_WEIGHTS: usize = 1 << 19;

/// In training, losing a wanted sentence costs this many times as much as passing another sentence.
pub const MISS_COST: f32 = 8.0;

/// A weight is stored as a whole number of these.
const STEP: f32 = 1.0 / 8.0;
const STEM_LETTERS: usize = 5;
/// A longer sentence is judged by its most relevant stretch of this many features: about 64 words.
const STRETCH: usize = 160;

pub struct Gate {
    weights: Vec<i8>,
    /// The logit below which a sentence is dropped.
    pub threshold: f32,
}

impl Gate {
    pub fn new(weights: &[f32], threshold: f32) -> Self {
        Self { weights: weights.iter().map(|weight| (weight / STEP).round() as i8).collect(), threshold }
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() == 4 + GATE_WEIGHTS, "the gate has the wrong size");
        let (threshold, weights) = bytes.split_at(4);
        Ok(Self {
            weights: bytemuck::cast_slice(weights).to_vec(),
            threshold: f32::from_le_bytes(threshold.try_into()?),
        })
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        [&self.threshold.to_le_bytes(), bytemuck::cast_slice(&self.weights)].concat()
    }

    /// The sentence's probability of being wanted, if that is low enough to drop it.
    pub fn drops(&self, sentence: &str) -> Option<f32> {
        let features = gate_features(sentence);
        if features.is_empty() {
            return Some(0.0);
        }
        let logit = self.logit(&features);
        (logit < self.threshold).then(|| sigmoid(logit - MISS_COST.ln()))
    }

    /// There is no intercept, so text unlike any seen in training scores near zero and goes on to the encoder.
    pub fn logit(&self, features: &[u32]) -> f32 {
        let stretch = STRETCH.min(features.len());
        let weight = |at: usize| i32::from(self.weights[features[at] as usize]);
        let mut sum: i32 = (0..stretch).map(weight).sum();
        let mut largest = sum;
        for at in stretch..features.len() {
            sum += weight(at) - weight(at - stretch);
            largest = largest.max(sum);
        }
        largest as f32 * STEP / (stretch.max(1) as f32).sqrt()
    }
}

/// The places of the sentence's features among the weights, in the order of its words.
pub fn gate_features(sentence: &str) -> Vec<u32> {
    // FNV-1a and a multiplicative mix, spelled out because the stored weights depend on every bit of them.
    let hash = |seed: u64, word: &[u8]| {
        let fold = |byte: &u8| if byte.is_ascii_digit() { b'0' } else { byte.to_ascii_lowercase() };
        word.iter().fold(seed, |hash, byte| (hash ^ u64::from(fold(byte))).wrapping_mul(0x100_0000_01b3))
    };
    let place = |hash: u64| (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - GATE_WEIGHTS.ilog2())) as u32;
    let mut features = Vec::with_capacity(sentence.len() / 2);
    let mut previous = 0x5bd1_e995;
    for word in sentence.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::as_bytes) {
        let alone = hash(0xcbf2_9ce4_8422_2325, word);
        features.extend([place(alone), place(hash(previous, word))]);
        if word.len() > STEM_LETTERS {
            features.push(place(hash(0x8422_2325_cbf2_9ce4, &word[..STEM_LETTERS])));
        }
        previous = alone.rotate_left(29);
    }
    features
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gate_for(word: &str) -> Gate {
        let mut weights = vec![-0.5; GATE_WEIGHTS];
        gate_features(word).into_iter().for_each(|at| weights[at as usize] = 7.0);
        Gate::from_bytes(&Gate::new(&weights, -1.0).to_bytes()).unwrap()
    }

    #[test]
    fn case_punctuation_and_particular_digits_do_not_matter() {
        assert_eq!(gate_features("Net-zero by 2050."), gate_features("net zero BY 2035"));
    }

    #[test]
    fn a_relevant_stretch_is_not_diluted_by_the_rest_of_a_long_sentence() {
        let (gate, filler) = (gate_for("carbon"), "sales rose and ".repeat(500));
        assert!(gate.drops(&filler).is_some());
        assert!(gate.drops(&format!("{filler} {} {filler}", "carbon ".repeat(6))).is_none());
    }
}
