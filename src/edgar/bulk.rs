//! `submissions.zip`: every filer's list. Its directory alone would fill hundreds of megabytes, so it is read an entry
//! at a time, and only companies with annual filings are kept.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;

use anyhow::{Context, Result, ensure};
use flate2::read::DeflateDecoder;
use memchr::memmem;
use rawzip::{CompressionMethod, RECOMMENDED_BUFFER_SIZE, ZipArchive};

use super::lists::{CompanyList, FORM_STARTS, company_of};
use crate::document::MAX_BYTES;

/// By CIK. `progress` gets the entries read and their total. Blocks.
pub fn read_bulk(file: File, mut progress: impl FnMut(u64, u64)) -> Result<Vec<CompanyList>> {
    let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
    let archive = ZipArchive::from_file(file, &mut buffer).context("it is not a whole zip archive")?;
    let mut entries = archive.entries(&mut buffer);
    let mut companies = BTreeMap::new();
    let (mut json, mut done, mut has_lists) = (Vec::new(), 0, false);
    while let Some(entry) = entries.next_entry()? {
        done += 1;
        progress(done, archive.entries_hint());
        let path = String::from_utf8_lossy(entry.file_path().as_ref()).into_owned();
        let Some((cik, is_page)) = path.rsplit('/').next().and_then(company_of) else { continue };
        has_lists = true;
        let mut list = companies.remove(&cik).unwrap_or_else(|| CompanyList::new(cik));
        let mut read = || {
            let stored = archive.get_entry(entry.wayfinder())?;
            let inflated: Box<dyn Read> = match entry.compression_method() {
                CompressionMethod::STORE => Box::new(stored.reader()),
                _ => Box::new(DeflateDecoder::new(stored.reader())),
            };
            json.clear();
            stored.verifying_reader(inflated).take(MAX_BYTES as u64).read_to_end(&mut json)?;
            add(&mut list, &json, is_page)
        };
        let has_pages = read().unwrap_or_else(|error| {
            list.gaps.push(format!("cannot read {path:?} in the archive: {error}"));
            false
        });
        if has_pages || !is_blank(&list) {
            list.filings.shrink_to_fit();
            companies.insert(cik, list);
        }
    }
    ensure!(has_lists, "it holds no file named like CIK0000320193.json");
    Ok(companies.into_values().filter(|list| !list.filings.is_empty() || !list.gaps.is_empty()).collect())
}

/// Returns whether it names older pages, which may hold annual filings.
fn add(list: &mut CompanyList, json: &[u8], is_page: bool) -> Result<bool> {
    let has = |text: &str| memmem::find(json, text.as_bytes()).is_some();
    // Most filers are people and funds, whose lists need no parsing.
    if !FORM_STARTS.iter().any(|start| has(&format!("\"{start}"))) && !has("-submissions-") {
        return Ok(false);
    }
    if is_page {
        list.add_page(serde_json::from_slice(json)?);
        return Ok(false);
    }
    Ok(!list.add_front(serde_json::from_slice(json)?).is_empty())
}

fn is_blank(list: &CompanyList) -> bool {
    *list == CompanyList::new(list.cik)
}
