use super::*;

/// What the last year changed in the one target that `pledges` are.
fn changes(pledges: impl IntoIterator<Item = Pledge>) -> String {
    let show = |Revision { term, direction, .. }: &Revision| match direction {
        Some(direction) => format!("{term} {direction}"),
        None => term.to_string(),
    };
    let [target] = &yearly(pledges)[..] else { panic!("the pledges are not one target") };
    Vec::from_iter(target.latest().revisions.iter().map(show)).join(", ")
}

fn due(year: i32) -> Pledge {
    Pledge { deadline: Some(year), ..cut() }
}

#[test]
fn each_changed_term_is_named_with_its_direction_and_its_retreat() {
    use Retreat::*;
    for (later, expected, retreat) in [
        (cut(), "", None),
        (at(40.0, cut()), "figure weaker", Some(LowerFigure)),
        (at(60.0, cut()), "figure stronger", None),
        (due(2035), "deadline weaker", Some(LaterDeadline)),
        (at(30.0, due(2035)), "figure weaker, deadline weaker", Some(LowerFigure)),
        (at(70.0, due(2035)), "figure stronger, deadline", None),
        (Pledge { baseline: Some(2021), ..cut() }, "baseline", None),
        (
            at(30.0, Pledge { baseline: Some(2021), ..due(2035) }),
            "figure, deadline weaker, baseline",
            Some(LaterDeadline),
        ),
        (Pledge { scope: Some("our operations".into()), ..cut() }, "scope weaker", Some(NarrowerScope)),
        (Pledge { measure: Some(TargetMeasure::Intensity), ..cut() }, "measure weaker", Some(WeakerMeasure)),
        (Pledge { wording: Some(Wording::Ambition), ..cut() }, "wording weaker", Some(SofterWording)),
        (Pledge { standing: Standing::Withdrawn, ..cut() }, "standing weaker", Some(Withdrawn)),
        (Pledge { standing: Standing::Achieved, ..cut() }, "standing", None),
    ] {
        assert_eq!(changes([cut(), later.clone()]), expected);
        assert_eq!(retreats(&yearly([cut(), later])[0]), Vec::from_iter(retreat), "{expected}");
    }
}

#[test]
fn a_term_that_is_left_out_has_not_changed() {
    let terse = Pledge::made_up(Topic::Emissions, "emissions", Some(50.0), None);
    assert_eq!(changes([cut(), terse]), "");
}

#[test]
fn a_cut_shows_across_a_vague_year() {
    let vague = Pledge::made_up(Topic::Emissions, "emissions", None, Some(2030));
    assert_eq!(changes([cut(), vague, at(30.0, cut())]), "figure weaker");
}

#[test]
fn a_figure_from_another_baseline_has_no_direction() {
    assert_eq!(changes([cut(), at(40.0, Pledge { baseline: Some(2022), ..cut() })]), "figure, baseline");
}

#[test]
fn a_lower_figure_is_weaker_unless_it_is_a_ceiling() {
    for (words, expected) in [
        ("reduce waste sent to landfill to #", "figure stronger"),
        ("have an injury rate of #", "figure stronger"),
        ("reduce waste to # below 2005 levels", "figure weaker"),
        ("have a recycling rate of #", "figure weaker"),
        ("reduce costs and increase recycling to #", "figure weaker"),
        ("cut waste by up to #", "figure weaker"),
    ] {
        let pledge = |value: f64| Pledge {
            text: format!("We aim to {} by 2030.", words.replace('#', &format!("{value}%"))),
            ..Pledge::made_up(Topic::Waste, "waste", Some(value), Some(2030))
        };
        assert_eq!(changes([pledge(9.0), pledge(5.0)]), expected, "{words}");
    }
}

#[test]
fn a_sentence_that_gives_the_old_terms_and_the_new_withdraws_nothing() {
    let both = vec![Pledge { standing: Standing::Withdrawn, ..cut() }, due(2035)];
    let found = targets(&[&[said(cut())], &[("We moved our goal from 2030 to 2035.".into(), both)]]);
    assert_eq!((found.len(), retreats(&found[0])), (1, vec![Retreat::LaterDeadline]));
}

#[test]
fn a_cut_of_all_emissions_can_be_lowered() {
    assert_eq!(changes([at(100.0, cut()), at(80.0, cut())]), "figure weaker");
}

#[test]
fn a_looser_second_mention_is_no_change() {
    let looser = Pledge { wording: Some(Wording::Ambition), ..cut() };
    assert_eq!(targets(&[&[said(cut())], &[said(looser), said(cut())]])[0].status(), TargetStatus::Restated);
}

#[test]
fn a_term_that_the_tagger_missed_the_year_before_is_no_change() {
    let missed = (said(cut()).0, vec![Pledge { deadline: None, ..cut() }]);
    assert_eq!(targets(&[&[missed], &[said(cut())]])[0].status(), TargetStatus::Restated);
}

#[test]
fn another_choice_among_the_same_numbers_is_no_change() {
    let read = |value| ("We will help 20% of our towns to cut emissions 50%.".to_owned(), vec![at(value, cut())]);
    assert_eq!(targets(&[&[read(50.0)], &[read(20.0)]])[0].status(), TargetStatus::Restated);
}

#[test]
fn a_figure_that_is_first_given_is_no_change() {
    assert_eq!(changes([Pledge { figure: None, ..cut() }, cut()]), "");
}

#[test]
fn another_reading_of_the_same_sentence_is_no_change() {
    let reread = (said(cut()).0, vec![Pledge { standing: Standing::Achieved, baseline: Some(2018), ..cut() }]);
    assert_eq!(targets(&[&[said(cut())], &[reread]])[0].status(), TargetStatus::Restated);
}

#[test]
fn a_report_neither_softens_a_target_by_a_word_nor_revises_it_into_one_with_no_term_in_common() {
    let followed = |later| targets_in(DocumentKind::Report, &[&[said(cut())], &[said(later)]]);
    assert_eq!(followed(Pledge { wording: Some(Wording::Ambition), ..cut() })[0].status(), TargetStatus::Restated);
    let other = followed(Pledge { text: "Our shops and trucks will get there.".into(), ..at(80.0, due(2040)) });
    assert_eq!((other.len(), retreats(&other[0])), (2, vec![]));
}

#[test]
fn a_later_date_in_a_lead_in_and_a_cut_within_the_old_digits_are_retreats() {
    let list = |year| [plain(&format!("By {year} we will:")), ("halve our emissions.".into(), vec![due(year)])];
    assert_eq!(retreats(&targets(&[&list(2030), &list(2035)])[0]), [Retreat::LaterDeadline]);
    let read = |text: &str, value| [(text.to_owned(), vec![at(value, cut())])];
    let (before, after) = (read("We will cut 15% by 2030.", 15.0), read("We will cut 5% by 2030, and not 15%.", 5.0));
    assert_eq!(retreats(&targets(&[&before, &after])[0]), [Retreat::LowerFigure]);
}

#[test]
fn scope_3_alone_is_narrower_than_all_three_by_number_but_may_be_the_value_chain() {
    let on = |scope: &str| Pledge { scope: Some(scope.into()), ..cut() };
    assert_eq!([on("scope 1, 2 and 3"), cut()].map(|before| changes([before, on("scope 3")])), ["scope weaker", ""]);
}
