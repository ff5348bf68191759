use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Invalid;

const EXPECTED: &str = "a CIK (a number of up to ten digits)";

/// The SEC's Central Index Key of a company.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "i64")]
pub struct Cik(i64);

impl Cik {
    pub fn get(self) -> i64 {
        self.0
    }
}

impl TryFrom<i64> for Cik {
    type Error = Invalid;

    fn try_from(number: i64) -> Result<Self, Invalid> {
        (1..10_000_000_000).contains(&number).then_some(Self(number)).ok_or_else(|| Invalid::new(number, EXPECTED))
    }
}

impl FromStr for Cik {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        text.trim().parse::<i64>().map_err(|_| Invalid::new(text, EXPECTED))?.try_into()
    }
}

impl fmt::Display for Cik {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leading_zeros_do_not_matter() {
        assert_eq!("0000320193".parse::<Cik>().unwrap().get(), 320193);
    }

    #[test]
    fn zero_words_and_eleven_digits_are_refused() {
        for text in ["0", "AAPL", "-5", "10000000000", ""] {
            assert!(text.parse::<Cik>().is_err(), "{text}");
        }
    }
}
