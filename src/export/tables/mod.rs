//! The columns of each analysis. They are named as its JSON names them, with `_` where the JSON nests.

mod comparisons;
mod counts;
mod evidence;
mod profile;

pub use comparisons::{comparison, correlation, peers, screen, size_trend};
pub use counts::{company_year, counts, counts_by, industry, themes, totals, year};
pub use evidence::{evidence, goals, marks};
pub use profile::{company, filing, place};
