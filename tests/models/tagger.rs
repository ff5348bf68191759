use sdglens::domain::{MethodName, Pledge};
use sdglens::encoder::{Precision, Source};
use sdglens::engine::{Priority, Scorer, Settings};
use sdglens::input::Table;
use sdglens::method::Passage;
use sdglens::train::pledges::evaluate;
use sdglens::train::pledges::labels::PledgeLabels;
use sdglens::train::tagger::{RECIPE, distil_gate, fine_tune};
use sdglens::train::{Recipe, Start};

use crate::fixtures::{RUNTIME, SHIPPED, Silent, load, on_cpu, tiny_bert};

/// Each as `topic|value|deadline|baseline|standing`.
fn pledges(scorer: &Scorer, sentence: &str) -> String {
    let show = |Pledge { topic, figure, deadline, baseline, standing, .. }: &Pledge| {
        let numbers = [figure.as_ref().map(|figure| figure.value), deadline.map(f64::from), baseline.map(f64::from)];
        let numbers = numbers.map(|number| number.map_or_else(String::new, |number| number.to_string()));
        format!("{topic}|{}|{standing}", numbers.join("|"))
    };
    let found = RUNTIME.block_on(scorer.pledges(vec![Passage::new(None, sentence)], Priority::Request)).unwrap();
    Vec::from_iter(found[0].iter().map(show)).join(";")
}

#[test]
fn each_pledge_of_a_sentence_has_its_own_terms() {
    for (sentence, expected) in [
        (
            "On the way to our net zero goal, we have set an interim target to cut carbon intensity 40% by 2032 against 2018.",
            "emissions|40|2032|2018|pursued",
        ),
        (
            "We aim to replace 8% of our diesel by 2030 with fuels whose life-cycle emissions are at least 70% lower.",
            "fuel|8|2030||pursued",
        ),
        (
            "We are committed to cutting emissions 100% by 2045, and our intensity 35% by 2030 compared with 2017.",
            "emissions|100|2045||pursued;emissions|35|2030|2017|pursued",
        ),
        ("Our aspiration is to reach 35% multicultural representation in management.", "diversity|35|||pursued"),
        ("Our goal is to reduce emissions 50% below 2005 levels by 2030.", "emissions|50|2030|2005|pursued"),
        ("In May 2024, the Company withdrew its goal of net zero emissions by 2040.", "net_zero|0|2040||withdrawn"),
        (
            "In 2024, we moved our net zero emissions target from 2040 to 2050.",
            "net_zero|0|2040||withdrawn;net_zero|0|2050||pursued",
        ),
        ("We no longer aim to reach net zero emissions by 2040.", "net_zero|0|2040||withdrawn"),
    ] {
        assert_eq!(pledges(&SHIPPED, sentence), expected, "{sentence}");
    }
}

#[test]
fn a_denial_a_law_a_result_and_a_business_goal_are_no_pledges() {
    for sentence in [
        "We have not set any target to reduce our greenhouse gas emissions by 2030.",
        "The Company has made no commitment to become carbon neutral by 2050.",
        "We will not reach net zero emissions by 2040.",
        "The state requires utilities to cut their emissions by 80% by 2040.",
        "Our emissions fell 12% in 2023.",
        "We aim to raise our operating margin to 18% by 2027.",
    ] {
        assert_eq!(pledges(&SHIPPED, sentence), "", "{sentence}");
    }
}

#[test]
fn a_trained_tagger_marks_as_its_labels_do() {
    let [backbone, data] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    tiny_bert(backbone.path());
    // The tiny model knows no numbers, so it has only their places to go by.
    let row = |at: usize| match at % 3 {
        0 => format!("we cut carbon {at} .,emissions,pursued,{at},carbon,{at},\n"),
        1 => format!("we cut water {at} .,water,pursued,{at},water,{at},\n"),
        _ => format!("we raised prices {at} .,,,,,,\n"),
    };
    let file = data.path().join("labels.csv");
    let header = "text,topic,standing,value,subject,figure,deadline\n".to_owned();
    std::fs::write(&file, header + &String::from_iter((1..300).map(row))).unwrap();
    let (marked, _) = PledgeLabels::read(&[file]).unwrap().resolve(&Default::default()).unwrap();

    let (folder, start) = (data.path().join("tagger"), Start::from_backbone(&Source::Folder(backbone.path().into())));
    let recipe = Recipe { epochs: 16, batch_size: 16, learning_rate: 0.005, frozen_layers: 0, ..RECIPE };
    fine_tune(&start.unwrap(), (&marked, &[]), recipe, &folder, &Silent).unwrap();
    distil_gate((&marked, &[]), Precision::Int8, 0, &folder, &Silent).unwrap();
    let scorer = load(MethodName::Standard, &Settings { models_dir: data.path().into(), ..on_cpu() }).unwrap();
    let found = ["we cut water 700 .", "we raised prices 700 ."].map(|sentence| pledges(&scorer, sentence));
    assert_eq!(found, ["water|700|||pursued", ""]);
}

#[test]
#[ignore = "needs ../shared"]
fn the_shipped_tagger_holds_its_figures_on_the_shared_test_set() {
    let table = Table::open("../shared/labels/pledges.csv".as_ref(), &["pledges"]).unwrap();
    let by_source = RUNTIME.block_on(evaluate::of_sentences(&table, &SHIPPED)).unwrap();
    let [filings, reports] = ["10-K", "report"].map(|source| by_source[source].pledges);
    assert!(filings.precision >= Some(0.83) && filings.f1 >= Some(0.83) && reports.f1 >= Some(0.70), "{by_source:?}");
}
