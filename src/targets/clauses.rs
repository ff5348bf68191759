//! Cuts a sentence where another target may begin.

use std::ops::Range;

use regex::{Match, Regex};

use super::amount::NO_FIGURE;
use super::pattern::{blank_all, pattern};

/// What companies set out to do.
const VERB: &str = concat!(
    r"(?:achiev|reach|reduc|cut|cutt|lower|decreas|increas|improv|doubl|tripl|halv|eliminat|maintain|sourc|procur|purchas|",
    r"replac|replenish|restor|reus|recycl|divert|becom|mak|ensur|invest|engag|enroll|electrify|convert|transition|expand|",
    r"power|match|operat|run|runn|attain|deliver|provid|help|enabl|donat|train|hir|spend|protect|conserv|us|hav|be|grow|",
    r"phas|remov|offset|neutraliz|install|plant|support|develop|clos|nourish|feed|rais|mobiliz|financ|deploy|advanc|retir)(?:e|ing)?\b"
);
const AMOUNT: &str = r"(?:an? |at least |approximately )*(?:\$?\d[\d.,]* ?(?:%|percent|[mb]illion)|net.zero|zero |(?:water|nature).positive|carbon.neutral|(?:absolute |further )?reduction)";
const NEW_PLEDGE: &str = concat!(
    r"(?:we\b|(?:(?:an?|our|its|the|has|have|is|are|also|set|with) )*(?:(?:interim|absolute|GHG|emissions?|reduction) )*(?:[\w-]+ ){0,2}",
    r"(?:goals?|targets?|aims?|aiming|ambitions?|aspir\w+|commit\w*|plans?|intends?|on track) (?:is |are )?(?:to|of|for our)\b)"
);

pattern!(
    BOUNDARY = r";(?: and)? |(?:,? and)? \((?:[ivx]{1,4}|[a-f1-9])\) ",
    r"|(?P<with>,? with) ",
    NEW_PLEDGE,
    r"|(?P<and>,? and) (?:by|to) ",
    AMOUNT,
    r"|(?P<joint>(?:,? |—)(?:and|while|as well as|along with|in order|including|followed by|before)|,) ",
    r"(?:(?:to |also |then |ultimately |further )*",
    VERB,
    "|",
    AMOUNT,
    "|",
    NEW_PLEDGE,
    ")",
);
pattern!(SHARE = r"\d ?(?:%|percent)");
pattern!(DATE = r"\bby (?:the end of |fiscal |year )*20\d\d\b");
pattern!(AND = r",? (?:and|with) ");
pattern!(BRACKETS = r"\([^()]{5,}\)");
pattern!(
    /// Starts as an item of a list of targets does: with a verb or an amount, after any label.
    pub ITEM_START = r"^(?:[^:.]{1,50}(?::| [-–—]) )?(?:and,? )?(?:(?-i:to) |work(?:ing)? towards? )?(?:", VERB, "|", AMOUNT, ")",
);

pub fn split(sentence: &str) -> Vec<Range<usize>> {
    let text = blank_all(sentence, &BRACKETS);
    let (mut clauses, mut start) = (Vec::new(), 0);
    while let Some(found) = BOUNDARY.captures_at(&text, start) {
        let Some(joint) = found.name("joint").or(found.name("and")).or(found.name("with")).or(found.get(0)) else {
            break;
        };
        clauses.push(start..joint.start());
        start = joint.end();
    }
    clauses.push(start..text.len());
    let text = blank_all(&text, &NO_FIGURE);
    let clauses =
        clauses.into_iter().flat_map(|clause| between(&text, clause, &SHARE, |gap| AND.find_iter(gap).last()));
    clauses.flat_map(|clause| between(&text, clause, &DATE, |gap| AND.find(gap))).collect()
}

/// Cuts at the `joint` between each two marks, as in "cut waste by 40% and water use by 25%", where no verb starts the
/// second target.
fn between(text: &str, clause: Range<usize>, mark: &Regex, joint: fn(&str) -> Option<Match>) -> Vec<Range<usize>> {
    let marks: Vec<_> = mark.find_iter(&text[clause.clone()]).map(|mark| clause.start + mark.start()).collect();
    let (mut parts, mut start) = (Vec::new(), clause.start);
    for pair in marks.windows(2) {
        if let Some(joint) = joint(&text[pair[0]..pair[1]]) {
            parts.push(start..pair[0] + joint.start());
            start = pair[0] + joint.end();
        }
    }
    parts.push(start..clause.end);
    parts
}
