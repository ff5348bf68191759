//! What follows from a company's filings together: its targets and figures year by year, and each year's changed
//! sentences.
//!
//! A request on one company works these out from its texts, for any range. Those on many read what the `Historian`
//! has derived and stored.

mod changed_sentence;
mod derive;
mod events;
mod figure;
mod historian;
mod progress;
mod target_history;
mod texts;

pub use changed_sentence::{ChangedSentence, CompanyChange};
pub use derive::{comparable, follow_all};
pub use figure::{FiledFigure, PrintedFigure, YearFigure, read_figures};
pub use historian::Historian;
pub use progress::Progress;
pub use target_history::{TargetHistory, TargetYear};
pub use texts::{Packed, YearFiling};
