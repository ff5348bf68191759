use super::named_enum;

named_enum! {
    /// Which of environment, social and governance a disclosure bears on.
    Class, "a class" { E = "E", S = "S", G = "G", Es = "ES", Eg = "EG", Sg = "SG", Esg = "ESG" }
}

named_enum! {
    /// The one theme that a disclosure counts under, by its first goal.
    Pillar, "a pillar" { Environment = "environment", Social = "social", Governance = "governance" }
}
