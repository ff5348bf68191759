//! The counting rules: which filings an analysis rests on, and what it must say of those that it leaves out.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chrono::NaiveDate;
use serde::Deserialize;
use utoipa::IntoParams;

use super::counted::months;
use super::{BadQuestion, Basis, CompanyFilter, Counted, Filter, Panel, Tally, Watched, article, list};
use crate::domain::{DocumentKind, Holding, MethodName, YearBasis};
use crate::method::MethodInfo;
use crate::store::{StoredCompany, StoredFiling};

#[derive(Debug, Clone, Default, Deserialize, IntoParams, clap::Args)]
#[serde(default)]
#[into_params(parameter_in = Query)]
#[command(next_help_heading = "Filings")]
pub struct Scope {
    /// standard or paper.
    #[param(inline)]
    #[arg(long, env = "SDGLENS_METHOD", default_value_t)]
    pub method: MethodName,
    /// annual (the default) or report. Lists of sentences also take other, and several separated by commas; search,
    /// targets and a company's filings have all three by default.
    #[serde(deserialize_with = "list")]
    #[param(value_type = Option<String>)]
    #[arg(long, value_delimiter = ',', value_name = "KIND")]
    pub document: Vec<DocumentKind>,
    /// fiscal (the year in which the period ends), aligned (the article's year) or filed.
    #[param(inline)]
    #[arg(long, default_value_t)]
    pub year_basis: YearBasis,
    /// The first year.
    #[arg(long, value_name = "YEAR")]
    pub from: Option<i32>,
    /// The last year.
    #[arg(long, value_name = "YEAR")]
    pub to: Option<i32>,
    /// Only filings made by this date.
    #[arg(long, value_name = "DATE")]
    pub as_of: Option<NaiveDate>,
}

/// A question put to the stored filings.
pub struct Analysis {
    pub panel: Arc<Panel>,
    pub scope: Scope,
    pub filter: Filter,
    pub company_filter: CompanyFilter,
    pub(super) watched: Option<Watched>,
    /// Count every plain 10-K, as the article does, in place of one filing a year.
    pub as_article: bool,
    /// The model that scores new filings, if the method is loaded.
    pub current_model: Option<String>,
    pub(super) only_year: Option<i32>,
}

pub struct CountedFilings<'a> {
    /// By company, then year.
    pub counted: Vec<Counted<'a>>,
    pub basis: Basis,
}

impl<'a> CountedFilings<'a> {
    pub fn by_company(&self) -> impl Iterator<Item = &[Counted<'a>]> {
        self.counted.chunk_by(|a, b| a.company.id == b.company.id)
    }

    /// A filing also waits while its company's history does.
    pub fn awaiting_histories(mut self) -> Self {
        let method = self.basis.method;
        let waiting = self.counted.iter().filter(|one| one.company.waits_for_history(method)).count();
        self.basis.pending = self.basis.pending.max(waiting as u64);
        self
    }

    /// A year's reports each by itself, by company, year and id.
    pub fn filings(&self) -> Vec<Counted<'a>> {
        let mut filings: Vec<_> = self.counted.iter().flat_map(Counted::apart).collect();
        let years = filings.chunk_by_mut(|a, b| a.company.id == b.company.id && a.year == b.year);
        years.for_each(|own| own.sort_by_key(|one| one.filing.id));
        filings
    }

    /// Those that have a filing, in order.
    pub fn years(&self) -> Vec<i32> {
        let mut years = BTreeSet::new();
        years.extend(self.counted.iter().map(|one| one.year));
        years.into_iter().collect()
    }

    /// The latest year that has at least half as many filings as the fullest, since the last is often under way.
    pub fn usual_year(&self, after: Option<i32>) -> Option<i32> {
        let mut filings = BTreeMap::<_, usize>::new();
        let years = self.counted.iter().map(|one| one.year).filter(|&year| Some(year) > after);
        years.for_each(|year| *filings.entry(year).or_default() += 1);
        let most = *filings.values().max()?;
        filings.into_iter().rfind(|&(_, count)| 2 * count >= most).map(|(year, _)| year)
    }
}

impl Scope {
    /// Whether a filing is within the kinds, the years and `as_of`, counted or not.
    pub fn admits(&self, filing: &StoredFiling) -> bool {
        self.documents().contains(&filing.document)
            && filing.year(self.year_basis).is_some_and(|year| self.has_year(year))
            && self.is_made(filing)
    }

