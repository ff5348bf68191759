//! What EDGAR lists, and what of it is stored.

use std::collections::HashMap;

use chrono::NaiveDate;

use super::{FilingId, Result, Store};
use crate::document::{READER_VERSION, Registrant};
use crate::domain::{Accession, Cik, normal_ticker};
use crate::edgar::{CompanyList, Listing};

/// A listed filing that needs no download for that company.
#[derive(Clone, Copy)]
pub struct Held {
    pub id: FilingId,
    /// Read by this reader, and scored by the model.
    pub is_current: bool,
}

impl Store {
    pub async fn save_lists(&self, lists: &[CompanyList]) -> Result<()> {
        let mut tx = self.pool().await?.begin().await?;
        for list in lists {
            let column = |cell: fn(&Listing) -> Option<String>| list.filings.iter().map(cell).collect::<Vec<_>>();
            let save = sqlx::query!(
                "with company as (
                     insert into edgar_companies values ($1, $2, $3, $4, now())
                     on conflict (cik) do update set name = $2, tickers = $3, sic = $4, listed_at = now(), is_stale = false)
                 insert into listings as old (cik, accession, form, filed, period_end, primary_document)
                 select $1, * from unnest($5::text[], $6::text[], $7::date[], $8::date[], $9::text[])
                 on conflict (cik, accession) do update
                 set form = excluded.form, filed = excluded.filed, period_end = excluded.period_end,
                     primary_document = excluded.primary_document
                 where (old.form, old.filed, old.period_end, old.primary_document) is distinct from
                       (excluded.form, excluded.filed, excluded.period_end, excluded.primary_document)",
                list.cik.get(),
                list.name,
                &list.tickers,
                list.sic.map(i32::from),
                &column(|listing| Some(listing.accession.to_string())) as _,
                &column(|listing| Some(listing.form.to_string())) as _,
                &list.filings.iter().map(|listing| listing.filed).collect::<Vec<_>>(),
                &list.filings.iter().map(|listing| listing.period_end).collect::<Vec<_>>() as _,
                &column(|listing| listing.primary_document.clone()) as _,
            );
            save.execute(&mut *tx).await?;
        }
        Ok(tx.commit().await?)
    }

    /// The filing as listed, and by CIK each company that is known to list it.
    pub async fn listing(&self, accession: &Accession) -> Result<Option<(Listing, Vec<Registrant>)>> {
        let query = sqlx::query!(
            "select cik, name, tickers, sic, form, filed, period_end, primary_document
             from listings join edgar_companies using (cik)
             where accession = $1
             order by cik",
            accession.as_str(),
        );
        let rows = query.fetch_all(self.pool().await?).await?;
        let Some(first) = rows.first() else { return Ok(None) };
        let listing = Listing {
            accession: accession.clone(),
            form: first.form.parse()?,
            filed: first.filed,
            period_end: first.period_end,
            primary_document: first.primary_document.clone(),
        };
        let registrants = rows.into_iter().map(|row| Registrant {
            cik: row.cik.try_into().ok(),
            name: row.name,
            tickers: row.tickers,
            sic: row.sic.map(|sic| sic as u16),
        });
        Ok(Some((listing, registrants.collect())))
    }

    /// Of those companies' filings. A copy that came another way is fetched once if it lacks its annual report or date,
    /// and any is fetched again if an older reader read it and its original was not kept.
    pub async fn held(&self, ciks: &[Cik], model: Option<&str>) -> Result<HashMap<(Cik, Accession), Held>> {
        let query = sqlx::query!(
            r#"select r.company, f.id, f.accession as "accession!",
                      exists (select from scorings where filing_id = f.id and model = $2)
                      and f.reader >= $3 as "is_current!"
               from registrants r
               join filings f on f.id = r.filing_id
               left join listings l on l.cik::text = r.company and l.accession = f.accession
               where r.company = any($1) and f.accession is not null
                 and (f.reader >= $3 or exists (select from originals o where o.filing_id = f.id))
                 and (l.fetched or f.filed is not null and (f.has_annual_report or not f.refers_to_annual_report))"#,
            &ciks.iter().map(|cik| cik.to_string()).collect::<Vec<_>>(),
            model,
            READER_VERSION,
        );
        let rows = query.fetch_all(self.pool().await?).await?.into_iter();
        rows.map(|row| {
            Ok(((row.company.parse()?, row.accession.try_into()?), Held { id: row.id, is_current: row.is_current }))
        })
        .collect()
    }

    /// Whether a primary document would be too little to add to the filing as it is stored: that has an Exhibit 13,
    /// or is under other companies, which only a submission's header can overrule.
    pub async fn needs_submission(&self, accession: &Accession, cik: Cik) -> Result<bool> {
        let query = sqlx::query_scalar!(
            r#"select has_annual_report or not exists (select from registrants where filing_id = id and company = $2)
                      as "needs!"
               from filings where accession = $1"#,
            accession.as_str(),
            cik.to_string(),
        );
        Ok(query.fetch_optional(self.pool().await?).await?.unwrap_or_default())
    }

    /// Each company that has stored annual reports, or a predecessor.
    pub async fn stored_companies(&self) -> Result<Vec<Cik>> {
        let query = sqlx::query_scalar!(
            r#"select company as "company!" from registrants join filings on id = filing_id where document = 'annual'
               union select successor from predecessors"#
        );
        query.fetch_all(self.pool().await?).await?.iter().map(|cik| Ok(cik.parse()?)).collect()
    }

    /// When the company's latest stored original was filed or, if that is unknown, when its period ended.
    pub async fn latest_filing_date(&self, cik: Cik) -> Result<Option<NaiveDate>> {
        let query = sqlx::query_scalar!(
            "select coalesce(filed, period_end) from registrants join filings on id = filing_id
             where company in (select $1 union select company from predecessors where successor = $1)
               and document = 'annual'
             order by form like '%/A', 1 desc
             limit 1",
            cik.to_string(),
        );
        Ok(query.fetch_optional(self.pool().await?).await?.flatten())
    }

    /// By CIK or ticker, among the companies whose list has been read.
    pub async fn listed_company(&self, name: &str) -> Result<Option<Cik>> {
        let query = sqlx::query_scalar!(
            "select cik from edgar_companies where cik = $1 or $2 = any(tickers) order by listed_at desc limit 1",
            name.parse().ok().map(Cik::get),
            normal_ticker(name).replace('\0', ""),
        );
        Ok(query.fetch_optional(self.pool().await?).await?.map(Cik::try_from).transpose()?)
    }
}
