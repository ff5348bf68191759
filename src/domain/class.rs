use super::{Goal, Theme, named_enum};

named_enum! {
    /// Which of environment, social and governance a disclosure bears on.
    Class, "a class" { E = "E", S = "S", G = "G", Es = "ES", Eg = "EG", Sg = "SG", Esg = "ESG" }
}

named_enum! {
    /// The one of the three that a disclosure counts under: that of its theme or, if it has none, of its first goal.
    Pillar, "a pillar" { Environment = "environment", Social = "social", Governance = "governance" }
}

impl Pillar {
    pub fn of(theme: Option<Theme>, first_goal: Goal) -> Self {
        theme.map_or(first_goal.pillar(), Theme::pillar)
    }
}
