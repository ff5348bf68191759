use crate::domain::named_enum;

named_enum! {
    /// The format of a file, as its content shows it.
    #[derive(Default)]
    FileType, "a file's format" {
        #[default]
        Html = "html",
        /// EDGAR's SGML envelope.
        Submission = "submission",
        Text = "text",
        Pdf = "pdf",
    }
}

impl FileType {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Html => "htm",
            Self::Submission | Self::Text => "txt",
            Self::Pdf => "pdf",
        }
    }

    /// Its tags tell prose from tables and headings, which other formats leave to be guessed.
    pub fn is_markup(self) -> bool {
        matches!(self, Self::Html | Self::Submission)
    }
}
