//! The article's analyses as one page, with a CSV file for each table.

mod chart;
mod counts;
mod exhibit;
mod maps;
mod published;
mod replication;
mod size;

use std::cmp::Reverse;

use anyhow::{Context, Result};
use askama::Template;

use crate::analytics::size::{SizeCorrelation, SizeGroups, SizeMeasure, SizeTrend};
use crate::analytics::{Analysis, CountedFilings, IndustryTotals, SentenceMap, Totals, Year, article};
use crate::domain::MethodName;
use crate::store::{Store, StoredCompany};
use chart::Chart;
pub use chart::plotly_js;
use exhibit::{Exhibit, grouped};

const USUAL_MAPS: usize = 3;

#[derive(clap::Args)]
#[group(id = "report")]
pub struct Settings {
    /// The year of the correlation [default: the latest with at least half as many filings as the fullest]
    #[arg(long)]
    year: Option<i32>,

    /// The companies to draw sentence maps of [default: the three with the most filings]
    #[arg(long, value_delimiter = ',', value_name = "COMPANIES")]
    map: Vec<String>,

    #[command(flatten)]
    groups: SizeGroups,
}

pub struct Report {
    /// What it rests on.
    pub stamp: Vec<String>,
    sections: Vec<Section>,
}

struct Section {
    title: &'static str,
    text: String,
    charts: Vec<Chart>,
    tables: Vec<Exhibit>,
}

/// What the sections are made from.
struct Findings<'a> {
    analysis: &'a Analysis,
    all: Totals,
    years: Vec<Year>,
    industries: Vec<IndustryTotals>,
    size: SizeTrend,
    correlation: SizeCorrelation,
    selection: CountedFilings<'a>,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    report: &'a Report,
    csv_prefix: &'a str,
    plotly: &'a str,
}

impl Report {
    pub async fn new(store: &Store, analysis: &Analysis, settings: &Settings) -> Result<Self> {
        let findings = Findings::new(analysis, settings)?;
        let mut maps = Vec::new();
        for company in findings.mapped(&settings.map)? {
            maps.push(SentenceMap::new(store, analysis, company).await?);
        }
        let mut sections = Vec::from_iter(analysis.as_article.then(|| replication::section(&findings)));
        let usual = [counts::years, counts::industries, size::groups, size::correlation, counts::funnel];
        sections.extend(usual.map(|section| section(&findings)));
        sections.push(maps::section(&maps));
        Ok(Self { stamp: findings.stamp(), sections })
    }

    /// It links to each table's file as `csv_prefix` and the table's name, and needs nothing else.
    pub fn html(&self, csv_prefix: &str) -> Result<String> {
        Ok(Page { report: self, csv_prefix, plotly: &plotly_js() }.render()?)
    }

    /// Each table's name, and its CSV.
    pub fn tables(&self) -> impl Iterator<Item = (&'static str, Result<Vec<u8>>)> {
        self.sections.iter().flat_map(|section| &section.tables).map(|table| (table.name, table.csv()))
    }
}

impl<'a> Findings<'a> {
    fn new(analysis: &'a Analysis, settings: &Settings) -> Result<Self> {
        let selection = analysis.of_group(|_| true);
        let all = Totals::of(analysis, &selection.counted).with_context(|| {
            let scope = if analysis.as_article { format!(" in {}", article::scope()) } else { String::new() };
            format!("there is no scored filing to report on{scope}. {}", selection.basis.notes().join(" "))
        })?;
        let year = settings.year.or_else(|| selection.usual_year(None));
        Ok(Self {
            analysis,
            all,
            years: Year::all(analysis, &selection),
            industries: IndustryTotals::all(analysis, &selection, None),
            size: SizeTrend::new(analysis, &selection, settings.groups)?,
            correlation: SizeCorrelation::new(analysis, &selection, year, SizeMeasure::Disclosures),
            selection,
        })
    }

    fn method(&self) -> MethodName {
        self.analysis.scope.method
    }

    fn mapped(&self, names: &[String]) -> Result<Vec<&'a StoredCompany>> {
        if !names.is_empty() {
            return names.iter().map(|name| Ok(self.analysis.panel.require(name)?)).collect();
        }
        let mut companies: Vec<_> = self.selection.by_company().collect();
        companies.sort_by_key(|own| Reverse(own.len()));
        Ok(companies.iter().take(USUAL_MAPS).map(|own| own[0].company).collect())
    }

    /// Two of the steps are only `paper`'s.
    fn funnel(&self) -> [(&'static str, Option<u64>); 7] {
        let (tally, is_paper) = (&self.all.tally, self.method() == MethodName::Paper);
        [
            ("Companies", Some(self.selection.by_company().count() as u64)),
            ("Filings in scope", Some(tally.filings + self.selection.basis.pending)),
            ("Filings scored", Some(tally.filings)),
            ("Sentences", Some(tally.sentences)),
            ("Candidates", is_paper.then(|| tally.candidates())),
            ("With a prevailing goal", is_paper.then(|| tally.with_prevailing_goal())),
            ("Kept as disclosures", Some(tally.disclosures())),
        ]
    }

    fn stamp(&self) -> Vec<String> {
        let (filings, companies) = (grouped(self.all.filings), grouped(self.selection.by_company().count() as u64));
        let [first, last] = [self.years.first(), self.years.last()].map(|year| year.map_or(0, |year| year.year));
        let mut stamp = vec![format!("Filings: {filings}; companies: {companies}; years: {first} to {last}.")];
        let incomplete = self.all.incomplete;
        stamp.extend((incomplete > 0).then(|| {
            format!("Filings that lack the annual report they point to, or have many unread pages: {incomplete}.")
        }));
        stamp.extend(narrowing(self.analysis));
        stamp.extend(self.selection.basis.notes());
        stamp.push(format!("Made by sdglens {} on {}.", env!("CARGO_PKG_VERSION"), chrono::Utc::now().date_naive()));
        stamp
    }
}

/// What was left out by request.
fn narrowing(analysis: &Analysis) -> Option<String> {
    let in_words = |(name, values): (&str, String)| match name {
        "balanced" => "companies present in every year".into(),
        "as_of" => format!("filings made by {values}"),
        _ => format!("{name} {}", values.replace(',', ", ")),
    };
    let parts: Vec<_> = analysis.filters().into_iter().map(in_words).collect();
    (!parts.is_empty()).then(|| format!("Only: {}.", parts.join("; ")))
}
