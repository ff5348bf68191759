//! Counting: which filings count, which disclosures pass the filters, and their sums.
//!
//! Every analysis starts from an [`Analysis`], whose selections apply the counting rules.

mod article;
mod basis;
pub mod changes;
mod compare;
pub mod csv;
pub mod evidence;
pub mod export;
mod facet;
mod filter;
mod industries;
mod industry;
mod lookup;
mod map;
mod panel;
mod peers;
mod profile;
mod refusal;
pub mod report;
mod sample;
mod scope;
mod scored_text;
pub mod screen;
pub mod size;
mod stats;
mod tally;
pub mod targets;
mod totals;
mod trend;

pub use basis::Basis;
pub use compare::Comparison;
pub use facet::Facet;
pub use filter::{Filter, list};
pub use industries::{IndustryInfo, IndustryTotals};
pub use industry::Industry;
pub use map::SentenceMap;
pub use panel::{Panel, Panels};
pub use peers::Peers;
pub use profile::{Company, Filing};
pub use refusal::Refusal;
pub use sample::Sample;
pub use scope::{Analysis, Counted, Scope, Selection, is_pending};
pub use scored_text::ScoredText;
pub use tally::{Means, Summary, Tally, classifier_outputs};
pub use totals::{Normalised, Totals};
pub use trend::{CompanyYear, Year};
