use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Invalid;

/// EDGAR's number for a submission, in its dashed form.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String")]
#[schema(example = "0000320193-23-000106")]
pub struct Accession(String);

impl Accession {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The form that EDGAR's folders use.
    pub fn without_dashes(&self) -> String {
        self.0.replace('-', "")
    }
}

impl FromStr for Accession {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let digits = text.trim().replace('-', "");
        if digits.len() != 18 || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Invalid::new(text, "an accession number (such as 0000320193-23-000106)"));
        }
        Ok(Self(format!("{}-{}-{}", &digits[..10], &digits[10..12], &digits[12..])))
    }
}

impl TryFrom<String> for Accession {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        text.parse()
    }
}

impl fmt::Display for Accession {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dashes_are_optional() {
        assert_eq!("000032019323000106".parse::<Accession>().unwrap().as_str(), "0000320193-23-000106");
        assert!("320193-23-106".parse::<Accession>().is_err());
    }
}
