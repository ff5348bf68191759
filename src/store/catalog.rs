//! Companies with the facts and counts of their filings: all that an aggregate needs, and small enough to hold.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use chrono::NaiveDate;
use futures_util::TryStreamExt;
use sqlx::PgConnection;
use sqlx::types::Json;

use super::{Counts, Error, FilingId, Length, Result, Store, market_values, packed};
use crate::document::Registrant;
use crate::domain::{Accession, Cik, Form, MethodName, YearBasis};
use crate::method::MethodInfo;

/// Its name, tickers and SIC code are each from the latest filing that has them.
#[derive(Debug, Clone)]
pub struct StoredCompany {
    pub cik: Cik,
    pub name: Option<String>,
    pub tickers: Vec<String>,
    pub sic: Option<u16>,
    /// Every ticker that it has had, with the latest period for which it did.
    pub held_tickers: Vec<(String, NaiveDate)>,
    /// By period, then filing date. Empty once all are deleted.
    pub filings: Vec<StoredFiling>,
    /// The user's own, in dollars, by date.
    pub market_values: Vec<(NaiveDate, f64)>,
}

#[derive(Debug, Clone)]
pub struct StoredFiling {
    pub id: FilingId,
    pub accession: Option<Accession>,
    pub form: Form,
    pub period_end: NaiveDate,
    pub filed: Option<NaiveDate>,
    pub public_float: Option<f64>,
    /// It points to an annual report that we don't have.
    pub incomplete: bool,
    /// The company that lists it here is its first registrant.
    pub is_first_registrant: bool,
    pub length: Length,
    years: [Option<i32>; YearBasis::ALL.len()],
    scorings: [Option<Scored>; MethodName::ALL.len()],
}

#[derive(Debug, Clone)]
pub struct Scored {
    pub model: Arc<MethodInfo>,
    pub counts: Counts,
}

impl StoredFiling {
    pub fn year(&self, basis: YearBasis) -> Option<i32> {
        self.years[basis as usize]
    }

    pub fn scored(&self, method: MethodName) -> Option<&Scored> {
        self.scorings[method as usize].as_ref()
    }
}

impl StoredCompany {
    fn new(cik: Cik, mut entries: Vec<(StoredFiling, Registrant)>, market_values: Vec<(NaiveDate, f64)>) -> Self {
        // Not by id, which depends on the order of import.
        entries
            .sort_by_cached_key(|(filing, _)| (filing.period_end, filing.filed, filing.accession.clone(), filing.form));
        let filings = Vec::with_capacity(entries.len());
        let mut company =
            Self { cik, name: None, tickers: Vec::new(), sic: None, held_tickers: Vec::new(), filings, market_values };
        for (filing, registrant) in entries {
            company.name = registrant.name.or(company.name);
            company.sic = registrant.sic.or(company.sic);
            if !registrant.tickers.is_empty() {
                company.held_tickers.retain(|(ticker, _)| !registrant.tickers.contains(ticker));
                company
                    .held_tickers
                    .extend(registrant.tickers.iter().map(|ticker| (ticker.clone(), filing.period_end)));
                company.tickers = registrant.tickers;
            }
            company.filings.push(filing);
        }
        company
    }
}

impl Store {
    /// Rises with every change to a company's filings or scores.
    pub async fn revision(&self) -> Result<i64> {
        Ok(sqlx::query_scalar!("select number from revision").fetch_one(self.pool().await?).await?)
    }

    /// The companies that have changed since `revision`; all of them for 0.
    pub async fn companies_since(&self, revision: i64) -> Result<Vec<StoredCompany>> {
        let mut tx = self.pool().await?.begin_with("begin isolation level repeatable read, read only").await?;
        let models = sqlx::query!(r#"select model, info as "info: Json<MethodInfo>" from models"#);
        let models = models.map(|row| (row.model, Arc::new(row.info.0))).fetch_all(&mut *tx).await?;
        let models = HashMap::<_, _>::from_iter(models);
        let changed = sqlx::query_scalar!("select cik from companies where revision > $1", revision);
        let mut companies: BTreeMap<i64, Vec<(StoredFiling, Registrant)>> =
            changed.fetch_all(&mut *tx).await?.into_iter().map(|cik| (cik, Vec::new())).collect();

        let mut rows = sqlx::query!(
            r#"select r.cik as "cik!", r.position as "position!", r.name, r.tickers as "tickers!", r.sic,
                      f.id as "id!", f.accession, f.form as "form!", f.period_end as "period_end!", f.filed,
                      f.public_float, f.refers_to_annual_report and not f.has_annual_report as "incomplete!",
                      f.sentences as "sentences!", f.words as "words!", s.model as "model?", s.counts as "counts?"
               from companies c
               join registrants r using (cik)
               join filings f on f.id = r.filing_id
               left join scorings s on s.filing_id = f.id
               where c.revision > $1"#,
            revision,
        )
        .fetch(&mut *tx);
        while let Some(row) = rows.try_next().await? {
            let entries = companies.entry(row.cik).or_default();
            let at = entries.iter().position(|(filing, _)| filing.id == row.id).unwrap_or(entries.len());
            if at == entries.len() {
                let filing = StoredFiling {
                    id: row.id,
                    accession: row.accession.map(Accession::try_from).transpose()?,
                    form: row.form.parse()?,
                    period_end: row.period_end,
                    filed: row.filed,
                    public_float: row.public_float,
                    incomplete: row.incomplete,
                    is_first_registrant: row.position == 0,
                    length: Length { sentences: row.sentences as u32, words: row.words as u32 },
                    years: YearBasis::ALL.map(|basis| basis.year(row.period_end, row.filed)),
                    scorings: Default::default(),
                };
                let sic = row.sic.map(|sic| sic as u16);
                entries.push((filing, Registrant { cik: None, name: row.name, tickers: row.tickers, sic }));
            }
            if let Some((model, counts)) = row.model.zip(row.counts) {
                let model = models.get(&model).ok_or(Error::Corrupt(model))?;
                let scored = Scored { model: model.clone(), counts: packed::unpack_counts(&counts)? };
                entries[at].0.scorings[model.method as usize] = Some(scored);
            }
        }
        drop(rows);
        let mut values = market_values::since(&mut tx, revision).await?;
        tx.commit().await?;
        let company = |(cik, entries): (i64, _)| {
            Ok(StoredCompany::new(cik.try_into()?, entries, values.remove(&cik).unwrap_or_default()))
        };
        companies.into_iter().map(company).collect()
    }
}

/// Every write ends with this. The revision's row stays locked until the commit, so nothing slow may follow.
pub(super) async fn mark_changed(tx: &mut PgConnection, ciks: &[i64]) -> Result<()> {
    let query = sqlx::query!(
        "with next as (update revision set number = number + 1 returning number)
         insert into companies (cik, revision) select distinct cik, number from unnest($1::bigint[]) cik, next
         on conflict (cik) do update set revision = excluded.revision",
        ciks,
    );
    query.execute(tx).await?;
    Ok(())
}
