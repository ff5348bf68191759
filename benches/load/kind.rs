//! The kinds of request, and how often each comes.

use rand::seq::IndexedRandom;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    CheapRead,
    Analysis,
    Export,
    ClassifyText,
    ClassifyFiling,
    Upload,
}

impl Kind {
    /// Each with its share of a thousand requests.
    pub const SHARES: [(Self, u32); 6] = [
        (Self::CheapRead, 350),
        (Self::Analysis, 350),
        (Self::Export, 5),
        (Self::ClassifyText, 260),
        (Self::ClassifyFiling, 25),
        (Self::Upload, 10),
    ];

    pub fn draw() -> Self {
        Self::SHARES.choose_weighted(&mut rand::rng(), |&(_, share)| share).unwrap().0
    }
}
