//! Regular expressions over English words.

use regex::Regex;

/// Declares a pattern that ignores letter case. Its parts are joined as they are.
macro_rules! pattern {
    ($(#[$meta:meta])* $visibility:vis $name:ident = $($part:expr),+ $(,)?) => {
        $(#[$meta])*
        $visibility static $name: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::pattern::compile(&[$($part),+].concat()));
    };
}
pub(crate) use pattern;

/// With ASCII classes, as a Unicode word boundary makes the regex crate fall back to its slow engine.
pub fn compile(source: &str) -> Regex {
    let ascii = source.replace(r"\b", r"(?-u:\b)").replace(r"\w", r"(?-u:\w)").replace(r"\d", r"(?-u:\d)");
    Regex::new(&format!("(?i){ascii}")).expect("the patterns are constants")
}
