use serde::{Deserialize, Serialize};

/// A page of a PDF, counted from 1, some or all of which could not be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct UnreadPage {
    pub page: u32,
    pub cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = UnreadCause)]
pub enum Cause {
    /// It is a picture with no text: a scan, or only a photograph.
    Picture,
    /// Its fonts do not say which letters they draw.
    Garbled,
    /// It is not in English.
    Language,
    /// Its content is missing from the file, or cannot be decoded.
    Damaged,
}
