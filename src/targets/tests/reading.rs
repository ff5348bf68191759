use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Each target of one filing, as "topic: figure by deadline from baseline".
fn read(sentences: &[&str]) -> Vec<String> {
    let show = |Target { latest, .. }: Target| {
        let figure = latest.figure.as_ref().map(|figure| format!(" {}", figure.text));
        let deadline = latest.deadline_year().map(|year| format!(" by {year}"));
        let baseline = latest.baseline.map(|year| format!(" from {year}"));
        format!("{}:{}", latest.topic, [figure, deadline, baseline].into_iter().flatten().collect::<String>())
    };
    targets(&[sentences]).into_iter().map(show).collect()
}

#[test]
fn a_baseline_is_no_deadline() {
    for sentence in [
        "Against a 2018 baseline, we aim to cut emissions 40% by 2030.",
        "We aim to cut emissions 40% below 2018 levels by the end of fiscal 2030.",
        "Our 2030 goal is to cut emissions by 40% compared with fiscal year 2018.",
        "Glassworks has pledged a 40% cut in emissions by FY30 (base year 2018).",
        "In 2020 we set a target of 40% lower emissions no later than December 31, 2030, relative to 2018.",
        "We are targeting a 40% reduction in emissions from 2018 to 2030.",
    ] {
        assert_eq!(read(&[sentence]), ["emissions: 40% by 2030 from 2018"], "{sentence}");
    }
}

#[test]
fn a_sentence_can_hold_several_targets() {
    let cases: [(&str, &[&str]); 6] = [
        (
            "We have set goals to (i) halve our waste by 2028 and (ii) become carbon neutral by 2045.",
            &["waste: halve by 2028", "net_zero: carbon neutral by 2045"],
        ),
        (
            "By 2030, we will cut water use by 20%, source 100% renewable electricity and plant 2 million trees.",
            &["water: 20% by 2030", "energy: 100% by 2030", "nature: 2 million trees by 2030"],
        ),
        (
            "We aim to lower scope 1 and 2 emissions by 42% and scope 3 emissions by 25% by 2032 from 2020.",
            &["emissions: 42% by 2032 from 2020", "emissions: 25% by 2032 from 2020"],
        ),
        (
            "Our goal is to cut methane 30% by 2026 and 60% by 2031.",
            &["emissions: 30% by 2026", "emissions: 60% by 2031"],
        ),
        (
            "We target net zero emissions in our operations by 2035 and across our value chain by 2050.",
            &["net_zero: net zero by 2035", "net_zero: net zero by 2050"],
        ),
        (
            "Our goals include 100% renewable electricity by 2027 and water neutrality at our plants by 2033.",
            &["energy: 100% by 2027", "water: by 2033"],
        ),
    ];
    for (sentence, expected) in cases {
        assert_eq!(read(&[sentence]), expected, "{sentence}");
    }
}

#[test]
fn items_of_a_list_take_the_deadline_and_owner_of_their_lead_in() {
    let items = ["reduce our water use by 15%; and", "send zero waste to landfill.", "Our rent rose by 15%."];
    let after = |lead_in| read(&[&[lead_in], &items[..]].concat());
    assert_eq!(after("~By 2029, we aim to:"), ["water: 15% by 2029", "waste: zero by 2029"]);
    assert_eq!(after("~By 2029, the new law requires bottlers to:"), [""; 0]);
}

#[test]
fn the_pledges_of_others_are_not_the_companys() {
    for sentence in [
        "The glass industry has pledged to reach net zero emissions by 2050.",
        "Many of our customers have committed to cut their emissions by 50% by 2030.",
        "We help our clients meet their goals of net zero emissions by 2040.",
        "Oregon aims to cut emissions 80% by 2050, which may raise our costs.",
        "We operate in Spain, where a law requires 30% recycled content in packaging by 2030.",
        "We support the Paris Agreement's goal of net zero emissions by 2050.",
        "We expect that renewable power will supply 60% of the world's demand by 2035.",
        "Our largest customer, Bottleco, has announced a goal of 100% renewable energy by 2030.",
        "We belong to a trade association that has set a goal of carbon neutrality by 2050.",
        "To help the world reach net zero by 2050, we make lighter bottles.",
        "The Bottle Makers Forum, of which we are a member, has committed to net zero emissions by 2050.",
        "Our furnaces are subject to the EU's target of 55% lower emissions by 2030.",
    ] {
        assert_eq!(read(&[sentence]), [""; 0], "{sentence}");
    }
}

#[test]
fn a_company_can_name_others_beside_its_own_pledge() {
    for sentence in [
        "In line with the Paris Agreement, we aim to reach net zero emissions by 2045.",
        "We work with our suppliers, with a goal of net zero emissions by 2045.",
        "~Glassworks is committed to net zero emissions by 2045.",
        "We have set an industry-leading goal of net zero emissions by 2045.",
        "We may fail to meet our goal of net zero emissions by 2045.",
    ] {
        assert_eq!(read(&[sentence]), ["net_zero: net zero by 2045"], "{sentence}");
    }
}

#[test]
fn results_and_business_plans_are_no_targets() {
    for sentence in [
        "By the end of 2021, we had reduced our emissions by 35% from 2015.",
        "We met our goal of 100% renewable electricity by 2025 four years early.",
        "We are near this goal, with 89% of our waste recycled.",
        "We have been carbon neutral since 2012.",
        "~Our goal is to grow revenue by 30% by 2026.",
        "We expect to spend $4 million on remediation of groundwater through 2027.",
    ] {
        assert_eq!(read(&[sentence]), [""; 0], "{sentence}");
    }
    let both = "We have reduced emissions by 18% since 2019, on track for our goal of 45% by 2030.";
    assert_eq!(read(&[both]), ["emissions: 45% by 2030"]);
    assert_eq!(read(&["We aim to raise the share of women from 22% to 35% by 2027."]), ["diversity: 35% by 2027"]);
}

#[test]
fn a_target_can_be_a_sum_of_money_or_the_end_of_something() {
    assert_eq!(read(&["We intend to lend $2 billion to small farms by 2030."]), ["investment: $2 billion by 2030"]);
    assert_eq!(read(&["We plan to phase out coal at our furnaces by 2035."]), ["energy: by 2035"]);
    assert_eq!(read(&["We aspire to have women represent 40% of managers by 2025."]), ["diversity: 40% by 2025"]);
}

#[test]
fn a_target_that_a_filing_repeats_is_one() {
    let text = ["Hydrogen is key to our net zero goal.", "We aim to be carbon neutral by 2045."];
    assert_eq!(read(&text), ["net_zero: carbon neutral by 2045"]);
}

#[test]
fn a_filing_of_nothing_but_targets_is_refused() {
    let text = ScoredText::made_up(2021, &vec!["We aim to halve our waste by 2030."; MAX_STATEMENTS + 1]);
    assert!(follow(&[text], &Names::new(None, &[]), DocumentKind::Annual).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_mix_of_target_words_gives_clauses_of_the_sentence(
        sentence in "((we aim to|our|goal|reduce|and|by 2030|from 2019|45%|net zero|ſcope 3|água|—|\\(i\\)|\\(|\\)|in line with the|\\$9|水)[ ,;]{1,2}){1,14}",
    ) {
        for target in targets(&[&[&sentence], &[&sentence]]) {
            prop_assert!(sentence.contains(&target.latest.clause));
            prop_assert!(target.latest.deadline_year().is_none_or(|year| year == 2030));
        }
    }
}
