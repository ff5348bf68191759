//! Whose pledge it is: the company's, or that of a law, a government, an industry or a customer.

use super::pattern::pattern;
use super::wording::CUE;
use crate::changes::words::words;

pattern!(
    PARTY = r"\b(?:(?P<own>we|our|ourselves|the (?:company|corporation|firm|group|partnership|bank)|board(?: of directors)?)|",
    r"(?P<other>industry|industries|sector|governments?|administration|president|governor|congress|legislature|countries|nations|",
    r"states|state of|cities|regulators?|agency|commission|legislation|laws?|rules?|regulations?|(?:executive )?order|bill|",
    r"(?-i:Act|Agreement|Accord|Protocol|Deal|Directive|Union|Organization|EU|EPA|IMO|ICAO|IATA)|",
    r"this (?:program|initiative|scheme)|customers?|clients?|suppliers|competitors|peers|partners|tenants|investors|",
    r"companies|utilities|automakers|manufacturers|airlines|carriers|institutions|banks|members?|world|society|signatories|association|coalition|alliance|consortium|council|they|their|",
    r"(?:expects?|believes?|estimates?|anticipates?) that)|",
    r"(?P<name>(?-i:[A-Z])[\w&.]*)(?:['’]s|,? (?:also |recently |has |have |had |is |are )*",
    r"(?:has|have|announced|set|sets|established|adopted|enacted|passed|committed|commits|pledged|aims|plans|intends|seeks|expects|will)))\b",
);
pattern!(
    /// What only an outside party does, whoever was named last.
    IMPOSED = r"\b(?:requir(?:es?|ed)|mandat(?:es?|ed)|call(?:s|ed|ing) (?:for|on)|directs|obligates?|",
    r"(?:is|are) (?:expected|projected|estimated|forecast(?:ed)?|scheduled) to|(?:estimates|projects|predicts) that)\b",
);
pattern!(
    /// In "working with suppliers, with a goal to", the goal is not the suppliers'.
    OBJECT_BEFORE = r"\b(?:with|to|for|from|by|in|on|among|across|help|helps|helping|serve|engage|engaging) (?:[\w.-]+ ){0,2}$",
);
pattern!(
    SUBJECT_AFTER = r"^(?:['’]|,? (?:who|that|which|have|has|are|seeking|aiming|looking|committed|to (?:meet|achieve|reach|set)|(?:in )?(?:meet|achiev|reach)\w*|\w+ (?:goals?|targets?))\b)"
);

pattern!(
    /// "An industry-leading goal" is not the industry's.
    BOAST = r"^(?:['’]s)?[ -](?:first|leading|largest|only|most|class)\b"
);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Company,
    Other,
}

/// The words by which a company speaks of itself.
pub struct Names(Vec<String>);

impl Names {
    pub fn new(name: Option<&str>, tickers: &[String]) -> Self {
        let name = words(name.unwrap_or_default()).filter(|word| word.len() > 1 && !word.eq_ignore_ascii_case("the"));
        Self(name.chain(tickers.iter().map(String::as_str)).map(str::to_owned).collect())
    }

    /// EDGAR's names drop the apostrophe, and keep its "s".
    fn has(&self, word: &str) -> bool {
        self.0
            .iter()
            .any(|name| name.trim_end_matches(['s', 'S']).eq_ignore_ascii_case(word.trim_end_matches(['s', 'S'])))
    }

    /// The owner of a target that follows `text`: the party named last before the last word of pledging.
    pub fn owner(&self, text: &str) -> Option<Owner> {
        let cue = CUE.find_iter(text).last();
        if IMPOSED.find_iter(text).last().is_some_and(|imposed| cue.is_none_or(|cue| cue.start() < imposed.start())) {
            return Some(Owner::Other);
        }
        let cue_start = cue.map_or(text.len(), |cue| cue.start());
        let parties = PARTY.captures_iter(text).filter_map(|found| {
            let party = found.name("own").or(found.name("other")).or(found.name("name"))?;
            let is_own = found.name("own").is_some() || self.has(party.as_str());
            let is_object = found.name("other").is_some_and(|other| other.as_str() != "their")
                && OBJECT_BEFORE.is_match(&text[..party.start()])
                && !SUBJECT_AFTER.is_match(&text[party.end()..]);
            (party.start() < cue_start && (is_own || !BOAST.is_match(&text[party.end()..])))
                .then_some((is_own, is_object))
        });
        parties.fold(None, |owner, party| match party {
            (true, _) => Some(Owner::Company),
            (false, true) if owner.is_some() => owner,
            (false, _) => Some(Owner::Other),
        })
    }
}
