use super::named_enum;

named_enum! {
    /// An annual report to the SEC; a sustainability, ESG or climate report; or any other text, which is not counted.
    DocumentKind, "a kind of document" { Annual = "annual", Report = "report", Other = "other" }
}

impl DocumentKind {
    /// As a sentence names one.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Annual => "annual report",
            Self::Report => "report",
            Self::Other => "document of the kind other",
        }
    }
}
