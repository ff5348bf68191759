//! The largest companies against the smallest.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{MarketValue, Sources};
use crate::analytics::{Analysis, BadQuestion, Counted, CountedFilings, Totals};
use crate::domain::{Cik, CompanyId, named_enum};

const ARTICLE_SHARE: f64 = 0.05;

named_enum! {
    #[derive(Default)]
    Regroup, "a way to choose the groups" {
        #[default]
        Once = "once",
        Yearly = "yearly",
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, IntoParams, ToSchema, clap::Args)]
#[serde(default)]
#[into_params(parameter_in = Query)]
#[command(next_help_heading = "Size")]
pub struct SizeGroups {
    /// The share of the companies in each of the top and bottom groups, up to 0.5.
    #[param(default = 0.05)]
    #[arg(long, default_value_t = ARTICLE_SHARE)]
    pub share: f64,
    /// Choose the groups once, by each company's latest market value, or yearly.
    #[param(inline)]
    #[arg(long, default_value_t)]
    pub groups: Regroup,
}

impl Default for SizeGroups {
    fn default() -> Self {
        Self { share: ARTICLE_SHARE, groups: Regroup::Once }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct SizeTrend {
    #[serde(flatten)]
    pub groups: SizeGroups,
    /// Of the companies or, with yearly groups, of the filings.
    pub market_values: Sources,
    pub years: Vec<SizeYear>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct SizeYear {
    pub year: i32,
    /// How many companies the groups were chosen from.
    pub ranked: usize,
    pub top: Option<SizeGroup>,
    pub bottom: Option<SizeGroup>,
    /// Why a group is null.
    pub reason: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct SizeGroup {
    /// Those of the group that filed in the year. As `companies` on `/disclosures`, they give its sentences.
    pub ids: Vec<CompanyId>,
    /// The CIKs among those.
    pub companies: Vec<Cik>,
    /// The least market value of the top group, or the greatest of the bottom one.
    pub cutoff: f64,
    #[serde(flatten)]
    pub totals: Totals,
}

/// A company's market value, and the filings that go where it goes.
type Entry<'a> = (Option<MarketValue>, &'a [Counted<'a>]);

impl SizeTrend {
    pub fn new(analysis: &Analysis, selection: &CountedFilings, groups: SizeGroups) -> Result<Self, BadQuestion> {
        let share = groups.share;
        if !(share > 0.0 && share <= 0.5) {
            return Err(BadQuestion::Invalid(format!(
                "share is {share}, and must be above 0 and at most 0.5; 5% is 0.05"
            )));
        }
        let mut rankings = BTreeMap::<Vec<i32>, Vec<Entry>>::new();
        if groups.groups == Regroup::Once {
            let entries = selection.by_company().map(|own| (analysis.latest_market_value(own), own));
            rankings.insert(selection.years(), entries.collect());
        } else {
            for own in selection.by_company().flat_map(|own| own.chunk_by(|a, b| a.year == b.year)) {
                let Counted { company, filing, year, .. } = own[0];
                rankings.entry(vec![year]).or_default().push((analysis.market_value(company, filing), own));
            }
        }
        let market_values = rankings.values().flatten().map(|&(value, _)| value).collect();
        let years = rankings.iter().flat_map(|(years, entries)| compare(analysis, years, entries, share)).collect();
        Ok(Self { groups, market_values, years })
    }
}

fn compare(analysis: &Analysis, years: &[i32], entries: &[Entry], share: f64) -> Vec<SizeYear> {
    let mut ranked: Vec<_> = entries.iter().filter_map(|&(value, own)| Some((value?.value, own))).collect();
    // Stable, so that ties go by CIK.
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    // 0.29 of 100 is a hair under 29 in floating point.
    let size = (ranked.len() as f64 * share + 1e-9) as usize;
    let (bottom, top) = (&ranked[..size], &ranked[ranked.len() - size..]);
    let year = |&year: &i32| {
        let group = |members: &[(f64, &[Counted])], edge: Option<&(f64, _)>| {
            let filed = || members.iter().flat_map(|&(_, own)| own).filter(|one| one.year == year);
            let mut ids: Vec<_> = filed().map(|one| one.company.id).collect();
            ids.sort_unstable();
            ids.dedup();
            let companies = ids.iter().filter_map(|id| id.cik()).collect();
            Some(SizeGroup { ids, companies, cutoff: edge?.0, totals: Totals::of(analysis, filed())? })
        };
        let (top, bottom) = (group(top, top.first()), group(bottom, bottom.last()));
        let reason = (top.is_none() || bottom.is_none()).then(|| match size {
            0 => format!(
                "a share of {share} needs {} companies with a market value, and there are {}",
                (1.0 / share).ceil(),
                ranked.len()
            ),
            _ => "no company of the group has a scored filing in this year".into(),
        });
        SizeYear { year, ranked: ranked.len(), top, bottom, reason }
    };
    years.iter().map(year).collect()
}
