//! The product's words, as types that cannot hold a bad value.

mod accession;
mod cik;
mod class;
mod company_id;
mod company_name;
mod division;
mod document_kind;
mod event;
mod figure;
mod form;
mod goal;
mod item;
mod kind;
mod method_name;
mod period;
mod pledge;
mod scopes;
mod section;
mod theme;
mod ticker;
mod watchlist;
mod year_basis;

pub use accession::Accession;
pub use cik::Cik;
pub use class::{Class, Pillar};
pub use company_id::CompanyId;
pub use company_name::{differ_in_legal_form, is_legal_form, may_be_one_name, plain_name};
pub use division::Division;
pub use document_kind::DocumentKind;
pub use event::EventType;
pub use figure::{Amount, Dimension, FigureBasis, FigureSource, Measurement, Metric, Quantity, Ratio};
pub use form::Form;
pub use goal::Goal;
pub use item::Item;
pub use kind::Kind;
pub use method_name::MethodName;
pub use period::Period;
pub use pledge::{Pledge, PledgedAmount, Standing, TargetMeasure, Topic, Wording};
pub use scopes::Scopes;
pub use section::Section;
pub use theme::Theme;
pub use ticker::{may_be_ticker, normal_ticker};
pub use watchlist::{Holding, WatchlistName};
pub use year_basis::{YearBasis, snap_to_month_end};

/// A value that is not what its place calls for.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not {expected}")]
pub struct Invalid {
    found: String,
    expected: String,
}

impl Invalid {
    pub fn new(found: impl ToString, expected: impl ToString) -> Self {
        Self { found: found.to_string(), expected: expected.to_string() }
    }
}

/// An enum that [`named_enum`] declares, which is shown as its spelling.
pub trait Named: std::fmt::Display {}

/// Declares an enum whose variants each have one spelling, in JSON, CSV and on the command line alike.
/// A spelling is a `tt`, as utoipa overlooks a `literal` in an attribute and would list the variants' names.
macro_rules! named_enum {
    ($(#[$meta:meta])* $name:ident, $what:literal { $($(#[$variant_meta:meta])* $variant:ident = $text:tt),+ $(,)? }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, utoipa::ToSchema)]
        #[derive(strum::Display, strum::IntoStaticStr, strum::VariantNames)]
        $(#[$meta])*
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $text)] #[strum(serialize = $text)] $variant),+
        }

        impl $name {
            /// Every variant, in the order of its discriminant.
            pub const ALL: [Self; [$($text),+].len()] = [$(Self::$variant),+];

            pub fn as_str(self) -> &'static str {
                self.into()
            }
        }

        impl $crate::domain::Named for $name {}

        // Not strum's, which would refuse the space in a list such as `risk, target`.
        impl std::str::FromStr for $name {
            type Err = $crate::domain::Invalid;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Self::ALL
                    .into_iter()
                    .find(|variant| variant.as_str().eq_ignore_ascii_case(text.trim()))
                    .ok_or_else(|| Self::Err::new(text, format!("{} ({})", $what, <Self as strum::VariantNames>::VARIANTS.join(", "))))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if deserializer.is_human_readable() {
                    return String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom);
                }
                // A binary format writes the variant's place.
                let place = u32::deserialize(deserializer)?;
                Self::ALL.get(place as usize).copied().ok_or_else(|| serde::de::Error::custom($crate::domain::Invalid::new(place, $what)))
            }
        }
    };
}
pub(crate) use named_enum;
