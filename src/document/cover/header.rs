//! The header that EDGAR puts on a submission.

use chrono::NaiveDate;

use crate::document::submission::Submission;
use crate::document::text::{Text, head};
use crate::document::{Cover, MAX_REGISTRANTS, ReadError, Registrant};

/// No name or code in a header is longer.
const VALUE_BYTES: usize = 200;

pub fn of_submission(submission: &Submission) -> Result<Cover, ReadError> {
    let form = Some(submission.main_type.to_ascii_uppercase()).filter(|form| !form.is_empty());
    let mut cover = Cover { form, ..Cover::default() };
    let date = |value| NaiveDate::parse_from_str(value, "%Y%m%d").ok();
    for line in submission.header.split(['\r', '\n']) {
        // The daily feed writes the same facts as tags.
        let Some((key, value)) = line.split_once([':', '>']) else { continue };
        let value = head(value.trim(), VALUE_BYTES);
        match (key.trim(), cover.registrants.last_mut()) {
            _ if value.is_empty() => {}
            ("ACCESSION NUMBER" | "<ACCESSION-NUMBER", _) => cover.accession = value.parse().ok(),
            ("CONFORMED SUBMISSION TYPE" | "<TYPE", _) => cover.form = Some(value.to_ascii_uppercase()),
            ("CONFORMED PERIOD OF REPORT" | "<PERIOD", _) => cover.period_end = date(value),
            ("FILED AS OF DATE" | "<FILING-DATE", _) => cover.filed = date(value),
            ("COMPANY CONFORMED NAME" | "<CONFORMED-NAME", _) => {
                if cover.registrants.len() == MAX_REGISTRANTS {
                    return Err(ReadError::TooManyRegistrants);
                }
                let name = Some(Text::new(value, None).to_string()).filter(|name| !name.is_empty());
                cover.registrants.push(Registrant { name, ..Registrant::default() });
            }
            ("CENTRAL INDEX KEY" | "<CIK", Some(registrant)) => registrant.cik = value.parse().ok(),
            ("STANDARD INDUSTRIAL CLASSIFICATION" | "<ASSIGNED-SIC", Some(registrant)) => {
                let code = value.rsplit('[').next().unwrap_or(value).trim_end_matches(']');
                registrant.sic = code.parse().ok().filter(|code| (100..10_000).contains(code));
            }
            _ => {}
        }
    }
    cover.registrants.dedup_by_key(|registrant| registrant.cik);
    Ok(cover)
}
