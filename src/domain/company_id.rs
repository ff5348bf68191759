use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize, Serializer};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::{Cik, Invalid, is_legal_form};

const PREFIX: &str = "co-";
const SLUG_BYTES: usize = 44;
const EXPECTED: &str = "a company's id (a CIK, or a slug such as co-nestle)";

/// A CIK's digits or, for a company with no CIK, a slug of its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, ToSchema)]
#[serde(try_from = "Spelling")]
#[schema(value_type = String, example = "320193")]
pub struct CompanyId(Id);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Id {
    Cik(Cik),
    /// Held in place, so that an id is as cheap to copy as a CIK.
    Slug(ArrayString<SLUG_BYTES>),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Spelling {
    Number(i64),
    Text(String),
}

impl CompanyId {
    /// The same for all the usual spellings of a name. `None` if it has no letter or digit.
    pub fn of_name(name: &str) -> Option<Self> {
        // EDGAR ends some names with a state, as in "ACME CORP /DE/".
        let name = deunicode::deunicode(name.split(" /").next()?).to_lowercase();
        let name = name.replace('&', " and ").replace(['\'', '.', '/'], "");
        let mut words: Vec<_> = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
        while words.len() > 1 && words.pop_if(|last| is_legal_form(last)).is_some() {}
        let words = words.strip_prefix(&["the"]).filter(|rest| !rest.is_empty()).unwrap_or(&words);
        let mut slug = format!("{PREFIX}{}", words.join("-"));
        if slug.len() > SLUG_BYTES {
            // Long names often differ only at their ends.
            let ending = format!("-{:08x}", u32::from_be_bytes(*Sha256::digest(&slug).first_chunk()?));
            slug.replace_range(SLUG_BYTES - ending.len().., &ending);
        }
        slug.parse().ok()
    }

    pub fn cik(self) -> Option<Cik> {
        match self.0 {
            Id::Cik(cik) => Some(cik),
            Id::Slug(_) => None,
        }
    }
}

impl From<Cik> for CompanyId {
    fn from(cik: Cik) -> Self {
        Self(Id::Cik(cik))
    }
}

impl FromStr for CompanyId {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let is_slug = |slug: &&str| {
            let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
            slug.strip_prefix(PREFIX).is_some_and(|name| !name.is_empty() && name.bytes().all(is_plain))
        };
        let slug = || Some(text.trim()).filter(is_slug).and_then(|slug| ArrayString::from(slug).ok());
        text.parse()
            .map(Id::Cik)
            .ok()
            .or_else(|| slug().map(Id::Slug))
            .map(Self)
            .ok_or_else(|| Invalid::new(text, EXPECTED))
    }
}

impl TryFrom<Spelling> for CompanyId {
    type Error = Invalid;

    fn try_from(spelling: Spelling) -> Result<Self, Invalid> {
        match spelling {
            Spelling::Number(number) => Cik::try_from(number).map(Self::from),
            Spelling::Text(text) => text.parse(),
        }
    }
}

impl fmt::Display for CompanyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Id::Cik(cik) => cik.fmt(f),
            Id::Slug(slug) => slug.fmt(f),
        }
    }
}

impl Serialize for CompanyId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn slug(name: &str) -> String {
        CompanyId::of_name(name).unwrap().to_string()
    }

    #[test]
    fn the_usual_spellings_of_a_name_give_one_id() {
        for name in ["Café Brûlé", "CAFE BRULE S.A.", " The Cafe  Brule Company ", "CAFE BRULE CORP /DE/"] {
            assert_eq!(slug(name), "co-cafe-brule");
        }
        assert_eq!(slug("Larch & Finch"), slug("Larch and Finch Group plc"));
        assert_eq!(slug("Limited"), "co-limited");
        assert_eq!(CompanyId::of_name(" - "), None);
    }

    #[test]
    fn long_names_that_differ_only_at_the_end_stay_apart() {
        let name = "Consolidated Northern Glass and Bottle Manufacturing of";
        assert_ne!(slug(&format!("{name} Norway")), slug(&format!("{name} Sweden")));
    }

    #[test]
    fn a_cik_is_read_from_a_number_or_digits_and_a_ticker_is_no_id() {
        let ids: Vec<CompanyId> = serde_json::from_str(r#"[42, "0000000042"]"#).unwrap();
        assert_eq!(serde_json::to_string(&ids).unwrap(), r#"["42","42"]"#);
        assert!(["CO-PA", "co-", "AAPL", "0"].iter().all(|text| text.parse::<CompanyId>().is_err()));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_name_with_a_letter_has_an_id_that_reads_back(name in "[a-z].{0,80}") {
            let id = CompanyId::of_name(&name).unwrap();
            prop_assert_eq!((id.to_string().parse(), id.cik()), (Ok(id), None));
        }
    }
}
