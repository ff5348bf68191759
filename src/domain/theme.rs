use super::{Goal, Pillar, named_enum};

named_enum! {
    /// What a disclosure is about, within its first goal.
    Theme, "a theme" {
        FinancialInclusion = "financial_inclusion",
        Food = "food",
        Farming = "farming",
        AccessToHealth = "access_to_health",
        ProductSafety = "product_safety",
        StaffHealth = "staff_health",
        Training = "training",
        Education = "education",
        Gender = "gender",
        WaterUse = "water_use",
        WaterPollution = "water_pollution",
        CleanEnergy = "clean_energy",
        EnergyEfficiency = "energy_efficiency",
        WorkplaceSafety = "workplace_safety",
        LabourRelations = "labour_relations",
        PayAndBenefits = "pay_and_benefits",
        Engagement = "engagement",
        SupplyChainLabour = "supply_chain_labour",
        Infrastructure = "infrastructure",
        DigitalAccess = "digital_access",
        Diversity = "diversity",
        FairAccess = "fair_access",
        Communities = "communities",
        GreenBuildings = "green_buildings",
        Waste = "waste",
        Contamination = "contamination",
        AirPollution = "air_pollution",
        Sourcing = "sourcing",
        EnvironmentalManagement = "environmental_management",
        EsgOversight = "esg_oversight",
        Emissions = "emissions",
        ClimateTransition = "climate_transition",
        PhysicalClimateRisk = "physical_climate_risk",
        Oceans = "oceans",
        LandAndWildlife = "land_and_wildlife",
        AntiCorruption = "anti_corruption",
        BusinessEthics = "business_ethics",
        HumanRights = "human_rights",
        Privacy = "privacy",
        Partnerships = "partnerships",
        Giving = "giving",
    }
}

/// Each theme's goal, pillar, name and UN targets, as `labels/guides/THEMES.md` has them.
const FACTS: [(u8, Pillar, &str, &str); Theme::ALL.len()] = {
    use Pillar::{Environment, Governance, Social};
    [
        (1, Social, "Financial inclusion", "1.4 1.5"),
        (2, Social, "Food", "2.1 2.2"),
        (2, Environment, "Farming", "2.4"),
        (3, Social, "Access to health", "3.8 3.b"),
        (3, Social, "Product safety", "3.5 3.6 3.9 3.a"),
        (3, Social, "Staff health", "3.4 3.d"),
        (4, Social, "Training", "4.4"),
        (4, Social, "Education", "4.1 4.3 4.b"),
        (5, Social, "Gender equality", "5.1 5.5"),
        (6, Environment, "Water use", "6.1 6.4"),
        (6, Environment, "Water pollution", "6.3"),
        (7, Environment, "Clean energy", "7.1 7.2"),
        (7, Environment, "Energy efficiency", "7.3"),
        (8, Social, "Workplace safety", "8.8"),
        (8, Social, "Labour relations", "8.8"),
        (8, Social, "Pay and benefits", "8.5"),
        (8, Social, "Engagement", "8.5"),
        (8, Social, "Supply-chain labour", "8.7"),
        (9, Environment, "Infrastructure", "9.1 9.4"),
        (9, Social, "Digital access", "9.c"),
        (10, Social, "Diversity", "10.2 10.3"),
        (10, Social, "Fair access", "10.2 10.3"),
        (11, Social, "Communities", "11.1 11.2 11.4"),
        (11, Environment, "Green buildings", "11.6"),
        (12, Environment, "Waste", "12.5"),
        (12, Environment, "Contamination", "12.4"),
        (12, Environment, "Air pollution", "12.4"),
        (12, Environment, "Sourcing", "12.2"),
        (12, Environment, "Environmental management", "12.2 12.4"),
        (12, Governance, "ESG oversight", "12.6"),
        (13, Environment, "Emissions", "13.2"),
        (13, Environment, "Climate transition", "13.2"),
        (13, Environment, "Physical climate risk", "13.1"),
        (14, Environment, "Oceans", "14.1 14.2 14.4"),
        (15, Environment, "Land and wildlife", "15.1 15.2 15.3 15.5"),
        (16, Governance, "Anti-corruption", "16.4 16.5"),
        (16, Governance, "Business ethics", "16.6"),
        (16, Social, "Human rights", "16.1 16.3"),
        (16, Social, "Privacy", "16.10"),
        (17, Governance, "Partnerships", "17.16 17.17"),
        (17, Social, "Giving", "17.17"),
    ]
};

impl Theme {
    pub fn of_goal(goal: Goal) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |theme| theme.goal() == goal)
    }

    pub fn goal(self) -> Goal {
        FACTS[self as usize].0.try_into().expect("the table has goals")
    }

    pub fn pillar(self) -> Pillar {
        FACTS[self as usize].1
    }

    pub fn name(self) -> &'static str {
        FACTS[self as usize].2
    }

    /// The numbers of those that it bears on, such as `13.2`.
    pub fn un_targets(self) -> impl Iterator<Item = &'static str> {
        FACTS[self as usize].3.split(' ')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn themes_are_those_of_the_guide() {
        let guide = std::fs::read_to_string("labels/guides/THEMES.md").unwrap();
        let rows = guide.lines().map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
        let rows = rows.filter(|row| row.get(2).is_some_and(|name| name.starts_with('`')));
        let stated: Vec<_> = rows.map(|row| [row[1], row[2], row[4], row[5]].join(" ")).collect();
        let ours = Theme::ALL.map(|theme| {
            let un_targets = Vec::from_iter(theme.un_targets()).join(", ");
            format!("{} `{theme}` {un_targets} {}", theme.goal(), theme.pillar())
        });
        assert_eq!(stated, ours);
    }
}
