//! The 633 real filings in `../shared/filings`, read once for all of these tests.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::document::{Document, read};
use crate::domain::Item;

static FILINGS: LazyLock<BTreeMap<String, Document>> = LazyLock::new(|| {
    let of_set = |set| files(&format!("filings/{set}.tar.zst"), |bytes| read(bytes).unwrap());
    ["series", "recent", "older", "other"].into_iter().flat_map(of_set).collect()
});

/// What `read` makes of each file of an archive, by its name.
pub fn files<T>(archive: &str, read: impl Fn(&[u8]) -> T) -> BTreeMap<String, T> {
    let (file, mut files) = (File::open(shared(archive)).unwrap(), BTreeMap::new());
    for entry in tar::Archive::new(zstd::Decoder::new(file).unwrap()).entries().unwrap() {
        let (mut entry, mut bytes) = (entry.unwrap(), Vec::new());
        if entry.read_to_end(&mut bytes).unwrap() > 0 {
            files.insert(entry.path().unwrap().file_name().unwrap().to_str().unwrap().to_owned(), read(&bytes));
        }
    }
    files
}

fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path)
}

pub fn rows(path: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_path(shared(path)).unwrap().deserialize().map(Result::unwrap).collect()
}

fn count(name: &str, item: Item) -> usize {
    FILINGS[name].sentences.iter().filter(|sentence| sentence.item == Some(item)).count()
}

fn text(fact: Option<impl ToString>) -> Option<String> {
    fact.map(|fact| fact.to_string())
}

#[test]
#[ignore = "needs ../shared"]
fn cover_facts_agree_with_the_manifest() {
    let manifest = rows("filings/manifest.csv");
    assert_eq!(manifest.len(), FILINGS.len());
    for row in manifest {
        let Document { cover, notes, .. } = &FILINGS[&row["file"]];
        let first = cover.registrants.first().cloned().unwrap_or_default();
        let (is_sgml, is_xbrl) = (row["format"] == "sgml", row["format"] == "ixbrl");
        for (column, found, is_stated) in [
            ("form", cover.form.clone(), true),
            ("period_end", text(cover.period_end), true),
            ("cik", text(first.cik), is_sgml || is_xbrl),
            ("filed", text(cover.filed), is_sgml),
            ("accession", text(cover.accession.as_ref()), is_sgml),
            ("sic", text(first.sic), is_sgml),
        ] {
            let expected = Some(row[column].clone()).filter(|_| is_stated);
            assert!(found == expected || row[column].is_empty(), "{} {column}: {found:?}", row["file"]);
        }
        let has_ticker = first.tickers.is_empty()
            || row["ticker"].is_empty()
            || first.tickers.contains(&crate::domain::normal_ticker(&row["ticker"]));
        assert!(has_ticker && !notes.truncated, "{}: {:?}", row["file"], first.tickers);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn public_floats_are_the_printed_ones() {
    for (name, dollars) in [
        ("azek-10k-2023.htm", 2_796_678_033.0),
        ("lexx-10k-2023.htm", 16.2e6),
        ("nke-10k-2024.htm", 140_871_272_720.0),
        ("nke-10k-2006.htm", 488_038_576.0 + 16_212_090_022.0),
        ("cme-10k-2024.htm", 70.4e9),
        ("ccl-10k-2024.htm", 15.6e9),
        ("us-west-inc-10k-1994.txt", 18_250_730_316.0),
    ] {
        assert_eq!(FILINGS[name].cover.public_float, Some(dollars), "{name}");
    }
    assert_eq!(FILINGS["yummies-inc-10k-2022.htm"].cover.public_float, None, "it tags a count of shares");
}

#[test]
#[ignore = "needs ../shared"]
fn a_joint_filing_names_both_registrants() {
    let registrants = &FILINGS["ccl-10k-2024.htm"].cover.registrants;
    let found: Vec<_> = registrants.iter().map(|r| (r.cik.unwrap().get(), r.tickers.join(" "))).collect();
    assert_eq!(found, [(815097, "CCL".to_owned()), (1125259, "CUK".to_owned())]);
}

#[test]
#[ignore = "needs ../shared"]
fn annual_reports_are_read_or_missed() {
    let state = |name: &str| (FILINGS[name].refers_to_annual_report, FILINGS[name].has_annual_report);
    assert_eq!(state("msft-10k-1996.txt"), (true, true));
    assert!(count("msft-10k-1996.txt", Item::I7) > 50 && count("msft-10k-1996.txt", Item::I8) > 50);
    for name in ["jnj-10k-2014.htm", "ibm-10k-2024.htm", "wfc-10k-2024.htm"] {
        assert_eq!(state(name), (true, false), "{name}");
    }
    for name in ["jnj-10k-2016.htm", "aapl-10k-2023.htm", "ge-10k-2000.txt", "ge-10k-2024.htm"] {
        assert_eq!(state(name), (false, false), "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn items_are_found_wherever_they_have_headings() {
    let annual: Vec<_> = rows("filings/manifest.csv").into_iter().filter(|row| row["set"] != "other").collect();
    let lacking = |item, since: &str| -> Vec<&str> {
        let rows = annual.iter().filter(|row| row["period_end"].as_str() > since && count(&row["file"], item) == 0);
        rows.map(|row| row["file"].as_str()).collect()
    };
    // GE and Intel have only an index; the rest say "Not applicable", or give Item 7 under Item 1.
    for (item, since, most) in [(Item::I1, "", 5), (Item::I1a, "2005-12", 13), (Item::I7, "", 7)] {
        assert!(lacking(item, since).len() <= most, "Item {item}: {:?}", lacking(item, since));
    }
    for name in ["ge-10k-2024.htm", "intc-10k-2024.htm"] {
        assert!(FILINGS[name].sentences.len() > 1000 && FILINGS[name].sentences.iter().all(|s| s.item.is_none()));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn disclosures_that_another_extractor_found_are_kept() {
    let letters = |text: &str| -> String { text.chars().filter(char::is_ascii_alphabetic).collect() };
    let texts: BTreeMap<_, String> = FILINGS
        .iter()
        .map(|(name, filing)| (name, filing.sentences.iter().map(|s| letters(&s.text)).collect()))
        .collect();
    let disclosures: Vec<_> = rows("labels/train.csv").into_iter().filter(|row| !row["goals"].is_empty()).collect();
    let kept = disclosures.iter().filter(|row| texts[&row["file"]].contains(&letters(&row["text"]))).count();
    assert!(kept * 1000 >= disclosures.len() * 995, "{kept} of {}", disclosures.len());
}
