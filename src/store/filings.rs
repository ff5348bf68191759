//! Writing filings. `ingest` decides what to write.

use chrono::{DateTime, Utc};
use sqlx::PgTransaction;
use sqlx::types::Json;

use super::jobs::{JobId, NewJob, Queue, Step};
use super::{
    Clues, Content, FactSources, FilingId, PackedText, Record, Result, Scoring, SettledFacts, Store, events, revision,
};
use crate::domain::{Accession, CompanyId, normal_ticker};
use crate::method::MethodInfo;

/// One transaction. Dropped without a commit, it changes nothing.
pub struct FilingWrite {
    tx: PgTransaction<'static>,
    queue: Queue,
    changed_companies: Vec<String>,
    /// A new filing that has an event coming.
    news: Option<FilingId>,
}

impl Store {
    pub async fn begin_write(&self) -> Result<FilingWrite> {
        let queue = self.queue().await?;
        Ok(FilingWrite { tx: self.pool().await?.begin().await?, queue, changed_companies: Vec::new(), news: None })
    }

    /// With its scores and original. It is no error if the filing has gone.
    pub async fn delete(&self, id: FilingId) -> Result<()> {
        let mut write = self.begin_write().await?;
        // The lock first, so that the registrants read are the last that it had.
        write.record(id).await?;
        write.delete(id).await?;
        write.commit().await
    }
}

impl FilingWrite {
    /// A filing that is not stored yet has no row to lock, so writers queue on all that could identify it.
    pub async fn find(&mut self, clues: &Clues<'_>) -> Result<Vec<Record>> {
        let mut keys: Vec<_> = clues.companies.iter().map(CompanyId::to_string).collect();
        keys.extend(clues.accession.map(Accession::to_string));
        keys.extend(clues.text_digest.map(hex::encode));
        keys.sort();
        let lock = sqlx::query!(
            "select pg_advisory_xact_lock(hashtextextended('sdglens ' || key, 0)) from unnest($1::text[]) key",
            &keys
        );
        lock.execute(&mut *self.tx).await?;
        clues.find(&mut *self.tx).await
    }

    pub async fn record(&mut self, id: FilingId) -> Result<Option<Record>> {
        Ok(Clues { id: Some(id), ..Clues::default() }.find(&mut *self.tx).await?.pop())
    }

    pub async fn text(&mut self, id: FilingId) -> Result<PackedText> {
        Ok(PackedText(
            sqlx::query_scalar!("select text from filings where id = $1", id).fetch_one(&mut *self.tx).await?,
        ))
    }

