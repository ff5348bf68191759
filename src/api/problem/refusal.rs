//! A file that was not stored, in the terms of a request.

use super::ProblemType;
use crate::ingest::Refusal;

/// Its type, and the remedy if the refusal does not hold one.
pub fn explain(refusal: &Refusal) -> (ProblemType, Option<&'static str>) {
    match refusal {
        Refusal::Form(_) => (ProblemType::NotAnnual, Some("to store it uncounted, add document=other")),
        Refusal::UnknownKind => (
            ProblemType::UnknownKind,
            Some("if it is one, add form=10-K; for a sustainability report, document=report&company=NAME&year=YEAR"),
        ),
        Refusal::NoCik => (ProblemType::MissingCik, Some("add cik=N")),
        Refusal::NoPeriod => (ProblemType::MissingPeriod, Some("add period_end=YYYY-MM-DD")),
        Refusal::NoCompany => (ProblemType::MissingCompany, Some("add company=NAME")),
        Refusal::NoYear => (ProblemType::MissingYear, Some("add year=YEAR")),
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
        Refusal::Gone => (ProblemType::NoSuchFiling, None),
    }
}

pub fn detail(refusal: &Refusal) -> String {
    explain(refusal).1.map_or_else(|| refusal.to_string(), |remedy| format!("{refusal}; {remedy}"))
}
