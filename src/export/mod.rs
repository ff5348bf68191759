//! Tables and their file formats. Research files are made a batch of filings at a time, so that memory does not
//! grow with their size.

mod codebook;
pub mod csv;
mod parquet;
mod sink;
mod table;
pub mod tables;
mod value;
mod xlsx;

use std::io::Read;

use anyhow::Result;
use futures_util::{Stream, stream};
use tokio::task::block_in_place;

pub use codebook::Dataset;
pub use table::Table;
pub use value::{Cell, Column, ColumnType, Value, list, plain};

use crate::analytics::{Analysis, Basis, Counted, Refusal};
use crate::domain::{Cik, named_enum};
use crate::store::{ByFiling, FilingId, Store, StoredDisclosure};
use codebook::PanelRow;
use sink::Sink;

const FILINGS_AT_ONCE: usize = 200;
const PIECE_BYTES: u64 = 1 << 20;

named_enum! {
    #[derive(Default)]
    FileFormat, "a format" {
        #[default]
        Csv = "csv",
        Parquet = "parquet",
        Xlsx = "xlsx",
    }
}

enum Stage {
    /// With the number of filings done.
    Rows(Box<dyn Sink>, usize),
    Rest(Box<dyn Read + Send>),
}

pub struct Export {
    pub basis: Basis,
    dataset: Dataset,
    format: FileFormat,
    analysis: Analysis,
    /// By company, then year.
    places: Vec<(Cik, FilingId, i32)>,
}

impl Export {
    pub fn new(analysis: Analysis, dataset: Dataset, format: FileFormat) -> Result<Self, Refusal> {
        if (dataset, format) == (Dataset::Disclosures, FileFormat::Xlsx) {
            return Err(Refusal::Invalid("disclosures can outgrow a worksheet; use csv or parquet".into()));
        }
        let selection = analysis.of_group(|_| true);
        let places = selection.counted.iter().map(|one| (one.company.cik, one.filing.id, one.year)).collect();
        Ok(Self { basis: selection.basis, dataset, format, places, analysis })
    }

    pub fn filings(&self) -> usize {
        self.places.len()
    }

    /// The file in pieces, each with the number of filings done. It holds no connection while the reader waits.
    pub fn stream(self, store: Store) -> Result<impl Stream<Item = Result<(Vec<u8>, usize)>>> {
        let columns = self.dataset.columns(self.analysis.scope.method);
        let sink: Box<dyn Sink> = match self.format {
            FileFormat::Csv => Box::new(csv::Csv::new(Some(&columns))?),
            FileFormat::Parquet => Box::new(parquet::Parquet::new(&columns, &self.stamp())?),
            FileFormat::Xlsx => Box::new(xlsx::Xlsx::new(&columns, &self.stamp())?),
        };
        Ok(stream::try_unfold((self, store, Stage::Rows(sink, 0)), |(export, store, stage)| async move {
            let mut rest = match stage {
                Stage::Rows(mut sink, done) if done < export.filings() => {
                    let end = export.filings().min(done + FILINGS_AT_ONCE);
                    let bytes = export.write(&store, &export.places[done..end], &mut *sink).await?;
                    return Ok(Some(((bytes, end), (export, store, Stage::Rows(sink, end)))));
                }
                Stage::Rows(sink, _) => block_in_place(|| sink.finish())?,
                Stage::Rest(rest) => rest,
            };
            let mut bytes = Vec::new();
            block_in_place(|| rest.by_ref().take(PIECE_BYTES).read_to_end(&mut bytes))?;
            Ok((!bytes.is_empty()).then(|| ((bytes, export.filings()), (export, store, Stage::Rest(rest)))))
        }))
    }

    /// What the file rests on, for the formats that have a place for it.
    fn stamp(&self) -> serde_json::Value {
        let mut stamp = serde_json::json!(self.basis);
        stamp["as_of"] = serde_json::json!(self.analysis.scope.as_of);
        stamp["filters"] = self.filters().into();
        stamp["filings"] = self.filings().into();
        stamp["version"] = env!("CARGO_PKG_VERSION").into();
        stamp
    }

    /// Such as `from=2020&goal=7,13`.
    fn filters(&self) -> Option<String> {
        let pairs: Vec<_> = self.analysis.filters().iter().map(|(name, values)| format!("{name}={values}")).collect();
        (!pairs.is_empty()).then(|| pairs.join("&"))
    }

    fn row_end(&self) -> Vec<Value> {
        let filters = self.filters();
        codebook::request().cells(filters.as_deref())
    }

    async fn write(&self, store: &Store, places: &[(Cik, FilingId, i32)], sink: &mut dyn Sink) -> Result<Vec<u8>> {
        let ids: Vec<_> = places.iter().map(|&(_, id, _)| id).collect();
        let disclosures = match self.dataset {
            Dataset::Panel => None,
            Dataset::Disclosures => Some(store.disclosures(self.analysis.scope.method, &ids).await?),
        };
        block_in_place(|| {
            let counted = places.iter().filter_map(|&place| self.counted(place));
            match &disclosures {
                None => self.write_panel(counted, sink)?,
                Some(disclosures) => self.write_disclosures(counted, disclosures, sink)?,
            }
            sink.drain()
        })
    }

    fn counted(&self, (cik, id, year): (Cik, FilingId, i32)) -> Option<Counted<'_>> {
        let company = self.analysis.panel.company(cik)?;
        let filing = company.filings.iter().find(|filing| filing.id == id)?;
        Some(Counted { company, filing, year, scored: filing.scored(self.analysis.scope.method)? })
    }

    fn write_panel<'a>(&self, counted: impl Iterator<Item = Counted<'a>>, sink: &mut dyn Sink) -> Result<()> {
        let row = |counted: Counted<'a>| PanelRow {
            counted,
            tally: self.analysis.tally([&counted]),
            size: self.analysis.market_value(counted.company, counted.filing),
        };
        let rows: Vec<_> = counted.map(row).collect();
        let table = codebook::panel(self.analysis.scope.method);
        let end = self.row_end();
        rows.iter().try_for_each(|row| sink.row(&mut table.cells(row).iter().chain(&end)))
    }

    fn write_disclosures<'a>(
        &self,
        counted: impl Iterator<Item = Counted<'a>>,
        disclosures: &ByFiling<StoredDisclosure>,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let (filing, rest) = (codebook::filing(), codebook::disclosure());
        let end = self.row_end();
        for one in counted {
            let start = filing.cells(one);
            let own = disclosures.get(&one.filing.id).into_iter().flatten();
            for disclosure in own.filter(|disclosure| self.analysis.filter.passes(disclosure.hit.traits)) {
                sink.row(&mut start.iter().chain(&rest.cells(disclosure)).chain(&end))?;
            }
        }
        Ok(())
    }
}