    /// The row with its text and file. `write_facts` completes it. `batch` is when its import, sync or upload began.
    pub async fn insert(
        &mut self,
        content: &Content,
        settled: &SettledFacts,
        batch: DateTime<Utc>,
    ) -> Result<FilingId> {
        let edition = &content.edition;
        let insert = sqlx::query_scalar!(
            "insert into filings (document, period_end, stated, supplied, reader, has_annual_report,
                                  refers_to_annual_report, sentences, words, text_digest, file_digest, text, batch)
             values ($1, $2, '{}', '{}', $3, $4, $5, $6, $7, $8, $9, $10, $11)
             returning id",
            settled.document.as_str(),
            settled.period.last_day(),
            edition.reader,
            edition.has_annual_report,
            edition.refers_to_annual_report,
            edition.length.sentences as i32,
            edition.length.words as i32,
            edition.text_digest,
            edition.file_digest,
            content.text.0,
            batch,
        );
        let id = insert.fetch_one(&mut *self.tx).await?;
        self.news = events::is_news(&mut self.tx, id, settled, batch).await?.then_some(id);
        self.write_file(id, content).await?;
        Ok(id)
    }

    /// With its file. Returns the models whose scores went with the old text.
    pub async fn replace_text(&mut self, id: FilingId, content: &Content) -> Result<Vec<MethodInfo>> {
        let edition = &content.edition;
        let outdated = sqlx::query_scalar!(
            r#"delete from scorings s using filings, models m
               where filing_id = $1 and id = $1 and text_digest <> $2 and m.model = s.model
               returning info as "info: Json<MethodInfo>""#,
            id,
            edition.text_digest,
        );
        let models = outdated.fetch_all(&mut *self.tx).await?;
        let update = sqlx::query!(
            "update filings
             set reader = $2, has_annual_report = $3, refers_to_annual_report = $4, sentences = $5, words = $6,
                 text_digest = $7, text = $8
             where id = $1",
            id,
            edition.reader,
            edition.has_annual_report,
            edition.refers_to_annual_report,
            edition.length.sentences as i32,
            edition.length.words as i32,
            edition.text_digest,
            content.text.0,
        );
        update.execute(&mut *self.tx).await?;
        self.write_file(id, content).await?;
        Ok(models.into_iter().map(|model| model.0).collect())
    }

    /// Records the file that the text is from. Another file's original would mislead, so it goes.
    pub async fn write_file(&mut self, id: FilingId, content: &Content) -> Result<()> {
        let Content { edition, notes, is_partly_unread, original, .. } = content;
        let update = sqlx::query!(
            "with other as (delete from originals using filings where filing_id = $1 and id = $1 and file_digest <> $2)
             update filings set file_digest = $2, format = $3, reading_notes = $4, is_partly_unread = $5 where id = $1",
            id,
            edition.file_digest,
            edition.format.map(|format| format.as_str()),
            Json(notes) as _,
            is_partly_unread,
        );
        update.execute(&mut *self.tx).await?;
        if let Some(original) = original {
            let insert = sqlx::query!(
                "insert into originals (filing_id, size, file) values ($1, $2, $3) on conflict do nothing",
                id,
                original.size,
                original.compressed,
            );
            insert.execute(&mut *self.tx).await?;
        }
        Ok(())
    }

    pub async fn write_facts(&mut self, id: FilingId, sources: &FactSources, settled: &SettledFacts) -> Result<()> {
        let SettledFacts { document, period, facts, .. } = settled;
        let update = sqlx::query_scalar!(
            "with updated as (
                 update filings
                 set document = $2, title = $3, accession = $4, form = $5, period_start = $6, period_end = $7, year = $8,
                     filed = $9, public_float = $10, stated = $11, supplied = $12, corrected = $13
                 where id = $1)
             delete from registrants where filing_id = $1 returning company",
            id,
            document.as_str(),
            facts.title,
            facts.accession.as_ref().map(Accession::as_str),
            facts.form,
            period.start,
            period.end,
            period.given_year,
            facts.filed,
            facts.public_float,
            Json(&sources.stated) as _,
            Json(&sources.supplied) as _,
            Json(&sources.corrected) as _,
        );
        self.changed_companies.extend(update.fetch_all(&mut *self.tx).await?);
        let filers = facts.registrants.iter().filter_map(|filer| Some((filer.id?.to_string(), filer)));
        for (position, (company, filer)) in (0..i16::MAX).zip(filers) {
            let tickers: Vec<_> = filer.tickers.iter().map(|ticker| normal_ticker(ticker)).collect();
            let insert = sqlx::query!(
                "insert into registrants (filing_id, company, position, name, tickers, sic)
                 values ($1, $2, $3, $4, $5, $6)
                 on conflict do nothing",
                id,
                company,
                position,
                filer.name,
                &tickers,
                filer.sic.map(i32::from),
            );
            insert.execute(&mut *self.tx).await?;
            self.changed_companies.push(company);
        }
        Ok(())
    }

    pub async fn write_scoring(&mut self, id: FilingId, scoring: &Scoring) -> Result<()> {
        scoring.write(&mut self.tx, id).await
    }

    pub async fn add_job(&mut self, job: NewJob<'_>, step: Step) -> Result<JobId> {
        job.add(&mut self.tx, self.queue.clone(), &[step]).await
    }

    pub async fn delete(&mut self, id: FilingId) -> Result<()> {
        let delete = sqlx::query_scalar!(
            "with gone as (delete from filings where id = $1 returning accession),
                  forgotten as (update listings set fetched = false where accession in (select accession from gone))
             select company from registrants where filing_id = $1",
            id,
        );
        self.changed_companies.extend(delete.fetch_all(&mut *self.tx).await?);
        events::forget_quotes_of(&mut self.tx, id).await?;
        super::history::forget_filing(&mut self.tx, id).await
    }

    pub async fn commit(mut self) -> Result<()> {
        if !self.changed_companies.is_empty() {
            revision::mark_changed(&mut self.tx, &self.changed_companies).await?;
        }
        if let Some(id) = self.news {
            events::announce(&mut self.tx, id).await?;
        }
        Ok(self.tx.commit().await?)
    }
}
