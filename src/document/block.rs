//! The unit of layout that HTML and plain text share.

use super::text::Text;
use crate::domain::Item;

/// A paragraph, heading, list item or table row.
#[derive(Debug, Clone)]
pub struct Block {
    pub text: Text,
    pub role: Role,
    /// What parts it from the block before.
    pub gap: Gap,
    pub item: Option<Item>,
    /// What its form calls the Item, if that is no 10-K.
    pub label: Option<&'static str>,
    /// For each page of a PDF that it is on, the byte of its text that the page starts with, and the page's number.
    pub pages: Vec<(u32, u32)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Role {
    #[default]
    Paragraph,
    Heading,
    /// Starts with an Item's heading, which prose can follow.
    ItemHeading,
    ListItem,
    /// Belongs to a table of figures, of contents or of exhibits.
    Tabular,
}

/// Where several come together, the greatest counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    Line,
    Paragraph,
    /// No sentence crosses it, as with the edge of a cell.
    Wall,
    Page,
}

impl Block {
    pub fn new(text: Text, role: Role, gap: Gap) -> Self {
        Self { text, role, gap, item: None, label: None, pages: Vec::new() }
    }

    pub fn page_at(&self, byte: usize) -> Option<u32> {
        self.pages.iter().rfind(|&&(start, _)| start as usize <= byte).map(|&(_, page)| page)
    }
}
