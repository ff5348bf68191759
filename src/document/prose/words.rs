//! What a line's words say about its grammar.

use crate::document::text::{head, tail};

/// What can follow a sentence's full stop and still belong to it.
pub const CLOSERS: [char; 7] = ['"', '”', '’', '\'', ')', ']', '»'];

/// Whether a word, in any letter case, is among the known ones, as a `match` that compiles to a few comparisons.
macro_rules! is_among {
    ($word:expr, $($known:literal)+) => {{
        let mut buffer = [0; 16];
        matches!($crate::document::prose::words::lower($word, &mut buffer), $($known)|+)
    }};
}
pub(crate) use is_among;

pub fn lower<'a>(word: &str, buffer: &'a mut [u8; 16]) -> &'a [u8] {
    let Some(buffer) = buffer.get_mut(..word.len()) else { return &[] };
    buffer.iter_mut().zip(word.bytes()).for_each(|(slot, byte)| *slot = byte.to_ascii_lowercase());
    buffer
}

/// Counts that tell prose from headings and figures, taken from the start of a text.
#[derive(Debug, Default)]
pub struct Shape {
    pub words: usize,
    pub figures: usize,
    /// Has an auxiliary verb, or a pronoun for its subject.
    pub has_verb: bool,
    pub has_past_tense: bool,
    /// Words in lower case that a title would capitalise.
    lower: usize,
}

impl Shape {
    pub fn of(text: &str) -> Self {
        let mut shape = Self::default();
        for token in head(text, 400).split_ascii_whitespace() {
            let word = token.trim_matches(|c: char| !c.is_alphanumeric());
            let Some(first) = word.chars().next() else { continue };
            if !first.is_alphabetic() {
                shape.figures += 1;
                continue;
            }
            shape.words += 1;
            shape.lower += usize::from(!first.is_uppercase() && !is_connective(word));
            shape.has_verb = shape.has_verb || is_auxiliary(word);
            shape.has_past_tense |= first.is_lowercase() && word.ends_with("ed");
            if shape.lower >= 14 && shape.has_verb {
                break;
            }
        }
        shape
    }

    /// In Title Case or in capitals.
    pub fn is_title(&self) -> bool {
        self.lower == 0 || self.lower * 6 < self.words.min(12)
    }
}

fn is_auxiliary(word: &str) -> bool {
    word != "May"
        && is_among!(word, b"we" b"they" b"is" b"are" b"was" b"were" b"has" b"have" b"had" b"will" b"would" b"may"
            b"might" b"can" b"cannot" b"could" b"must" b"should" b"shall" b"do" b"does" b"did" b"include" b"includes")
}

/// A word that no sentence ends on and that titles leave in lower case.
fn is_connective(word: &str) -> bool {
    is_among!(word, b"a" b"an" b"the" b"and" b"or" b"nor" b"but" b"of" b"to" b"in" b"on" b"at" b"by" b"for" b"from"
        b"with" b"as" b"into" b"under" b"about" b"between" b"than" b"that" b"per" b"our" b"its" b"their" b"through"
        b"including" b"during" b"upon" b"within" b"against" b"among" b"which" b"whose" b"approximately")
}

/// Whether the first word is one that is capitalised only at the start of a sentence.
pub fn opens_sentence(text: &str) -> bool {
    let text = head(text, 32).trim_start_matches(['"', '“', '(']);
    let (word, rest) = text.split_at(text.bytes().take(16).take_while(u8::is_ascii_alphabetic).count());
    word.starts_with(|c: char| c.is_ascii_uppercase())
        && rest.starts_with([' ', ','])
        && word != "IT"
        && is_among!(word, b"a" b"an" b"the" b"we" b"our" b"it" b"its" b"they" b"their" b"this" b"these" b"those"
            b"that" b"there" b"he" b"she" b"his" b"her" b"you" b"in" b"on" b"at" b"as" b"by" b"for" b"from" b"to"
            b"with" b"if" b"when" b"while" b"although" b"because" b"however" b"such" b"any" b"all" b"each" b"some"
            b"many" b"most" b"both" b"no" b"none" b"during" b"since" b"under" b"after" b"before" b"prior" b"see"
            b"also" b"additionally" b"accordingly" b"further" b"furthermore" b"moreover" b"therefore" b"thus"
            b"consequently" b"certain" b"other" b"due" b"based" b"pursuant" b"upon" b"through" b"despite"
            b"substantially" b"approximately" b"management" b"mr" b"ms" b"refer" b"following" b"effective"
            b"beginning" b"among" b"given" b"unless" b"until" b"where" b"whether" b"several" b"currently" b"finally"
            b"similarly" b"generally" b"historically" b"previously" b"subsequently" b"today" b"outside" b"of")
        || word.len() == 2 && rest.starts_with(". ") && matches!(word, "Mr" | "Ms" | "Dr")
}

