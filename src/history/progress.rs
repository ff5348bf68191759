//! A target's reported progress, as responses show it.

use serde::Serialize;
use utoipa::ToSchema;

use super::YearFigure;
use crate::analytics::{Analysis, FoundTarget};
use crate::domain::DocumentKind;
use crate::figures::{Compared, Missing, Point, compare, rounded};
use crate::store::{FigureSources, Result, Store};

/// The company's own figures beside its target. It is no rating. Either `missing` and `reason` are null, or all else is.
#[derive(Default, Serialize, ToSchema)]
pub struct Progress {
    pub missing: Option<Missing>,
    pub reason: Option<&'static str>,
    pub unit: Option<String>,
    pub baseline: Option<ProgressYear>,
    /// The latest year that is reported, up to the deadline.
    pub latest: Option<ProgressYear>,
    pub deadline: Option<i32>,
    /// What the target comes to at its deadline.
    pub target_value: Option<f64>,
    /// Where a straight path from the baseline to the target stands in the latest year.
    pub path_value: Option<f64>,
    /// From the baseline to the latest year, in percent of the baseline.
    pub change: Option<f64>,
    /// Likewise, to `path_value`.
    pub path_change: Option<f64>,
}

#[derive(Serialize, ToSchema)]
pub struct ProgressYear {
    pub year: i32,
    /// The sum of the figures.
    pub value: f64,
    pub figures: Vec<YearFigure>,
}

impl Progress {
    /// One for each target, on its terms as last given, from the figures of documents of every kind.
    pub async fn of_all(store: &Store, analysis: &Analysis, found: &[FoundTarget<'_>]) -> Result<Vec<Self>> {
        let is_past = |year| analysis.last_year().is_none_or(|last| year <= last);
        let own = found.chunk_by(|a, b| a.company.id == b.company.id).map(|targets| {
            (
                targets,
                analysis.series(targets[0].company, &DocumentKind::ALL, |figure| figure.year.is_some_and(is_past)),
            )
        });
        let own: Vec<_> = own.collect();
        let compared = own.iter().flat_map(|(targets, points)| {
            targets.iter().map(|found| (found.company, compare(&found.target.terms(), points)))
        });
        let compared: Vec<_> = compared.collect();
        let mut cited = Vec::new();
        for (company, comparison) in &compared {
            let points = comparison.iter().flat_map(|one| one.baseline.iter().chain(&one.latest));
            cited.extend(points.flat_map(|point| point.sources()).map(|one| (*company, one.filing)));
        }
        let sources = store.figure_sources(analysis.scope.method, &cited).await?;
        let show = |(_, comparison): (_, std::result::Result<_, Missing>)| match comparison {
            Ok(comparison) => Self::new(comparison, &sources),
            Err(missing) => Ok(Self { missing: Some(missing), reason: Some(missing.reason()), ..Self::default() }),
        };
        compared.into_iter().map(show).collect()
    }

    fn new(comparison: Compared, sources: &FigureSources) -> Result<Self> {
        let year = |points: &[&Point]| -> Result<_> {
            let figures = points.iter().map(|point| YearFigure::new(point, sources)).collect::<Result<_>>()?;
            Ok(ProgressYear {
                year: points[0].year,
                value: rounded(points.iter().map(|point| point.value()).sum()),
                figures,
            })
        };
        let (baseline, latest) = (year(&comparison.baseline)?, year(&comparison.latest)?);
        let change = |value: f64| (baseline.value > 0.0).then(|| rounded(100.0 * (value / baseline.value - 1.0)));
        Ok(Self {
            unit: Some(comparison.latest[0].quantity().unit().to_owned()),
            deadline: Some(comparison.deadline),
            target_value: Some(rounded(comparison.target_value)),
            path_value: Some(rounded(comparison.path_value)),
            change: change(latest.value),
            path_change: change(comparison.path_value),
            baseline: Some(baseline),
            latest: Some(latest),
            ..Self::default()
        })
    }
}
