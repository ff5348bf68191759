//! axum's and serde's refusals, in words for someone who typed the value.

const REWORDINGS: [(&str, &str); 8] = [
    ("Failed to deserialize query string: ", ""),
    ("Invalid URL: ", ""),
    ("invalid digit found in string", "it must be a whole number"),
    ("cannot parse integer from empty string", "it is empty, and must be a whole number"),
    ("number too large to fit in target type", "the number is too large"),
    ("invalid float literal", "it must be a number"),
    ("input contains invalid characters", "it must be a date, such as 2022-09-30"),
    ("premature end of input", "it must be a date, such as 2022-09-30"),
];

pub fn reworded(message: &str) -> String {
    REWORDINGS.iter().fold(message.to_owned(), |message, (theirs, ours)| message.replace(theirs, ours))
}
