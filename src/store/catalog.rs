//! Loading companies with the facts and counts of their filings.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use chrono::NaiveDate;
use futures_util::TryStreamExt;
use sqlx::PgConnection;
use sqlx::types::Json;

use super::{Error, Filer, Length, Result, Scored, Store, StoredCompany, StoredFiling, packed};
use crate::domain::{Accession, DocumentKind, Period, YearBasis};
use crate::method::MethodInfo;

impl Store {
    /// The companies that have changed since `revision`; all of them for 0.
    pub async fn companies_since(&self, revision: i64) -> Result<Vec<StoredCompany>> {
        let mut tx = self.pool().await?.begin_with("begin isolation level repeatable read, read only").await?;
        let companies = filings_since(&mut tx, revision).await?;
        let mut values = market_values_since(&mut tx, revision).await?;
        tx.commit().await?;
        let company = |(id, entries): (String, _)| {
            Ok(StoredCompany::new(id.parse()?, entries, values.remove(&id).unwrap_or_default()))
        };
        companies.into_iter().map(company).collect()
    }
}

async fn filings_since(tx: &mut PgConnection, revision: i64) -> Result<BTreeMap<String, Vec<(StoredFiling, Filer)>>> {
    let models = sqlx::query!(r#"select model, info as "info: Json<MethodInfo>" from models"#);
    let models = models.map(|row| (row.model, Arc::new(row.info.0))).fetch_all(&mut *tx).await?;
    let models = HashMap::<_, _>::from_iter(models);
    let changed = sqlx::query_scalar!("select id from companies where revision > $1", revision);
    let mut companies: BTreeMap<_, Vec<(StoredFiling, Filer)>> =
        changed.fetch_all(&mut *tx).await?.into_iter().map(|id| (id, Vec::new())).collect();

    let mut rows = sqlx::query!(
        r#"select r.company as "company!", r.position as "position!", r.name, r.tickers as "tickers!", r.sic,
                  f.id as "id!", f.document as "document!", f.title, f.accession, f.form, f.period_start, f.period_end,
                  f.year, f.filed, f.public_float, f.refers_to_annual_report and not f.has_annual_report as "incomplete!",
                  f.sentences as "sentences!", f.words as "words!", f.reader as "reader!",
                  o.filing_id is not null as "has_original!",
                  s.model as "model?", s.counts as "counts?", s.serial as "serial?"
           from companies c
           join registrants r on r.company = c.id
           join filings f on f.id = r.filing_id
           left join originals o on o.filing_id = f.id
           left join scorings s on s.filing_id = f.id
           where c.revision > $1"#,
        revision,
    )
    .fetch(tx);
    while let Some(row) = rows.try_next().await? {
        let entries = companies.entry(row.company).or_default();
        let at = entries.iter().rposition(|(filing, _)| filing.id == row.id).unwrap_or(entries.len());
        if at == entries.len() {
            let (document, period) = (row.document.parse()?, Period::new(row.period_start, row.period_end, row.year));
            let period = period.ok_or_else(|| Error::corrupt("a filing has no period"))?;
            let (annual_form, other_form) = match row.form {
                Some(form) if document == DocumentKind::Annual => (Some(form.parse()?), None),
                form => (None, form.map(Box::from)),
            };
            let filing = StoredFiling {
                id: row.id,
                document,
                title: row.title.map(Box::from),
                accession: row.accession.map(Accession::try_from).transpose()?,
                annual_form,
                other_form,
                period,
                filed: row.filed,
                public_float: row.public_float,
                incomplete: row.incomplete,
                is_first_registrant: row.position == 0,
                length: Length { sentences: row.sentences as u32, words: row.words as u32 },
                reader: row.reader,
                has_original: row.has_original,
                years: YearBasis::ALL.map(|basis| period.year(basis, row.filed)),
                scorings: Default::default(),
            };
            let sic = row.sic.map(|sic| sic as u16);
            entries.push((filing, Filer { id: None, name: row.name, tickers: row.tickers, sic }));
        }
        if let (Some(model), Some(counts), Some(serial)) = (row.model, row.counts, row.serial) {
            let model = models.get(&model).ok_or(Error::Corrupt(model))?;
            let scored = Scored { model: model.clone(), counts: packed::unpack_counts(&counts)?, serial };
            entries[at].0.scorings[model.method as usize] = Some(scored);
        }
    }
    Ok(companies)
}

/// Each company's by date.
async fn market_values_since(tx: &mut PgConnection, revision: i64) -> Result<HashMap<String, Vec<(NaiveDate, f64)>>> {
    let query = sqlx::query!(
        "select company, date, value from market_values join companies on id = company
         where revision > $1
         order by date",
        revision,
    );
    let (mut rows, mut values) = (query.fetch(tx), HashMap::<_, Vec<_>>::new());
    while let Some(row) = rows.try_next().await? {
        values.entry(row.company).or_default().push((row.date, row.value));
    }
    Ok(values)
}
