use crate::document::{BREAKS_OFF, Proposal};
use crate::domain::{CompanyId, DocumentKind};
use crate::store::Facts;

/// Why a file is not stored, or a correction not made. Each interface adds the remedy in its own terms.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("it is a Form {0}, which is not an annual report")]
    Form(String),
    #[error("nothing in it says that it is an annual report{0}")]
    UnknownKind(Proposal),
    #[error("it does not state its company's CIK")]
    NoCik,
    #[error("it does not state its period")]
    NoPeriod,
    #[error("it is stored only under a company that you give{0}")]
    NoCompany(Proposal),
    #[error("it is stored only under a year that you give{0}")]
    NoYear(Proposal),
    #[error("{name:?} could be any of the stored companies {}; give one of those ids", ids.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))]
    AmbiguousCompany { name: String, ids: Vec<CompanyId> },
    #[error("{}; get the whole file", BREAKS_OFF)]
    Truncated,
    #[error("it has a cover but no sentences")]
    NoSentences,
    #[error("its text is not that of {stored}, whose place it would take; it is {new}")]
    DifferentText { stored: String, new: String },
    #[error("it shares much of its text with {stored}, so storing both would count those sentences twice; it is {new}")]
    OtherEdition { stored: String, new: String },
    #[error("the {fact} contradicts what is stored: {stored}; this is {new}")]
    Contradiction { fact: &'static str, stored: String, new: String },
    #[error(
        "it could replace any of {0} documents of that company and year; give the title of one, or delete that one"
    )]
    AmbiguousReplacement(usize),
    #[error("{0}")]
    Impossible(&'static str),
    #[error("the filing has been deleted or replaced meanwhile")]
    Gone,
}

impl Refusal {
    /// For a file that lacks a company or year, those that it seems to have.
    pub fn proposal(&self) -> Option<&Proposal> {
        let (Self::UnknownKind(proposal) | Self::NoCompany(proposal) | Self::NoYear(proposal)) = self else {
            return None;
        };
        Some(proposal)
    }

    pub(crate) fn proposing(mut self, found: &Proposal) -> Self {
        if let Self::UnknownKind(proposal) | Self::NoCompany(proposal) | Self::NoYear(proposal) = &mut self {
            proposal.clone_from(found);
        }
        self
    }
}

/// As in "the 10-K of Acme Corp. (CIK 42) for the period to 2023-12-31".
pub fn describe(facts: &Facts) -> String {
    let kind = facts.document.filter(|&kind| kind != DocumentKind::Annual).map(DocumentKind::noun);
    let mut words = kind.or(facts.form.as_deref()).map_or("a text".to_owned(), |kind| format!("the {kind}"));
    words.extend(facts.title.as_ref().map(|title| format!(" {title:?}")));
    if let Some(filer) = facts.registrants.first() {
        let id = filer.id.map(|id| id.cik().map_or(id.to_string(), |cik| format!("CIK {cik}")));
        words.extend(match (&filer.name, id) {
            (Some(name), Some(id)) => Some(format!(" of {name} ({id})")),
            (name, id) => name.clone().or(id).map(|either| format!(" of {either}")),
        });
    }
    words.extend(facts.period().map(|period| format!(" for {period}")));
    words.extend(facts.accession.as_ref().map(|accession| format!(", number {accession}")));
    words
}
