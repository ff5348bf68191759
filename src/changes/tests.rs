use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Status::{Added, Removed, Reworded, Unchanged, Unclear};
use super::difference::Edit;
use super::*;
use crate::domain::Kind;
use crate::method::GoalScore;

const SOLAR: &str = "Solar panels on our warehouses supplied 12% of the power that they used in 2022.";
const SOLAR_LATER: &str =
    "Solar panels on our warehouses and offices supplied 19% of the power that they used in 2023.";
const TRAINING: &str = "Every new driver attends four weeks of paid safety training.";
const BRIBERY: &str = "Agents abroad must certify compliance with anti-bribery laws each spring.";
const STOCK: &str = "~Our common stock is listed on a national exchange.";

fn changes(before: &[&str], after: &[&str]) -> Vec<(Status, Option<usize>, Option<usize>)> {
    let changes = compare(&ScoredText::made_up(2022, before), &ScoredText::made_up(2023, after));
    changes.into_iter().map(|change| (change.status, change.before, change.after)).collect()
}

#[test]
fn new_dropped_and_updated_sentences_are_told_apart() {
    let expected = [(Added, None, Some(0)), (Removed, Some(2), None), (Reworded, Some(1), Some(2))];
    assert_eq!(changes(&[STOCK, SOLAR, TRAINING], &[BRIBERY, STOCK, SOLAR_LATER]), expected);
}

#[test]
fn a_sentence_that_moved_or_changed_only_its_punctuation_is_unchanged() {
    let restyled = "Agents abroad must certify compliance with Anti Bribery laws, each spring;";
    let expected = [(Unchanged, Some(2), Some(0)), (Unchanged, Some(0), Some(2))];
    assert_eq!(changes(&[TRAINING, STOCK, BRIBERY], &[restyled, STOCK, TRAINING]), expected);
}

#[test]
fn a_moved_decimal_point_is_a_change() {
    let (before, after) = ("Our injury rate was 1.25 last year.", "Our injury rate was 12.5 last year.");
    assert_eq!(changes(&[before], &[after]), [(Reworded, Some(0), Some(0))]);
}

#[test]
fn a_sentence_that_crossed_the_threshold_is_neither_added_nor_removed() {
    let (training, solar) = (format!("~{TRAINING}"), format!("~{SOLAR}"));
    let expected = [(Reworded, Some(1), Some(1)), (Unchanged, Some(0), Some(0))];
    assert_eq!(changes(&[TRAINING, &solar], &[&training, SOLAR_LATER]), expected);
}

#[test]
fn a_sentence_said_twice_and_then_once_is_not_removed() {
    assert_eq!(
        changes(&[BRIBERY, BRIBERY], &[BRIBERY]),
        [(Unchanged, Some(0), Some(0)), (Unchanged, Some(1), Some(0))]
    );
}

#[test]
fn both_halves_of_a_split_sentence_are_reworded() {
    let joined = format!("{}, and {BRIBERY}", TRAINING.trim_end_matches('.'));
    assert_eq!(changes(&[&joined], &[TRAINING, BRIBERY]), [(Reworded, Some(0), Some(0)), (Reworded, Some(0), Some(1))]);
}

#[test]
fn a_sentence_merged_into_one_that_has_a_closer_counterpart_is_reworded() {
    let short = "The agency adopted engine standards in 2020.";
    let long = "These rules bind makers of turbines and follow those of the world body.";
    let merged = "The agency adopted engine standards in 2020, which bind makers of turbines and follow those of the world body.";
    assert_eq!(changes(&[short, long], &[merged]), [(Reworded, Some(0), Some(0)), (Reworded, Some(1), Some(0))]);
}

#[test]
fn a_sentence_said_twice_in_other_words_and_then_once_is_not_removed() {
    let again = "Each spring, our agents abroad certify their compliance with anti-bribery laws.";
    assert_eq!(changes(&[BRIBERY, again], &[BRIBERY]), [(Reworded, Some(1), Some(0)), (Unchanged, Some(0), Some(0))]);
}

#[test]
fn an_acronym_is_the_words_that_it_stands_for() {
    let defined = "~We track renewable natural gas (“RNG”) and greenhouse gases (GHGs).";
    let (before, after) = ("Renewable natural gas lowers greenhouse gases.", "RNG lowers GHGs.");
    assert_eq!(changes(&[defined, before], &[after, defined]), [(Reworded, Some(1), Some(0))]);
    assert_eq!(changes(&[before], &[after]), [(Added, None, Some(0)), (Removed, Some(0), None)]);
}

#[test]
fn two_events_told_in_one_formula_are_not_a_pair() {
    let before = "On March 3, 2022, our 900 Dock Welders, represented by Harbor Union Local 12, voted to ratify a four-year contract.";
    let after =
        "On June 9, 2023, Harbor Union Local 14, representing our 40 Dock Clerks, agreed to a three-year contract.";
    assert_eq!(changes(&[before], &[after]), [(Added, None, Some(0)), (Removed, Some(0), None)]);
}

