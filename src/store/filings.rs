//! Storing a copy of a filing.

use sqlx::types::Json;
use sqlx::{PgConnection, PgTransaction};

use super::copy::{Edition, Known, Merged};
use super::facts::{self, Facts};
use super::jobs::{JobId, NewJob, Request, Step, Subject};
use super::{FilingCopy, FilingId, Length, Result, Scoring, Store, catalog};
use crate::document::Cover;
use crate::domain::{Accession, Cik, normal_ticker};
use crate::method::MethodInfo;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Saved {
    pub id: FilingId,
    pub change: SaveOutcome,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SaveOutcome {
    New,
    /// It was stored already, and gained facts or a better text.
    Updated,
    Unchanged,
}

impl Store {
    /// The filing's first registrant, if saving the copy would now store its text. Only then is it worth scoring.
    pub async fn would_take_text(&self, copy: &FilingCopy) -> Result<Option<Cik>> {
        let merged = merge(&mut *self.pool().await?.acquire().await?, copy).await?;
        let essentials = facts::essentials(&merged.facts.known())?;
        Ok(merged.takes_text.then_some(essentials.first_registrant))
    }

    /// Stores or merges the copy, with the scoring if that is of the text that is kept, in one transaction.
    pub async fn save(&self, copy: &FilingCopy, scoring: Option<&Scoring>) -> Result<Saved> {
        let mut tx = self.pool().await?.begin().await?;
        let written = write(&mut tx, copy, scoring).await?;
        written.commit(tx).await
    }

    /// As `save`, with the job that scores it in the same transaction: neither is ever stored without the other.
    pub async fn upload(&self, copy: &FilingCopy, model: &MethodInfo) -> Result<(FilingId, JobId)> {
        let queue = self.queue().await?;
        let mut tx = self.pool().await?.begin().await?;
        let written = write(&mut tx, copy, None).await?;
        let (filing, cik) = (written.saved.id, written.first_registrant);
        let job = NewJob { request: Request::Upload { filing }, model, by_server: true };
        let job = job.add(&mut tx, queue, &[Step { cik, subject: Subject::Score(filing) }]).await?;
        written.commit(tx).await?;
        Ok((filing, job))
    }

    /// With its scores. It is no error if the filing has gone.
    pub async fn delete(&self, id: FilingId) -> Result<()> {
        let mut tx = self.pool().await?.begin().await?;
        // The lock first, so that the registrants read are the last that it had.
        sqlx::query!("select id from filings where id = $1 for update", id).fetch_optional(&mut *tx).await?;
        let delete = sqlx::query_scalar!(
            "with gone as (delete from filings where id = $1 returning accession),
                  forgotten as (update listings set fetched = false where accession in (select accession from gone))
             select cik from registrants where filing_id = $1",
            id,
        );
        let ciks = delete.fetch_all(&mut *tx).await?;
        catalog::mark_changed(&mut tx, &ciks).await?;
        Ok(tx.commit().await?)
    }
}

/// A save that lacks only its last step.
struct Written {
    saved: Saved,
    first_registrant: Cik,
    changed: Vec<i64>,
}

impl Written {
    async fn commit(self, mut tx: PgTransaction<'_>) -> Result<Saved> {
        if !self.changed.is_empty() {
            catalog::mark_changed(&mut tx, &self.changed).await?;
        }
        tx.commit().await?;
        Ok(self.saved)
    }
}

async fn write(tx: &mut PgConnection, copy: &FilingCopy, scoring: Option<&Scoring>) -> Result<Written> {
    lock_identity(tx, &copy.facts.known()).await?;
    let Merged { same, facts, takes_text } = merge(tx, copy).await?;
    let first_registrant = facts::essentials(&facts.known())?.first_registrant;
    if let [known] = &same[..]
        && !takes_text
        && known.facts == facts
    {
        return Ok(Written {
            saved: Saved { id: known.id, change: SaveOutcome::Unchanged },
            first_registrant,
            changed: Vec::new(),
        });
    }

    let doubles: Vec<_> = same.iter().skip(1).map(|known| known.id).collect();
    if !doubles.is_empty() {
        sqlx::query!("delete from filings where id = any($1)", &doubles).execute(&mut *tx).await?;
    }
    let saved = match same.first() {
        None => Saved { id: insert(tx, copy).await?, change: SaveOutcome::New },
        Some(known) => {
            if takes_text {
                replace_text(tx, known, copy).await?;
            }
            Saved { id: known.id, change: SaveOutcome::Updated }
        }
    };
    write_facts(tx, saved.id, &facts).await?;
    if let Some(scoring) = scoring.filter(|_| takes_text) {
        scoring.write(tx, saved.id).await?;
    }
    let covers: Vec<_> = same.iter().map(|known| &known.facts).chain([&facts]).map(Facts::known).collect();
    Ok(Written { saved, first_registrant, changed: covers.iter().flat_map(cik_numbers).collect() })
}

fn cik_numbers(cover: &Cover) -> Vec<i64> {
    facts::ciks(cover).map(Cik::get).collect()
}

/// A filing that is not stored yet has no row to lock, so writers queue on its companies and accession number.
async fn lock_identity(tx: &mut PgConnection, cover: &Cover) -> Result<()> {
    let mut keys: Vec<_> = facts::ciks(cover).map(|cik| cik.to_string()).collect();
    keys.extend(cover.accession.as_ref().map(Accession::to_string));
    keys.sort();
    sqlx::query!(
        "select pg_advisory_xact_lock(hashtextextended('sdglens ' || key, 0)) from unnest($1::text[]) key",
        &keys
    )
    .execute(tx)
    .await?;
    Ok(())
}

async fn merge(connection: &mut PgConnection, copy: &FilingCopy) -> Result<Merged> {
    let cover = copy.facts.known();
    let rows = sqlx::query!(
        r#"select id, stated as "stated: Json<Cover>", supplied as "supplied: Json<Cover>", extractor,
                  has_annual_report, refers_to_annual_report, sentences, words, text_digest, file_digest
           from filings
           where id in (select id from filings where accession = $1
                        union all
                        select id from registrants join filings on id = filing_id
                        where cik = any($2) and abs(period_end - $3::date) <= 14)
           order by id
           for update"#,
        cover.accession.as_ref().map(Accession::as_str),
        &cik_numbers(&cover),
        cover.period_end,
    );
    let candidates = rows.map(|row| Known {
        id: row.id,
        facts: Facts { stated: row.stated.0, supplied: row.supplied.0 },
        edition: Edition {
            extractor: row.extractor,
            has_annual_report: row.has_annual_report,
            refers_to_annual_report: row.refers_to_annual_report,
            length: Length { sentences: row.sentences as u32, words: row.words as u32 },
            text_digest: row.text_digest,
            file_digest: row.file_digest,
        },
    });
    copy.merge(candidates.fetch_all(connection).await?)
}

/// The row and its text. `write_facts` completes it.
async fn insert(tx: &mut PgConnection, copy: &FilingCopy) -> Result<FilingId> {
    let (essentials, edition) = (facts::essentials(&copy.facts.known())?, &copy.edition);
    let insert = sqlx::query_scalar!(
        "insert into filings (form, period_end, stated, supplied, extractor, has_annual_report,
                              refers_to_annual_report, sentences, words, text_digest, file_digest, text)
         values ($1, $2, '{}', '{}', $3, $4, $5, $6, $7, $8, $9, $10)
         returning id",
        essentials.form.as_str(),
        essentials.period_end,
        edition.extractor,
        edition.has_annual_report,
        edition.refers_to_annual_report,
        edition.length.sentences as i32,
        edition.length.words as i32,
        edition.text_digest,
        edition.file_digest,
        copy.text.0,
    );
    Ok(insert.fetch_one(tx).await?)
}

