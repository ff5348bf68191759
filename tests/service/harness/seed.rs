//! Filings with scores of the test's own choosing, so that the right counts are known.

use sdglens::document::{Cover, Document, Registrant, Sentence};
use sdglens::domain::{Goal, MethodName, Pledge, PledgedAmount, Standing, Theme, Topic};
use sdglens::encoder::Precision;
use sdglens::ingest::{FilingCopy, Supplied};
use sdglens::method::{ClassifierInfo, ClassifierKind, Disclosure, GoalScore, MethodInfo, Score};
use sdglens::store::{Scoring, Settings, Store};

use super::{Filing, Sandbox, block_on};

pub struct Seeder(pub Store);

/// A sentence's Item and score.
pub type Scored = (&'static str, Score);

pub fn disclosure(item: &'static str, goals: &[u8], kind: &str) -> Scored {
    let goals: Vec<_> =
        goals.iter().map(|&goal| GoalScore { goal: Goal::try_from(goal).unwrap(), score: 0.9 }).collect();
    let disclosure = Disclosure { class: goals[0].goal.class(), goals, kind: kind.parse().ok(), theme: None };
    (item, Score { score: 0.9, disclosure: Some(disclosure), ..Score::default() })
}

pub fn on_theme(theme: Theme) -> Scored {
    let (item, mut score) = disclosure("1", &[theme.goal().number()], "action");
    score.disclosure.as_mut().unwrap().theme = Some(theme);
    (item, score)
}

/// Its figure is a share.
pub fn pledge(topic: Topic, subject: &str, value: f64, deadline: i32) -> Pledge {
    Pledge {
        topic,
        subject: Some(subject.into()),
        figure: Some(PledgedAmount { text: format!("{value}%"), value, unit: PledgedAmount::PERCENT.into() }),
        deadline: Some(deadline),
        baseline: None,
        scope: None,
        measure: None,
        wording: None,
        standing: Standing::Pursued,
        text: format!("{subject}: {value}% by {deadline}."),
        score: 1.0,
    }
}

pub fn model(method: MethodName, digest: &str) -> MethodInfo {
    let classifier = ClassifierInfo { kind: ClassifierKind::Starter, base: "some/base".into() };
    MethodInfo {
        method,
        model: digest.into(),
        encoder: "some/encoder".into(),
        precision: Precision::Int8,
        classifier: (method == MethodName::Paper).then_some(classifier),
        deviations: Vec::new(),
        tagger: Some("seeded".into()),
    }
}

impl Seeder {
    pub fn new(sandbox: &Sandbox) -> Self {
        Self::with(sandbox, &Settings::default())
    }

    pub fn with(sandbox: &Sandbox, settings: &Settings) -> Self {
        Self(block_on(Store::open(settings, sandbox.path(&sandbox.data_dir))).unwrap())
    }

    /// With that many disclosures, and one sentence more.
    pub fn add(&self, filing: &Filing, disclosures: usize) -> i64 {
        let mut scored = vec![disclosure("1", &[13], "target"); disclosures];
        scored.push(("1", Score { score: 0.1, ..Score::default() }));
        self.add_scored(filing, model(MethodName::Standard, "seeded"), scored)
    }

    /// The sentences are the filing's own, over and over.
    pub fn add_scored(&self, filing: &Filing, model: MethodInfo, scored: Vec<Scored>) -> i64 {
        let registrant = |&cik: &i64| Registrant {
            cik: cik.try_into().ok(),
            name: Some(format!("Example {cik} Corp.")),
            tickers: filing.ticker.into_iter().map(Into::into).collect(),
            sic: Some(filing.sic),
        };
        let cover = Cover {
            registrants: filing.ciks.iter().map(registrant).collect(),
            form: Some(filing.form.into()),
            period_start: None,
            period_end: Some(filing.period_end),
            filed: filing.filed,
            accession: filing.accession.as_ref().map(|accession| accession.parse().unwrap()),
            public_float: filing.public_float,
        };
        let (sentences, scores): (Vec<_>, Vec<_>) = (scored.into_iter().zip(filing.business.iter().cycle()))
            .map(|((item, score), text)| {
                (Sentence { text: text.clone(), item: item.parse().ok(), ..Sentence::default() }, score)
            })
            .unzip();
        let document = Document { cover, sentences, refers_to_annual_report: filing.refers, ..Document::default() };
        let copy = FilingCopy::new(filing.html().as_bytes(), &document, Supplied::default()).unwrap().unwrap();
        let method = model.method;
        let scoring = Scoring::new(model, &document.sentences, &scores, Vec::new()).unwrap();
        block_on(copy.save(&self.0, method, Some(&scoring))).unwrap().unwrap().id
    }
}