/// Whether a full stop after `word` can be part of the word.
pub fn is_abbreviation(word: &str) -> bool {
    let is_initials =
        word.split('.').all(|part| part.len() <= 2 && part.bytes().all(|byte| byte.is_ascii_alphabetic()));
    is_initials && (word.len() == 1 || word.len() > 2)
        || is_title_or_reference(word)
        || is_among!(word, b"inc" b"corp" b"co" b"cos" b"ltd" b"bros" b"jr" b"sr" b"esq" b"al"  b"seq" b"pty"
            b"pte" b"pvt" b"mfg" b"dept" b"univ" b"assn" b"intl" b"ave" b"blvd" b"rd" b"ft" b"sq" b"lb" b"lbs" b"oz"
            b"sdn" b"bhd" b"govt" b"misc" b"avg" b"est" b"ltda" b"cie")
        || word.starts_with(|c: char| c.is_ascii_uppercase())
            && is_among!(word, b"cir" b"ct" b"supp" b"civ" b"dist" b"cal" b"calif" b"del" b"fla" b"tex" b"ill" b"va"
                b"pa" b"bankr" b"fed" b"reg" b"stat" b"rev" b"super")
}

/// An abbreviation that belongs to the word after it.
pub fn is_title_or_reference(word: &str) -> bool {
    !matches!(word, "MS" | "DR" | "MT" | "ST" | "MR")
        && is_among!(word, b"mr" b"mrs" b"ms" b"messrs" b"mses" b"dr" b"drs" b"prof" b"st" b"mt" b"v" b"vs" b"e.g"
            b"i.e" b"cf" b"approx" b"incl" b"excl" b"viz")
        && word != "V"
}

/// An abbreviation only where a number follows, as in "No. 5" and "Dec. 31".
pub fn takes_number(word: &str) -> bool {
    is_among!(word, b"no" b"nos" b"jan" b"feb" b"mar" b"apr" b"jun" b"jul" b"aug" b"sep" b"sept" b"oct" b"nov" b"dec"
        b"sec" b"art" b"fig" b"vol" b"pp" b"para" b"ch" b"ex" b"ca" b"rs" b"proc" b"rul")
}

pub fn last_word(text: &str) -> &str {
    let text = tail(text, 32);
    let word = text.rsplit(|c: char| !c.is_alphanumeric() && c != '.').next().unwrap_or(text);
    // Markup can leave out the space in "Inc. v." or "Co. Ltd."
    if let Some((first, last)) = word.rsplit_once('.')
        && (last.len() > 1 || last == "v")
        && is_abbreviation(first)
        && is_abbreviation(last)
    {
        return last;
    }
    // The last letter of "10-K", "R&D" or "women's" is no initial.
    let joined = || text.rsplit([' ', '(']).next().unwrap_or(text);
    if word.len() == 1 && text[..text.len() - 1].ends_with(['-', '&', '\'', '’', '/']) { joined() } else { word }
}

pub fn ends_with_stop(text: &str) -> bool {
    tail(text, 16).trim_end_matches(CLOSERS).ends_with(['.', '!', '?'])
}

/// Ends in a stop that is not an abbreviation's.
pub fn is_finished(text: &str) -> bool {
    let is_cut_short = |word| is_abbreviation(word) || matches!(word, "No" | "etc");
    ends_with_stop(text) && !text.strip_suffix('.').map(last_word).is_some_and(is_cut_short)
}

/// Ends as a list's lead-in or one of its items does.
pub fn ends_clause(text: &str) -> bool {
    [":", ";", "; and", "; or"].iter().any(|ending| text.ends_with(ending))
}

/// A heading that is repeated at the top of the next page.
pub fn is_carried_over(text: &str) -> bool {
    tail(text, 11).eq_ignore_ascii_case("(continued)")
}

/// Ends where no sentence or heading could.
pub fn dangles(text: &str) -> bool {
    let word = last_word(text);
    text.ends_with([',', '&', '$', '(', '“'])
        || word.starts_with(char::is_lowercase) && (is_connective(word) || is_auxiliary(word))
}

/// Starts with a lower-case word, which `iPhone` and `eBay` are not.
pub fn starts_lower(text: &str) -> bool {
    let mut letters = head(text, 16).trim_start_matches(['(', '"', '“']).chars();
    letters.next().is_some_and(char::is_lowercase) && !letters.next().is_some_and(char::is_uppercase)
}

/// An amount, a percentage, or a page or exhibit number.
pub fn is_figure(text: &str) -> bool {
    text.len() <= 24
        && text.bytes().any(|byte| byte.is_ascii_digit())
        && text.bytes().filter(u8::is_ascii_alphabetic).count() <= 1
}

/// As an entry in a table of contents does.
pub fn ends_with_figure(text: &str) -> bool {
    text.rsplit([' ', '.']).next().is_some_and(is_figure)
}
