//! Tells English, which the models read, from other languages. Whatever is too short or too full of names to tell
//! is taken for English.

use whatlang::{Detector, Lang, Script};

use super::ReadError;
use super::prose::words::is_among;
use super::text::head;
use crate::cancellation::checkpoint;

/// How much of a text is judged.
const SAMPLE_BYTES: usize = 2000;
const SAMPLE_SENTENCES: usize = 60;
/// A text is refused if it has more than this many bytes in another language for each in English.
const FOREIGN_PER_ENGLISH: usize = 4;
/// The fewest words in lower case, which names are not, that show a language in Latin letters.
const FEWEST_WORDS: usize = 5;
/// The fewest that do so if two words are never English, and few are names.
const FEWEST_TELLING_WORDS: usize = 3;
/// The fewest letters that show one in another script.
const FEWEST_LETTERS: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    English,
    Unsure,
    /// With the language's name in English, or "another language".
    Other(&'static str),
}

pub fn judge(text: &str) -> Verdict {
    let text = head(text, SAMPLE_BYTES);
    let words = || text.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let is_latin = |c: &char| *c < '\u{370}' || ('\u{1e00}'..'\u{2c00}').contains(c) || ('ﬀ'..='ﬆ').contains(c);
    let other_letters = text.chars().filter(|c| !is_latin(c) && c.is_alphabetic());
    // A Chinese or Japanese character says as much as its three bytes would in English, but a name is no sentence.
    if other_letters.clone().map(char::len_utf8).sum::<usize>()
        > text.bytes().filter(u8::is_ascii_alphabetic).count() * 2
    {
        let letters: String = other_letters.collect();
        let found = whatlang::detect(&letters).filter(|_| letters.chars().count() >= FEWEST_LETTERS);
        return found.map_or(Verdict::Unsure, |found| other(&found));
    }
    let is_capitals = !text.contains(char::is_lowercase);
    let is_common =
        |word: &&str| word.chars().all(char::is_alphabetic) && (is_capitals || word.starts_with(char::is_lowercase));
    let (common, english) = words()
        .filter(is_common)
        .fold((0, 0), |(all, english), word| (all + 1, english + usize::from(is_only_english(word))));
    if english > 0 && english * 12 >= common {
        return Verdict::English;
    }
    // L E T T E R S with spaces between them pass for the small words of many languages.
    if words().filter(|word| word.len() <= 2).count() * 3 > words().count() * 2 {
        return Verdict::Unsure;
    }
    // The first word has a capital without being a name.
    let uncapitalised = || words().take(1).chain(words().skip(1).filter(is_common));
    let is_plainly_foreign = english == 0
        && uncapitalised().any(is_foreign_pronoun_or_verb)
        && uncapitalised().filter(|word| is_foreign_pronoun_or_verb(word) || is_never_english(word)).count() > 1;
    let names = || words().skip(1).filter(|word| word.starts_with(char::is_uppercase)).count();
    let is_telling = || {
        let mut marks = uncapitalised().filter(|word| is_never_english(word) && !is_loanword(word));
        marks.next().is_some_and(|first| marks.any(|other| other != first))
            && !words().any(|word| is_only_english(word) || is_also_english(word) || ends_borrowed_phrase(word))
    };
    let is_short = (FEWEST_TELLING_WORDS..FEWEST_WORDS).contains(&common) && !is_capitals;
    let is_short_and_telling = is_short && names() * 3 <= common && is_telling();
    if is_plainly_foreign {
        let found = Detector::with_denylist(vec![Lang::Eng]).detect(text);
        return found.map_or(Verdict::Unsure, |found| other(&found));
    }
    let mut pairs = words().zip(words().skip(1).chain([""]));
    // In capitals, names count as words too.
    if common < FEWEST_WORDS * if is_capitals { 2 } else { 1 } && !is_short_and_telling
        || !pairs.any(|(word, next)| is_common(&word) && is_never_english(word) && !ends_borrowed_phrase(next))
    {
        return Verdict::Unsure;
    }
    let found = whatlang::detect(text).filter(|found| found.lang() != Lang::Eng && found.script() == Script::Latin);
    // Spanish is hard to tell from Portuguese, but either is easy to tell from English.
    let is_not_english = |lang| {
        Detector::with_allowlist(vec![Lang::Eng, lang])
            .detect(text)
            .is_some_and(|found| found.lang() == lang && found.is_reliable())
    };
    found.filter(|found| is_not_english(found.lang())).map_or(Verdict::Unsure, |found| other(&found))
}

fn other(found: &whatlang::Info) -> Verdict {
    Verdict::Other(if found.is_reliable() { found.lang().eng_name() } else { "another language" })
}

