//! Labelled figures, and how well the tagger reads them.

pub mod evaluate;
pub mod labels;
