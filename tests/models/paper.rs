use std::path::Path;

use sdglens::domain::{Class, Goal, MethodName};
use sdglens::encoder::{Precision, Source};
use sdglens::engine::Settings;
use sdglens::input::Table;
use sdglens::method::paper::{self, Similarity};
use sdglens::method::{ClassifierKind, Stage};
use sdglens::train::Recipe;
use sdglens::train::labels::Labels;
use sdglens::train::paper::{ARTICLE_RECIPE, Filings, Plan, train};

use crate::fixtures::{MINILM, SENTENCES, SMALL_CLASSIFIER, Silent, load, on_cpu, score, tiny_bert};

/// The sentence that Kim, Lee and Yoo (2024) work through, and the cosines that they print for it.
const WORKED_EXAMPLE: (&str, [f32; 17]) = (
    "We are committed to protecting our environment and addressing climate change issues through product \
     responsibility, water stewardship, and GHG emissions reduction",
    [0.34, 0.66, 0.43, 0.45, 0.34, 0.61, 0.48, 0.39, 0.60, 0.43, 0.52, 0.60, 0.80, 0.69, 0.74, 0.53, 0.68],
);

fn settings(data: &Path, base: Source, encoder: Source) -> Settings {
    let paper = paper::Settings { paper_base: Some(base), paper_encoder: encoder, ..paper::Settings::default() };
    Settings { models_dir: data.into(), paper, ..on_cpu() }
}

/// Both models are the tiny one, for tests of all but what the scores are.
fn tiny_settings(data: &Path) -> Settings {
    tiny_bert(data);
    settings(data, Source::Folder(data.into()), Source::Folder(data.into()))
}

#[test]
fn the_worked_example_has_the_cosines_that_the_article_prints() {
    for (precision, tolerance) in [(Precision::F32, 0.006), (Precision::Int8, 0.03)] {
        let similarity = Similarity::load(&paper::Settings::default(), precision).unwrap();
        let cosines = similarity.compare(&[similarity.candidate(WORKED_EXAMPLE.0).unwrap()]).unwrap()[0];
        assert!(
            cosines.by_goal.iter().zip(WORKED_EXAMPLE.1).all(|(ours, printed)| (ours - printed).abs() <= tolerance),
            "{cosines:?}"
        );
        assert_eq!(cosines.prevailing_goal.unwrap().number(), 13);
    }
}

#[test]
fn the_starters_examples_follow_the_articles_rule() {
    let similarity = Similarity::load(&paper::Settings::default(), Precision::Int8).unwrap();
    let table = Table::open("models/starter.csv".as_ref(), &["text", "goal"]).unwrap();
    // Each kind of CPU rounds in its own way.
    let slack = 0.03;
    for row in table.rows().step_by(40) {
        let text = row.text("text").unwrap();
        let cosines = similarity.compare(&[similarity.candidate(text).unwrap()]).unwrap()[0].by_goal;
        let follows = match row.optional::<Goal>("goal").unwrap() {
            Some(goal) => cosines[goal.index()] >= 0.8 - slack,
            None => cosines.iter().all(|&cosine| cosine < 0.5 + slack),
        };
        assert!(follows && similarity.stage_that_drops(text).is_none(), "{text}: {cosines:?}");
    }
}

#[test]
fn each_sentence_shows_the_stage_that_dropped_it() {
    let data = tempfile::tempdir().unwrap();
    let mut settings = settings(data.path(), Source::new(SMALL_CLASSIFIER), Source::new(MINILM));
    let sentences = [
        "We recycle our waste.",
        "The credit facility matures in May 2029.",
        "Total greenhouse gas emissions of the company in 2021",
        "The employee stock plan was amended in March.",
        "We take urgent action to combat climate change and cut our greenhouse gas emissions.",
    ];
    settings.paper.confidence_threshold = 0.3;
    let scorer = load(MethodName::Paper, &settings).unwrap();
    let scores = score(&scorer, &sentences);
    let traces: Vec<_> = scores.iter().map(|score| score.trace.as_deref().unwrap()).collect();
    let stages = [Stage::Length, Stage::Lexicon, Stage::Grammar, Stage::Similarity].map(Some);
    assert_eq!(traces.iter().map(|trace| trace.stage).collect::<Vec<_>>(), [&stages[..], &[None]].concat());
    assert_eq!(
        traces.iter().map(|trace| trace.similarities.is_some()).collect::<Vec<_>>(),
        [false, false, false, true, true]
    );
    let kept = scores[4].disclosure.as_ref().unwrap();
    assert_eq!((kept.class, kept.first_goal().number(), kept.kind), (Class::Eg, 13, None));
    assert_eq!(scores[4].score, traces[4].class_probabilities.unwrap()[Class::Eg as usize]);

    settings.paper.confidence_threshold = 1.0;
    let stricter = load(MethodName::Paper, &settings).unwrap();
    assert_eq!(score(&stricter, &sentences[4..])[0].trace.as_ref().unwrap().stage, Some(Stage::Confidence));
}