    /// Whether `as_of` lets it be seen.
    pub(super) fn is_made(&self, filing: &StoredFiling) -> bool {
        self.as_of.is_none_or(|as_of| filing.filed.is_some_and(|filed| filed <= as_of))
    }

    pub fn documents(&self) -> &[DocumentKind] {
        if self.document.is_empty() { &[DocumentKind::Annual] } else { &self.document }
    }

    fn has_year(&self, year: i32) -> bool {
        self.from.is_none_or(|from| from <= year) && self.to.is_none_or(|to| year <= to)
    }

    fn needs_filing_date(&self) -> bool {
        self.as_of.is_some() || self.year_basis == YearBasis::Filed
    }
}

impl Analysis {
    /// `holdings` are those of the filter's watchlist.
    pub fn new(
        panel: Arc<Panel>,
        scope: Scope,
        filter: Filter,
        company_filter: CompanyFilter,
        holdings: Option<Vec<Holding>>,
        current_model: Option<String>,
    ) -> Result<Self, BadQuestion> {
        filter.check(scope.method)?;
        if let Some((from, to)) = scope.from.zip(scope.to).filter(|(from, to)| from > to) {
            return Err(BadQuestion::Invalid(format!("from ({from}) is after to ({to})")));
        }
        company_filter.companies.iter().try_for_each(|name| panel.require(name).map(drop))?;
        if let Some(name) = company_filter.watchlist.as_ref().filter(|_| holdings.is_none()) {
            return Err(BadQuestion::NoSuchWatchlist(name.clone()));
        }
        let watched = holdings.map(|holdings| Watched::new(holdings, &panel));
        Ok(Self { panel, scope, filter, company_filter, watched, as_article: false, only_year: None, current_model })
    }

    /// Refuses kinds of document that cannot be counted, or not together.
    pub fn for_counts(self) -> Result<Self, BadQuestion> {
        match self.scope.documents() {
            [DocumentKind::Annual | DocumentKind::Report] => Ok(self),
            _ => Err(BadQuestion::Invalid(
                "counts take document=annual or document=report, one at a time; other is not counted".into(),
            )),
        }
    }

    /// Over every kind of document, unless some were named.
    pub fn in_all_kinds(mut self) -> Self {
        if self.scope.document.is_empty() {
            self.scope.document = DocumentKind::ALL.into();
        }
        self
    }

    /// Narrowed to one year, if one is given. A balanced sample is still of those present in the whole range.
    pub fn in_year(mut self, year: Option<i32>) -> Result<Self, BadQuestion> {
        if let Some(year) = year.filter(|&year| !self.scope.has_year(year)) {
            return Err(BadQuestion::Invalid(format!("the year {year} is outside from and to")));
        }
        self.only_year = year;
        Ok(self)
    }

    pub(super) fn asks_for(&self, year: i32) -> bool {
        self.scope.has_year(year) && self.only_year.is_none_or(|only| only == year)
    }

    pub fn last_year(&self) -> Option<i32> {
        self.only_year.or(self.scope.to)
    }

    /// The same question with no limit on the years of the filings.
    pub fn in_all_years(&self) -> Self {
        Self {
            panel: self.panel.clone(),
            scope: Scope { from: None, to: None, year_basis: YearBasis::Fiscal, ..self.scope.clone() },
            filter: self.filter.clone(),
            company_filter: self.company_filter.clone(),
            watched: self.watched.clone(),
            current_model: self.current_model.clone(),
            only_year: None,
            ..*self
        }
    }

