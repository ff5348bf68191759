use std::path::Path;

use sdglens::domain::{Kind, MethodName, Theme};
use sdglens::encoder::{Precision, Source};
use sdglens::engine::{Scorer, Settings};
use sdglens::method::Score;
use sdglens::method::model::Model;
use sdglens::method::standard::Standard;
use sdglens::train::evaluate::Evaluation;
use sdglens::train::labels::{Label, Labelled, Labels};
use sdglens::train::sentences::by_digest;
use sdglens::train::standard::{Corpus, RECIPE, distil_gate, fine_tune};
use sdglens::train::{Recipe, Start};

use crate::fixtures::{SENTENCES, SHIPPED, SMALL_CLASSIFIER, Silent, load, on_cpu, score, tiny_bert};

fn first_goals(scores: &[Score]) -> Vec<Option<u8>> {
    scores.iter().map(|score| score.disclosure.as_ref().map(|found| found.first_goal().number())).collect()
}

#[test]
fn plain_cases_get_their_goal_and_kind_in_either_precision() {
    let exact = load(MethodName::Standard, &Settings { precision: Precision::F32, ..Settings::default() }).unwrap();
    assert_ne!(exact.info().model, SHIPPED.info().model);
    for scorer in [&exact, &*SHIPPED] {
        let scores = score(scorer, &SENTENCES);
        assert_eq!(first_goals(&scores), [Some(13), None, Some(5), None, Some(6), None, Some(16), Some(2)]);
        let kinds = [0, 2, 6].map(|at| scores[at].disclosure.as_ref().unwrap().kind.unwrap());
        assert_eq!(kinds, [Kind::Target, Kind::Result, Kind::Action]);
    }
}

#[test]
fn a_theme_is_within_the_first_goal() {
    use Theme::{AntiCorruption, Emissions, Food, Gender, WaterPollution};
    let themes: Vec<_> = score(&SHIPPED, &SENTENCES).into_iter().filter_map(|score| score.disclosure?.theme).collect();
    assert_eq!(themes, [Emissions, Gender, WaterPollution, AntiCorruption, Food]);
}

#[test]
fn bad_news_is_a_disclosure_and_no_target() {
    let sentences = [
        "We have withdrawn our 2030 net zero target.",
        "We will not reach net zero by 2040.",
        "We have made no commitment to become carbon neutral by 2050.",
        "Two contractors died at our plant in March.",
        "The agency fined us $4 million for spilling diesel into the creek.",
    ];
    for (score, sentence) in score(&SHIPPED, &sentences).into_iter().zip(sentences) {
        assert_ne!(score.disclosure.expect(sentence).kind, Some(Kind::Target), "{sentence}");
    }
}

#[test]
fn nearly_no_written_denial_is_a_target_and_most_pledges_beside_them_are() {
    let rows = Labels::read(&["labels/themes/denials.csv"]).unwrap().with_text;
    let scores = score(&SHIPPED, &Vec::from_iter(rows.iter().map(|row| &row.text)));
    let share_of_targets = |labelled: Kind| {
        let own = rows.iter().zip(&scores).filter(|(row, _)| row.label.kind == Some(labelled));
        let kinds = Vec::from_iter(own.filter_map(|(_, score)| score.disclosure.as_ref()?.kind));
        kinds.iter().filter(|&&kind| kind == Kind::Target).count() as f64 / kinds.len() as f64
    };
    let shares = [Kind::Context, Kind::Target].map(share_of_targets);
    assert!(shares[0] < 0.08 && shares[1] > 0.7, "{shares:?}");
}

#[test]
fn key_words_in_another_sense_are_no_disclosure() {
    let sentences =
        ["Net zero balance accounts", "We expect a sustainable rate of growth in a tough business climate."];
    assert_eq!(first_goals(&score(&SHIPPED, &sentences)), [None; 2]);
}

#[test]
fn scores_do_not_depend_on_the_batch_or_the_threads() {
    let alone: Vec<_> = SENTENCES.iter().flat_map(|sentence| score(&SHIPPED, &[sentence])).collect();
    for threads in [1, 5] {
        let scorer = load(MethodName::Standard, &Settings { threads: threads.try_into().ok(), ..on_cpu() }).unwrap();
        assert!(score(&scorer, &SENTENCES.repeat(40)).chunks(SENTENCES.len()).all(|scores| scores == alone));
    }
}

