//! A file that was not read or not stored, in the terms of a request.

use super::ProblemType;
use crate::document::{PdfError, ReadError};
use crate::ingest::Refusal;

/// Its type, and the remedy if the refusal does not hold one.
pub fn explain(refusal: &Refusal) -> (ProblemType, Option<&'static str>) {
    match refusal {
        Refusal::Form(_) => (ProblemType::NotAnnual, Some("to store it uncounted, add document=other")),
        Refusal::UnknownKind(_) => (
            ProblemType::UnknownKind,
            Some("if it is one, add form=10-K; for a sustainability report, document=report&company=NAME&year=YEAR"),
        ),
        Refusal::NoCik => (ProblemType::MissingCik, Some("add cik=N")),
        Refusal::NoPeriod => (ProblemType::MissingPeriod, Some("add period_end=YYYY-MM-DD")),
        Refusal::NoCompany(_) => (ProblemType::MissingCompany, Some("add company=NAME")),
        Refusal::NoYear(_) => (ProblemType::MissingYear, Some("add year=YEAR")),
        Refusal::AmbiguousCompany { .. } => (ProblemType::AmbiguousCompany, None),
        Refusal::Truncated => (ProblemType::Truncated, None),
        Refusal::NoSentences => (ProblemType::Unreadable, None),
        Refusal::DifferentText { .. } => (
            ProblemType::DifferentText,
            Some(
                "to store it as a report, use document=report&company=NAME&year=YEAR; to replace that filing, add replace=true",
            ),
        ),
        Refusal::OtherEdition { .. } => {
            (ProblemType::OtherEdition, Some("to replace that one, add replace=true; to keep both, use document=other"))
        }
        Refusal::Contradiction { .. } => {
            (ProblemType::Contradiction, Some("check the facts given, or correct that filing with PATCH /filings/ID"))
        }
        Refusal::AmbiguousReplacement(_) => (ProblemType::AmbiguousReplacement, None),
        Refusal::Impossible(_) => (ProblemType::BadRequest, None),
        Refusal::Gone => (ProblemType::NoSuchFiling, None),
    }
}

pub fn detail(refusal: &Refusal) -> String {
    explain(refusal).1.map_or_else(|| refusal.to_string(), |remedy| format!("{refusal}; {remedy}"))
}

pub fn of_unreadable(error: &ReadError) -> ProblemType {
    match error {
        ReadError::TooLarge | ReadError::Pdf(PdfError::TooManyPages) => ProblemType::TooLarge,
        ReadError::Language(_) | ReadError::Pdf(PdfError::Language(_)) => ProblemType::OtherLanguage,
        ReadError::Pdf(PdfError::Locked) => ProblemType::Locked,
        ReadError::Pdf(PdfError::Scan) => ProblemType::Scan,
        ReadError::Pdf(PdfError::Garbled) => ProblemType::Garbled,
        ReadError::Pdf(PdfError::Damaged) => ProblemType::Damaged,
        ReadError::Pdf(PdfError::TooMuchMemory | PdfError::TooSlow(_)) => ProblemType::TooComplex,
        ReadError::Pdf(PdfError::NoProcess(_)) => ProblemType::Internal,
        _ => ProblemType::Unreadable,
    }
}
