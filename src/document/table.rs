use crate::pattern::pattern;

pattern!(
    SUBJECT = r"\b(?:scopes? ?[123I]|emissions?|ghg|[a-z]*co ?[2₂]|carbon|greenhouse|renewable|employees|headcount|",
    r"employee (?:count|number)|persons employed|manpower|collaborators|",
    r"workforce|personnel|staff\b|ftes?\b|full.time|team ?m(?:ember|ate)s|associates|colleagues|people|workers|women|",
    r"female|gender|union|bargaining|turnover|attrition|injur|incident|recordable|trif?r|tcir)",
);

pattern!(
    OTHER_SENSE =
        r"^(?:staff (?:comments|accounting)|workers.{0,3} comp|employees.{0,3} (?:stock|retire|savings|pension)|",
    r"incidental|people.{1,3}s (?:republic|bank)|union pacific|emission allowances|carbonat)",
);

/// A table of figures. One with a single row is a callout: a number with its caption, or an answer after its question.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Table {
    pub page: Option<u32>,
    /// The line above it, which often has its unit.
    pub title: Option<String>,
    /// Headings first, all of one length. A heading over several columns is in each, and an empty cell is "".
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// A wider one is no list of a company's figures.
    pub const MOST_COLUMNS: usize = 40;

    /// Whether words of a table speak of emissions, power or staff. Most of a filing's tables are of money alone.
    pub fn is_on_subject(text: &str) -> bool {
        SUBJECT.find_iter(text).any(|word| !OTHER_SENSE.is_match(&text[word.start()..]))
    }
}
