//! Keeps each company's stored history that of its filings. Whatever changed them, the panel shows which are behind.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};

use super::derive::{comparable, follow_all};
use super::events::NewsFilings;
use super::{Packed, YearFiling};
use crate::analytics::{Analysis, Counted, Panel, Panels, Scope};
use crate::domain::{CompanyId, DocumentKind, MethodName};
use crate::store::{self, FollowedTarget, History, PackedHistory, Quotes, Store, YearChanges, repeat};
use crate::targets::{KeyRecord, give_keys};

/// Long enough that a company's filings mostly arrive between two rounds.
const PAUSE: Duration = Duration::from_secs(5);
/// A request waits for this many companies at most. Beyond that it reports them as pending.
const MOST_AWAITED: usize = 25;

/// Cheap to clone.
#[derive(Clone)]
pub struct Historian {
    store: Store,
    panels: Panels,
}

impl Historian {
    pub fn new(store: Store, panels: Panels) -> Self {
        Self { store, panels }
    }

    /// Derives all that wait, `at_once` at a time.
    pub async fn catch_up(&self, method: MethodName, at_once: usize) -> Result<()> {
        let panel = self.panels.current().await?;
        let waiting = panel.companies().filter(|company| company.waits_for_history(method));
        self.derive_all(&panel, waiting.map(|company| company.id).collect(), method, at_once).await
    }

    pub async fn keep_current(&self) {
        repeat(PAUSE, "derive targets and changes", || async {
            let mut outcome = Ok(());
            for method in MethodName::ALL {
                outcome = outcome.and(self.catch_up(method, 1).await);
            }
            outcome
        })
        .await
    }

    /// So that a request sees the histories of what was stored just before it.
    pub async fn settle(&self, mut analysis: Analysis) -> Result<Analysis> {
        let method = analysis.scope.method;
        let mut companies: Vec<_> = analysis.panel.companies().collect();
        if analysis.company_filter.names_companies() {
            companies = analysis.named();
        }
        companies.retain(|company| company.waits_for_history(method));
        if (1..=MOST_AWAITED).contains(&companies.len()) {
            self.derive_all(&analysis.panel, companies.iter().map(|company| company.id).collect(), method, 2).await?;
            analysis.panel = self.panels.current().await?;
        }
        Ok(analysis)
    }

    async fn derive_all(
        &self,
        panel: &Arc<Panel>,
        ids: Vec<CompanyId>,
        method: MethodName,
        at_once: usize,
    ) -> Result<()> {
        let derive = async |company| match self.derive(panel.clone(), company, method).await {
            // It still waits, and the next round finds it.
            Err(error) if matches!(error.downcast_ref(), Some(store::Error::Changed)) => Ok(()),
            outcome => outcome,
        };
        stream::iter(ids).map(derive).buffer_unordered(at_once).try_collect().await
    }

    pub async fn derive(&self, panel: Arc<Panel>, company: CompanyId, method: MethodName) -> Result<()> {
        let scope = Scope { method, document: DocumentKind::ALL.into(), ..Scope::default() };
        let analysis = Analysis::new(panel, scope, Default::default(), Default::default(), None, None)?;
        let years: Vec<_> = counted(&analysis, company).iter().map(YearFiling::from).collect();
        let packed = Packed::load_all(&self.store, &years, method).await?;
        let keys = self.store.target_keys(company, method).await?;
        let stored = analysis.panel.company(company).ok_or(store::Error::Changed)?;
        let news = NewsFilings::load(&self.store, stored, method).await?;
        let history = tokio::task::spawn_blocking(move || work_out(&analysis, company, packed, &keys, news)).await??;
        Ok(self.store.save_history(company, method, &history).await?)
    }
}

fn counted(analysis: &Analysis, company: CompanyId) -> Vec<Counted<'_>> {
    analysis.panel.company(company).map_or_else(Vec::new, |company| analysis.of_company(company).counted)
}

/// `packed` has the text of each of the company's counted filings.
fn work_out(
    analysis: &Analysis,
    id: CompanyId,
    packed: Vec<Packed>,
    keys: &[KeyRecord],
    news: Option<NewsFilings>,
) -> store::Result<PackedHistory> {
    let (company, counted) = (analysis.panel.company(id).ok_or(store::Error::Changed)?, counted(analysis, id));
    let texts = packed.into_iter().map(Packed::unpack).collect::<store::Result<Vec<_>>>()?;
    let texts: Vec<_> = texts.iter().collect();
    let text_of = |filing| texts.iter().copied().find(|text| text.parts.first() == filing);

    let (years, _) = comparable(counted.iter().filter(|one| one.is_tagged()).cloned().collect());
    let mut followed: Vec<_> = years.iter().filter_map(|year| Some((year, text_of(year.filing.id)?))).collect();
    let mut targets = follow_all(&followed).unwrap_or_else(|error| {
        tracing::warn!("the targets of company {id} are not followed: {error}");
        followed.clear();
        Vec::new()
    });
    give_keys(&mut targets, id, keys);

    let compare = |(at, one): (usize, &Counted)| {
        let before = counted[..at]
            .iter()
            .rfind(|earlier| one.follows(earlier))
            .filter(|earlier| one.can_be_compared_with(earlier))?;
        Some(YearChanges::new(text_of(before.filing.id)?, texts[at]).without_unchanged())
    };
    let history = History {
        targets: targets.into_iter().map(|target| FollowedTarget::new(target, &texts)).collect(),
        followed: followed.iter().map(|(year, _)| year.filing.id).collect(),
        changes: counted.iter().enumerate().filter_map(compare).collect(),
    };
    let of_targets = history.targets.iter().flat_map(|one| one.target.citations());
    let of_changes = history.changes.iter().flat_map(|pair| pair.changes.iter().flat_map(|change| pair.cite(change)));
    let quotes = Quotes::new(of_targets.chain(of_changes.flatten()), &texts);
    let findings = news.map(|news| news.findings((analysis, company), &counted, &history, &quotes)).transpose()?;
    let method = analysis.scope.method;
    PackedHistory::new(company, method, &history, quotes.pack(company, method)?, findings)
}
