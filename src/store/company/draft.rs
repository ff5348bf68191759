//! A company's rows, until its predecessors' have been added to them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chrono::{Months, NaiveDate};

use super::{StoredCompany, StoredFiling};
use crate::domain::{CompanyId, DocumentKind};
use crate::store::Filer;
use crate::store::predecessors::Succession;

/// Two periods that end closer together than this are of the same year.
const SAME_YEAR: Months = Months::new(2);

#[derive(Default)]
pub(in crate::store) struct Draft {
    pub entries: Vec<(StoredFiling, Filer)>,
    pub market_values: Vec<(NaiveDate, f64)>,
    predecessors: Vec<CompanyId>,
}

impl Draft {
    fn first_annual_period(&self) -> Option<NaiveDate> {
        let annual = self.entries.iter().filter(|(filing, _)| filing.document == DocumentKind::Annual);
        annual.map(|(filing, _)| filing.period.last_day()).min()
    }

    /// A predecessor can go on filing as a subsidiary, and keeps those later years as its own.
    fn take_earlier_years(&mut self, predecessor: &mut Self) {
        let end = self.first_annual_period().map_or(NaiveDate::MAX, |first| first - SAME_YEAR);
        let is_new = |filing: &StoredFiling| self.entries.iter().all(|(own, _)| own.id != filing.id);
        let earlier = predecessor.entries.extract_if(.., |(filing, _)| filing.period.last_day() < end);
        let earlier: Vec<_> = earlier.filter(|(filing, _)| is_new(filing)).collect();
        self.entries.extend(earlier);
        self.market_values.extend(predecessor.market_values.iter().filter(|&&(date, _)| date < end));
        self.market_values.sort_by_key(|&(date, _)| date);
    }

    fn finish(self, id: CompanyId) -> StoredCompany {
        StoredCompany { predecessors: self.predecessors, ..StoredCompany::new(id, self.entries, self.market_values) }
    }
}

/// `drafts` has both companies of each succession.
pub(in crate::store) fn finish_all(
    mut drafts: BTreeMap<CompanyId, Draft>,
    mut successions: Vec<Succession>,
) -> Vec<StoredCompany> {
    // From the latest back, so that each predecessor gives the years before those that the company has so far.
    successions.sort_by_cached_key(|one| Reverse((drafts[&one.predecessor].first_annual_period(), one.predecessor)));
    for Succession { predecessor, successor, name, tickers } in successions {
        let mut earlier = drafts.remove(&predecessor).unwrap_or_default();
        let later = drafts.entry(successor).or_default();
        let is_unnamed = later.first_annual_period().is_none();
        later.take_earlier_years(&mut earlier);
        later.predecessors.push(predecessor);
        let latest = later.entries.iter_mut().max_by_key(|(one, _)| (one.annual_form.is_some(), one.period.last_day()));
        if let Some((_, filer)) = latest.filter(|_| is_unnamed && name.is_some()) {
            (filer.name, filer.tickers) = (name, tickers);
        }
        drafts.insert(predecessor, earlier);
    }
    drafts.into_iter().map(|(id, draft)| draft.finish(id)).collect()
}
