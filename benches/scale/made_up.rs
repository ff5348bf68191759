//! A made-up database: some filings stored as an import would store them, and then copied.

use std::path::Path;

use anyhow::{Context, Result};
use chrono::{Days, NaiveDate};
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use sdglens::analytics::Panels;
use sdglens::document::{Cover, Document, Registrant, Sentence};
use sdglens::domain::{
    Amount, FigureSource, Goal, Item, Kind, Measurement, MethodName, Metric, Quantity, Theme, Topic,
};
use sdglens::encoder::Precision;
use sdglens::history::Historian;
use sdglens::ingest::{FilingCopy, Supplied};
use sdglens::input::Table;
use sdglens::method::figures::Mention;
use sdglens::method::{Disclosure, GoalScore, MethodInfo, Score};
use sdglens::store::{Scoring, Settings, Store};
use sqlx::{Connection, PgConnection};

use crate::harness::pledge;

/// Odd, so that the copies of one fall in all years.
const ORIGINALS: u32 = 1999;
const YEARS: u32 = 8;
const SENTENCES: usize = 300;
/// The share of a filing's sentences that the next one keeps.
const KEPT: f64 = 0.7;
const ITEMS: [Item; 6] = [Item::I1, Item::I1, Item::I1a, Item::I1a, Item::I7, Item::I8];

struct Example {
    text: String,
    disclosure: Disclosure,
}

/// Company `n`, from 1, has eight years running.
pub async fn build(data_dir: &Path, filings: u32) -> Result<()> {
    let store = Store::open(&Settings::default(), data_dir.into()).await?;
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let examples = examples(&mut random)?;
    let mut latest = text(&examples, &mut random)?;
    for number in 0..filings.min(ORIGINALS) {
        let new = latest.iter_mut().zip(text(&examples, &mut random)?);
        new.filter(|_| !random.random_bool(KEPT)).for_each(|(old, new)| *old = new);
        let (sentences, scores): (_, Vec<_>) = latest.iter().cloned().unzip();
        let document = Document { cover: cover(number)?, sentences, ..Document::default() };
        let scoring = Scoring::new(model(), &document.sentences, &scores, figures(&mut random))?;
        let copy = FilingCopy::new(&number.to_le_bytes(), &document, Supplied::default())??;
        copy.save(&store, MethodName::Standard, Some(&scoring)).await??;
    }
    let socket = data_dir.join("postgres");
    let url = format!("postgres://sdglens@localhost:5432/postgres?sslmode=disable&host={}", socket.display());
    let mut connection = PgConnection::connect(&url).await?;
    let sizes = format!("set made_up.originals = {ORIGINALS}; set made_up.filings = {filings}");
    sqlx::raw_sql(sqlx::AssertSqlSafe(sizes)).execute(&mut connection).await?;
    sqlx::raw_sql(include_str!("copies.sql")).execute(&mut connection).await?;
    Historian::new(store.clone(), Panels::new(store.clone())).catch_up(MethodName::Standard, 4).await?;
    sqlx::raw_sql("vacuum analyze").execute(&mut connection).await?;
    Ok(connection.close().await?)
}

/// The project's own training sentences, for their natural spread of words.
fn examples(random: &mut ChaCha8Rng) -> Result<Vec<Example>> {
    let table = Table::parse(include_bytes!("../../labels/written/filings.csv"), &["text", "goals", "kind"])?;
    let mut examples = Vec::new();
    for row in table.rows() {
        let goals = row.text("goals").unwrap_or_default().split(|c: char| !c.is_ascii_digit());
        let goals = goals.filter_map(|goal| goal.parse::<Goal>().ok()).map(|goal| GoalScore { goal, score: 0.9 });
        let goals: Vec<_> = goals.collect();
        if let Some(first) = goals.first() {
            let (class, theme) = (first.goal.class(), Theme::of_goal(first.goal).choose(random));
            let disclosure = Disclosure { class, theme, kind: row.optional("kind")?, goals };
            examples.push(Example { text: row.required("text")?, disclosure });
        }
    }
    Ok(examples)
}

/// With 5 to 72 disclosures, each of which names one of 20,000 sites, to give the index rare words too.
fn text(examples: &[Example], random: &mut ChaCha8Rng) -> Result<Vec<(Sentence, Score)>> {
    let disclosures = random.random_range(5..=72);
    let sentence = |index: usize| {
        let (text, disclosure) = if index.is_multiple_of(4) && index / 4 < disclosures {
            let example = examples.choose(random).context("no examples")?;
            let site = random.random_range(0..20_000);
            (format!("At site{site}, as elsewhere: {}", example.text), Some(example.disclosure.clone()))
        } else {
            ("Sales were about the same as in the year before.".into(), None)
        };
        let has_target =
            disclosure.as_ref().is_some_and(|one| one.kind == Some(Kind::Target)) && random.random_bool(0.2);
        let target = || pledge(Topic::ALL[index % Topic::ALL.len()], &format!("site{index}"), 50.0, 2030);
        let targets = Vec::from_iter(has_target.then(target));
        let score = Score { score: if disclosure.is_some() { 0.9 } else { 0.0 }, disclosure, targets, trace: None };
        Ok((Sentence { text, item: ITEMS.choose(random).copied(), ..Sentence::default() }, score))
    };
    (0..SENTENCES).map(sentence).collect()
}

/// Four, which is twice what a recent 10-K has.
fn figures(random: &mut ChaCha8Rng) -> Vec<Mention> {
    let mention = |metric| {
        let (quantity, amount) =
            (Quantity::new(metric, None), Amount { value: random.random_range(1..100).into(), step: 1.0 });
        let source = FigureSource {
            printed: amount.value.to_string(),
            text: "As in the table.".into(),
            page: None,
            sentence: None,
        };
        (Measurement { quantity, amount, year: None, weight: 1.0 }, source)
    };
    [Metric::Scope1, Metric::Employees, Metric::WomenShare, Metric::UnionShare].map(mention).into()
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
        tagger: Some("made-up".into()),
    }
}
