//! What an event says. It is stored as JSON, and read by every later release.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::{FigureBasis, Metric, Theme, Topic};
use crate::store::FilingId;
use crate::targets::Retreat;

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct EventDetails {
    /// Plain text, without the company's name.
    pub title: String,
    /// What an earlier filing said.
    pub before: Vec<EventQuote>,
    /// What this one says. For a target that is no longer stated, the closest sentence on its subject, if any.
    pub after: Vec<EventQuote>,
    /// The one that came or went, or that of a target's sentence.
    pub theme: Option<Theme>,
    /// Only of a theme: how many disclosures came or went. The first five are quoted.
    pub sentences: Option<usize>,
    pub target: Option<EventTarget>,
    pub retreat: Option<Retreat>,
    pub figure: Option<EventFigure>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct EventQuote {
    #[schema(value_type = i64)]
    pub filing_id: FilingId,
    /// The filing's fiscal year.
    pub year: i32,
    /// Null in a table.
    pub index: Option<usize>,
    pub page: Option<u32>,
    pub text: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct EventTarget {
    /// As `/targets` has it.
    pub key: String,
    pub title: String,
    pub topic: Topic,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct EventFigure {
    pub metric: Metric,
    pub basis: Option<FigureBasis>,
    /// The figure's own.
    pub year: i32,
    pub unit: String,
    pub before: f64,
    pub after: f64,
}