/// The commonest words of English that are not common in its neighbours too, as "in", "is", "of" and "we" are.
fn is_only_english(word: &str) -> bool {
    is_among!(word, b"the" b"and" b"our" b"that" b"with" b"are" b"this" b"from" b"have" b"which" b"its" b"their"
        b"were" b"been" b"these" b"not" b"or" b"it" b"they" b"would" b"through" b"than" b"into" b"other")
}

/// Small words of English that some of its neighbours have too.
fn is_also_english(word: &str) -> bool {
    is_among!(word, b"we" b"of" b"to" b"in" b"is" b"for" b"by" b"at" b"on" b"an" b"was" b"has" b"will")
}

/// A list of English nouns can look like French by its letters, but lacks the accents and the small words.
fn is_never_english(word: &str) -> bool {
    !word.is_ascii() && !word.contains(['ﬀ', 'ﬁ', 'ﬂ', 'ﬃ', 'ﬄ'])
        || is_among!(word, b"de" b"la" b"le" b"les" b"des" b"du" b"et" b"el" b"los" b"las" b"que" b"y" b"en" b"con"
            b"por" b"para" b"del" b"il" b"di" b"che" b"della" b"una" b"der" b"die" b"das" b"und" b"wir" b"mit" b"von"
            b"zu" b"den" b"im" b"bis" b"het" b"een" b"van" b"op" b"och" b"att" b"som" b"og" b"av" b"ja" b"os" b"da"
            b"dos" b"em" b"com" b"na" b"se" b"z" b"w" b"i" b"si" b"ve" b"bir" b"dan" b"yang")
}

/// Those that English writes with their accents.
fn is_loanword(word: &str) -> bool {
    const STEMS: [&str; 12] = [
        "café",
        "crème",
        "brûlée",
        "naïve",
        "résumé",
        "décor",
        "façade",
        "entrée",
        "purée",
        "rosé",
        "régime",
        "jalapeño",
    ];
    STEMS.contains(&word.to_lowercase().trim_end_matches('s'))
}

/// As in "de facto" and "et al."
fn ends_borrowed_phrase(word: &str) -> bool {
    is_among!(word, b"facto" b"jure" b"minimis" b"novo" b"masse" b"route" b"al" b"seq" b"cetera" b"carte")
}

/// Unlike "de" and "van", these are in no name or borrowed phrase, so they show the language of a short sentence.
fn is_foreign_pronoun_or_verb(word: &str) -> bool {
    is_among!(word, b"nous" b"notre" b"nos" b"sont" b"avons" b"dans" b"leurs" b"wir" b"unser" b"unsere" b"unseren"
        b"unserer" b"unseres" b"ist" b"sind" b"wird" b"werden" b"wurde" b"haben" b"wollen" b"nicht" b"sich" b"nuestro"
        b"nuestra" b"nuestros" b"nuestras" b"hemos" b"somos" b"nostro" b"nostra" b"nostri" b"nostre" b"abbiamo"
        b"sono" b"nosso" b"nossa" b"nossos" b"nossas" b"vamos" b"temos" b"onze" b"wij" b"zijn" b"hebben" b"willen"
        b"wordt" b"ska" b"skal" b"vores" b"vil" b"kami" b"akan" b"nasze" b"naszych")
}

/// The indices of the sentences that are not in English. A text with hardly any English is refused.
pub fn foreign_sentences(sentences: &[&str]) -> Result<Vec<usize>, ReadError> {
    // A sample comes first, so that a long text in another language is refused quickly.
    let sample = || sentences.iter().step_by(sentences.len().div_ceil(SAMPLE_SENTENCES).max(1));
    let (mut english, mut unsure, mut foreign) = (0, String::new(), String::new());
    for sentence in sample().map(|sentence| head(sentence, SAMPLE_BYTES)) {
        match judge(sentence) {
            Verdict::English => english += sentence.len(),
            Verdict::Unsure => unsure.extend([sentence, " "]),
            Verdict::Other(_) => foreign.extend([sentence, " "]),
        }
    }
    // Sentences that are too short to tell one by one can show their language together.
    if sentences.len() > 1 && matches!(judge(&unsure), Verdict::Other(_)) {
        foreign.push_str(&std::mem::take(&mut unsure));
    }
    if foreign.len() > english * FOREIGN_PER_ENGLISH
        && foreign.len() > unsure.len()
        && let Verdict::Other(name) = judge(&foreign)
    {
        return Err(ReadError::Language(name));
    }
    let is_foreign = |&at: &usize| {
        checkpoint();
        matches!(judge(sentences[at]), Verdict::Other(_))
    };
    Ok((0..sentences.len()).filter(is_foreign).collect())
}
