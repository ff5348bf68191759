//! Finding the stored filings that a new file may be a copy of, or take the place of.

use chrono::NaiveDate;
use sqlx::PgExecutor;
use sqlx::types::Json;

use super::{Edition, FactSources, Facts, FilingId, Length, Result, Store};
use crate::domain::{Accession, CompanyId};

/// A stored filing, less its text.
#[derive(Debug, Clone)]
pub struct Record {
    pub id: FilingId,
    pub facts: FactSources,
    pub edition: Edition,
    pub has_original: bool,
}

/// A filing that has any one of these is found.
#[derive(Default)]
pub struct Clues<'a> {
    pub id: Option<FilingId>,
    pub accession: Option<&'a Accession>,
    pub file_digest: Option<&'a [u8]>,
    pub text_digest: Option<&'a [u8]>,
    /// One of these companies, with a period that ends within a year of `near` or was given such a year.
    pub companies: Vec<CompanyId>,
    pub near: Option<NaiveDate>,
}

impl Store {
    pub async fn record(&self, id: FilingId) -> Result<Option<Record>> {
        Ok(Clues { id: Some(id), ..Clues::default() }.find(self.pool().await?).await?.pop())
    }
}

impl Clues<'_> {
    /// In a transaction, the filings stay locked until it ends.
    pub(super) async fn find(&self, executor: impl PgExecutor<'_>) -> Result<Vec<Record>> {
        let query = sqlx::query!(
            r#"select id, stated as "stated: Json<Facts>", supplied as "supplied: Json<Facts>",
                      corrected as "corrected: Json<serde_json::Map<String, serde_json::Value>>", reader, format,
                      has_annual_report, refers_to_annual_report, sentences, words, text_digest, file_digest,
                      exists (select from originals where filing_id = id) as "has_original!"
               from filings
               where id in (select id from filings where id = $1 or accession = $2 or file_digest = $3 or text_digest = $4
                            union all
                            select id from registrants join filings on id = filing_id
                            where company = any($5)
                              and (abs(period_end - $6::date) <= 380 or abs(year - extract(year from $6::date)) <= 1))
               order by id
               for update"#,
            self.id,
            self.accession.map(Accession::as_str),
            self.file_digest,
            self.text_digest,
            &self.companies.iter().map(CompanyId::to_string).collect::<Vec<_>>(),
            self.near,
        );
        let rows = query.fetch_all(executor).await?.into_iter();
        rows.map(|row| {
            let edition = Edition {
                reader: row.reader,
                format: row.format.as_deref().map(str::parse).transpose()?,
                has_annual_report: row.has_annual_report,
                refers_to_annual_report: row.refers_to_annual_report,
                length: Length { sentences: row.sentences as u32, words: row.words as u32 },
                text_digest: row.text_digest,
                file_digest: row.file_digest,
            };
            let facts = FactSources { stated: row.stated.0, supplied: row.supplied.0, corrected: row.corrected.0 };
            Ok(Record { id: row.id, facts, edition, has_original: row.has_original })
        })
        .collect()
    }
}
