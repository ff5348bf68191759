use super::*;

const CUT: &str = "Our goal is to cut absolute emissions across our value chain by 50% by 2030 from 2019.";

/// What the last filing says of the first target.
fn outcome(filings: &[&[&str]]) -> String {
    let show = |Revision { term, direction, .. }: &Revision| match direction {
        Some(direction) => format!("{term} {direction}"),
        None => term.to_string(),
    };
    match targets(filings)[0].years.last().unwrap() {
        Appearance::Stated { revisions, .. } => revisions.iter().map(show).collect::<Vec<_>>().join(", "),
        Appearance::Absent { nearest, deadline_passed } => format!("near {nearest:?}, passed {deadline_passed:?}"),
    }
}

#[test]
fn following_stops_once_nobody_waits_for_it() {
    assert!(crate::cancellation::tests::stops(|| targets(&[&[CUT]])));
}

#[test]
fn each_changed_term_is_named_with_its_direction() {
    for (old, new, expected) in [
        ("by 50%", "in half", ""),
        ("50%", "40%", "figure weaker"),
        ("50%", "60%", "figure stronger"),
        ("2030", "2035", "deadline weaker"),
        ("50% by 2030", "30% by 2035", "figure weaker, deadline weaker"),
        ("50% by 2030", "70% by 2035", "figure stronger, deadline"),
        (" by 2030", "", "deadline"),
        ("2019", "2021", "baseline"),
        ("value chain", "operations", "scope weaker"),
        ("absolute emissions", "emissions intensity", "measure weaker"),
        ("goal", "ambition", "wording weaker"),
        ("Our goal is", "We have withdrawn our goal", "standing weaker"),
        ("Our goal is", "We met our goal", "standing"),
        ("Our goal is", "We have not withdrawn our goal", ""),
        ("Our goal is", "~Our goal is", ""),
    ] {
        assert_eq!(outcome(&[&[CUT], &[&CUT.replace(old, new)]]), expected, "{new}");
    }
}

#[test]
fn a_higher_ceiling_is_not_called_stronger() {
    let ceiling = "We aim to reduce our waste sent to landfill to 5% by 2030.";
    assert_eq!(outcome(&[&[ceiling], &[&ceiling.replace("5%", "9%")]]), "figure");
}

#[test]
fn silence_gives_the_nearest_sentence_and_whether_the_deadline_had_passed() {
    let first: &[&str] = &["We aim to cut our water use by 10% by 2023."];
    let later: &[&str] = &["~We sell bottles.", "We keep an eye on our water use."];
    assert_eq!(outcome(&[first, later]), "near Some(1), passed Some(false)");
    assert_eq!(outcome(&[first, later, &later[..1]]), "near None, passed Some(true)");
}

#[test]
fn a_target_that_returns_is_compared_with_its_last_statement() {
    assert_eq!(outcome(&[&[CUT], &[], &[&CUT.replace("2030", "2028")]]), "deadline stronger");
    assert_eq!(outcome(&[&[CUT], &[&CUT.replace(" by 2030", "")], &[&CUT.replace("2030", "2040")]]), "deadline weaker");
}

#[test]
fn a_looser_second_mention_is_no_change() {
    assert_eq!(outcome(&[&[CUT], &[&CUT.replace("goal", "ambition"), CUT]]), "");
}

#[test]
fn a_target_for_another_scope_is_another_target() {
    let own = "We aim to cut scope 1 and 2 emissions by 30% by 2030.";
    assert_eq!(targets(&[&[own], &[&own.replace("1 and 2", "3")]]).len(), 2);
}

#[test]
fn dropping_an_interim_target_does_not_change_the_final_one() {
    let both = "Our goal is to cut methane 30% by 2026 and 60% by 2031.";
    let found = targets(&[&[both], &["Our goal is to cut methane 60% by 2031."]]);
    assert!(matches!(found[0].years[1], Appearance::Absent { .. }));
    assert!(matches!(&found[1].years[1], Appearance::Stated { revisions, .. } if revisions.is_empty()));
}

#[test]
fn a_report_weakens_a_target_only_in_nearly_the_same_words() {
    let is_weakened = |document, old: &str, new: &str| targets_in(document, &[&[old], &[new]])[0].is_weakened();
    for (old, new) in [("50%", "40%"), ("2030", "2035"), ("Our goal is", "We have withdrawn our goal")] {
        assert!(is_weakened(DocumentKind::Report, CUT, &CUT.replace(old, new)), "{new}");
    }
    let shops = "We aim to reduce plastic packaging for shop deliveries by 30% by 2030.";
    let depots = "We aim to reduce plastic packaging for depot pallets by 25% by 2030.";
    assert!(!is_weakened(DocumentKind::Report, shops, depots));
}
