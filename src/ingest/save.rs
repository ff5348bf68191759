//! Storing a copy of a filing, in one transaction.

use super::identity::{Candidate, FilingCopy, Fingerprint, Merge, Refusal};
use crate::domain::{CompanyId, MethodName};
use crate::method::MethodInfo;
use crate::store::jobs::{JobId, NewJob, Request, Step, Subject};
use crate::store::{Error, FilingId, FilingWrite, Result, Scoring, Store};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Saved {
    pub id: FilingId,
    pub first_registrant: CompanyId,
    pub outcome: SaveOutcome,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SaveOutcome {
    New,
    /// It was stored already, and gained facts, its original or another text.
    Updated,
    Unchanged,
}

/// The outer error is the database's, and may pass.
pub type Refusable<T> = Result<std::result::Result<T, Refusal>>;

impl FilingCopy {
    /// The filing's first registrant, if saving the copy would now store its text. Only then is it worth scoring.
    pub async fn would_take_text(&self, store: &Store) -> Refusable<Option<CompanyId>> {
        let merge = self.merge_with_stored(&mut store.begin_write().await?).await?;
        Ok(merge.map(|merge| merge.takes_text.then_some(merge.settled.first_registrant)))
    }

    /// Stores or merges the copy, with the scoring if that is of the text that is kept.
    pub async fn save(&self, store: &Store, method: MethodName, scoring: Option<&Scoring>) -> Refusable<Saved> {
        let mut write = store.begin_write().await?;
        let merge = match self.merge_with_stored(&mut write).await? {
            Ok(merge) => merge,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let saved = self.write(&mut write, &merge, method).await?;
        if let Some(scoring) = scoring.filter(|_| merge.takes_text) {
            write.write_scoring(saved.id, scoring).await?;
        }
        write.commit().await?;
        Ok(Ok(saved))
    }

    /// As `save`, with the job that scores it in the same transaction: neither is ever stored without the other.
    pub async fn upload(&self, store: &Store, model: &MethodInfo) -> Refusable<(Saved, JobId)> {
        let mut write = store.begin_write().await?;
        let merge = match self.merge_with_stored(&mut write).await? {
            Ok(merge) => merge,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let saved = self.write(&mut write, &merge, model.method).await?;
        let job = NewJob { request: Request::Upload { filing: saved.id }, model, by_server: true };
        let job = write.add_job(job, saved.scoring_step()).await?;
        write.commit().await?;
        Ok(Ok((saved, job)))
    }

    async fn merge_with_stored(&self, write: &mut FilingWrite) -> Refusable<Merge> {
        let records = write.find(&self.clues()).await?;
        let mut candidates: Vec<_> = records.into_iter().map(|record| Candidate::new(record, self)).collect();
        for candidate in &mut candidates {
            if candidate.needs_text(self) {
                let text = write.text(candidate.record.id).await?;
                let stored = tokio::task::spawn_blocking(move || text.unpack().map(|text| Fingerprint::of(&text)));
                candidate.compare(&stored.await.map_err(|error| Error::Corrupt(error.to_string()))??, self);
            }
        }
        Ok(self.merge(candidates).map_err(|refusal| refusal.proposing(&self.content.notes.proposal)))
    }

    /// The caller sees to the scores of `method`.
    async fn write(&self, write: &mut FilingWrite, merge: &Merge, method: MethodName) -> Result<Saved> {
        let first_registrant = merge.settled.first_registrant;
        let Some(stored) = &merge.into else {
            let id = write.insert(&self.content, &merge.settled, self.batch).await?;
            write.write_facts(id, &merge.sources, &merge.settled).await?;
            return Ok(Saved { id, first_registrant, outcome: SaveOutcome::New });
        };
        let saved = Saved { id: stored.id, first_registrant, outcome: SaveOutcome::Updated };
        if !merge.takes_text && !merge.takes_file && merge.doubles.is_empty() && stored.facts == merge.sources {
            return Ok(Saved { outcome: SaveOutcome::Unchanged, ..saved });
        }
        for double in &merge.doubles {
            write.delete(double.id).await?;
        }
        if merge.takes_file {
            write.write_file(saved.id, &self.content).await?;
        }
        if merge.takes_text {
            // Otherwise the filing would vanish from the other method's counts for good.
            for model in
                write.replace_text(saved.id, &self.content).await?.iter().filter(|model| model.method != method)
            {
                let job = NewJob { request: Request::Score { filing: None }, model, by_server: true };
                write.add_job(job, saved.scoring_step()).await?;
            }
        }
        write.write_facts(saved.id, &merge.sources, &merge.settled).await?;
        Ok(saved)
    }
}

impl Saved {
    fn scoring_step(self) -> Step {
        Step { company: self.first_registrant, subject: Subject::Score(self.id) }
    }
}
