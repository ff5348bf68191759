//! Storing what a model made of a filing.

use sqlx::PgConnection;
use sqlx::types::Json;

use super::{Counts, FilingId, PackedScores, Result, Store, catalog, packed};
use crate::document::Sentence;
use crate::domain::{Cik, Item, Kind};
use crate::method::{MethodInfo, Score};

/// A filing's scores in their three stored forms: all of them packed, their counts, and a row a disclosure.
pub struct Scoring {
    info: MethodInfo,
    scores: PackedScores,
    counts: Vec<u8>,
    disclosures: DisclosureColumns,
}

#[derive(Default)]
struct DisclosureColumns {
    index: Vec<i32>,
    score: Vec<f32>,
    item: Vec<Option<&'static str>>,
    class: Vec<&'static str>,
    pillar: Vec<&'static str>,
    kind: Vec<Option<&'static str>>,
    /// Separated by commas, as an array of arrays must be rectangular.
    goals: Vec<String>,
    text: Vec<String>,
}

impl Scoring {
    /// Compresses, so it belongs on the engine's threads.
    pub fn new(info: MethodInfo, sentences: &[Sentence], scores: &[Score]) -> Result<Self> {
        let mut rows = DisclosureColumns::default();
        for (index, (sentence, score)) in (0..).zip(sentences.iter().zip(scores)) {
            let Some(disclosure) = &score.disclosure else { continue };
            rows.index.push(index);
            rows.score.push(score.score);
            rows.item.push(sentence.item.map(Item::as_str));
            rows.class.push(disclosure.class.as_str());
            rows.pillar.push(disclosure.pillar().as_str());
            rows.kind.push(disclosure.kind.map(Kind::as_str));
            rows.goals.push(disclosure.goals.iter().map(|goal| goal.goal.to_string()).collect::<Vec<_>>().join(","));
            rows.text.push(sentence.text.replace('\0', ""));
        }
        let counts = packed::pack_counts(&Counts::of(sentences, scores))?;
        Ok(Self { info, scores: PackedScores::new(scores)?, counts, disclosures: rows })
    }

    pub(super) async fn write(&self, tx: &mut PgConnection, id: FilingId) -> Result<()> {
        let (method, model, rows) = (self.info.method.as_str(), &self.info.model, &self.disclosures);
        let clear = sqlx::query!(
            "with model as (insert into models (model, info) values ($3, $4) on conflict do nothing)
             delete from scorings where filing_id = $1 and method = $2",
            id,
            method,
            model,
            Json(&self.info) as _,
        );
        clear.execute(&mut *tx).await?;
        let insert = sqlx::query!(
            "with scoring as (insert into scorings (filing_id, method, model, counts, scores) values ($1, $2, $3, $4, $5))
             insert into disclosures (filing_id, method, index, score, item, class, pillar, kind, goals, text)
             select $1, $2, index, score, item, class, pillar, kind, string_to_array(goals, ',')::smallint[], text
             from unnest($6::int[], $7::real[], $8::text[], $9::text[], $10::text[], $11::text[], $12::text[], $13::text[])
                  as _(index, score, item, class, pillar, kind, goals, text)",
            id,
            method,
            model,
            self.counts,
            self.scores.0,
            &rows.index,
            &rows.score,
            &rows.item as _,
            &rows.class as _,
            &rows.pillar as _,
            &rows.kind as _,
            &rows.goals,
            &rows.text,
        );
        insert.execute(tx).await?;
        Ok(())
    }
}

impl Store {
    /// Replaces the filing's scoring under that method. False if the filing has gone, or has another text by now.
    pub async fn save_scoring(&self, id: FilingId, text_digest: &[u8], scoring: &Scoring) -> Result<bool> {
        let mut tx = self.pool().await?.begin().await?;
        let lock =
            sqlx::query!("select id from filings where id = $1 and text_digest = $2 for update", id, text_digest);
        if lock.fetch_optional(&mut *tx).await?.is_none() {
            return Ok(false);
        }
        scoring.write(&mut tx, id).await?;
        let ciks =
            sqlx::query_scalar!("select cik from registrants where filing_id = $1", id).fetch_all(&mut *tx).await?;
        catalog::mark_changed(&mut tx, &ciks).await?;
        tx.commit().await?;
        Ok(true)
    }

    pub async fn is_scored(&self, id: FilingId, model: &str) -> Result<bool> {
        let query = sqlx::query!("select filing_id from scorings where filing_id = $1 and model = $2", id, model);
        Ok(query.fetch_optional(self.pool().await?).await?.is_some())
    }

    /// The filings that the model has not scored, each with its first registrant, the latest first.
    pub async fn unscored(&self, model: &str) -> Result<Vec<(Cik, FilingId)>> {
        let query = sqlx::query!(
            "select cik, id from registrants join filings on id = filing_id
             where position = 0 and not exists (select from scorings s where s.filing_id = id and model = $1)
             order by period_end desc, id",
            model,
        );
        let rows = query.fetch_all(self.pool().await?).await?;
        rows.into_iter().map(|row| Ok((row.cik.try_into()?, row.id))).collect()
    }
}
