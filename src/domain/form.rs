use super::named_enum;

named_enum! {
    /// The annual reports, and their amendments.
    Form, "an annual report's form" {
        K = "10-K",
        K405 = "10-K405",
        Kt = "10-KT",
        KAmended = "10-K/A",
        K405Amended = "10-K405/A",
        KtAmended = "10-KT/A",
        F = "20-F",
        FAmended = "20-F/A",
    }
}

impl Form {
    /// It is a foreign private issuer's.
    pub fn is_20f(self) -> bool {
        matches!(self, Self::F | Self::FAmended)
    }

    pub fn is_amendment(self) -> bool {
        matches!(self, Self::KAmended | Self::K405Amended | Self::KtAmended | Self::FAmended)
    }

    /// It covers the months between an old fiscal year and a new one.
    pub fn is_transition(self) -> bool {
        matches!(self, Self::Kt | Self::KtAmended)
    }

    /// The form as its cover page names it: a 10-K405 is a 10-K with one more box ticked.
    pub fn on_cover(self) -> Self {
        match self {
            Self::K405 => Self::K,
            Self::K405Amended => Self::KAmended,
            other => other,
        }
    }
}
