//! What filings brought, from their companies' stored histories: targets, retreats and changed sentences.

use std::borrow::Cow;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Analysis, ChangeFilter, Counted};
use crate::changes::Status;
use crate::method::Citation;
use crate::store::{FilingId, FollowedTarget, StoredChange, StoredCompany, YearChanges};
use crate::targets::{Retreat, Stated, Target};

/// Of one filing, under the filters. Each is null while it waits to be derived.
#[derive(Debug, Clone, Copy, Default, Serialize, ToSchema)]
pub struct News {
    /// Null, like the next three, unless the filing can be compared with one for the year before.
    pub added: Option<i64>,
    pub removed: Option<i64>,
    pub reworded: Option<i64>,
    /// `added` over `disclosures`.
    pub new_text_share: Option<f64>,
    /// Those that it states.
    pub targets: Option<i64>,
    /// The targets that it weakens, withdraws, or is the first not to state before their deadline.
    pub retreats: Option<i64>,
}

/// A target as it stood at the last filing in scope.
pub struct FoundTarget<'a> {
    pub company: &'a StoredCompany,
    /// From 1, among all of the company's.
    pub id: usize,
    pub target: Cow<'a, Target>,
    pub followed: &'a FollowedTarget,
    /// The place of its first year that is in scope.
    first_in_scope: usize,
}

impl FoundTarget<'_> {
    pub fn is_new(&self) -> bool {
        self.target.is_new && self.first_in_scope == 0
    }

    /// Those of the years in scope.
    pub fn retreats(&self) -> impl Iterator<Item = Retreat> {
        self.target.retreats().filter(|&(at, _)| at >= self.first_in_scope).map(|(_, retreat)| retreat)
    }
}

#[derive(Clone, Copy)]
pub struct FoundChange<'a> {
    pub counted: &'a Counted<'a>,
    /// The year of the filing before.
    pub against: i32,
    pub pair: &'a YearChanges,
    /// Among all of the pair's.
    pub place: usize,
    pub change: &'a StoredChange,
}

impl Analysis {
    /// `own` are one company's filings in scope, by year.
    pub fn targets<'a>(&self, own: &[Counted<'a>]) -> Vec<FoundTarget<'a>> {
        let history = own.first().and_then(|one| one.company.history(self.scope.method));
        history.map_or_else(Vec::new, |history| self.targets_among(&history.targets, own))
    }

    /// A target passes the filter whole if any sentence that states it does, so that no year looks silent.
    pub fn targets_among<'a>(&self, targets: &'a [FollowedTarget], own: &[Counted<'a>]) -> Vec<FoundTarget<'a>> {
        let Some(&Counted { company, year, .. }) = own.last() else { return Vec::new() };
        let is_known = |id: FilingId| self.year_of(company, id).is_some_and(|own| own <= year);
        let is_in_scope = |id: FilingId| own.iter().flat_map(Counted::filings).any(|(filing, _)| filing.id == id);
        let find = |(id, followed): (usize, &'a FollowedTarget)| {
            let passes = |&(filing, item, traits): &_| {
                let passes = match traits {
                    Some(traits) => self.filter.passes(traits),
                    None => !self.filter.needs_disclosure() && self.filter.passes_item(item),
                };
                passes && is_known(filing)
            };
            followed.sentences.iter().any(passes).then_some(())?;
            let target = followed.target.until(is_known)?;
            let first_in_scope = target.years.iter().position(|year| is_in_scope(year.filing))?;
            Some(FoundTarget { company, id, target, followed, first_in_scope })
        };
        (1..).zip(targets).filter_map(find).collect()
    }

    /// Its changes, and the year that they are against. `None` if it has no earlier filing to be compared with.
    fn pair<'a>(&self, one: &Counted<'a>) -> Option<(&'a YearChanges, i32)> {
        let pair =
            one.company.history(self.scope.method)?.changes.iter().find(|pair| pair.after.first() == one.filing.id)?;
        // Under `as_of`, a year's later report must not be seen.
        pair.before.filings().chain(pair.after.filings()).try_for_each(|id| self.year_of(one.company, id).map(drop))?;
        Some((pair, self.year_of(one.company, pair.before.first())?))
    }

    pub fn changes<'a>(&self, one: &'a Counted<'a>, wanted: &ChangeFilter) -> Vec<FoundChange<'a>> {
        let is_wanted = |&(_, against): &(_, i32)| wanted.consecutive.is_none_or(|is| is == (against + 1 == one.year));
        let Some((pair, against)) = self.pair(one).filter(is_wanted) else { return Vec::new() };
        let retreats = wanted.retreat.as_ref().map(|wanted| (wanted, self.retreating_sentences(one)));
        let is_wanted = |(_, change): &(usize, &StoredChange)| {
            let is_cited = |sentence: &Citation| {
                pair.cite(change).into_iter().zip(change.parties()).any(|one| one == (Some(*sentence), true))
            };
            (wanted.status.is_empty() || wanted.status.contains(&change.status))
                && self.filter.passes_change(change)
                && retreats.as_ref().is_none_or(|(wanted, all)| {
                    wanted.admit(all.iter().filter(|(sentence, _)| is_cited(sentence)).map(|&(_, retreat)| retreat))
                })
        };
        let found = pair.changes.iter().enumerate().filter(is_wanted);
        found.map(|(place, change)| FoundChange { counted: one, against, pair, place, change }).collect()
    }

    pub fn news(&self, one: &Counted, disclosures: u64) -> News {
        let is_consecutive = self.pair(one).is_some_and(|(_, against)| against + 1 == one.year);
        let changes = is_consecutive.then(|| self.changes(one, &ChangeFilter::default()));
        let count =
            |status| Some(changes.as_ref()?.iter().filter(|found| found.change.status == status).count() as i64);
        let history =
            one.company.history(self.scope.method).filter(|history| history.followed.contains(&one.filing.id));
        let targets = history.map(|_| self.targets(std::slice::from_ref(one)));
        let count_targets =
            |is: fn(&FoundTarget) -> bool| Some(targets.as_ref()?.iter().filter(|one| is(one)).count() as i64);
        let added = count(Status::Added);
        News {
            added,
            removed: count(Status::Removed),
            reworded: count(Status::Reworded),
            new_text_share: added.filter(|_| disclosures > 0).map(|added| added as f64 / disclosures as f64),
            targets: count_targets(|found| found.target.years.last().is_some_and(|year| year.stated().is_some())),
            retreats: count_targets(|found| found.retreats().next().is_some()),
        }
    }

    /// `None` if `as_of` hides the filing.
    pub fn year_of(&self, company: &StoredCompany, id: FilingId) -> Option<i32> {
        let filing = company.filing(id)?;
        filing.year(self.scope.year_basis).filter(|_| self.scope.is_made(filing))
    }

    /// The last two statements of each target that retreated in that year.
    fn retreating_sentences(&self, one: &Counted) -> Vec<(Citation, Retreat)> {
        let mut sentences = Vec::new();
        for found in self.targets(std::slice::from_ref(one)) {
            let stated = || found.target.statements().rev().take(2).flat_map(Stated::sentences);
            sentences.extend(found.retreats().flat_map(|retreat| stated().map(move |sentence| (sentence, retreat))));
        }
        sentences
    }
}
