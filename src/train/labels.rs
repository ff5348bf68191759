//! Files of labelled sentences.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use sha2::{Digest, Sha256};

use super::sentences::is_held_out;
use crate::domain::{Accession, Goal, Invalid, Kind, Theme};
use crate::input::{AmountError, Amounts, Row, Table};

#[derive(Debug, Clone, PartialEq)]
pub struct Labelled {
    pub text: String,
    pub label: Label,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Label {
    /// The most central first; none where the sentence is not a disclosure.
    pub goals: Vec<Goal>,
    pub kind: Option<Kind>,
    pub theme: Option<Theme>,
    /// The filing that the sentence is from.
    pub file: Option<String>,
    pub accession: Option<Accession>,
    /// In a stratified sample, how many sentences this one stands for.
    pub weight: Option<f64>,
}

/// A file's rows. Those that may not repeat a filing's text give its [`sentence_digest`] instead.
#[derive(Debug, Default)]
pub struct Labels {
    pub with_text: Vec<Labelled>,
    pub by_digest: Vec<(String, Label)>,
    /// By digest, from files with no goals, for disclosures that other files label.
    pub themes: HashMap<String, Theme>,
}

impl Labels {
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut labels = Self::default();
        paths.iter().try_for_each(|path| labels.add_file(path.as_ref()))?;
        Ok(labels)
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        let table =
            Table::open(path, &["goals"]).or_else(|error| Table::open(path, &["digest", "theme"]).or(Err(error)))?;
        self.add(&table).map_err(|error| error.context(format!("cannot read {}", path.display())))
    }

    pub fn add(&mut self, table: &Table) -> Result<()> {
        ensure!(table.has("text") || table.has("digest"), "it has no column named text");
        if !table.has("goals") {
            let theme = |row: Row| Ok((row.required::<String>("digest")?.to_lowercase(), row.required("theme")?));
            self.themes.extend(table.rows().map(theme).collect::<Result<Vec<_>>>()?);
            return Ok(());
        }
        let weights = || table.rows().filter_map(|row| row.text("weight"));
        let is_weighted = weights().next().is_some();
        // With no comma among them, 1.234 has a decimal point.
        let has_comma = weights().any(|weight| weight.contains(','));
        let weights = if has_comma { Amounts::of(weights()) } else { Amounts::of(["0.5"]) };
        for row in table.rows() {
            let label = Label::read(row, weights)?;
            ensure!(label.weight.is_some() == is_weighted, "line {}: weight is empty, unlike other rows'", row.line());
            match (row.text("text"), row.text("digest")) {
                (Some(text), _) => self.with_text.push(Labelled { text: text.to_owned(), label }),
                (None, Some(digest)) => self.by_digest.push((digest.to_lowercase(), label)),
                (None, None) => bail!("line {}: text is empty", row.line()),
            }
        }
        Ok(())
    }
}

impl Labelled {
    pub fn is_held_out(&self) -> bool {
        is_held_out(self.label.file.as_deref(), &self.text)
    }
}

impl Label {
    fn read(row: Row, weights: Amounts) -> Result<Self> {
        let goals = row.given("goals", parse_goals)?.unwrap_or_default();
        let kind = row.given("kind", str::parse)?;
        ensure!(kind.is_none() || !goals.is_empty(), "line {}: it has a kind but no goal", row.line());
        let theme: Option<Theme> = row.given("theme", str::parse)?;
        if let Some(theme) = theme.filter(|theme| goals.first() != Some(&theme.goal())) {
            bail!("line {}: the theme {theme} is of goal {}, which is not its first goal", row.line(), theme.goal());
        }
        Ok(Self {
            goals,
            kind,
            theme,
            file: row.optional("file")?,
            accession: row.optional("accession")?,
            weight: row.read("weight", |text| parse_weight(text, weights))?,
        })
    }

    pub fn is_disclosure(&self) -> bool {
        !self.goals.is_empty()
    }
}

