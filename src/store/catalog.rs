//! Loading companies with the facts and counts of their filings.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use futures_util::TryStreamExt;
use sqlx::PgConnection;
use sqlx::types::Json;

use super::company::draft::{self, Draft};
use super::history::add_histories;
use super::predecessors::successions;
use super::{Error, Filer, Length, Result, Scored, Store, StoredCompany, StoredFiling, packed};
use crate::domain::{Accession, CompanyId, DocumentKind, Period, YearBasis, snap_to_month_end};
use crate::figures::{Covered, settle};
use crate::method::MethodInfo;

type Drafts = BTreeMap<CompanyId, Draft>;

impl Store {
    /// The companies that have changed since `revision`; all of them for 0.
    pub async fn companies_since(&self, revision: i64) -> Result<Vec<StoredCompany>> {
        let mut tx = self.pool().await?.begin_with("begin isolation level repeatable read, read only").await?;
        let changed = changed_since(&mut tx, revision).await?;
        let mut drafts = changed.iter().map(|id| Ok((id.parse()?, Draft::default()))).collect::<Result<_>>()?;
        add_filings(&mut tx, &changed, &mut drafts).await?;
        add_market_values(&mut tx, &changed, &mut drafts).await?;
        let successions = successions(&mut tx, &changed).await?;
        let mut companies = draft::finish_all(drafts, successions);
        add_histories(&mut tx, &mut companies).await?;
        tx.commit().await?;
        Ok(companies)
    }
}

/// With all that any of them is joined to.
async fn changed_since(tx: &mut PgConnection, revision: i64) -> Result<Vec<String>> {
    let query = sqlx::query_scalar!(
        r#"with heads as (
               select coalesce(successor, id) as id from companies left join predecessors on company = id
               where revision > $1)
           select id as "id!" from heads
           union select company from predecessors join heads on id = successor"#,
        revision,
    );
    Ok(query.fetch_all(tx).await?)
}

async fn add_filings(tx: &mut PgConnection, companies: &[String], drafts: &mut Drafts) -> Result<()> {
    let models = sqlx::query!(r#"select model, info as "info: Json<MethodInfo>" from models"#);
    let models = models.map(|row| (row.model, Arc::new(row.info.0))).fetch_all(&mut *tx).await?;
    let models = HashMap::<_, _>::from_iter(models);
    let mut rows = sqlx::query!(
        r#"select r.company as "company!", r.position as "position!", r.name, r.tickers as "tickers!", r.sic,
                  f.id as "id!", f.document as "document!", f.title, f.accession, f.form, f.period_start, f.period_end,
                  f.year, f.filed, f.public_float, f.refers_to_annual_report and not f.has_annual_report as "incomplete!",
                  f.is_partly_unread as "is_partly_unread!",
                  coalesce(jsonb_array_length(f.reading_notes -> 'unread_pages'), 0) as "pages_unread!",
                  f.sentences as "sentences!", f.words as "words!", f.reader as "reader!",
                  o.filing_id is not null as "has_original!",
                  s.model as "model?", s.counts as "counts?", s.serial as "serial?", s.measurements
           from registrants r
           join filings f on f.id = r.filing_id
           left join originals o on o.filing_id = f.id
           left join scorings s on s.filing_id = f.id
           where r.company = any($1)"#,
        companies,
    )
    .fetch(tx);
    while let Some(row) = rows.try_next().await? {
        let company: CompanyId = row.company.parse()?;
        let entries = &mut drafts.entry(company).or_default().entries;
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
                cik: company.cik(),
                document,
                title: row.title.map(Box::from),
                accession: row.accession.map(Accession::try_from).transpose()?,
                annual_form,
                other_form,
                period,
                filed: row.filed,
                public_float: row.public_float,
                incomplete: row.incomplete || row.is_partly_unread,
                is_partly_unread: row.is_partly_unread,
                pages_unread: row.pages_unread as u16,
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
            let (filing, counts) = (&mut entries[at].0, packed::unpack_counts(&counts)?);
            let measurements = row.measurements.as_deref().map(packed::figures::unpack_measurements).transpose()?;
            let covered = match filing.document {
                DocumentKind::Annual => Covered::FiscalYear(snap_to_month_end(filing.period.last_day())),
                _ => Covered::Year(Some(filing.period.fiscal_year())),
            };
            let figures = settle(&measurements.unwrap_or_default(), covered);
            let scored = Scored { model: model.clone(), counts, figures: figures.into(), serial };
            filing.scorings[model.method as usize] = Some(scored);
        }
    }
    Ok(())
}

async fn add_market_values(tx: &mut PgConnection, companies: &[String], drafts: &mut Drafts) -> Result<()> {
    let query =
        sqlx::query!("select company, date, value from market_values where company = any($1) order by date", companies);
    let mut rows = query.fetch(tx);
    while let Some(row) = rows.try_next().await? {
        drafts.entry(row.company.parse()?).or_default().market_values.push((row.date, row.value));
    }
    Ok(())
}