#[test]
fn a_statement_far_past_the_window_is_found() {
    let filler =
        "the notes, the warrants, the leases and the related agreements described in the schedule, ".repeat(60);
    let pledge =
        "and we will cut our greenhouse gas emissions by half by 2030 and reach net zero carbon emissions by 2050.";
    assert_eq!(first_goals(&score(&SHIPPED, &[format!("{filler}{pledge}"), filler])), [Some(13), None]);
}

#[test]
fn text_with_no_words_is_no_disclosure() {
    assert_eq!(first_goals(&score(&SHIPPED, &["", " ", "—", "***", "12345", "你好，世界。"])), [None; 6]);
}

#[test]
fn another_backbone_than_the_one_trained_from_is_refused() {
    let settings = Settings { standard_backbone: Some(Source::new(SMALL_CLASSIFIER)), ..Settings::default() };
    assert!(load(MethodName::Standard, &settings).err().unwrap().contains("are not those of"));
}

fn made_up(at: usize) -> Labelled {
    let (noun, goal) = [("carbon", Some(13)), ("water", Some(6)), ("prices", None), ("sales", None)][at % 4];
    let goals = goal.into_iter().map(|goal: u8| goal.try_into().unwrap()).collect();
    let label = Label { goals, kind: goal.map(|_| Kind::Action), ..Label::default() };
    Labelled { text: format!("we cut {noun} {at} ."), label }
}

/// Trains a tiny model, and loads it as a command would: from the data folder.
fn train(backbone: &Path, corpus: &Corpus, teacher: Option<Standard>, data: &Path) -> Scorer {
    let settings = Settings { models_dir: data.into(), ..on_cpu() };
    let folder = settings.trained_dir(MethodName::Standard);
    let recipe = Recipe { epochs: 16, batch_size: 16, learning_rate: 0.005, ..RECIPE };
    let start = Start::from_backbone(&Source::Folder(backbone.into())).unwrap();
    fine_tune(&start, corpus, teacher, recipe, &folder, &Silent).unwrap();
    distil_gate(corpus, Precision::Int8, 0, &folder, &Silent).unwrap();
    load(MethodName::Standard, &settings).unwrap()
}

#[test]
fn a_trained_model_gives_its_labels_and_teaches_a_student_those_that_it_lacks() {
    let [backbone, first, second] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    tiny_bert(backbone.path());
    let labels = |with_text| Labels { with_text, ..Labels::default() };
    let unseen: Vec<_> = (400..404).map(|at| made_up(at).text).collect();
    let corpus = Corpus::new(labels((0..400).map(made_up).collect()), Labels::default(), by_digest(Vec::new()));
    let teacher = train(backbone.path(), &corpus, None, first.path());
    assert_eq!(first_goals(&score(&teacher, &unseen)), [Some(13), Some(6), None, None]);

    let (water, others): (Vec<_>, Vec<_>) = (0..400).map(made_up).partition(|row| row.text.contains("water"));
    let unlabelled = by_digest(vec![("a.htm".into(), water.into_iter().map(|row| row.text).collect())]);
    let corpus = Corpus::new(labels(others), Labels::default(), unlabelled);
    let teacher = Standard::load(&Model::read(&first.path().join("standard")).unwrap(), None, Precision::Int8);
    let student = train(backbone.path(), &corpus, Some(teacher.unwrap()), second.path());
    assert_eq!(first_goals(&score(&student, &unseen)), [Some(13), Some(6), None, None]);
}

#[test]
#[ignore = "needs ../shared"]
fn the_shipped_model_holds_its_figures_on_the_shared_test_sets() {
    for (file, least) in [("test", [0.875, 0.94, 0.90]), ("reports", [0.875, 0.86, 0.80])] {
        let rows = Labels::read(&[format!("../shared/labels/{file}.csv")]).unwrap().with_text;
        let scores = score(&SHIPPED, &rows.iter().map(|row| &row.text).collect::<Vec<_>>());
        let Evaluation { disclosure, first_goal, theme, .. } =
            Evaluation::new(rows.iter().map(|row| &row.label).zip(&scores));
        let figures = [disclosure.f1, first_goal, theme].map(Option::unwrap);
        assert!(figures.iter().zip(least).all(|(&figure, least)| figure >= least), "{file}: {figures:?}");
    }
}
