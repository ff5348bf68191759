//! Public float from a company's XBRL facts.

use serde::Deserialize;

use crate::domain::Accession;

/// The one series that is kept of a `companyfacts` file.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Floats {
    facts: Facts,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Facts {
    dei: Entity,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Entity {
    entity_public_float: Series,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Series {
    units: Units,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "UPPERCASE")]
struct Units {
    usd: Vec<Fact>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Fact {
    accn: String,
    end: String,
    val: f64,
}

impl Floats {
    /// The latest that the filing reports. Zero means missing.
    pub fn of(&self, accession: &Accession) -> Option<f64> {
        let facts = self.facts.dei.entity_public_float.units.usd.iter();
        let own = facts.filter(|fact| fact.accn == accession.as_str() && fact.val > 0.0);
        own.max_by_key(|fact| &fact.end).map(|fact| fact.val)
    }
}
