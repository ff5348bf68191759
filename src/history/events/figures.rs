//! Figures that a filing gives anew for an earlier year.

use super::{Reading, storable};
use crate::domain::EventType;
use crate::figures::{Point, Reported};
use crate::store::events::{EventDetails, EventFigure, EventQuote, Finding};
use crate::store::{FigureSources, Result};

impl Reading<'_> {
    pub(super) fn restated(&self, points: &[Point], sources: &FigureSources) -> Result<Vec<Finding>> {
        let of_point = |point: &Point| {
            let (before, after) =
                point.sources().zip(point.sources().skip(1)).find(|(_, after)| self.has(after.filing))?;
            Some(self.of_figure(point, [before, after], sources))
        };
        points.iter().filter_map(of_point).collect()
    }

    fn of_figure(&self, point: &Point, pair: [Reported; 2], sources: &FigureSources) -> Result<Finding> {
        let quote = |reported: Reported| -> Result<EventQuote> {
            let source = sources.get(reported)?;
            Ok(self.quotation(reported.filing, source.sentence, source.page, &source.text))
        };
        let (quantity, year) = (point.quantity(), point.year);
        let (metric, basis, unit) = (quantity.metric, quantity.basis, storable(quantity.unit()));
        let [before, after] = pair.map(|reported| reported.figure.amount.value);
        let name = basis.map_or_else(|| metric.to_string(), |basis| format!("{metric} ({basis})"));
        let scopes = quantity.ratio.as_ref().map(|ratio| ratio.scopes.to_string()).unwrap_or_default();
        let subject = format!("{name} {unit} {scopes} {year} {after}");
        let name = name.replace("1_2", "1 and 2").replace('_', " ");
        let details = EventDetails {
            title: format!("Figure restated: {name} for {year}, from {before} to {after} {unit}"),
            before: vec![quote(pair[0])?],
            after: vec![quote(pair[1])?],
            figure: Some(EventFigure { metric, basis, year, unit, before, after }),
            ..EventDetails::default()
        };
        Ok(self.finding(EventType::RestatedFigure, &subject, details))
    }
}
