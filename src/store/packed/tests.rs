use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use strum::VariantNames;

use super::*;
use crate::domain::{Amount, FigureBasis, FigureSource, Measurement, Metric, Quantity};

fn goal() -> impl Strategy<Value = Goal> {
    select(Goal::all().collect::<Vec<_>>())
}

fn pledge() -> impl Strategy<Value = Pledge> {
    let year = || prop::option::of(2000..2060);
    let names = (select(&Topic::ALL), prop::option::of(select(&Wording::ALL)), select(&Standing::ALL));
    (names, ".*", prop::option::of(0.0..1e9), year(), year()).prop_map(|(names, subject, value, deadline, baseline)| {
        Pledge { wording: names.1, standing: names.2, baseline, ..Pledge::made_up(names.0, &subject, value, deadline) }
    })
}

fn scored_sentence() -> impl Strategy<Value = (Sentence, Score)> {
    let goals = prop::collection::vec((goal(), 0f32..1.0).prop_map(|(goal, score)| GoalScore { goal, score }), 1..=3);
    let disclosure =
        (select(&Class::ALL), goals, prop::option::of(select(&Kind::ALL)), prop::option::of(select(&Theme::ALL)))
            .prop_map(|(class, goals, kind, theme)| Disclosure { class, goals, kind, theme });
    let trace = (prop::option::of(select(&Stage::ALL)), prop::option::of(goal()), prop::option::of(0f32..1.0));
    let trace = trace.prop_map(|(stage, prevailing_goal, value)| {
        let (similarities, class_probabilities) = (value.map(|value| [value; 17]), value.map(|value| [value; 8]));
        Box::new(Trace { stage, similarities, prevailing_goal, class_probabilities })
    });
    let place = (prop::option::of("Item 3\\.[AD]"), prop::option::of(1..3_u32));
    (
        ".*",
        place,
        prop::option::of(select(&Item::ALL)),
        0f32..1.0,
        prop::option::of(disclosure),
        prop::option::of(trace),
        prop::collection::vec(pledge(), 0..3),
    )
        .prop_map(|(text, (label, page), item, score, disclosure, trace, targets)| {
            (
                Sentence { text, item, label: label.map(Arc::from), page, span: None },
                Score { score, disclosure, trace, targets },
            )
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn what_is_packed_comes_back_exactly(scored in prop::collection::vec(scored_sentence(), 0..20)) {
        let (sentences, scores): (Vec<_>, Vec<_>) = scored.into_iter().unzip();
        let counts = Counts::of(&sentences, &scores);
        prop_assert_eq!(PackedText::new(&sentences, &[])?.0.unpack()?, sentences);
        prop_assert_eq!(PackedScores::new(&scores)?.unpack()?, scores);
        prop_assert_eq!(unpack_counts(&pack_counts(&counts)?)?, counts);
    }
}

#[test]
fn names_keep_their_stored_codes() {
    assert_eq!(Item::ALL.map(Item::as_str).join(" "), "1 1A 1B 1C 2 3 4 4A 5 6 7 7A 8 9 9A 9B 9C 10 11 12 13 14 15 16");
    assert_eq!(Class::ALL.map(Class::as_str).join(" "), "E S G ES EG SG ESG");
    assert_eq!(Kind::ALL.map(Kind::as_str).join(" "), "risk context aspiration action target result");
    assert_eq!(Stage::ALL.map(Stage::as_str).join(" "), "length lexicon grammar similarity class confidence");
    let names = [Theme::VARIANTS, Topic::VARIANTS, TargetMeasure::VARIANTS, Wording::VARIANTS, Standing::VARIANTS];
    assert_eq!(hex::encode(&Sha256::digest(names.concat().join(" "))[..4]), "ab151342");
}

#[test]
fn version_1_stays_readable() {
    let goal = Goal::try_from(13).unwrap();
    let sentences = [Sentence { text: "Hi".into(), item: Some(Item::I1a), ..Sentence::default() }];
    let disclosure = Disclosure {
        class: Class::Eg,
        goals: vec![GoalScore { goal, score: 0.5 }],
        kind: Some(Kind::Target),
        theme: None,
    };
    let scores = [Score { score: 1.0, disclosure: Some(disclosure), ..Score::default() }];

    assert_eq!(PackedText(compress(1, &[1, 1, 1, 2, b'H', b'i']).unwrap()).unpack().unwrap(), sentences);
    let packed = compress(1, &[1, 0, 0, 0x80, 0x3f, 1, 4, 1, 4, 1, 13, 0, 0, 0, 0x3f, 0]).unwrap();
    assert_eq!(PackedScores(packed).unpack().unwrap(), scores);
    assert_eq!(unpack_counts(&[1, 1, 1, 1, 4, 1, 4, 13, 13, 13, 1, 0]).unwrap(), Counts::of(&sentences, &scores));
    assert!(unpack_counts(&[3, 0, 0]).unwrap_err().to_string().contains("newer sdglens"));
}

#[test]
fn text_version_2_stays_readable_and_keeps_the_digests_of_version_1() {
    let plain = Sentence { text: "Hi".into(), item: Some(Item::I1a), ..Sentence::default() };
    let placed = Sentence { label: Some("D".into()), page: Some(7), ..plain.clone() };
    let packed = compress(2, &[1, 1, 1, 2, b'H', b'i', 1, 1, 1, 1, b'D', 1, 7]).unwrap();
    assert_eq!(PackedText(packed).unpack().unwrap(), std::slice::from_ref(&placed));
    let digest = |sentence| PackedText::new(&[sentence], &[]).unwrap().1;
    assert_eq!(digest(plain.clone()), Sha256::digest([1, 1, 1, 2, b'H', b'i']).to_vec());
    assert_ne!(digest(plain), digest(placed));
}

#[test]
fn scores_version_2_stays_readable() {
    let score = [0, 0, 0x80, 0x3f];
    let pledge = [&[0][..], &score, &[7, 0, 0, 0, 1, b'w', 1, 1, b'w', 0, 0, 1, 0xdc, 0x1f, 0]].concat();
    let packed = [&[1][..], &score, &[1, 3, 0, 1, 6, 0, 0, 0, 0x3f, 0], &[1, 1, 9], &[1], &pledge].concat();
    let [Score { disclosure, targets, .. }] = &PackedScores(compress(2, &packed).unwrap()).unpack().unwrap()[..] else {
        panic!("it has one score");
    };
    assert_eq!(disclosure.as_ref().unwrap().theme, Some(Theme::WaterUse));
    assert_eq!(targets, &[Pledge::made_up(Topic::Water, "w", None, Some(2030))]);
}

#[test]
fn text_version_3_stays_readable_and_its_tables_are_part_of_its_digest() {
    let table = Table { page: Some(7), title: None, rows: vec![vec!["a".into()]] };
    let packed = PackedText(compress(3, &[0, 0, 1, 1, 7, 0, 1, 1, 1, b'a']).unwrap());
    assert_eq!(packed.unpack_with_tables().unwrap(), (Vec::new(), vec![table.clone()]));
    let [(packed, with), (_, without)] =
        [&[table.clone()][..], &[]].map(|tables| PackedText::new(&[], tables).unwrap());
    assert_eq!(packed.unpack_with_tables().unwrap().1, [table]);
    assert_ne!(with, without);
}

#[test]
fn figures_version_1_stay_readable() {
    let (quantity, amount) =
        (Quantity::new(Metric::Scope2, Some(FigureBasis::Market)), Amount { value: 2.0, step: 1.0 });
    let measurements = vec![Measurement { quantity, amount, year: Some(2030), weight: 1.0 }];
    let packed =
        [&[1, 1, 1, 1, 1, 0][..], &2f64.to_le_bytes(), &1f64.to_le_bytes(), &[1, 0xdc, 0x1f], &1f32.to_le_bytes()]
            .concat();
    assert_eq!(figures::unpack_measurements(&packed).unwrap(), measurements);
    assert_eq!(figures::pack_measurements(measurements).unwrap(), packed);
    let source = FigureSource { printed: "2".into(), text: "a".into(), page: Some(7), sentence: None };
    let packed = compress(1, &[1, 1, b'2', 1, b'a', 1, 7, 0]).unwrap();
    assert_eq!(figures::unpack_sources(&packed).unwrap(), [source]);
    let names = [Metric::VARIANTS, FigureBasis::VARIANTS].concat().join(" ");
    let stored = "scope_1 scope_2 scope_1_2 scope_3 emissions_intensity renewable_share employees women_share union_share \
                  turnover injury_rate location market full_time voluntary";
    assert_eq!(names, stored);
}
