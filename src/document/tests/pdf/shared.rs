//! The 50 real reports in `../shared/reports`, read once for all of these tests.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::document::tests::shared::{files, rows};
use crate::document::{Document, PdfError, ReadError, read};

static REPORTS: LazyLock<BTreeMap<String, Result<Document, ReadError>>> =
    LazyLock::new(|| files("reports/pdf.tar.zst", read));

#[test]
#[ignore = "needs ../shared"]
fn only_the_garbled_and_japanese_reports_are_refused() {
    let refused: Vec<_> = REPORTS.iter().filter_map(|(name, read)| Some((&**name, read.clone().err()?))).collect();
    assert_eq!(
        refused,
        [
            ("pfe-netzero-2022.pdf", PdfError::Garbled.into()),
            ("tokyo-gas-factbook-2022.pdf", PdfError::Language("Japanese".into()).into()),
            ("tpg-telecom-sus-2023.pdf", PdfError::Garbled.into())
        ]
    );
    assert!(REPORTS.values().flatten().all(|report| !report.notes.truncated));
}

/// The set is for measuring only, so this does not show its misses.
#[test]
#[ignore = "needs ../shared"]
fn sentences_come_out_whole() {
    let plain =
        |text: &str| -> String { text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect() };
    let labels = rows("labels/pdf_sentences.csv");
    let pages_of = |row: &BTreeMap<String, String>| -> Vec<u32> {
        let (wanted, found) = (plain(&row["text"]), REPORTS[&row["file"]].iter().flat_map(|report| &report.sentences));
        found.filter(|sentence| plain(&sentence.text) == wanted).filter_map(|sentence| sentence.page).collect()
    };
    let whole = labels.iter().filter(|row| !pages_of(row).is_empty()).count();
    let in_place = labels.iter().filter(|row| pages_of(row).contains(&row["page"].parse().unwrap())).count();
    println!("{whole} of {} sentences are whole, and {in_place} on the labelled page", labels.len());
    assert!(whole * 100 >= labels.len() * 95);
}
