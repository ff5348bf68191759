//! Companies' names, as people and brokers spell them.

/// The endings that people leave out, as companies of the United States have them, and as others do.
const AMERICAN_FORMS: &str = "inc incorporated corp corporation co company llc lp";
const FOREIGN_FORMS: &str = "plc ltd limited sa ag se nv bv ab as asa oyj spa gmbh";
const OTHER_ENDINGS: &str = "group and";
/// Any company's name may have these, and a broker's line for its shares.
const COMMON_WORDS: &str = "the of holdings international common stock com class cl shares ordinary equity adr";

fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// For a word in lower case, such as `inc`.
pub fn is_legal_form(word: &str) -> bool {
    [AMERICAN_FORMS, FOREIGN_FORMS, OTHER_ENDINGS].iter().any(|list| lists(list, word))
}

/// `McDonald’s Corp.` and `MCDONALDS CORP` are the same, as are `Nestlé` and `Nestle`.
pub fn plain_name(name: &str) -> String {
    let name = deunicode::deunicode(name).to_lowercase().replace(['\'', '.'], "");
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether one is an American kind of company and the other not, as are Apple Inc. and Apple Group Ltd.
pub fn differ_in_legal_form(a: &str, b: &str) -> bool {
    let ends_in = |name: &str, list| plain_name(name).rsplit(' ').next().is_some_and(|last| lists(list, last));
    [(a, b), (b, a)].into_iter().any(|(a, b)| ends_in(a, AMERICAN_FORMS) && ends_in(b, FOREIGN_FORMS))
}

/// False only if each has words of its own, and they have none in common.
pub fn may_be_one_name(a: &str, b: &str) -> bool {
    let (a, b) = (plain_name(a), plain_name(b));
    let is_telling = |word: &&str| !is_legal_form(word) && !lists(COMMON_WORDS, word);
    let [a, b] = [&a, &b].map(|name| name.split_whitespace().filter(is_telling).collect::<Vec<_>>());
    // Brokers cut words short, and run them together.
    let is_alike = |a: &str, b: &str| a == b || a.len().min(b.len()) >= 4 && (a.starts_with(b) || b.starts_with(a));
    a.is_empty() || b.is_empty() || a.concat() == b.concat() || a.iter().any(|a| b.iter().any(|b| is_alike(a, b)))
}
