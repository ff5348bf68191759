//! The columns of each analysis. They are named as its JSON names them, with `_` where the JSON nests.

mod comparisons;
mod counts;
mod evidence;
mod figures;
mod history;
mod profile;
mod sentence;

pub use comparisons::{comparison, correlation, peers, screen, size_trend};
pub use counts::{company_year, counts, counts_by, industry, themes, totals, year};
pub use evidence::{evidence, goals, marks};
pub use figures::{figure, indicators, market_figures};
pub use history::{TargetRow, change, company_targets, market_change, market_targets, news, target};
pub use profile::{company, filing, place};
pub use sentence::sentence;
