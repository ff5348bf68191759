//! Which of a listed filing's two files to take: its primary document, or the full submission.

use anyhow::{Result, ensure};

use crate::document::{self, Document};
use crate::domain::{Cik, Form};
use crate::edgar::{self, Client, Listing};
use crate::engine::{Engine, Priority};

pub(super) struct ReadFile {
    pub file: Vec<u8>,
    pub document: Document,
}

pub(super) struct Choice<'a> {
    pub engine: &'a Engine,
    pub edgar: &'a Client,
    pub cik: Cik,
    pub listing: &'a Listing,
    /// Only a submission's header has all the filers of a joint filing, and only its body has Exhibit 13.
    pub needs_submission: bool,
}

impl Choice<'_> {
    /// The primary document where that is enough, as the full submission is many times its size. If it has to do
    /// though the submission may yet be had, the second value says why.
    pub async fn best_copy(&self) -> Result<(ReadFile, Option<anyhow::Error>)> {
        let primary = match self.primary_document().await {
            Some(Ok(copy)) if self.is_enough(&copy.document) => return Ok((copy, None)),
            Some(Err(error)) if of_edgar(&error).is_some_and(|error| !error.is_lasting()) => return Err(error),
            other => other,
        };
        let error = match self.submission().await {
            Ok(copy) => return Ok((copy, None)),
            Err(error) => error,
        };
        match (primary, of_edgar(&error)) {
            (Some(Ok(copy)), Some(edgar::Error::Missing(_))) if !lacks_annual_report(&copy.document) => {
                Ok((copy, None))
            }
            // Once stored, only a copy that lacks its annual report is fetched again.
            (Some(Ok(copy)), Some(fault)) if !fault.is_lasting() && !lacks_annual_report(&copy.document) => Err(error),
            (Some(Ok(copy)), _) => Ok((copy, Some(error.context("only its primary document is stored")))),
            (Some(Err(first)), _) => Err(error.context(format!("{first:#}; nor can the full submission be used"))),
            (None, _) => Err(error),
        }
    }

    /// `None` if the list names none.
    async fn primary_document(&self) -> Option<Result<ReadFile>> {
        let file = self.edgar.primary_document(self.cik, self.listing).await?;
        Some(self.read(file).await.and_then(|copy| {
            // A list can name an exhibit or a cover letter, and a server can send any page.
            let is_form =
                states_annual_form(&copy.document) || copy.document.cover.form.is_none() && has_items(&copy.document);
            ensure!(is_form, "the document that the list names as the primary one is not a {}", self.listing.form);
            Ok(copy)
        }))
    }

    async fn submission(&self) -> Result<ReadFile> {
        let copy = self.read(self.edgar.submission(self.cik, self.listing).await).await?;
        if let Some(other) = copy.document.cover.accession.as_ref().filter(|&stated| *stated != self.listing.accession)
        {
            anyhow::bail!("the full submission that came is that of {other}");
        }
        Ok(copy)
    }

    async fn read(&self, file: edgar::Result<Vec<u8>>) -> Result<ReadFile> {
        let file = file?;
        let read = move || document::read(&file).map(|document| ReadFile { file, document });
        let copy = self.engine.run(Priority::Bulk, read).await??;
        ensure!(!copy.document.notes.truncated, document::BREAKS_OFF);
        ensure!(self.listing.form.is_amendment() || !copy.document.sentences.is_empty(), "the file has no sentences");
        Ok(copy)
    }

    fn is_enough(&self, document: &Document) -> bool {
        let cover = &document.cover;
        let stated: Vec<_> = cover.registrants.iter().filter_map(|registrant| registrant.cik).collect();
        !self.needs_submission
            && states_annual_form(document)
            && (self.listing.form.is_amendment() || has_items(document))
            && !lacks_annual_report(document)
            && cover.period_end.or(self.listing.period_end).is_some()
            && (stated.is_empty() || stated.contains(&self.cik))
    }
}

fn of_edgar(error: &anyhow::Error) -> Option<&edgar::Error> {
    error.downcast_ref()
}

fn states_annual_form(document: &Document) -> bool {
    document.cover.is_20f_of_no_year() || document.cover.form.as_ref().is_some_and(|form| form.parse::<Form>().is_ok())
}

/// A cover page alone has none.
fn has_items(document: &Document) -> bool {
    document.sentences.iter().any(|sentence| sentence.item.is_some())
}

fn lacks_annual_report(document: &Document) -> bool {
    document.refers_to_annual_report && !document.has_annual_report
}
