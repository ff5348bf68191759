//! Reading stored sentences and their scores.

use std::str::FromStr;

use futures_util::{Stream, StreamExt, TryStreamExt, future, stream};
use sqlx::types::Json;

use super::{FilingId, PackedScores, PackedText, Result, Store};
use crate::document::Sentence;
use crate::domain::{Accession, CompanyId, Invalid, MethodName};
use crate::method::MethodInfo;

/// Either name of a filing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FilingRef {
    Id(FilingId),
    Accession(Accession),
}

impl FromStr for FilingRef {
    type Err = Invalid;

    fn from_str(text: &str) -> std::result::Result<Self, Invalid> {
        let reference = text.parse().map(Self::Accession).ok().or(text.parse().map(Self::Id).ok());
        reference.ok_or_else(|| Invalid::new(text, "a filing's id or accession number"))
    }
}

pub struct StoredText {
    pub first_registrant: CompanyId,
    pub text: PackedText,
    pub digest: Vec<u8>,
    /// Under the method that was asked for.
    pub scored: Option<(MethodInfo, PackedScores)>,
    /// Of that scoring.
    pub serial: Option<i64>,
}

impl Store {
    /// The filing's id and its companies, the first registrant first.
    pub async fn locate(&self, filing: &FilingRef) -> Result<Option<(FilingId, Vec<CompanyId>)>> {
        let (id, accession) = match filing {
            FilingRef::Id(id) => (Some(*id), None),
            FilingRef::Accession(accession) => (None, Some(accession.as_str())),
        };
        let query = sqlx::query!(
            "select id, company from filings join registrants on filing_id = id
             where id = $1 or accession = $2
             order by position",
            id,
            accession,
        );
        let rows = query.fetch_all(self.pool().await?).await?;
        let companies = rows.iter().map(|row| Ok(row.company.parse()?)).collect::<Result<_>>()?;
        Ok(rows.first().map(|row| (row.id, companies)))
    }

    pub async fn text(&self, id: FilingId, method: MethodName) -> Result<Option<StoredText>> {
        let query = sqlx::query!(
            r#"select r.company as "company!", f.text as "text!", f.text_digest as "text_digest!",
                      s.scores as "scores?", s.serial as "serial?", m.info as "info?: Json<MethodInfo>"
               from filings f
               join registrants r on r.filing_id = f.id and r.position = 0
               left join scorings s on s.filing_id = f.id and s.method = $2
               left join models m using (model)
               where f.id = $1"#,
            id,
            method.as_str(),
        );
        let Some(row) = query.fetch_optional(self.pool().await?).await? else { return Ok(None) };
        Ok(Some(StoredText {
            first_registrant: row.company.parse()?,
            text: PackedText(row.text),
            digest: row.text_digest,
            serial: row.serial,
            scored: row.info.zip(row.scores).map(|(info, scores)| (info.0, PackedScores(scores))),
        }))
    }

    /// All that the model has scored for the company.
    pub async fn scored_texts(&self, company: CompanyId, model: &str) -> Result<Vec<(PackedText, PackedScores)>> {
        let query = sqlx::query!(
            "select text, scores from registrants join scorings using (filing_id) join filings on id = filing_id
             where company = $1 and model = $2",
            company.to_string(),
            model,
        );
        Ok(query.map(|row| (PackedText(row.text), PackedScores(row.scores))).fetch_all(self.pool().await?).await?)
    }

    /// The number of stored annual reports, and the sentences of one after another. The order looks random, and is the
    /// same however they were imported.
    pub async fn all_sentences(&self) -> Result<(usize, impl Stream<Item = Result<Vec<Sentence>>>)> {
        let pool = self.pool().await?;
        let ids = sqlx::query_scalar!("select id from filings where document = 'annual' order by text_digest")
            .fetch_all(pool)
            .await?;
        let count = ids.len();
        let texts = stream::iter(ids).then(move |id| async move {
            Ok(sqlx::query_scalar!("select text from filings where id = $1", id).fetch_optional(pool).await?)
        });
        Ok((count, texts.try_filter_map(|text| future::ready(text.map(|text| PackedText(text).unpack()).transpose()))))
    }
}