#[test]
fn a_yearly_event_with_a_new_date_is_reworded() {
    let (before, after) = (
        "On May 3, 2022, we published our yearly report on water use.",
        "On April 9, 2023, we published our yearly report on water use.",
    );
    assert_eq!(changes(&[before], &[after]), [(Reworded, Some(0), Some(0))]);
}

const WETLANDS: &str = "We restore wetlands near our quarries with local schools.";
const WETLANDS_LATER: &str = "State grants for wetlands near old quarries doubled after the floods.";

#[test]
fn a_near_sentence_on_the_same_subject_is_neither_a_rewording_nor_a_removal() {
    assert_eq!(changes(&[WETLANDS], &[WETLANDS_LATER]), [(Unclear, Some(0), Some(0))]);
}

#[test]
fn a_removed_sentence_names_the_closest_if_any_is_near() {
    let (before, after) = (
        [WETLANDS, "Ships burn fuel."],
        ["~Prices of stone from the wetlands near Elmfield quarries rose sharply last winter.", STOCK],
    );
    let changes = compare(&ScoredText::made_up(2022, &before), &ScoredText::made_up(2023, &after));
    let near = Vec::from_iter(changes.iter().map(|one| (one.status, one.successor)));
    assert_eq!(near, [(Removed, Some(0)), (Removed, None)]);
}

#[test]
fn the_same_goal_and_kind_decide_a_doubtful_pair() {
    let read = |text, goal: u8, kind| {
        let mut text = ScoredText::made_up(2022, &[text]);
        let disclosure = text.scores[0].disclosure.as_mut().unwrap();
        disclosure.goals = vec![GoalScore { goal: goal.try_into().unwrap(), score: 0.9 }];
        disclosure.kind = Some(kind);
        text
    };
    let (before, after) =
        (read(WETLANDS, 15, Kind::Action), "Wetlands near our quarries are replanted by local pupils.");
    assert_eq!(compare(&before, &read(after, 15, Kind::Action))[0].status, Reworded);
    assert_eq!(compare(&before, &read(after, 4, Kind::Context))[0].status, Unclear);
}

#[test]
fn a_narrowed_target_is_reworded_though_it_was_no_disclosure() {
    let before = "~Our goal is to reach net zero emissions across our value chain by 2045.";
    let after = "Our goal is to reach net zero emissions across our operations by 2050.";
    assert_eq!(changes(&[before], &[after]), [(Reworded, Some(0), Some(0))]);
}

#[test]
fn the_difference_names_words_and_numbers() {
    let difference = Difference::new(SOLAR, SOLAR_LATER, (2022, 2023));
    let edits = difference.diff.iter().filter(|segment| segment.op != Edit::Equal);
    let edits: Vec<_> = edits.map(|segment| format!("{} {}", segment.op, segment.text.trim())).collect();
    assert_eq!(edits, ["insert and offices", "delete 12", "insert 19", "delete 2022", "insert 2023"]);
    let numbers =
        difference.numbers.iter().map(|one| (one.before.as_deref(), one.after.as_deref(), one.rolled_forward));
    assert_eq!(Vec::from_iter(numbers), [(Some("12"), Some("19"), false), (Some("2022"), Some("2023"), true)]);
}

#[test]
fn a_later_deadline_is_a_changed_number_and_a_later_reporting_year_is_not() {
    let is_flagged = |before, after| Difference::new(before, after, (2022, 2023)).numbers_changed;
    assert!(is_flagged("We will finish by 2024.", "We will finish by 2025."));
    assert!(!is_flagged("We planted trees in 2022.", "We planted trees in 2023."));
}

#[test]
fn a_comparison_that_nobody_waits_for_stops() {
    assert!(crate::cancellation::tests::stops(|| changes(&[SOLAR], &[SOLAR_LATER])));
    assert!(crate::cancellation::tests::stops(|| Difference::new(SOLAR, SOLAR_LATER, (2022, 2023))));
}

fn sentence() -> impl Strategy<Value = String> {
    "~?((we|cut|waste|água|4\\.5%|2030|—|水)[ ,]){0,9}"
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_segments_spell_both_sentences(before in sentence(), after in sentence()) {
        let diff = Difference::new(&before, &after, (2022, 2023)).diff;
        let without = |op| diff.iter().filter(|one| one.op != op).map(|one| &*one.text).collect::<String>();
        prop_assert_eq!((without(Edit::Insert), without(Edit::Delete)), (before, after));
    }

    #[test]
    fn every_disclosure_is_listed_and_none_is_both_paired_and_not(
        before in prop::collection::vec(sentence(), 0..8),
        after in prop::collection::vec(sentence(), 0..8),
    ) {
        let (before, after) = (ScoredText::made_up(2022, &before), ScoredText::made_up(2023, &after));
        let changes = compare(&before, &after);
        let is_sound = |own: Vec<&SentenceChange>| own.len() == 1 || own.len() > 1 && own.iter().all(|one| one.status >= Reworded);
        for index in before.disclosures() {
            prop_assert!(is_sound(changes.iter().filter(|one| one.before == Some(index)).collect()));
        }
        for index in after.disclosures() {
            prop_assert!(is_sound(changes.iter().filter(|one| one.after == Some(index)).collect()));
        }
    }
}
