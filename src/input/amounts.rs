//! Numbers and amounts of dollars as spreadsheets respell them.

const SPACERS: [char; 6] = [' ', '\'', '’', '_', '\u{a0}', '\u{202f}'];
const DOLLARS: [&str; 3] = ["us$", "usd", "$"];
const UNITS: [(&[&str], f64); 5] = [
    (&[""], 1.0),
    (&["k", "thousand"], 1e3),
    (&["m", "mm", "mn", "million"], 1e6),
    (&["b", "bn", "billion"], 1e9),
    (&["t", "tn", "trillion"], 1e12),
];

/// Reads the amounts of one file. Whether `1,234` is over a thousand is known only if the file's other amounts show it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Amounts {
    seen_decimal_point: bool,
    seen_decimal_comma: bool,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum AmountError {
    #[error("{0:?} is not an amount of US dollars above zero; write it as 1234567.89")]
    Invalid(String),
    #[error("{0:?} is ambiguous: it can be {1} or {2}; write it with no thousands separator, or with two decimals")]
    Ambiguous(String, f64, f64),
}

impl Amounts {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        texts.into_iter().map(readings).fold(Self::default(), |amounts, [point, comma]| Self {
            seen_decimal_point: amounts.seen_decimal_point || point.is_some() && comma.is_none(),
            seen_decimal_comma: amounts.seen_decimal_comma || comma.is_some() && point.is_none(),
        })
    }

    pub fn parse(self, text: &str) -> Result<f64, AmountError> {
        match readings(text) {
            [Some(point), Some(comma)] if point != comma => match (self.seen_decimal_point, self.seen_decimal_comma) {
                (true, false) => Ok(point),
                (false, true) => Ok(comma),
                _ => Err(AmountError::Ambiguous(text.into(), point, comma)),
            },
            [point, comma] => point.or(comma).ok_or_else(|| AmountError::Invalid(text.into())),
        }
    }
}

/// A text's meaning with a decimal point, and with a decimal comma.
fn readings(text: &str) -> [Option<f64>; 2] {
    let text = DOLLARS.iter().fold(text.to_lowercase(), |text, sign| text.replacen(sign, "", 1));
    let text = text.trim().trim_start_matches(['\'', '+']);
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = UNITS.iter().find(|(names, _)| names.contains(&&text[number.len()..]));
    [('.', ','), (',', '.')].map(|(decimal, thousands)| {
        let amount = reading(number.trim(), decimal, thousands)? * unit?.1;
        (amount.is_finite() && amount > 0.0).then_some(amount)
    })
}

fn reading(number: &str, decimal: char, thousands: char) -> Option<f64> {
    let (digits, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, "0"));
    let groups: Vec<_> = whole.split(|c| c == thousands || SPACERS.contains(&c)).collect();
    // India groups by two, but for the last three digits.
    if let [first, middle @ .., last] = &groups[..] {
        let starts_well = (1..=3).contains(&first.len()) && !first.starts_with('0') && digits == number;
        if !starts_well || last.len() != 3 || middle.iter().any(|group| !(2..=3).contains(&group.len())) {
            return None;
        }
    }
    format!("{}.{fraction}e{exponent}", groups.concat()).parse().ok()
}

/// Without the decimals and thousands separators that a spreadsheet adds: `320,193.00` is `320193`.
pub fn whole_number(text: &str) -> String {
    let text = [".0", ",0", ".00", ",00"].iter().find_map(|decimals| text.strip_suffix(decimals)).unwrap_or(text);
    let groups: Vec<_> =
        text.trim_start_matches('\'').split(|c| matches!(c, ',' | '.') || SPACERS.contains(&c)).collect();
    if groups[1..].iter().all(|group| group.len() == 3) { groups.concat() } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_spelling_gives_the_amount() {
        for text in [
            "1234500",
            "$1,234,500.00",
            "US$ 1,234,500",
            "1.234.500,00 $",
            "1\u{a0}234\u{a0}500 USD",
            "1'234'500",
            "12,34,500",
            "1.2345E+06",
            "1,2345E+06",
            "$1234.5K",
        ] {
            assert_eq!(Amounts::default().parse(text), Ok(1_234_500.0), "{text}");
        }
        assert_eq!(Amounts::default().parse("2.5 billion"), Ok(2.5e9));
    }

    #[test]
    fn the_other_amounts_of_a_file_settle_the_separator_or_else_it_is_refused() {
        let parse = |others: &[&str]| Amounts::of(others.iter().copied()).parse("1,234");
        assert_eq!((parse(&["5,000,000"]), parse(&["2.5"]), parse(&["2,5"])), (Ok(1234.0), Ok(1234.0), Ok(1.234)));
        assert_eq!(parse(&["17"]), Err(AmountError::Ambiguous("1,234".into(), 1234.0, 1.234)));
    }

    #[test]
    fn other_currencies_and_what_is_no_value_are_refused() {
        for text in ["€5", "5 EUR", "C$5", "-5", "(5)", "0", "5%", "inf", "1e999", "1,23,4", "$", "####", "1.2.3"] {
            assert_eq!(Amounts::default().parse(text), Err(AmountError::Invalid(text.into())));
        }
    }
}
