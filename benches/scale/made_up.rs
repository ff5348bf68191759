//! A made-up database: some filings stored as an import would store them, and then copied.

use std::path::Path;

use anyhow::{Context, Result};
use chrono::{Days, NaiveDate};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use sdglens::document::{Cover, Document, Registrant, Sentence};
use sdglens::domain::{Goal, Item, Kind, MethodName};
use sdglens::encoder::Precision;
use sdglens::ingest::{FilingCopy, Supplied};
use sdglens::input::Table;
use sdglens::method::{Disclosure, GoalScore, MethodInfo, Score};
use sdglens::store::{Scoring, Settings, Store};
use sqlx::{Connection, PgConnection};

/// Odd, so that the copies of one fall in all years.
const ORIGINALS: u32 = 1999;
const YEARS: u32 = 8;
const SENTENCES: usize = 300;
const ITEMS: [Item; 6] = [Item::I1, Item::I1, Item::I1a, Item::I1a, Item::I7, Item::I8];

struct Example {
    text: String,
    disclosure: Disclosure,
}

/// Company `n`, from 1, has eight years running.
pub async fn build(data_dir: &Path, filings: u32) -> Result<()> {
    let store = Store::open(&Settings::default(), data_dir.into()).await?;
    let (examples, mut random) = (examples()?, ChaCha8Rng::seed_from_u64(1));
    for number in 0..filings.min(ORIGINALS) {
        let (sentences, scores) = text(&examples, &mut random)?;
        let document = Document { cover: cover(number)?, sentences, ..Document::default() };
        let scoring = Scoring::new(model(), &document.sentences, &scores)?;
        let copy = FilingCopy::new(&number.to_le_bytes(), &document, Supplied::default())??;
        copy.save(&store, MethodName::Standard, Some(&scoring)).await??;
    }
    let socket = data_dir.join("postgres");
    let url = format!("postgres://sdglens@localhost:5432/postgres?sslmode=disable&host={}", socket.display());
    let mut connection = PgConnection::connect(&url).await?;
    let sizes = format!("set made_up.originals = {ORIGINALS}; set made_up.filings = {filings}");
    sqlx::raw_sql(sqlx::AssertSqlSafe(sizes)).execute(&mut connection).await?;
    sqlx::raw_sql(include_str!("copies.sql")).execute(&mut connection).await?;
    sqlx::raw_sql("vacuum analyze").execute(&mut connection).await?;
    Ok(connection.close().await?)
}

/// The project's own training sentences, for their natural spread of words.
fn examples() -> Result<Vec<Example>> {
    let table = Table::parse(include_bytes!("../../labels/written/reports.csv"), &["text", "goals", "kind"])?;
    let mut examples = Vec::new();
    for row in table.rows() {
        let goals = row.text("goals").unwrap_or_default().split(|c: char| !c.is_ascii_digit());
        let goals = goals.filter_map(|goal| goal.parse::<Goal>().ok()).map(|goal| GoalScore { goal, score: 0.9 });
        let goals: Vec<_> = goals.collect();
        if let Some(first) = goals.first() {
            let disclosure = Disclosure { class: first.goal.class(), kind: row.optional::<Kind>("kind")?, goals };
            examples.push(Example { text: row.required("text")?, disclosure });
        }
    }
    Ok(examples)
}

/// With 5 to 72 disclosures, each of which names one of 20,000 sites, to give the index rare words too.
fn text(examples: &[Example], random: &mut ChaCha8Rng) -> Result<(Vec<Sentence>, Vec<Score>)> {
    let disclosures = random.random_range(5..=72);
    let sentence = |index: usize| {
        let (text, disclosure) = if index.is_multiple_of(4) && index / 4 < disclosures {
            let example = examples.choose(random).context("no examples")?;
            let site = random.random_range(0..20_000);
            (format!("At site{site}, as elsewhere: {}", example.text), Some(example.disclosure.clone()))
        } else {
            ("Sales were about the same as in the year before.".into(), None)
        };
        let score = Score { score: if disclosure.is_some() { 0.9 } else { 0.0 }, disclosure, ..Score::default() };
        Ok((Sentence { text, item: ITEMS.choose(random).copied(), ..Sentence::default() }, score))
    };
    (0..SENTENCES).map(sentence).collect()
}

/// `copies.sql` deals out the facts.
fn cover(number: u32) -> Result<Cover> {
    let period_end = NaiveDate::from_ymd_opt(2009 + (number % YEARS) as i32, 12, 31).context("no such date")?;
    let cik = i64::from(1 + number / YEARS).try_into()?;
    Ok(Cover {
        registrants: vec![Registrant { cik: Some(cik), name: None, tickers: Vec::new(), sic: None }],
        form: Some("10-K".into()),
        period_end: Some(period_end),
        filed: Some(period_end + Days::new(60)),
        ..Cover::default()
    })
}

fn model() -> MethodInfo {
    MethodInfo {
        method: MethodName::Standard,
        model: "made-up".into(),
        encoder: "none".into(),
        precision: Precision::Int8,
        classifier: None,
        deviations: Vec::new(),
    }
}
