//! From lists and stored filings to steps.

use std::collections::BTreeSet;

use crate::edgar::{CompanyList, ListingFilter, RandomSample};
use crate::method::MethodInfo;
use crate::store::jobs::{JobId, NewJob, Request, Step, Subject};
use crate::store::{Result, Store, retry_while_down};

const LISTS_A_TRANSACTION: usize = 500;

/// What a sync has to do. A joint filing counts once.
pub struct Plan {
    /// The filings that are wanted.
    pub listed: usize,
    /// Those of them that need no download.
    pub stored: usize,
    pub steps: Vec<Step>,
}

impl Plan {
    /// Stored filings get a step too, unless `model` has scored them.
    pub async fn new(
        store: &Store,
        lists: &[CompanyList],
        selection: &ListingFilter,
        sample: Option<RandomSample>,
        model: Option<&str>,
    ) -> Result<Self> {
        let ciks: Vec<_> = lists.iter().map(|list| list.cik).collect();
        let held = retry_while_down(|| store.held(&ciks, model)).await?;
        let mut selected = Vec::new();
        for list in lists {
            let filings = list.filings.iter().filter(|listing| selection.has(listing));
            selected.extend(filings.map(|listing| (list.cik, &listing.accession)));
        }
        let all = selected.iter().map(|&(_, accession)| accession).collect();
        let wanted = match sample {
            Some(sample) => sample.draw(all),
            None => all,
        };
        let (mut steps, mut to_fetch, mut planned) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        selected.retain(|(_, accession)| wanted.contains(accession));
        // A joint filing's one step goes to a company that it is not stored for, if there is any.
        selected.sort_by_cached_key(|&(cik, accession)| held.contains_key(&(cik, accession.clone())));
        for (cik, accession) in selected {
            let held = held.get(&(cik, accession.clone()));
            to_fetch.extend(held.is_none().then_some(accession));
            if held.is_none_or(|held| !held.is_current) && planned.insert(accession) {
                steps.push(Step { company: cik.into(), subject: Subject::Fetch(accession.clone()) });
            }
        }
        Ok(Self { listed: wanted.len(), stored: wanted.len() - to_fetch.len(), steps })
    }
}

pub async fn save_lists(store: &Store, lists: &[CompanyList]) -> Result<()> {
    for lists in lists.chunks(LISTS_A_TRANSACTION) {
        retry_while_down(|| store.save_lists(lists)).await?;
    }
    Ok(())
}

/// A job for the stored filings that wait to be read again or scored by the model, if there are any.
pub async fn submit_unscored(store: &Store, model: &MethodInfo, by_server: bool) -> Result<Option<JobId>> {
    let outdated = store.all_outdated(&model.model).await?;
    let steps: Vec<_> =
        outdated.into_iter().map(|(company, id)| Step { company, subject: Subject::Score(id) }).collect();
    if steps.is_empty() {
        return Ok(None);
    }
    store.submit(NewJob { request: Request::Score { filing: None }, model, by_server }, &steps).await.map(Some)
}