async fn replace_text(tx: &mut PgConnection, known: &Known, copy: &FilingCopy) -> Result<()> {
    let edition = &copy.edition;
    if edition.text_digest != known.edition.text_digest {
        sqlx::query!("delete from scorings where filing_id = $1", known.id).execute(&mut *tx).await?;
    }
    let update = sqlx::query!(
        "update filings
         set extractor = $2, has_annual_report = $3, refers_to_annual_report = $4, sentences = $5, words = $6,
             text_digest = $7, file_digest = $8, text = $9
         where id = $1",
        known.id,
        edition.extractor,
        edition.has_annual_report,
        edition.refers_to_annual_report,
        edition.length.sentences as i32,
        edition.length.words as i32,
        edition.text_digest,
        edition.file_digest,
        copy.text.0,
    );
    update.execute(tx).await?;
    Ok(())
}

async fn write_facts(tx: &mut PgConnection, id: FilingId, facts: &Facts) -> Result<()> {
    let cover = facts.known();
    let essentials = facts::essentials(&cover)?;
    let update = sqlx::query!(
        "with cleared as (delete from registrants where filing_id = $1)
         update filings
         set accession = $2, form = $3, period_end = $4, filed = $5, public_float = $6, stated = $7, supplied = $8
         where id = $1",
        id,
        cover.accession.as_ref().map(Accession::as_str),
        essentials.form.as_str(),
        essentials.period_end,
        cover.filed,
        cover.public_float,
        Json(&facts.stated) as _,
        Json(&facts.supplied) as _,
    );
    update.execute(&mut *tx).await?;
    let registrants = cover.registrants.iter().filter_map(|registrant| Some((registrant.cik?, registrant)));
    for (position, (cik, registrant)) in (0..i16::MAX).zip(registrants) {
        let tickers: Vec<_> = registrant.tickers.iter().map(|ticker| normal_ticker(ticker)).collect();
        let insert = sqlx::query!(
            "insert into registrants (filing_id, cik, position, name, tickers, sic) values ($1, $2, $3, $4, $5, $6)
             on conflict do nothing",
            id,
            cik.get(),
            position,
            registrant.name,
            &tickers,
            registrant.sic.map(i32::from),
        );
        insert.execute(&mut *tx).await?;
    }
    Ok(())
}
