//! The counting rules: which filings an analysis rests on, and what it must say of those that it leaves out.

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Filter, Panel, Tally};
use crate::domain::{MethodName, YearBasis};
use crate::method::{ClassifierInfo, MethodInfo};
use crate::store::{Scored, StoredCompany, StoredFiling};

#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct Scope {
    #[param(inline)]
    pub method: MethodName,
    /// The year in which the period ends, the article's aligned year, or the year of filing.
    #[param(inline)]
    pub year_basis: YearBasis,
    /// The first year.
    pub from: Option<i32>,
    /// The last year.
    pub to: Option<i32>,
    /// Only filings made by this date.
    pub as_of: Option<NaiveDate>,
}

/// A question put to the stored filings.
pub struct Analysis {
    pub panel: Arc<Panel>,
    pub scope: Scope,
    pub filter: Filter,
    /// The model that scores new filings, if the method is loaded.
    pub current_model: Option<String>,
}

/// The one filing that stands for a company in a year.
#[derive(Clone, Copy)]
pub struct Counted<'a> {
    pub company: &'a StoredCompany,
    pub filing: &'a StoredFiling,
    pub year: i32,
    pub scored: &'a Scored,
}

pub struct Selection<'a> {
    /// By company, then year.
    pub counted: Vec<Counted<'a>>,
    pub basis: Basis,
}

/// What a response's counts rest on.
#[derive(Debug, Serialize, ToSchema)]
pub struct Basis {
    pub method: MethodName,
    /// The models whose scores are counted.
    pub models: Vec<String>,
    /// Only under `paper`: each model's classifier.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub classifiers: BTreeMap<String, ClassifierInfo>,
    pub year_basis: YearBasis,
    /// Filings in scope that wait to be scored by the current model. They count with older scores if they have any.
    pub pending: u64,
    /// Filings left out because `as_of` or `year_basis=filed` needs a filing date, and theirs is not known.
    pub undated: u64,
}

impl Scope {
    fn has_year(&self, year: i32) -> bool {
        self.from.is_none_or(|from| from <= year) && self.to.is_none_or(|to| year <= to)
    }

    fn needs_filing_date(&self) -> bool {
        self.as_of.is_some() || self.year_basis == YearBasis::Filed
    }
}

impl Analysis {
    /// One company's filings, joint ones included.
    pub fn of_company<'a>(&self, company: &'a StoredCompany) -> Selection<'a> {
        self.select([company], |_| true)
    }

    /// For totals over the companies that `is_member`: a joint filing counts only with its first registrant.
    pub fn of_group(&self, is_member: impl Fn(&StoredCompany) -> bool) -> Selection<'_> {
        self.select(self.panel.companies().filter(|company| is_member(company)), |filing| filing.is_first_registrant)
    }

    /// The sum of those filings' disclosures that pass the filter.
    pub fn tally<'a>(&self, counted: impl IntoIterator<Item = &'a Counted<'a>>) -> Tally {
        let mut tally = Tally::new(self.scope.method);
        counted.into_iter().for_each(|one| tally.add(one.filing.length, &one.scored.counts, &self.filter));
        tally
    }

    fn select<'a>(
        &self,
        companies: impl IntoIterator<Item = &'a StoredCompany>,
        counts: impl Fn(&StoredFiling) -> bool,
    ) -> Selection<'a> {
        let scope = &self.scope;
        let (mut counted, mut pending, mut undated) = (Vec::new(), 0, 0);
        let mut models = BTreeMap::new();
        let mut chosen = Vec::new();
        for company in companies {
            // The latest period first, then the latest filed: the first of each year is its one filing.
            for filing in company.filings.iter().rev().filter(|filing| !filing.form.is_amendment()) {
                let year = filing.year(scope.year_basis);
                if !year.is_none_or(|year| scope.has_year(year)) {
                    continue;
                }
                if scope.needs_filing_date() && filing.filed.is_none() {
                    undated += u64::from(counts(filing));
                } else if scope.as_of.is_none() || filing.filed <= scope.as_of {
                    chosen.extend(year.map(|year| (year, filing)));
                }
            }
            chosen.sort_by_key(|&(year, _)| year);
            chosen.dedup_by_key(|&mut (year, _)| year);
            for (year, filing) in chosen.drain(..).filter(|(_, filing)| counts(filing)) {
                let scored = filing.scored(scope.method);
                pending += u64::from(is_pending(scored.map(|scored| &*scored.model), self.current_model.as_deref()));
                if let Some(scored) = scored {
                    models.insert(&scored.model.model, &scored.model.classifier);
                    counted.push(Counted { company, filing, year, scored });
                }
            }
        }
        let basis = Basis {
            method: scope.method,
            models: models.keys().map(ToString::to_string).collect(),
            classifiers: models
                .into_iter()
                .filter_map(|(model, classifier)| Some((model.clone(), classifier.clone()?)))
                .collect(),
            year_basis: scope.year_basis,
            pending,
            undated,
        };
        Selection { counted, basis }
    }
}

/// With no model loaded, only a filing with no scores at all is known to wait.
pub fn is_pending(scored_by: Option<&MethodInfo>, current_model: Option<&str>) -> bool {
    scored_by.is_none_or(|info| current_model.is_some_and(|current| current != info.model))
}
