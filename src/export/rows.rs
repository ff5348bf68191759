//! The rows of each research file, for a batch of filings.

use std::collections::BTreeSet;

use anyhow::Result;

use super::codebook::{self, Dataset, PanelRow};
use super::sink::Sink;
use super::tables;
use super::value::{Value, list};
use crate::analytics::{Analysis, ChangeFilter, Counted, FigureFilter, TargetFilter};
use crate::history::{CompanyChange, TargetHistory, YearFigure};
use crate::store::Store;

/// A dataset, with any filter of its own.
pub enum Rows {
    Panel,
    Disclosures,
    Targets(TargetFilter),
    Changes(ChangeFilter),
    Figures(FigureFilter),
}

impl From<Dataset> for Rows {
    fn from(dataset: Dataset) -> Self {
        match dataset {
            Dataset::Panel => Self::Panel,
            Dataset::Disclosures => Self::Disclosures,
            Dataset::Targets => Self::Targets(TargetFilter::default()),
            Dataset::Changes => Self::Changes(ChangeFilter::default()),
            Dataset::Figures => Self::Figures(FigureFilter::default()),
        }
    }
}

impl Rows {
    pub fn dataset(&self) -> Dataset {
        match self {
            Self::Panel => Dataset::Panel,
            Self::Disclosures => Dataset::Disclosures,
            Self::Targets(_) => Dataset::Targets,
            Self::Changes(_) => Dataset::Changes,
            Self::Figures(_) => Dataset::Figures,
        }
    }

    pub(super) fn query(&self) -> Vec<(&'static str, String)> {
        match self {
            Self::Panel | Self::Disclosures => Vec::new(),
            Self::Targets(wanted) => wanted.query(),
            Self::Changes(wanted) => wanted.query(),
            Self::Figures(wanted) => wanted.query(),
        }
    }
}

pub(super) struct Writer<'a> {
    pub store: &'a Store,
    pub analysis: &'a Analysis,
    pub filters: Option<&'a str>,
}

impl Writer<'_> {
    /// Gives the models of any rows that were read after the panel was.
    pub async fn write(&self, rows: &Rows, counted: &[Counted<'_>], sink: &mut dyn Sink) -> Result<Vec<String>> {
        match rows {
            Rows::Panel => self.panel(counted, sink)?,
            Rows::Disclosures => return self.disclosures(counted, sink).await,
            Rows::Targets(wanted) => self.targets(wanted, counted, sink).await?,
            Rows::Changes(wanted) => self.changes(wanted, counted, sink).await?,
            Rows::Figures(wanted) => self.figures(wanted, counted, sink).await?,
        }
        Ok(Vec::new())
    }

    fn panel<'a>(&self, counted: &[Counted<'a>], sink: &mut dyn Sink) -> Result<()> {
        let row = |counted: &Counted<'a>| {
            let tally = self.analysis.tally([counted]);
            PanelRow {
                models: list(counted.filings().map(|(_, scored)| &scored.model.model).collect::<BTreeSet<_>>()),
                size: self.analysis.market_value(counted.company, counted.filing),
                news: self.analysis.news(counted, tally.disclosures()),
                figures: self.analysis.indicators(counted),
                tally,
                counted: counted.clone(),
            }
        };
        let (rows, method): (Vec<_>, _) = (counted.iter().map(row).collect(), self.analysis.scope.method);
        let (table, ending, additions) =
            (codebook::panel(method), codebook::ending(), codebook::panel_additions(method));
        rows.iter().try_for_each(|row| {
            let end = ending.cells((&row.counted, self.filters));
            sink.row(&mut table.cells(row).iter().chain(&end).chain(&additions.cells(row)))
        })
    }

    async fn disclosures(&self, counted: &[Counted<'_>], sink: &mut dyn Sink) -> Result<Vec<String>> {
        let ids: Vec<_> = counted.iter().map(|one| one.filing.id).collect();
        let disclosures = self.store.disclosures(self.analysis.scope.method, &ids).await?;
        let (table, additions) = (codebook::disclosure(), codebook::disclosure_additions());
        for (one, own) in counted.iter().filter_map(|one| Some((one, disclosures.get(&one.filing.id)?))) {
            let [start, end] = self.frame(one, &own.model);
            for disclosure in own.rows.iter().filter(|disclosure| self.analysis.filter.passes(disclosure.hit.traits)) {
                sink.row(
                    &mut start.iter().chain(&table.cells(disclosure)).chain(&end).chain(&additions.cells(disclosure)),
                )?;
            }
        }
        Ok(disclosures.values().map(|own| own.model.clone()).collect())
    }

    /// Each row is the last year of the target as it stood at that filing.
    async fn targets(&self, wanted: &TargetFilter, counted: &[Counted<'_>], sink: &mut dyn Sink) -> Result<()> {
        let of_filing =
            |one| self.analysis.targets(std::slice::from_ref(one)).into_iter().map(move |found| (one, found));
        let (owners, found): (Vec<_>, Vec<_>) =
            counted.iter().flat_map(of_filing).filter(|(_, found)| wanted.admits(found)).unzip();
        let targets = TargetHistory::quote(self.store, self.analysis, &found).await?;
        let table = tables::target();
        let rows = targets.iter().filter_map(|target| Some(table.cells(target.rows().last()?)));
        self.write_framed(owners.into_iter().zip(rows), sink)
    }

    async fn changes(&self, wanted: &ChangeFilter, counted: &[Counted<'_>], sink: &mut dyn Sink) -> Result<()> {
        let found: Vec<_> = counted.iter().flat_map(|one| self.analysis.changes(one, wanted)).collect();
        let changes = CompanyChange::quote(self.store, self.analysis.scope.method, &found).await?;
        let table = codebook::change();
        self.write_framed(found.iter().zip(&changes).map(|(found, change)| (found.counted, table.cells(change))), sink)
    }

    /// `counted` has one filing of each company.
    async fn figures(&self, wanted: &FigureFilter, counted: &[Counted<'_>], sink: &mut dyn Sink) -> Result<()> {
        let points = counted
            .iter()
            .flat_map(|one| self.analysis.figures(one.company, wanted).into_iter().map(|point| (one.company, point)));
        let points: Vec<_> = points.collect();
        let figures = YearFigure::quote(self.store, self.analysis.scope.method, &points).await?;
        let table = codebook::figure();
        points
            .iter()
            .zip(&figures)
            .try_for_each(|((company, _), one)| sink.row(&mut table.cells((company, one, self.filters)).iter()))
    }

    fn write_framed<'a>(
        &self,
        rows: impl Iterator<Item = (&'a Counted<'a>, Vec<Value>)>,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        for own in Vec::from_iter(rows).chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
            let [start, end] = self.frame(own[0].0, &own[0].0.scored.model.model);
            own.iter().try_for_each(|(_, cells)| sink.row(&mut start.iter().chain(cells).chain(&end)))?;
        }
        Ok(())
    }

    /// The cells before and after each of a filing's rows.
    fn frame(&self, one: &Counted, model: &str) -> [Vec<Value>; 2] {
        [codebook::filing().cells((one, model)), codebook::ending().cells((one, self.filters))]
    }
}
