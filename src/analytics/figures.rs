//! Companies' reported figures, from the documents that a question may see.

use serde::Deserialize;
use utoipa::IntoParams;

use super::filter::joined;
use super::{Analysis, Counted, list};
use crate::domain::{DocumentKind, FigureBasis, Metric};
use crate::figures::{Figure, Indicators, Point, Reported, series};
use crate::store::StoredCompany;

#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct FigureFilter {
    /// Any of scope_1, scope_2, scope_1_2, scope_3, emissions_intensity, renewable_share, employees, women_share,
    /// union_share, turnover and injury_rate.
    #[serde(deserialize_with = "list")]
    #[param(value_type = Option<String>)]
    metric: Vec<Metric>,
    /// Any of location, market, full_time and voluntary.
    #[serde(deserialize_with = "list")]
    #[param(value_type = Option<String>)]
    basis: Vec<FigureBasis>,
    /// Only those that restate an earlier document's value or, if false, that do not.
    restated: Option<bool>,
}

impl FigureFilter {
    /// Each parameter, with no value if it was not given.
    pub fn query(&self) -> Vec<(&'static str, String)> {
        vec![
            ("metric", joined(&self.metric)),
            ("basis", joined(&self.basis)),
            ("restated", joined(self.restated.as_slice())),
        ]
    }
}

impl Analysis {
    /// The years in scope are the figures' own, whichever year's document gives them.
    pub fn figures<'a>(&self, company: &'a StoredCompany, wanted: &FigureFilter) -> Vec<Point<'a>> {
        let is_wanted = |Figure { quantity, year, .. }: &Figure| {
            year.is_some_and(|year| self.asks_for(year))
                && (wanted.metric.is_empty() || wanted.metric.contains(&quantity.metric))
                && (wanted.basis.is_empty() || quantity.basis.is_some_and(|basis| wanted.basis.contains(&basis)))
        };
        let mut points = self.series(company, self.scope.documents(), is_wanted);
        points.retain(|point| wanted.restated.is_none_or(|restated| restated != point.restates.is_empty()));
        points
    }

    /// Those for the filing's fiscal year, from documents of every kind.
    pub fn indicators(&self, one: &Counted) -> Indicators {
        let year = Some(one.filing.period.fiscal_year());
        Indicators::new(&self.series(one.company, &DocumentKind::ALL, |figure| figure.year == year))
    }

    pub fn series<'a>(
        &self,
        company: &'a StoredCompany,
        kinds: &[DocumentKind],
        is_wanted: impl Fn(&Figure) -> bool,
    ) -> Vec<Point<'a>> {
        let mut reported = Vec::new();
        for filing in
            company.filings.iter().filter(|filing| kinds.contains(&filing.document) && self.scope.is_made(filing))
        {
            let own = filing.scored(self.scope.method).into_iter().flat_map(|scored| &scored.figures);
            let (document, document_year) = (filing.document, filing.period.fiscal_year());
            let own = own.filter(|figure| is_wanted(figure));
            reported.extend(own.map(|figure| Reported { figure, filing: filing.id, document, document_year }));
        }
        // Within a year, the filed annual report counts most.
        reported.sort_by_key(|one| (one.document_year, std::cmp::Reverse(one.document)));
        series(reported)
    }
}
