//! The requests.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, ensure};
use axum::body::Bytes;
use rand::seq::IndexedRandom;
use reqwest::{Client, RequestBuilder};

use crate::harness::Filing;
use crate::kind::Kind;
use crate::outcomes::Outcome;

const MOST_FILINGS: usize = 60;
/// Uploaded before the load, for the reads to ask about.
const FIRST_COMPANIES: usize = 5;
const YEARS: usize = 10;
const CHEAP_READS: [&str; 5] = [
    "/companies/{n}/trend",
    "/companies/{n}/trend?format=csv&goal=13",
    "/companies?q=example",
    "/filings/{n}",
    "/jobs?limit=20",
];
const ANALYSES: [&str; 5] = [
    "/companies/{n}/disclosures?limit=20",
    "/companies/{n}/peers",
    "/years",
    "/screen",
    "/search?q=emissions&limit=20",
];

pub struct Mix {
    client: Client,
    url: String,
    /// Each file, with its sentences.
    filings: Vec<(Bytes, Vec<String>)>,
    uploads: AtomicUsize,
}

impl Mix {
    pub fn new(folder: &Path, url: &str) -> Result<Self> {
        let read = |entry: walkdir::DirEntry| {
            let file = std::fs::read(entry.path()).ok()?;
            let sentences = sdglens::document::read(&file).ok()?.sentences;
            (sentences.len() > 100)
                .then(|| (file.into(), sentences.into_iter().map(|sentence| sentence.text).collect()))
        };
        let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
        let filings: Vec<_> = entries.filter_map(read).take(MOST_FILINGS).collect();
        ensure!(!filings.is_empty(), "{} holds no filing", folder.display());
        // Shorter than the server's, so that no request meets a connection as it closes.
        let client = Client::builder().no_proxy().pool_idle_timeout(std::time::Duration::from_secs(10)).build()?;
        Ok(Self { client, url: url.into(), filings, uploads: AtomicUsize::new(0) })
    }

    pub async fn seed(&self) -> Vec<Outcome> {
        futures_util::future::join_all((0..FIRST_COMPANIES * YEARS).map(|_| self.send(Kind::Upload))).await
    }

    pub async fn send(&self, kind: Kind) -> Outcome {
        Outcome::of(kind, self.request(kind)).await
    }

    fn request(&self, kind: Kind) -> RequestBuilder {
        let (url, (file, sentences)) = (&self.url, self.filings.choose(&mut rand::rng()).unwrap());
        let read = |paths: &[&str]| {
            let company = rand::random_range(1..=FIRST_COMPANIES).to_string();
            self.client.get(format!("{url}{}", paths.choose(&mut rand::rng()).unwrap().replace("{n}", &company)))
        };
        match kind {
            Kind::CheapRead => read(&CHEAP_READS),
            Kind::Analysis => read(&ANALYSES),
            Kind::Export => self.client.get(format!("{url}/export/panel")),
            Kind::ClassifyText => {
                let start = rand::random_range(5..sentences.len());
                self.client.post(format!("{url}/classify")).body(sentences[start - 5..start].join(" "))
            }
            Kind::ClassifyFiling => self.client.post(format!("{url}/classify")).body(file.clone()),
            Kind::Upload => self.client.post(format!("{url}/filings")).body(self.new_filing()),
        }
    }

    /// A real filing's sentences under a made-up company and year, so that no two are the same filing.
    fn new_filing(&self) -> String {
        let number = self.uploads.fetch_add(1, Ordering::Relaxed);
        let (company, year) = (number / YEARS, 2010 + number % YEARS);
        let sentences = &self.filings[company % self.filings.len()].1;
        let business = sentences.iter().map(|sentence| sentence.replace('<', "&lt;")).collect();
        Filing { business, ..Filing::new(company as i64 + 1, &format!("{year}-12-31")) }.submission()
    }
}
