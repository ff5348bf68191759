//! Tables and their file formats. Research files are made a batch of filings at a time, so that memory does not
//! grow with their size.

mod codebook;
pub mod csv;
mod parquet;
mod rows;
mod sink;
mod table;
pub mod tables;
mod value;
mod xlsx;

use std::io::Read;
use std::ops::Range;

use anyhow::Result;
use futures_util::{Stream, stream};

pub use codebook::Dataset;
pub use rows::Rows;
pub use table::Table;
pub use value::{Cell, Column, ColumnType, Value, list, plain};

use crate::analytics::{Analysis, BadQuestion, Basis, Counted};
use crate::domain::{CompanyId, named_enum};
use crate::store::{FilingId, Store};
use rows::Writer;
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
    rows: Rows,
    format: FileFormat,
    analysis: Analysis,
    /// By company, then year.
    places: Vec<Place>,
}

/// A [`Counted`] that borrows nothing.
struct Place {
    company: CompanyId,
    year: i32,
    filings: Vec<FilingId>,
}

impl Export {
    pub fn new(analysis: Analysis, rows: Rows, format: FileFormat) -> Result<Self, BadQuestion> {
        let dataset = rows.dataset();
        if format == FileFormat::Xlsx && dataset != Dataset::Panel {
            return Err(BadQuestion::Invalid(format!("{dataset} can outgrow a worksheet; use csv or parquet")));
        }
        let analysis = match dataset {
            Dataset::Panel => analysis.for_counts()?,
            Dataset::Targets | Dataset::Figures => analysis.in_all_kinds(),
            Dataset::Disclosures | Dataset::Changes => analysis,
        };
        let all_years = (dataset == Dataset::Figures).then(|| analysis.in_all_years());
        let selection = all_years.as_ref().unwrap_or(&analysis).of_group(|_| true);
        let selection = if dataset.reads_histories() { selection.awaiting_histories() } else { selection };
        let place = |one: &Counted| Place {
            company: one.company.id,
            year: one.year,
            filings: one.filings().map(|(filing, _)| filing.id).collect(),
        };
        let places = match dataset {
            Dataset::Disclosures => selection.filings().iter().map(place).collect(),
            Dataset::Figures => selection.by_company().map(|own| place(&own[0])).collect(),
            _ => selection.counted.iter().map(place).collect(),
        };
        Ok(Self { basis: selection.basis, rows, format, places, analysis })
    }

    pub fn filings(&self) -> usize {
        self.places.len()
    }

    /// The file in pieces, each with the number of filings done. It holds no connection while the reader waits.
    /// Polling it computes, so it needs a thread of its own.
    pub fn stream(self, store: Store) -> Result<impl Stream<Item = Result<(Vec<u8>, usize)>>> {
        let columns = self.rows.dataset().columns(self.analysis.scope.method);
        let sink: Box<dyn Sink> = match self.format {
            FileFormat::Csv => Box::new(csv::Csv::new(Some(&columns))?),
            FileFormat::Parquet => Box::new(parquet::Parquet::new(&columns)?),
            FileFormat::Xlsx => Box::new(xlsx::Xlsx::new(&columns)?),
        };
        Ok(stream::try_unfold((self, store, Stage::Rows(sink, 0)), |(mut export, store, stage)| async move {
            let mut rest = match stage {
                Stage::Rows(mut sink, done) if done < export.filings() => {
                    let end = export.filings().min(done + FILINGS_AT_ONCE);
                    let bytes = export.write(&store, done..end, &mut *sink).await?;
                    return Ok(Some(((bytes, end), (export, store, Stage::Rows(sink, end)))));
                }
                Stage::Rows(sink, _) => sink.finish(&export.stamp())?,
                Stage::Rest(rest) => rest,
            };
            let mut bytes = Vec::new();
            rest.by_ref().take(PIECE_BYTES).read_to_end(&mut bytes)?;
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
        let own = self.rows.query().into_iter().filter(|(_, values)| !values.is_empty());
        let usual = self.analysis.filters().into_iter().map(|(name, values)| format!("{name}={values}"));
        let pairs: Vec<_> = usual.chain(own.map(|(name, values)| format!("{name}={values}"))).collect();
        (!pairs.is_empty()).then(|| pairs.join("&"))
    }

    async fn write(&mut self, store: &Store, places: Range<usize>, sink: &mut dyn Sink) -> Result<Vec<u8>> {
        let places = &self.places[places];
        let counted: Vec<_> = places.iter().filter_map(|place| self.counted(place)).collect();
        let filters = self.filters();
        let writer = Writer { store, analysis: &self.analysis, filters: filters.as_deref() };
        // A filing may have been scored again since the export began.
        let seen = writer.write(&self.rows, &counted, sink).await?;
        let models = &mut self.basis.models;
        models.extend(seen);
        models.sort_unstable();
        models.dedup();
        sink.drain()
    }

    fn counted(&self, place: &Place) -> Option<Counted<'_>> {
        let company = self.analysis.panel.company(place.company)?;
        let mut filings = place.filings.iter().filter_map(|&id| {
            let filing = company.filing(id)?;
            Some((filing, filing.scored(self.analysis.scope.method)?))
        });
        let (first, scored) = filings.next()?;
        let mut counted = Counted::new(company, first, place.year, scored);
        filings.for_each(|(filing, scored)| counted.add_report(filing, scored));
        Some(counted)
    }
}
