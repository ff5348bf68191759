//! Storing what a model made of a filing.

use sqlx::PgConnection;
use sqlx::types::Json;

use super::{Counts, Error, FilingId, PackedScores, Result, Store, packed, revision};
use crate::document::{READER_VERSION, Sentence};
use crate::domain::{CompanyId, Item, Kind, MethodName, Theme};
use crate::method::figures::Mention;
use crate::method::{MethodInfo, Score};

/// Rises whenever the same scores would give other counts or rows of disclosures, which are then derived again.
const COUNTING_VERSION: i16 = 1;

/// What a stored filing waits for.
#[derive(Clone, Copy)]
pub struct Outdated {
    /// The reader has improved, and the original is there to read.
    pub text: bool,
    pub scoring: bool,
}

/// A filing's scores in their three stored forms: all of them packed, their counts, and a row a disclosure. With them go
/// its measurements.
pub struct Scoring {
    info: MethodInfo,
    scores: PackedScores,
    counts: Vec<u8>,
    disclosures: DisclosureColumns,
    measurements: Vec<u8>,
    figure_sources: Vec<u8>,
}

#[derive(Default)]
struct DisclosureColumns {
    index: Vec<i32>,
    score: Vec<f32>,
    item: Vec<Option<&'static str>>,
    label: Vec<Option<String>>,
    page: Vec<Option<i32>>,
    class: Vec<&'static str>,
    pillar: Vec<&'static str>,
    kind: Vec<Option<&'static str>>,
    theme: Vec<Option<&'static str>>,
    /// Separated by commas, as an array of arrays must be rectangular.
    goals: Vec<String>,
    text: Vec<String>,
}

impl Scoring {
    /// Compresses, so it belongs on the engine's threads.
    pub fn new(info: MethodInfo, sentences: &[Sentence], scores: &[Score], mentions: Vec<Mention>) -> Result<Self> {
        let mut rows = DisclosureColumns::default();
        for (index, (sentence, score)) in (0..).zip(sentences.iter().zip(scores)) {
            let Some(disclosure) = &score.disclosure else { continue };
            rows.index.push(index);
            rows.score.push(score.score);
            rows.item.push(sentence.item.map(Item::as_str));
            rows.label.push(sentence.label.as_ref().map(|label| label.replace('\0', "")));
            rows.page.push(sentence.page.map(u32::cast_signed));
            rows.class.push(disclosure.class.as_str());
            rows.pillar.push(disclosure.pillar().as_str());
            rows.kind.push(disclosure.kind.map(Kind::as_str));
            rows.theme.push(disclosure.theme.map(Theme::as_str));
            rows.goals.push(disclosure.goals.iter().map(|goal| goal.goal.to_string()).collect::<Vec<_>>().join(","));
            rows.text.push(sentence.text.replace('\0', ""));
        }
        let counts = packed::pack_counts(&Counts::of(sentences, scores))?;
        let (measurements, sources) = mentions.into_iter().unzip();
        Ok(Self {
            info,
            scores: PackedScores::new(scores)?,
            counts,
            disclosures: rows,
            measurements: packed::figures::pack_measurements(measurements)?,
            figure_sources: packed::figures::pack_sources(sources)?,
        })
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
            "with scoring as (insert into scorings (filing_id, method, model, counts, scores, counting, measurements,
                                                    figure_sources)
                              values ($1, $2, $3, $4, $5, $16, $18, $19))
             insert into disclosures (filing_id, method, index, score, item, class, pillar, kind, goals, text, label, page,
                                      theme)
             select $1, $2, index, score, item, class, pillar, kind, string_to_array(goals, ',')::smallint[], text,
                    label, page, theme
             from unnest($6::int[], $7::real[], $8::text[], $9::text[], $10::text[], $11::text[], $12::text[],
                         $13::text[], $14::text[], $15::int[], $17::text[])
                  as _(index, score, item, class, pillar, kind, goals, text, label, page, theme)",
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
            &rows.label as _,
            &rows.page as _,
            COUNTING_VERSION,
            &rows.theme as _,
            self.measurements,
            self.figure_sources,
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
        let companies =
            sqlx::query_scalar!("select company from registrants where filing_id = $1", id).fetch_all(&mut *tx).await?;
        revision::mark_changed(&mut tx, &companies).await?;
        tx.commit().await?;
        Ok(true)
    }

    /// Fails unless each filing's scoring still has that serial, which shows that what was just read of it is whole.
    pub async fn check_unchanged(
        &self,
        method: MethodName,
        scorings: impl Iterator<Item = (FilingId, i64)>,
    ) -> Result<()> {
        let (ids, serials): (Vec<_>, Vec<_>) = scorings.unzip();
        let query = sqlx::query_scalar!(
            r#"select count(*) as "count!"
               from unnest($2::bigint[], $3::bigint[]) as _(filing_id, serial) join scorings using (filing_id, serial)
               where method = $1"#,
            method.as_str(),
            &ids,
            &serials,
        );
        if query.fetch_one(self.pool().await?).await? == ids.len() as i64 { Ok(()) } else { Err(Error::Changed) }
    }

    /// `None` if the filing has gone.
    pub async fn outdated(&self, id: FilingId, model: &str) -> Result<Option<Outdated>> {
        let query = sqlx::query_as!(
            Outdated,
            r#"select reader < $3 and exists (select from originals where filing_id = id) as "text!",
                      not exists (select from scorings where filing_id = id and model = $2 and counting >= $4) as "scoring!"
               from filings
               where id = $1"#,
            id,
            model,
            READER_VERSION,
            COUNTING_VERSION,
        );
        Ok(query.fetch_optional(self.pool().await?).await?)
    }

    /// The filings that are [`Outdated`] in any way, each with its first registrant, the latest first.
    pub async fn all_outdated(&self, model: &str) -> Result<Vec<(CompanyId, FilingId)>> {
        let query = sqlx::query!(
            "select company, id from registrants join filings on id = filing_id
             where position = 0
               and (reader < $2 and exists (select from originals o where o.filing_id = id)
                    or not exists (select from scorings s where s.filing_id = id and model = $1 and counting >= $3))
             order by period_end desc, id",
            model,
            READER_VERSION,
            COUNTING_VERSION,
        );
        let rows = query.fetch_all(self.pool().await?).await?;
        rows.into_iter().map(|row| Ok((row.company.parse()?, row.id))).collect()
    }
}