#[test]
fn the_digest_follows_the_settings_and_not_the_folder() {
    let (data, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let info = |settings: &Settings| load(MethodName::Paper, settings).unwrap().info().clone();
    let base = tiny_settings(data.path());
    assert_eq!(info(&base).model, info(&tiny_settings(elsewhere.path())).model);

    std::fs::write(data.path().join("words.txt"), "carbon").unwrap();
    type Change<'a> = &'a dyn Fn(&mut Settings);
    let changes: [(Change, &str); 4] = [
        (&|settings| settings.paper.lexicon = Some(data.path().join("words.txt")), "words.txt"),
        (&|settings| settings.paper.similarity_threshold = 0.6, "cosine of 0.6"),
        (&|settings| settings.paper.confidence_threshold = 0.7, "probability of 0.7"),
        (&|settings| settings.precision = Precision::F32, "starter"),
    ];
    for (change, deviation) in changes {
        let mut settings = base.clone();
        change(&mut settings);
        assert_ne!(info(&settings).model, info(&base).model, "{deviation}");
        assert!(info(&settings).deviations.concat().contains(deviation), "{deviation}");
    }
}

#[test]
fn training_replaces_the_starter_and_a_longer_run_goes_on_from_a_shorter() {
    let data = tempfile::tempdir().unwrap();
    let settings = tiny_settings(data.path());
    let folder = settings.trained_dir(MethodName::Paper);
    let run = |epochs, restart, filings: Vec<Vec<String>>| {
        let recipe = Recipe { epochs, learning_rate: 0.01, ..ARTICLE_RECIPE };
        let plan =
            Plan { settings: settings.paper.clone(), precision: Precision::Int8, min_similarity: 0.8, recipe, restart };
        let report =
            train(&plan, Filings { count: 1, sentences: filings.into_iter().map(Ok) }, &folder, &Silent).unwrap();
        (report, load(MethodName::Paper, &settings).unwrap().info().clone())
    };
    let filings = vec![SENTENCES.map(String::from).to_vec()];
    assert_eq!(
        load(MethodName::Paper, &settings).unwrap().info().classifier.as_ref().unwrap().kind,
        ClassifierKind::Starter
    );

    run(1, false, filings.clone());
    // With no filings to read, only the saved examples can give the same result.
    let (resumed, resumed_info) = run(3, false, Vec::new());
    let (whole, info) = run(3, true, filings);
    assert_eq!(serde_json::to_value(&resumed).unwrap(), serde_json::to_value(&whole).unwrap());
    assert_eq!((resumed_info, whole.curve.len(), whole.funnel.sentences), (info.clone(), 3, SENTENCES.len()));
    assert_eq!(info.classifier.unwrap().kind, ClassifierKind::FineTuned);
    assert!(info.deviations.contains(&"In training: The number of epochs is 3, not 10.".to_owned()));
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_word_list_is_known_as_the_articles_and_ours_catches_the_test_disclosures() {
    let similarity =
        |lexicon| Similarity::load(&paper::Settings { lexicon, ..paper::Settings::default() }, Precision::F32).unwrap();
    assert_eq!(similarity(Some("../shared/reference/bbk_2020_482.csv".into())).deviations(), [""; 0]);

    let (ours, labels) = (similarity(None), Labels::read(&["../shared/labels/test.csv"]).unwrap());
    let share_passed = |only_disclosures: bool| {
        let rows = labels.with_text.iter().filter(|row| row.label.is_disclosure() || !only_disclosures);
        let passed =
            rows.clone().filter(|row| ours.stage_that_drops(&row.text).is_none_or(|stage| stage > Stage::Lexicon));
        passed.filter_map(|row| row.label.weight).sum::<f64>() / rows.filter_map(|row| row.label.weight).sum::<f64>()
    };
    println!("caught {}, passed {}", share_passed(true), share_passed(false));
    assert!(share_passed(true) >= 0.95 && share_passed(false) <= 1.0 / 3.0);
}
