use super::*;

fn water(deadline: i32) -> Pledge {
    Pledge::made_up(Topic::Water, "water withdrawals", Some(10.0), Some(deadline))
}

fn last_silence(target: &Target) -> &Silence {
    match &target.years.last().unwrap().appearance {
        Appearance::Absent(silence) => silence,
        Appearance::Stated(_) => panic!("it is stated"),
    }
}

#[test]
fn silence_is_a_retreat_only_before_the_deadline_and_only_once() {
    assert_eq!(retreats(&targets(&[&[said(water(2030))], &[], &[]])[0]), [Retreat::NoLongerStated]);
    let ran_out = &targets(&[&[said(water(2022))], &[]])[0];
    assert_eq!((retreats(ran_out), last_silence(ran_out).deadline_passed), (vec![], Some(true)));
}

#[test]
fn silence_on_a_doubtful_target_is_no_retreat() {
    assert_eq!(retreats(&targets(&[&[said(Pledge { score: 0.6, ..water(2030) })], &[]])[0]), []);
}

#[test]
fn the_nearest_sentence_is_on_the_same_subject_or_missing() {
    let nearest =
        |later: &[Said]| last_silence(&targets(&[&[said(water(2030))], later])[0]).nearest.map(|one| one.index);
    let later = [plain("We will reach more customers."), plain("We keep an eye on water withdrawals.")];
    assert_eq!((nearest(&later), nearest(&later[..1])), (Some(1), None));
}

#[test]
fn a_sentence_that_the_tagger_missed_in_one_year_is_neither_silence_nor_news() {
    let (found, missed) = ([said(water(2030))], [plain(&said(water(2030)).0)]);
    let target = &targets(&[&missed, &found, &missed])[0];
    let statuses: Vec<_> = (0..3).map(|at| target.status_in(at)).collect();
    assert_eq!(statuses, [TargetStatus::Stated, TargetStatus::Restated, TargetStatus::Restated]);
}

#[test]
fn a_return_ends_the_retreat_but_not_for_one_who_asks_as_of_before_it() {
    let target = &targets(&[&[said(water(2030))], &[], &[said(water(2030))]])[0];
    assert_eq!(retreats(target), []);
    assert_eq!(retreats(&target.until(|filing| filing <= 2022).unwrap()), [Retreat::NoLongerStated]);
    assert!(target.until(|filing| filing <= 2020).is_none());
}

#[test]
fn a_target_that_stands_in_that_years_report_has_moved() {
    for (in_report, expected) in [(water(2030), None), (at(5.0, water(2030)), Some(Retreat::NoLongerStated))] {
        let mut annual = targets(&[&[said(water(2030))], &[]]);
        mark_moves(&mut annual, &targets(&[&[], &[said(in_report)]]), |filing| Some(filing as i32));
        assert_eq!(retreats(&annual[0]), Vec::from_iter(expected));
    }
}

#[test]
fn silence_is_no_retreat_beside_a_mention_of_the_figure_or_a_likely_successor() {
    let successor = Pledge::made_up(Topic::Water, "water withdrawals at mills", Some(20.0), Some(2035));
    for later in
        [plain("Our 10% water goal will be costly."), plain("Mills will draw 10% less by 2030."), said(successor)]
    {
        assert_eq!(retreats(&targets(&[&[said(water(2030))], &[later]])[0]), []);
    }
}

#[test]
fn an_undated_number_that_is_not_called_a_target_is_never_lost() {
    let lost = |wording| retreats(&targets(&[&[said(Pledge { deadline: None, wording, ..water(0) })], &[]])[0]);
    assert_eq!((lost(None), lost(Some(Wording::Goal))), (vec![], vec![Retreat::NoLongerStated]));
}

#[test]
fn a_report_that_still_speaks_of_a_lesser_targets_subject_has_not_lost_it() {
    let filings: [&[Said]; 2] = [&[said(water(2030))], &[plain("We keep an eye on water withdrawals.")]];
    let lost = [DocumentKind::Annual, DocumentKind::Report].map(|kind| retreats(&targets_in(kind, &filings)[0]));
    assert_eq!(lost, [vec![Retreat::NoLongerStated], vec![]]);
}

#[test]
fn a_target_is_new_only_if_no_earlier_filing_could_have_had_it() {
    let is_new = |before: Said| targets(&[&[before], &[said(cut())]]).last().unwrap().is_new;
    assert!(is_new(plain("We sell glass.")));
    assert!(!is_new(plain("Progress toward the 50% emissions goal for 2030 was slow.")));
    assert!(!yearly([cut()])[0].is_new);
    let revised = ("We aim for 50% by 2030, which supersedes what we said.".to_owned(), vec![cut()]);
    assert!(!targets(&[&[plain("We sell glass.")], &[revised]])[0].is_new);
}

#[test]
fn a_report_that_is_a_summary_of_the_one_before_loses_nothing() {
    let lost = |others| {
        let first = [vec![said(cut())], vec![plain("We sell glass."); others]].concat();
        retreats(&targets_in(DocumentKind::Report, &[&first, &[plain("We sell jars.")]])[0])
    };
    assert_eq!([3, 300].map(lost), [vec![Retreat::NoLongerStated], vec![]]);
}

#[test]
fn a_report_that_is_crowded_with_targets_loses_only_those_on_emissions() {
    let other = |at: i32| said(Pledge::made_up(Topic::Waste, "waste", Some(60.0 + f64::from(at)), Some(2040 + at)));
    let crowd = Vec::from_iter((0..25).map(other));
    let found = targets_in(DocumentKind::Report, &[&[said(cut()), said(water(2030))], &crowd]);
    assert_eq!([retreats(&found[0]), retreats(&found[1])], [vec![Retreat::NoLongerStated], vec![]]);
}
