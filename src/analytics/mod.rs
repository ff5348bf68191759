//! Counting: which filings count, which disclosures pass the filters, and their sums.
//!
//! Every analysis starts from an [`Analysis`], whose selections apply the counting rules.

pub mod article;
mod bad_question;
mod basis;
mod company_filter;
mod compare;
mod counted;
pub mod evidence;
mod facet;
mod figures;
mod filter;
mod industries;
mod industry;
mod lookup;
mod map;
mod narrowing;
mod news;
mod panel;
pub mod peers;
mod profile;
mod scope;
pub mod screen;
mod sentence;
pub mod size;
pub mod stats;
mod tally;
mod target_filter;
mod totals;
mod trend;
mod watchlist;

pub use bad_question::BadQuestion;
pub use basis::Basis;
pub use company_filter::CompanyFilter;
pub use compare::Comparison;
pub use counted::Counted;
pub use facet::Facet;
pub use figures::FigureFilter;
pub use filter::{Filter, UNKNOWN, list};
pub use industries::{IndustryInfo, IndustryTotals};
pub use industry::Industry;
pub use map::{MapYear, Mark, SentenceMap};
pub use news::{FoundChange, FoundTarget, News};
pub use panel::{Panel, Panels};
pub use peers::Peers;
pub use profile::{Company, Filing};
pub use scope::{Analysis, CountedFilings, Scope, is_pending};
pub use sentence::{ScoredSentence, SentenceTrace};
pub use tally::{Means, Summary, Tally, classifier_outputs};
pub use target_filter::{ChangeFilter, TargetFilter};
pub use totals::{Normalised, Totals};
pub use trend::{CompanyYear, LikeForLike, Year};
pub use watchlist::{Unmatched, Watched};
