use super::*;

#[test]
fn pledges_on_different_subjects_are_never_joined() {
    let share = |topic, subject, year| Pledge::made_up(topic, subject, Some(25.0), Some(year));
    for (one, other) in [
        (share(Topic::Diversity, "women in management", 2030), share(Topic::Diversity, "veterans in management", 2030)),
        (share(Topic::Other, "drivers trained", 2030), share(Topic::Other, "mechanics trained", 2027)),
        (share(Topic::Emissions, "scope 1 and 2 emissions", 2030), share(Topic::Emissions, "scope 3 emissions", 2030)),
        (share(Topic::Emissions, "emissions", 2030), net_zero(2030)),
    ] {
        assert_eq!(yearly([one.clone(), other.clone()]).len(), 2, "{}", other.title());
        assert_eq!(targets(&[&[said(one), said(other)]]).len(), 2);
    }
}

#[test]
fn one_pledge_said_in_two_ways_is_not_split() {
    let share = |topic, subject| Pledge::made_up(topic, subject, Some(100.0), Some(2045));
    for (one, other) in [
        (share(Topic::Emissions, "emissions"), net_zero(2045)),
        (share(Topic::Energy, "renewable electricity"), share(Topic::Energy, "clean power")),
    ] {
        assert_eq!(yearly([one.clone(), other.clone()]).len(), 1, "{}", other.title());
        assert_eq!(targets(&[&[said(one), said(other)]]).len(), 1);
    }
}

#[test]
fn dropping_an_interim_target_does_not_change_the_final_one() {
    let methane = |value, year| said(Pledge::made_up(Topic::Emissions, "methane", Some(value), Some(year)));
    let found = targets(&[&[methane(30.0, 2026), methane(60.0, 2031)], &[methane(60.0, 2031)]]);
    let statuses: Vec<_> = found.iter().map(Target::status).collect();
    assert_eq!(statuses, [TargetStatus::NotRestated, TargetStatus::Restated]);
}

#[test]
fn what_follows_a_finished_target_is_a_new_one() {
    let found = yearly([Pledge { standing: Standing::Achieved, ..cut() }, at(30.0, cut())]);
    assert_eq!((found.len(), retreats(&found[0])), (2, vec![]));
}

#[test]
fn a_past_year_with_no_figure_begins_no_target() {
    let found = [2021, 2022].map(|year| yearly([Pledge::made_up(Topic::Energy, "credits", None, Some(year))]).len());
    assert_eq!(found, [0, 1]);
}

#[test]
fn a_target_that_goes_as_one_comes_on_its_topic_and_terms_is_reworded_unless_it_is_of_other_people() {
    let followed =
        |topic, subjects: [&str; 2]| yearly(subjects.map(|one| Pledge::made_up(topic, one, Some(30.0), Some(2030))));
    assert_eq!(followed(Topic::Fleet, ["light-duty vehicles", "cars and pickup trucks"]).len(), 1);
    assert_eq!(followed(Topic::Diversity, ["ethnically diverse executives", "people of color who lead us"]).len(), 1);
    assert_eq!(followed(Topic::Water, ["water withdrawal", "wastewater pollutants"]).len(), 2);
    for other in ["veterans in management", "women on the board"] {
        let found = followed(Topic::Diversity, ["women in management", other]);
        assert_eq!((found.len(), retreats(&found[0])), (2, vec![Retreat::NoLongerStated]), "{other}");
    }
}

#[test]
fn a_target_that_may_be_reworded_is_neither_lost_nor_new() {
    let subjects = [(Topic::Fuel, "biofuel blend"), (Topic::Fleet, "green locomotives")];
    let found = yearly(subjects.map(|(topic, one)| Pledge::made_up(topic, one, Some(15.0), Some(2030))));
    assert_eq!((retreats(&found[0]), found[1].is_new), (vec![], false));
}
