//! Company size: market values, and how disclosures go with them.

mod correlation;
mod groups;
mod value;

pub use correlation::{SizeCorrelation, SizeMeasure};
pub use groups::{Regroup, SizeGroup, SizeGroups, SizeTrend, SizeYear};
pub use value::{MarketValue, Source, Sources};
