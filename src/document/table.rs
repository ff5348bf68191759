/// A table of figures.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Table {
    pub page: Option<u32>,
    /// The line above it, which often has its unit.
    pub title: Option<String>,
    /// Headings first, all of one length. A heading over several columns is in each, and an empty cell is "".
    pub rows: Vec<Vec<String>>,
}
