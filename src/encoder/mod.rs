//! BERT: checkpoints, tokens, and the two forward passes.

use crate::domain::named_enum;

pub type TokenId = u32;

named_enum! {
    /// Which forward pass runs: the tuned one on 8-bit weights, or the plain one.
    #[derive(Default)]
    Precision, "a precision" {
        #[default]
        Int8 = "int8",
        F32 = "f32",
    }
}

/// A batch of about this many tokens keeps its activations in a core's own cache.
pub const BATCH_TOKENS: usize = 256;
