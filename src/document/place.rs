use serde::Serialize;
use utoipa::ToSchema;

use super::Sentence;
use crate::domain::{Item, Section};

/// Where in its document a sentence stands.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Place {
    /// The same in every form. Null where it is not known, as in a report.
    pub section: Option<Section>,
    /// The form's own name for the section, such as "Item 1A".
    pub section_label: Option<String>,
    /// The Item of a 10-K, or the one that has the same subject.
    pub item: Option<Item>,
    /// From 1. Null where the format has no pages.
    pub page: Option<u32>,
}

impl Place {
    pub fn new(item: Option<Item>, label: Option<&str>, page: Option<u32>) -> Self {
        let section_label = label.map(str::to_owned).or_else(|| item.map(|item| format!("Item {item}")));
        Self { section: item.map(Section::from), section_label, item, page }
    }
}

impl Sentence {
    pub fn place(&self) -> Place {
        Place::new(self.item, self.label.as_deref(), self.page)
    }
}
