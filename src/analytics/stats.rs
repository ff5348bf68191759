//! Statistics. Too few points give `None`, never NaN.

use serde::Serialize;
use statrs::function::beta::checked_beta_reg;
use utoipa::ToSchema;

/// Pearson's r.
#[derive(Debug, Serialize, ToSchema)]
pub struct Correlation {
    pub n: usize,
    pub r: Option<f64>,
    /// Two-tailed.
    pub p: Option<f64>,
    /// Why `r` is null.
    pub reason: Option<&'static str>,
}

impl Correlation {
    pub fn of(points: &[[f64; 2]]) -> Self {
        let n = points.len();
        let none = |reason| Self { n, r: None, p: None, reason: Some(reason) };
        if n < 3 {
            return none("fewer than 3 companies have a market value");
        }
        if [0, 1].iter().any(|&axis| points.iter().all(|point| point[axis] == points[0][axis])) {
            return none("the counts or the market values are all the same");
        }
        let means = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / n as f64);
        let moment = |a: usize, b: usize| points.iter().map(|p| (p[a] - means[a]) * (p[b] - means[b])).sum::<f64>();
        let r = (moment(0, 1) / (moment(0, 0) * moment(1, 1)).sqrt()).clamp(-1.0, 1.0);
        // Both tails of Student's t, in a form that keeps tiny values and takes r = 1.
        let p = checked_beta_reg((n - 2) as f64 / 2.0, 0.5, 1.0 - r * r).ok();
        Self { n, r: Some(r), p, reason: None }
    }
}

/// Values in rising order.
pub struct Sorted(Vec<f64>);

impl FromIterator<f64> for Sorted {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_unstable_by(f64::total_cmp);
        Self(values)
    }
}

impl Sorted {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// With linear interpolation, as in pandas, R and Excel's `QUARTILE.INC`.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let place = share * self.count().checked_sub(1)? as f64;
        let (low, high) = (self.0[place.floor() as usize], self.0[place.ceil() as usize]);
        Some(low + (high - low) * place.fract())
    }

    /// The percentage of the others that are below `value`, with ties as half. `own` of the values are not others.
    pub fn percentile(&self, value: f64, own: usize) -> Option<f64> {
        let (below, up_to) = (self.0.partition_point(|&x| x < value), self.0.partition_point(|&x| x <= value));
        ratio(50.0 * ((below + up_to) as f64 - own as f64), self.count().saturating_sub(own) as u64)
    }

    /// 0 at the least value and 1 at the greatest.
    pub fn min_max(&self, value: f64) -> Option<f64> {
        let (least, greatest) = (self.0.first()?, self.0.last()?);
        (least < greatest).then(|| (value - least) / (greatest - least))
    }
}

pub fn ratio(part: f64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part / whole as f64)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn r_and_p_are_those_of_scipy() {
        let found = Correlation::of(&[[1.0, 10.0], [2.0, 9.0], [3.0, 2.5], [4.0, 6.0], [5.0, 4.0]]);
        assert!((found.r.unwrap() + 0.742_610_657_232_505_7).abs() < 1e-12);
        assert!((found.p.unwrap() - 0.150_555_808_534_454_5).abs() < 1e-9);
    }

    #[test]
    fn quartiles_interpolate_and_ties_count_half() {
        let sorted = Sorted::from_iter([8.0, 1.0, 4.0, 2.0]);
        assert_eq!([0.25, 0.5, 0.75].map(|share| sorted.quantile(share)), [Some(1.75), Some(3.0), Some(5.0)]);
        assert_eq!((sorted.percentile(4.0, 0), sorted.percentile(8.0, 1)), (Some(62.5), Some(100.0)));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_correlation_is_in_range_or_has_a_reason(points in prop::collection::vec([0..3_u8, 0..3_u8], 0..6)) {
            let points: Vec<_> = points.iter().map(|point| point.map(|x| f64::from(x) / 10.0)).collect();
            match Correlation::of(&points) {
                Correlation { r: Some(r), p: Some(p), reason: None, .. } => {
                    prop_assert!(r.abs() <= 1.0 && (0.0..=1.0).contains(&p));
                }
                other => prop_assert!(other.r.is_none() && other.p.is_none() && other.reason.is_some()),
            }
        }

        #[test]
        fn percentiles_within_a_group_average_fifty(values in prop::collection::vec(0..5_u8, 2..20)) {
            let sorted: Sorted = values.iter().map(|&x| f64::from(x)).collect();
            let sum: f64 = values.iter().map(|&x| sorted.percentile(x.into(), 1).unwrap()).sum();
            prop_assert!((sum / values.len() as f64 - 50.0).abs() < 1e-9);
        }
    }
}
