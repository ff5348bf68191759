//! Which market value stands for a company.

use chrono::{Datelike, NaiveDate};
use serde::Serialize;
use utoipa::ToSchema;

use crate::analytics::{Analysis, Counted};
use crate::domain::{named_enum, snap_to_month_end};
use crate::store::{StoredCompany, StoredFiling};

/// From the end of the second quarter, at which the cover page's float is also taken.
const HALF_A_YEAR: i64 = 184;

named_enum! {
    /// The cover page's public float, or a value from `PUT /market-values`.
    #[schema(as = MarketValueSource)]
    Source, "a source" { PublicFloat = "public_float", User = "user" }
}

#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub struct MarketValue {
    /// In dollars.
    pub value: f64,
    pub source: Source,
    /// Of the user's value.
    pub date: Option<NaiveDate>,
}

/// How many market values came from where.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Sources {
    pub public_float: usize,
    pub user: usize,
    /// Left out for lack of a value.
    pub missing: usize,
}

impl FromIterator<Option<MarketValue>> for Sources {
    fn from_iter<I: IntoIterator<Item = Option<MarketValue>>>(values: I) -> Self {
        let mut sources = Self::default();
        for value in values {
            *match value.map(|value| value.source) {
                Some(Source::PublicFloat) => &mut sources.public_float,
                Some(Source::User) => &mut sources.user,
                None => &mut sources.missing,
            } += 1;
        }
        sources
    }
}

impl Analysis {
    /// The user's value nearest to the period's end, from that calendar year or the half year before the end; or
    /// else the public float.
    pub fn market_value(&self, company: &StoredCompany, filing: &StoredFiling) -> Option<MarketValue> {
        if company.market_values.is_empty() {
            return float(filing);
        }
        let end = snap_to_month_end(filing.period.last_day());
        let days_before = |date: NaiveDate| (end - date).num_days();
        let near = |date: NaiveDate| date.year() == end.year() || (0..=HALF_A_YEAR).contains(&days_before(date));
        let nearest = self.supplied(company).filter(|&(date, _)| near(date));
        nearest.min_by_key(|&(date, _)| days_before(date).abs()).map(user).or(float(filing))
    }

    /// For one company's filings in order: the user's latest value up to the last year asked for, or else the latest float.
    pub(super) fn latest_market_value(&self, own: &[Counted]) -> Option<MarketValue> {
        let supplied = self.supplied(own.first()?.company);
        let latest = supplied.rev().find(|(date, _)| self.scope.to.is_none_or(|to| date.year() <= to));
        latest.map(user).or_else(|| own.iter().rev().find_map(|one| float(one.filing)))
    }

    /// A back-test must not see later values.
    fn supplied(&self, company: &StoredCompany) -> impl DoubleEndedIterator<Item = (NaiveDate, f64)> {
        company.market_values.iter().copied().filter(|&(date, _)| self.scope.as_of.is_none_or(|as_of| date <= as_of))
    }
}

fn user((date, value): (NaiveDate, f64)) -> MarketValue {
    MarketValue { value, source: Source::User, date: Some(date) }
}

/// A wholly owned company states a float of zero, which is not its size. A joint filing's is its first registrant's.
fn float(filing: &StoredFiling) -> Option<MarketValue> {
    let value = filing.public_float.filter(|&value| value > 0.0 && value.is_finite() && filing.is_first_registrant)?;
    Some(MarketValue { value, source: Source::PublicFloat, date: None })
}