/// Numbers between any separators, or as Python prints a list. A spreadsheet may have turned a lone `13` into `13.0`.
pub fn parse_goals(text: &str) -> Result<Vec<Goal>, Invalid> {
    let numbers = text.split([' ', ',', ';', '|', '\u{a0}', '[', ']']).filter(|number| !number.is_empty());
    numbers.map(|number| number.strip_suffix(".0").unwrap_or(number).parse()).collect()
}

fn parse_weight(text: &str, weights: Amounts) -> Result<f64> {
    weights.parse(text).map_err(|error| match error {
        AmountError::Invalid(_) => Invalid::new(text, "a positive number").into(),
        ambiguous => ambiguous.into(),
    })
}

/// The first 48 bits of the SHA-256 of a sentence's ASCII letters and digits, in lower case, so that a change in how
/// filings are spaced or bulleted loses no label.
pub fn sentence_digest(text: &str) -> String {
    format!("{:012x}", sentence_number(text))
}

/// The same, as a number.
pub fn sentence_number(text: &str) -> u64 {
    let letters: Vec<u8> =
        text.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()).collect();
    Sha256::digest(letters)[..6].iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// `50%#2` is the second occurrence of `50%`. Gives the words, and how many occurrences come before.
pub fn occurrence(mark: &str) -> (&str, usize) {
    let numbered = mark.rsplit_once('#').and_then(|(words, number)| Some((words, number.parse::<usize>().ok()?)));
    numbered.map_or((mark, 0), |(words, number)| (words, number.saturating_sub(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(csv: &str) -> Result<Labels> {
        let mut labels = Labels::default();
        labels.add(&Table::parse(csv.as_bytes(), &["goals"])?)?;
        Ok(labels)
    }

    #[test]
    fn a_european_spreadsheet_gives_the_same_labels() {
        let clean = read("text,goals,kind,weight\nWe recycle.,12 13,action,2.5\nSales rose.,,,1\n").unwrap();
        let saved = read("Text;Goals;Kind;Weight\r\nWe recycle.;12, 13;Action;2,5\r\nSales rose.;;;1\r\n").unwrap();
        assert_eq!(clean.with_text, saved.with_text);
        assert_eq!(clean.with_text[0].label.goals.iter().map(|goal| goal.number()).collect::<Vec<_>>(), [12, 13]);
    }

    #[test]
    fn r_pandas_and_a_totals_row_give_the_same_labels() {
        let clean = read("text,goals,kind,weight\nWe recycle.,12 13,action,1.234\nSales rose.,,,1200\n").unwrap();
        assert_eq!(clean.with_text[0].label.weight, Some(1.234));
        for saved in [
            "text,goals,kind,weight\nWe recycle.,12 13,action,1.234\nSales rose.,NA,NA,1200\nTotal,,,1201.234\n",
            ",text,goals,kind,weight\n0,We recycle.,\"[12, 13]\",action,1.2340\n1,Sales rose.,[],,\"1,200\"\n",
        ] {
            assert_eq!(read(saved).unwrap().with_text, clean.with_text);
        }
        assert!(read("text,goals,weight\nA,,\"1,200\"").unwrap_err().to_string().contains("is ambiguous"));
    }

    #[test]
    fn a_bad_label_names_its_line() {
        assert!(read("text,goals\nA,13\nB,18").unwrap_err().to_string().starts_with("line 3, goals: \"18\""));
        assert!(read("text,goals,kind\nA,,risk").unwrap_err().to_string().contains("a kind but no goal"));
        assert!(read("text,goals,theme\nA,12 13,emissions").unwrap_err().to_string().contains("is of goal 13"));
        assert!(read("text,goals,weight\nA,,2\nB,,").unwrap_err().to_string().starts_with("line 3: weight is empty"));
    }

    #[test]
    fn a_digest_ignores_case_spacing_and_punctuation() {
        assert_eq!(sentence_digest("• A, b  C."), "ba7816bf8f01");
    }
}
