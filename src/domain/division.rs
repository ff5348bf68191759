use super::named_enum;

named_enum! {
    /// A division of the Standard Industrial Classification.
    Division, "a division" {
        Agriculture = "AGR",
        Mining = "MN",
        Construction = "CON",
        Manufacturing = "MF",
        Transport = "TCE",
        Wholesale = "WT",
        Retail = "RT",
        Finance = "FIR",
        Services = "SRV",
        Other = "OTHER",
    }
}

impl Division {
    pub fn of_sic(sic: Option<u16>) -> Self {
        match sic {
            Some(100..=999) => Self::Agriculture,
            Some(1000..=1499) => Self::Mining,
            Some(1500..=1799) => Self::Construction,
            Some(2000..=3999) => Self::Manufacturing,
            Some(4000..=4999) => Self::Transport,
            Some(5000..=5199) => Self::Wholesale,
            Some(5200..=5999) => Self::Retail,
            Some(6000..=6799) => Self::Finance,
            Some(7000..=8999) => Self::Services,
            _ => Self::Other,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Agriculture => "Agriculture, forestry and fishing",
            Self::Mining => "Mining",
            Self::Construction => "Construction",
            Self::Manufacturing => "Manufacturing",
            Self::Transport => "Transportation, communications and utilities",
            Self::Wholesale => "Wholesale trade",
            Self::Retail => "Retail trade",
            Self::Finance => "Finance, insurance and real estate",
            Self::Services => "Services",
            Self::Other => "Other or unknown",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_between_divisions_are_other() {
        assert_eq!(Division::of_sic(Some(3571)), Division::Manufacturing);
        for sic in [Some(1800), Some(6800), Some(9995), None] {
            assert_eq!(Division::of_sic(sic), Division::Other);
        }
    }
}
