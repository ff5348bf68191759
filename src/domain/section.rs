use super::{Item, named_enum};

named_enum! {
    /// A part of an annual report, whatever its form calls it.
    Section, "a section" {
        Business = "business",
        RiskFactors = "risk_factors",
        Properties = "properties",
        LegalProceedings = "legal_proceedings",
        ManagementDiscussion = "management_discussion",
        FinancialStatements = "financial_statements",
        Governance = "governance",
        Other = "other",
    }
}

impl From<Item> for Section {
    fn from(item: Item) -> Self {
        match item {
            Item::I1 => Self::Business,
            Item::I1a => Self::RiskFactors,
            Item::I2 => Self::Properties,
            Item::I3 => Self::LegalProceedings,
            Item::I7 | Item::I7a => Self::ManagementDiscussion,
            Item::I8 => Self::FinancialStatements,
            Item::I10 | Item::I11 | Item::I12 | Item::I13 => Self::Governance,
            _ => Self::Other,
        }
    }
}
