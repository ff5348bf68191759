use chrono::{Datelike, Days, Months, NaiveDate};

use super::named_enum;

named_enum! {
    /// Which year a filing counts in: the one its period ends in, the one a quarter later, or the one it was filed in.
    #[derive(Default)]
    YearBasis, "a year basis" {
        #[default]
        Fiscal = "fiscal",
        Aligned = "aligned",
        Filed = "filed",
    }
}

impl YearBasis {
    /// `None` only under `Filed`, for a filing with no known filing date.
    pub fn year(self, period_end: NaiveDate, filed: Option<NaiveDate>) -> Option<i32> {
        let end = snap_to_month_end(period_end);
        match self {
            Self::Fiscal => Some(end.year()),
            Self::Aligned => Some(end.year() + i32::from(end.month() >= 10)),
            Self::Filed => filed.map(|date| date.year()),
        }
    }
}

/// 52/53-week years end a few days either side of a month's end; unsnapped, two filings share a year.
pub fn snap_to_month_end(date: NaiveDate) -> NaiveDate {
    let first = date - Days::new(u64::from(date.day0()));
    [Some(first), first.checked_add_months(Months::new(1))]
        .into_iter()
        .filter_map(|first| first?.pred_opt())
        .find(|month_end| (*month_end - date).num_days().abs() <= 7)
        .unwrap_or(date)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn year(basis: YearBasis, period_end: &str) -> Option<i32> {
        basis.year(period_end.parse().unwrap(), None)
    }

    #[test]
    fn year_ending_on_january_2nd_belongs_to_the_year_before() {
        assert_eq!(year(YearBasis::Fiscal, "2021-01-02"), Some(2020));
        assert_eq!(year(YearBasis::Fiscal, "2021-01-07"), Some(2020));
        assert_eq!(year(YearBasis::Fiscal, "2021-01-08"), Some(2021));
    }

    #[test]
    fn aligned_years_start_after_september() {
        assert_eq!(year(YearBasis::Aligned, "2022-10-01"), Some(2022));
        assert_eq!(year(YearBasis::Aligned, "2022-10-29"), Some(2023));
        assert_eq!(year(YearBasis::Aligned, "2023-01-01"), Some(2023));
    }

    #[test]
    fn filed_year_needs_a_filing_date() {
        assert_eq!(year(YearBasis::Filed, "2022-12-31"), None);
    }
}
