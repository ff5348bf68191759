//! What a filing states about itself: in its SGML header, else in inline XBRL, else in the words of its cover page.

mod header;
mod period;
mod printed;
mod purpose;
mod values;
mod xbrl;

pub use header::of_submission;
pub use printed::find_in_pdf;

use chrono::NaiveDate;

use super::block::Block;
use super::html::Facts;
use super::{Cover, ReadError};
use crate::domain::{Form, snap_to_month_end};

impl Cover {
    /// Or any of its variants and amendments.
    pub fn is_10k(&self) -> bool {
        self.form.as_deref().is_some_and(|form| form.starts_with("10-K"))
    }

    /// A 10-K or 20-F that must answer all of its form's Items, as an amendment need not.
    pub fn is_whole_annual_report(&self) -> bool {
        self.form.as_deref().and_then(|form| form.parse::<Form>().ok()).is_some_and(|form| !form.is_amendment())
    }

    /// Whatever it is filed as. EDGAR calls a registration statement 20FR12B or 20FR12G.
    pub fn is_20f(&self) -> bool {
        self.form.as_deref().is_some_and(|form| form.starts_with("20-F") || form.starts_with("20FR"))
    }

    /// A 20-F that is a registration statement or a shell company's report, though EDGAR may list it as annual.
    pub fn is_20f_of_no_year(&self) -> bool {
        self.form.as_deref().is_some_and(purpose::is_other_use)
    }
}

/// Fills the gaps in `stated` from the document itself.
pub fn complete(stated: Cover, facts: &Facts, blocks: &[Block]) -> Result<Cover, ReadError> {
    let tagged = xbrl::read(facts)?;
    let is_tagged = tagged.period_end.is_some() && !tagged.registrants.is_empty();
    let printed = printed::read(blocks, stated.form.is_some() || tagged.form.is_some());
    // Neither a header nor the tagged form tells a shell company's report from an annual one.
    let other_use = printed.form.clone().filter(|_| printed.is_20f_of_no_year());
    let stated = Cover { form: other_use.or(stated.form), ..stated };
    let period_start = period_start(&stated, &tagged, &printed);
    // Where a filer tags its cover and leaves the float or the ticker out, there is none.
    let printed = if is_tagged { Cover { form: printed.form, ..Cover::default() } } else { printed };
    let is_amended = printed.form.as_ref().zip(tagged.form.as_ref()).is_some_and(|(a, b)| *a == format!("{b}/A"));
    let tagged = Cover { form: tagged.form.filter(|_| !is_amended), ..tagged };
    Ok(Cover { period_start, ..merge(merge(stated, tagged), printed) })
}

/// A start counts only with the end that it was given with, which a header can round to the month's end.
fn period_start(stated: &Cover, tagged: &Cover, printed: &Cover) -> Option<NaiveDate> {
    let end = stated.period_end.or(tagged.period_end).or(printed.period_end)?;
    let ends_then =
        |cover: &&Cover| cover.period_end.is_none_or(|own| snap_to_month_end(own) == snap_to_month_end(end));
    [tagged, printed].into_iter().filter(ends_then).filter_map(|cover| cover.period_start).find(|&start| start < end)
}

fn merge(mut first: Cover, second: Cover) -> Cover {
    if first.registrants.is_empty() {
        first.registrants = second.registrants;
    } else {
        let is_single = first.registrants.len() == 1 && second.registrants.len() == 1;
        for other in second.registrants {
            let mut same = first.registrants.iter_mut();
            if let Some(same) = same.find(|known| known.cik == other.cik || is_single && other.cik.is_none()) {
                same.tickers.extend(other.tickers);
            }
        }
    }
    Cover {
        registrants: first.registrants,
        form: first.form.or(second.form),
        period_start: first.period_start,
        period_end: first.period_end.or(second.period_end),
        filed: first.filed,
        accession: first.accession,
        public_float: first.public_float.or(second.public_float),
    }
}
