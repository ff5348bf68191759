//! How much of what EDGAR lists is stored and scored.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Result, Store};
use crate::domain::{CompanyId, Form, MethodName, YearBasis};

/// Counts of filings. A joint filing counts once.
#[derive(Default, Serialize, ToSchema)]
pub struct CoverageYear {
    /// Null for filings whose year is not known.
    pub year: Option<i32>,
    /// In EDGAR's lists as last read; null if no list has been read.
    pub listed: Option<i64>,
    /// Listed, and not stored.
    pub missing: Option<i64>,
    /// Whether listed or not.
    pub stored: i64,
    /// Under the method, by any model.
    pub scored: i64,
    /// Stored without the annual report that they point to.
    pub incomplete: i64,
    /// Set aside by a job, and not scored since.
    pub failed: i64,
}

pub struct Coverage {
    /// How many of the companies have had their list read.
    pub companies_listed: i64,
    pub years: Vec<CoverageYear>,
}

impl Store {
    /// For one company, or all.
    pub async fn coverage(
        &self,
        company: Option<CompanyId>,
        forms: &[Form],
        method: MethodName,
        basis: YearBasis,
    ) -> Result<Coverage> {
        let (pool, company) = (self.pool().await?, company.map(|company| company.to_string()));
        let companies = sqlx::query_scalar!(
            r#"select count(*) as "count!" from edgar_companies where $1::text is null or cik::text = $1"#,
            company
        );
        let companies_listed = companies.fetch_one(pool).await?;
        let days = sqlx::query!(
            r#"with listed as (
                   select accession, min(form) as form, min(filed) as filed, min(period_end) as period_end,
                          bool_or(failed) as failed
                   from listings
                   where $1::text is null or cik::text = $1
                   group by accession),
               stored as (
                   select id, accession, form, filed, period_end, model,
                          refers_to_annual_report and not has_annual_report or is_partly_unread as incomplete
                   from filings
                   join registrants r on r.filing_id = id and (r.company = $1 or $1 is null and position = 0)
                   left join scorings s on s.filing_id = id and method = $3
                   -- A listed 20-F can prove to be no annual report, and is then neither stored nor missing.
                   where document = 'annual' or form like '20-F %')
               select case when $4 then coalesce(s.filed, l.filed) else coalesce(s.period_end, l.period_end) end as day,
                      count(l.accession) as "listed!",
                      count(*) filter (where id is null) as "missing!",
                      count(id) as "stored!",
                      count(model) as "scored!",
                      count(*) filter (where incomplete) as "incomplete!",
                      count(*) filter (where model is null and (l.failed or id::text in
                          (select subject from job_steps where cause is not null and failed))) as "failed!"
               from listed l full join stored s using (accession)
               where coalesce(s.form, l.form) = any($2)
               group by 1"#,
            company,
            &forms.iter().map(Form::to_string).collect::<Vec<_>>(),
            method.as_str(),
            basis == YearBasis::Filed,
        );
        let mut years = BTreeMap::<_, CoverageYear>::new();
        for day in days.fetch_all(pool).await? {
            let year = day.day.and_then(|date| basis.year(date, Some(date)));
            let sum = years.entry(year).or_insert_with(|| CoverageYear { year, ..CoverageYear::default() });
            if companies_listed > 0 {
                *sum.listed.get_or_insert(0) += day.listed;
                *sum.missing.get_or_insert(0) += day.missing;
            }
            sum.stored += day.stored;
            sum.scored += day.scored;
            sum.incomplete += day.incomplete;
            sum.failed += day.failed;
        }
        Ok(Coverage { companies_listed, years: years.into_values().collect() })
    }
}
