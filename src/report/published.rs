//! The figures of Kim, Lee and Yoo (2024).

use crate::domain::{Class, Goal};
use crate::method::CLASSIFIER_OUTPUTS;

pub const LAST_YEAR: i32 = 2022;

/// In the order of `Findings::funnel`. The article gives no count of all sentences.
pub const FUNNEL: [Option<u64>; 7] =
    [Some(16_741), Some(95_943), Some(93_277), None, Some(27_661_489), Some(8_326_968), Some(1_236_708)];

pub const PREVAILING_GOALS: [u64; Goal::COUNT] = [
    148_560, 191_750, 6_415, 57_713, 14_338, 267_115, 97_790, 277_627, 1_594_577, 1_506_957, 39_529, 1_035_088,
    2_187_925, 23_784, 258_770, 235_146, 383_884,
];

pub const PREDICTED_CLASSES: [u64; CLASSIFIER_OUTPUTS] =
    [182_638, 239_045, 240_679, 256_642, 2_798_214, 451_877, 1_335_377, 2_822_496];

/// The aligned year, the filings listed, and the sentences kept by class.
pub const YEARS: [(i32, u64, [u64; Class::ALL.len()]); 13] = [
    (2010, 7985, [2523, 5796, 3972, 3353, 9059, 11971, 33687]),
    (2011, 7906, [2708, 6284, 4399, 4019, 9916, 13005, 35613]),
    (2012, 7721, [2625, 6292, 4415, 4300, 9810, 12557, 34458]),
    (2013, 7558, [2886, 6186, 4844, 4903, 10690, 13612, 37244]),
    (2014, 7621, [2676, 6852, 5170, 5389, 11247, 14602, 39047]),
    (2015, 7719, [2768, 7527, 5744, 5612, 11458, 15372, 41682]),
    (2016, 7445, [2719, 7308, 5808, 5473, 11181, 14711, 41087]),
    (2017, 7149, [2591, 7175, 5860, 5439, 10779, 14616, 41676]),
    (2018, 6959, [2691, 7130, 6162, 5236, 10924, 14635, 42066]),
    (2019, 6860, [2619, 7144, 6620, 5124, 10671, 14743, 42352]),
    (2020, 6683, [2732, 7729, 7331, 5248, 12493, 16076, 44946]),
    (2021, 7028, [3230, 14253, 12076, 6690, 16841, 31557, 56767]),
    (2022, 7309, [3696, 16695, 15474, 6689, 21131, 37698, 66543]),
];

/// In the last year: the division, its r with ln(market value), and its mean per filing where the article states it.
pub const DIVISIONS: [(&str, f64, Option<f64>); 10] = [
    ("AGR", 0.36, None),
    ("MN", 0.44, None),
    ("CON", 0.29, None),
    ("MF", 0.45, None),
    ("TCE", 0.34, Some(42.11)),
    ("WT", 0.40, None),
    ("RT", 0.11, None),
    ("FIR", 0.56, Some(17.38)),
    ("SRV", 0.33, None),
    ("overall", 0.42, None),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_articles_tables_sum_to_its_funnel() {
        let [_, listed, _, _, _, with_goal, kept] = FUNNEL;
        assert_eq!(Some(YEARS.iter().map(|year| year.1).sum()), listed);
        assert_eq!(Some(YEARS.iter().flat_map(|year| year.2).sum()), kept);
        assert_eq!([Some(PREVAILING_GOALS.iter().sum()), Some(PREDICTED_CLASSES.iter().sum())], [with_goal; 2]);
    }
}
