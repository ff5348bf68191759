//! Counting: which filings count, which disclosures pass the filters, and their sums.
//!
//! Every analysis starts from an [`Analysis`], whose selections apply the counting rules.

pub mod csv;
mod filter;
mod industry;
mod lookup;
mod panel;
mod profile;
mod scope;
mod tally;
mod trend;

pub use filter::Filter;
pub use industry::Industry;
pub use panel::{Panel, Panels};
pub use profile::{Company, Filing};
pub use scope::{Analysis, Basis, Counted, Scope, Selection, is_pending};
pub use tally::{Means, Summary, Tally, classifier_outputs};
pub use trend::{CompanyYear, Year};
