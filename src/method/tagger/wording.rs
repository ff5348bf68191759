//! Names for the words with which a company binds itself.

use std::ops::Range;

use crate::domain::{TargetMeasure, Wording};
use crate::pattern::pattern;

pattern!(
    /// One group for each wording, in their order.
    WORDINGS = r"\b(?:(commit|pledg|promis)|(target)|(goal|objective)|(aim|seek|striv)|(ambition)|(aspir|hope|vision)|",
    r"(plan|inten[dt]|will\b)|(strateg|roadmap|path|journey)|(effort|work|on track)|(expect|anticipat))",
);
pattern!(
    INTENSITY = r"\b(?:intensity|normali[sz]ed|per (?:unit|ton|tonne|revenue|available|square|dollar|employee|metric|million|passenger|vehicle|product|barrel|boe|lit(?:er|re)|room|guest|[km]Wh|\$))"
);
pattern!(ABSOLUTE = r"\babsolute\b");
pattern!(JOINT = r"[,;]? (?:and|as well as|while|with|then) |[,;] ");

pub fn all(words: &str) -> impl Iterator<Item = Wording> {
    WORDINGS
        .captures_iter(words)
        .filter_map(|found| Some(Wording::ALL[found.iter().skip(1).position(|group| group.is_some())?]))
}

pub(super) fn measure(words: &str) -> Option<TargetMeasure> {
    let is_intensity = INTENSITY.is_match(words).then_some(TargetMeasure::Intensity);
    is_intensity.or(ABSOLUTE.is_match(words).then_some(TargetMeasure::Absolute))
}

/// Where one clause gives way to the next, in the words `between` their terms.
pub(super) fn joint(text: &str, between: Range<usize>) -> Option<Range<usize>> {
    let found = JOINT.find(&text[between.clone()])?;
    Some(between.start + found.start()..between.start + found.end())
}
