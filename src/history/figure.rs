//! Figures, as responses show them.

use serde::Serialize;
use utoipa::ToSchema;

use crate::document::Document;
use crate::domain::{DocumentKind, FigureBasis, FigureSource, MethodName, Metric, snap_to_month_end};
use crate::engine::{Priority, Scorer};
use crate::figures::{Covered, Dating, Figure, Point, Reported, settle};
use crate::method::figures::lines;
use crate::store::{FigureSources, FilingId, Result, Store, StoredCompany};

/// What one document reports.
#[derive(Debug, Serialize, ToSchema)]
pub struct PrintedFigure {
    pub metric: Metric,
    /// Null where none is stated: a total headcount or turnover, or emissions that do not say.
    pub basis: Option<FigureBasis>,
    pub value: f64,
    /// `tCO2e`, `people`, `percent`, `rate` or, of an intensity, the document's own.
    pub unit: String,
    /// Only of an intensity that names them, such as `1+2`.
    pub scopes: Option<String>,
    #[schema(example = "38.5 million metric tons")]
    pub printed: String,
    /// Null only in a text that has no year at all.
    pub year: Option<i32>,
    /// It has no year of its own, or a date soon after the year's end, and takes its document's year.
    pub year_assumed: bool,
    pub page: Option<u32>,
    /// The sentence, or the table's row with its headings.
    pub text: String,
    /// Null in a table.
    pub sentence_index: Option<usize>,
}

#[derive(Serialize, ToSchema)]
pub struct FiledFigure {
    #[serde(flatten)]
    pub figure: PrintedFigure,
    #[schema(value_type = i64)]
    pub filing_id: FilingId,
    pub document: DocumentKind,
    /// The fiscal year of that document.
    pub document_year: i32,
}

/// What stands for one metric, basis and year of a company.
#[derive(Serialize, ToSchema)]
pub struct YearFigure {
    #[serde(flatten)]
    pub filed: FiledFigure,
    pub restated: bool,
    /// The other values that earlier documents gave, the earliest first.
    pub restates: Vec<FiledFigure>,
}

/// Those of a document that is not stored.
pub async fn read_figures(
    document: &Document,
    scorer: &Scorer,
    priority: Priority,
) -> anyhow::Result<Vec<(Figure, FigureSource)>> {
    let lines = lines(&document.sentences, &document.tables, document.is_list);
    let (measurements, sources): (Vec<_>, Vec<_>) = scorer.figures(lines, priority).await?.into_iter().unzip();
    let proposed = Covered::Year(document.notes.proposal.year.map(i32::from));
    let covered = document.cover.period_end.map_or(proposed, |end| Covered::FiscalYear(snap_to_month_end(end)));
    let with_source = |figure: Figure| (figure.clone(), sources[figure.source].clone());
    Ok(settle(&measurements, covered).into_iter().map(with_source).collect())
}

impl PrintedFigure {
    pub fn new(Figure { quantity, amount, year, dating, .. }: &Figure, source: &FigureSource) -> Self {
        let FigureSource { printed, text, page, sentence } = source.clone();
        let scopes = quantity.ratio.as_ref().map(|ratio| ratio.scopes).filter(|scopes| !scopes.is_empty());
        Self {
            metric: quantity.metric,
            basis: quantity.basis,
            value: amount.value,
            unit: quantity.unit().to_owned(),
            scopes: scopes.map(|scopes| scopes.to_string()),
            printed,
            year: *year,
            year_assumed: *dating != Dating::Printed && year.is_some(),
            page,
            text,
            sentence_index: sentence,
        }
    }
}

impl YearFigure {
    pub fn new(point: &Point, sources: &FigureSources) -> Result<Self> {
        let filed = |&reported: &Reported| {
            Ok(FiledFigure {
                figure: PrintedFigure::new(reported.figure, sources.get(reported)?),
                filing_id: reported.filing,
                document: reported.document,
                document_year: reported.document_year,
            })
        };
        let restates = point.restates.iter().map(filed).collect::<Result<Vec<_>>>()?;
        Ok(Self { filed: filed(&point.reported)?, restated: !restates.is_empty(), restates })
    }

    /// One for each point.
    pub async fn quote(store: &Store, method: MethodName, points: &[(&StoredCompany, Point<'_>)]) -> Result<Vec<Self>> {
        let cited = points.iter().flat_map(|(company, point)| point.sources().map(|one| (*company, one.filing)));
        let sources = store.figure_sources(method, &Vec::from_iter(cited)).await?;
        points.iter().map(|(_, point)| Self::new(point, &sources)).collect()
    }
}
