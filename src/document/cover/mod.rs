//! What a filing states about itself: in its SGML header, else in inline XBRL, else in the words of its cover page.

mod header;
mod printed;
mod values;
mod xbrl;

pub use header::of_submission;

use super::block::Block;
use super::html::Facts;
use super::{Cover, ReadError};

/// Fills the gaps in `stated` from the document itself.
pub fn complete(stated: Cover, facts: &Facts, blocks: &[Block]) -> Result<Cover, ReadError> {
    let tagged = xbrl::read(facts)?;
    let is_tagged = tagged.period_end.is_some() && !tagged.registrants.is_empty();
    let printed = printed::read(blocks, stated.form.is_some() || tagged.form.is_some());
    // Where a filer tags its cover and leaves the float or the ticker out, there is none.
    let printed = if is_tagged { Cover { form: printed.form, ..Cover::default() } } else { printed };
    let is_amended = printed.form.as_ref().zip(tagged.form.as_ref()).is_some_and(|(a, b)| *a == format!("{b}/A"));
    let tagged = Cover { form: tagged.form.filter(|_| !is_amended), ..tagged };
    Ok(merge(merge(stated, tagged), printed))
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
        period_end: first.period_end.or(second.period_end),
        filed: first.filed,
        accession: first.accession,
        public_float: first.public_float.or(second.public_float),
    }
}
