//! Numbers below a hundred, in words.

pub const SPELT: &str = "(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(?:[ -](?:one|two|three|four|five|six|seven|eight|nine))?|\
                     eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|one|two|three|four|five|six|seven|eight|nine|ten";
const SMALL: &str = "one two three four five six seven eight nine ten \
                     eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

pub fn spelt(words: &str) -> Option<f64> {
    let value = |word: &str| {
        let place = |names: &str| names.split(' ').position(|name| name.eq_ignore_ascii_case(word));
        place(SMALL).map(|at| at + 1).or(place(TENS).map(|at| 10 * (at + 2)))
    };
    words.split([' ', '-']).map(value).sum::<Option<usize>>().map(|sum| sum as f64)
}
