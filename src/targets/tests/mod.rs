mod following;
mod reading;

use super::*;

/// The filings are for 2021 and the years after.
fn targets(filings: &[&[&str]]) -> Vec<Target> {
    targets_in(DocumentKind::Annual, filings)
}

fn targets_in(document: DocumentKind, filings: &[&[&str]]) -> Vec<Target> {
    let texts: Vec<_> = (2021..).zip(filings).map(|(year, text)| ScoredText::made_up(year, text)).collect();
    follow(&texts, &Names::new(Some("Glassworks Inc."), &[]), document).unwrap()
}