    /// One company's filings, joint ones included.
    pub fn of_company<'a>(&self, company: &'a StoredCompany) -> CountedFilings<'a> {
        self.select([company], |_, _| true, self.only_year)
    }

    /// The sum of those filings' disclosures that pass the filter.
    pub fn tally<'a>(&self, counted: impl IntoIterator<Item = &'a Counted<'a>>) -> Tally {
        let mut tally = Tally::new(self.scope.method);
        counted.into_iter().for_each(|one| tally.add(one, &self.filter));
        tally
    }

    /// As `tally`, for the total alone.
    pub fn count(&self, counted: &[Counted]) -> u64 {
        let cells = counted.iter().flat_map(Counted::filings).flat_map(|(_, scored)| &scored.counts.cells);
        cells.filter(|cell| self.filter.passes(cell.traits)).map(|cell| u64::from(cell.disclosures)).sum()
    }

    /// Several selections as one.
    pub fn united<'a>(&self, selections: impl IntoIterator<Item = CountedFilings<'a>>) -> CountedFilings<'a> {
        let (mut counted, mut pending, mut undated) = (Vec::new(), 0, 0);
        for selection in selections {
            counted.extend(selection.counted);
            (pending, undated) = (pending + selection.basis.pending, undated + selection.basis.undated);
        }
        self.with_basis(counted, pending, undated)
    }

    pub(super) fn select<'a>(
        &self,
        companies: impl IntoIterator<Item = &'a StoredCompany>,
        counts: impl Fn(&StoredCompany, &StoredFiling) -> bool,
        only_year: Option<i32>,
    ) -> CountedFilings<'a> {
        let (mut counted, mut pending, mut undated) = (Vec::<Counted>::new(), 0, 0);
        let mut chosen = Vec::new();
        for company in companies {
            let start = counted.len();
            for &document in self.scope.documents() {
                self.choose(company, document, only_year, &mut chosen, |filing| {
                    undated += u64::from(counts(company, filing))
                });
                for (year, filing) in chosen.drain(..).filter(|(_, filing)| counts(company, filing)) {
                    let scored = filing.scored(self.scope.method);
                    pending +=
                        u64::from(is_pending(scored.map(|scored| &*scored.model), self.current_model.as_deref()));
                    let Some(scored) = scored else { continue };
                    let is_report_of_year =
                        |last: &Counted| (last.filing.document, last.year) == (DocumentKind::Report, year);
                    match counted[start..].last_mut() {
                        Some(last) if document == DocumentKind::Report && is_report_of_year(last) => {
                            last.add_report(filing, scored)
                        }
                        _ => counted.push(Counted::new(company, filing, year, scored)),
                    }
                }
            }
            counted[start..].sort_by_key(|one| one.year);
        }
        self.with_basis(counted, pending, undated)
    }

    /// Fills `chosen` with the company's filings of that kind that are in scope, by year.
    fn choose<'a>(
        &self,
        company: &'a StoredCompany,
        document: DocumentKind,
        only_year: Option<i32>,
        chosen: &mut Vec<(i32, &'a StoredFiling)>,
        mut on_undated: impl FnMut(&StoredFiling),
    ) {
        let scope = &self.scope;
        for filing in
            company.filings.iter().rev().filter(|filing| filing.document == document && !filing.is_amendment())
        {
            let year = if self.as_article {
                let Some(year) = article::year(filing) else { continue };
                Some(year)
            } else {
                filing.year(scope.year_basis)
            };
            if !year.is_none_or(|year| scope.has_year(year) && only_year.is_none_or(|only| only == year)) {
                continue;
            }
            if scope.needs_filing_date() && filing.filed.is_none() {
                on_undated(filing);
            } else if scope.as_of.is_none() || filing.filed <= scope.as_of {
                chosen.extend(year.map(|year| (year, filing)));
            }
        }
        chosen.sort_by_key(|&(year, _)| year);
        if document == DocumentKind::Annual && !self.as_article {
            // One a year: the longest period, and then the first in this order, which is the latest period and the latest filed.
            chosen.dedup_by(|next, kept| {
                if next.0 == kept.0 && months(company, next.1) > months(company, kept.1) {
                    *kept = *next;
                }
                next.0 == kept.0
            });
        }
    }

    pub(super) fn with_basis<'a>(&self, counted: Vec<Counted<'a>>, pending: u64, undated: u64) -> CountedFilings<'a> {
        let (mut models, mut last) = (BTreeMap::new(), None);
        for (_, scored) in counted.iter().flat_map(Counted::filings) {
            // Long runs have one model, and need no look-up.
            if last.replace(Arc::as_ptr(&scored.model)) != last {
                models.insert(&scored.model.model, &scored.model);
            }
        }
        let deviating = models.values().filter(|info| !info.deviations.is_empty());
        let basis = Basis {
            method: self.scope.method,
            models: models.keys().map(ToString::to_string).collect(),
            classifiers: models
                .values()
                .filter_map(|info| Some((info.model.clone(), info.classifier.clone()?)))
                .collect(),
            deviations: deviating.map(|info| (info.model.clone(), info.deviations.clone())).collect(),
            documents: self.scope.documents().into(),
            year_basis: self.scope.year_basis,
            pending,
            undated,
            unmatched: self.unmatched(),
        };
        CountedFilings { counted, basis }
    }
}

/// With no model loaded, only a filing with no scores at all is known to wait.
pub fn is_pending(scored_by: Option<&MethodInfo>, current_model: Option<&str>) -> bool {
    scored_by.is_none_or(|info| current_model.is_some_and(|current| current != info.model))
}
