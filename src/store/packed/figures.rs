//! The stored form of a filing's measurements, and of their sources.

use super::{compress, decode, decompress, encode, split_version};
use crate::domain::{Amount, FigureBasis, FigureSource, Measurement, Metric, Quantity, Ratio, Scopes};
use crate::store::Result;

const VERSION: u8 = 1;

/// Metric, basis, an intensity's unit and scopes, value and step, year, and weight.
type MeasurementV1 = (Metric, Option<FigureBasis>, Option<(String, Scopes)>, [f64; 2], Option<i32>, f32);
/// As printed, the text, its page, and the sentence's index.
type SourceV1 = (String, String, Option<u32>, Option<usize>);

pub fn pack_measurements(measurements: Vec<Measurement>) -> Result<Vec<u8>> {
    let pack = |Measurement { quantity: Quantity { metric, basis, ratio }, amount, year, weight }| -> MeasurementV1 {
        (metric, basis, ratio.map(|ratio| (ratio.unit, ratio.scopes)), [amount.value, amount.step], year, weight)
    };
    encode(&(VERSION, Vec::from_iter(measurements.into_iter().map(pack))))
}

pub fn unpack_measurements(bytes: &[u8]) -> Result<Vec<Measurement>> {
    let unpack = |(metric, basis, ratio, [value, step], year, weight): MeasurementV1| {
        let ratio = ratio.map(|(unit, scopes)| Box::new(Ratio { unit, scopes }));
        Measurement { quantity: Quantity { metric, basis, ratio }, amount: Amount { value, step }, year, weight }
    };
    Ok(decode::<Vec<_>>(split_version(VERSION, bytes)?.1)?.into_iter().map(unpack).collect())
}

pub fn pack_sources(sources: Vec<FigureSource>) -> Result<Vec<u8>> {
    let pack = |FigureSource { printed, text, page, sentence }| -> SourceV1 { (printed, text, page, sentence) };
    compress(VERSION, &encode(&Vec::from_iter(sources.into_iter().map(pack)))?)
}

pub fn unpack_sources(bytes: &[u8]) -> Result<Vec<FigureSource>> {
    let unpack = |(printed, text, page, sentence): SourceV1| FigureSource { printed, text, page, sentence };
    Ok(decode::<Vec<_>>(&decompress(VERSION, bytes)?.1)?.into_iter().map(unpack).collect())
}
