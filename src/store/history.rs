//! What follows from all of a company's filings together. It is derived, so only its keys outlast a change of version.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sqlx::PgConnection;
use sqlx::types::Json;

use super::events::Findings;
use super::quotes::PackedQuotes;
use super::{FilingId, Result, Store, StoredCompany, StoredFiling, Traits, packed, revision};
use crate::changes::Status;
use crate::domain::{CompanyId, Item, MethodName};
use crate::method::{Citation, Parts};
use crate::targets::{KeyRecord, Target};

/// Rises whenever the same scores would give another history, or its stored form changes.
const VERSION: u8 = 2;

/// Without the sentences themselves, so that all companies' fit in memory.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct History {
    pub targets: Vec<FollowedTarget>,
    /// The filings that targets were followed through.
    pub followed: Vec<FilingId>,
    pub changes: Vec<YearChanges>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FollowedTarget {
    pub target: Target,
    /// What a filter can ask of each sentence that states it.
    pub sentences: Vec<(FilingId, Option<Item>, Option<Traits>)>,
}

/// Against the filing before, and without the disclosures that are unchanged.
#[derive(Debug, Serialize, Deserialize)]
pub struct YearChanges {
    pub before: Parts,
    pub after: Parts,
    pub changes: Vec<StoredChange>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct StoredChange {
    pub status: Status,
    /// Of an added sentence, its closest predecessor.
    pub before: Option<u32>,
    /// Of a removed sentence, its closest successor.
    pub after: Option<u32>,
    /// Of the disclosures before and after.
    pub traits: [Option<Traits>; 2],
}

impl StoredChange {
    /// Whether the sentence before, and the one after, is a party to the change and not just the closest to it.
    pub fn parties(&self) -> [bool; 2] {
        [self.status != Status::Added, self.status != Status::Removed]
    }
}

impl YearChanges {
    /// The sentence before, and the one after.
    pub fn cite(&self, change: &StoredChange) -> [Option<Citation>; 2] {
        [(&self.before, change.before), (&self.after, change.after)]
            .map(|(parts, index)| Some(parts.cite(index? as usize)))
    }
}

/// A history, ready to be saved.
pub struct PackedHistory {
    basis: Vec<u8>,
    history: Vec<u8>,
    keys: Vec<KeyRecord>,
    quotes: PackedQuotes,
    /// `None` if none of its filings was news.
    findings: Option<Findings>,
}

impl PackedHistory {
    pub fn new(
        company: &StoredCompany,
        method: MethodName,
        history: &History,
        quotes: PackedQuotes,
        findings: Option<Findings>,
    ) -> Result<Self> {
        let keys = history.targets.iter().map(|followed| KeyRecord::from(&followed.target)).collect();
        Ok(Self { basis: basis(company, method)?, history: packed::encode(history)?, keys, quotes, findings })
    }
}

/// All that decides which of its filings are compared, and what they say.
fn basis(company: &StoredCompany, method: MethodName) -> Result<Vec<u8>> {
    let facts = |one: &StoredFiling| {
        let serial = one.scored(method).map(|scored| scored.serial);
        let period = [one.period.start, Some(one.period.last_day())]
            .map(|day| day.as_ref().map(chrono::Datelike::num_days_from_ce));
        (
            one.id,
            serial,
            one.document,
            one.annual_form,
            period,
            one.year(Default::default()),
            one.reader,
            one.is_partly_unread,
        )
    };
    Ok(Sha256::digest(packed::encode(&(VERSION, Vec::from_iter(company.filings.iter().map(facts))))?).to_vec())
}

/// Gives each company the histories that are of its present filings.
pub(super) async fn add_histories(tx: &mut PgConnection, companies: &mut [StoredCompany]) -> Result<()> {
    let mut by_id: HashMap<_, _> = companies.iter_mut().map(|company| (company.id.to_string(), company)).collect();
    let ids: Vec<_> = by_id.keys().cloned().collect();
    let query = sqlx::query!("select company, method, basis, history from histories where company = any($1)", &ids);
    for row in query.fetch_all(tx).await? {
        let method: MethodName = row.method.parse()?;
        if let Some(company) = by_id.get_mut(&row.company)
            && basis(company, method)? == row.basis
        {
            company.histories[method as usize] = Some(packed::decode::<History>(&row.history)?.into());
        }
    }
    Ok(())
}

/// So that none of a deleted filing's words stay behind. The keys do, for the targets of the company's other filings.
pub(super) async fn forget_filing(tx: &mut PgConnection, id: FilingId) -> Result<()> {
    let empty = sqlx::query!(
        "update histories set basis = '', history = ''
         where (company, method) in (select company, method from quotes where filing_id = $1)",
        id,
    );
    empty.execute(&mut *tx).await?;
    sqlx::query!("delete from quotes where filing_id = $1", id).execute(tx).await?;
    Ok(())
}

impl Store {
    /// Those of the history that was derived last, whatever has changed since.
    pub async fn target_keys(&self, company: CompanyId, method: MethodName) -> Result<Vec<KeyRecord>> {
        let query = sqlx::query_scalar!(
            r#"select keys as "keys: Json<Vec<KeyRecord>>" from histories where company = $1 and method = $2"#,
            company.to_string(),
            method.as_str(),
        );
        Ok(query.fetch_optional(self.pool().await?).await?.map_or_else(Vec::new, |keys| keys.0))
    }

    pub async fn save_history(&self, company: CompanyId, method: MethodName, history: &PackedHistory) -> Result<()> {
        let (mut tx, id) = (self.pool().await?.begin().await?, company.to_string());
        if let Some(findings) = &history.findings {
            findings.lock_filings(&mut tx).await?;
        }
        let save = sqlx::query!(
            "insert into histories (company, method, basis, history, keys) values ($1, $2, $3, $4, $5)
             on conflict (company, method) do update set (basis, history, keys) = ($3, $4, $5)",
            id,
            method.as_str(),
            history.basis,
            history.history,
            Json(&history.keys) as _,
        );
        save.execute(&mut *tx).await?;
        history.quotes.write(&mut tx, &id, method).await?;
        revision::mark_derived(&mut tx, id).await?;
        if let Some(findings) = &history.findings {
            findings.write(&mut tx, method).await?;
        }
        Ok(tx.commit().await?)
    }
}
