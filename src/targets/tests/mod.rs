//! On pledges as the tagger would give them. `tests/service/changes.rs` starts from the sentences.

mod identity;
mod keys;
mod revisions;
mod silence;

use super::*;
use crate::domain::{DocumentKind, Pledge, Standing, TargetMeasure, Topic, Wording};
use crate::method::ScoredText;

/// A sentence, and its pledges.
type Said = (String, Vec<Pledge>);

fn cut() -> Pledge {
    Pledge {
        baseline: Some(2019),
        scope: Some("our value chain".into()),
        measure: Some(TargetMeasure::Absolute),
        wording: Some(Wording::Goal),
        ..Pledge::made_up(Topic::Emissions, "emissions", Some(50.0), Some(2030))
    }
}

fn net_zero(deadline: i32) -> Pledge {
    Pledge::made_up(Topic::NetZero, "emissions", None, Some(deadline))
}

fn at(value: f64, pledge: Pledge) -> Pledge {
    Pledge { figure: Pledge::made_up(pledge.topic, "", Some(value), None).figure, ..pledge }
}

fn said(pledge: Pledge) -> Said {
    let Pledge { baseline, scope, measure, wording, standing, .. } = &pledge;
    (
        format!("We will reach this: {} {:?}.", pledge.title(), (baseline, scope, measure, wording, standing)),
        vec![pledge],
    )
}

fn plain(sentence: &str) -> Said {
    (sentence.into(), Vec::new())
}

/// The filings are for 2021 and the years after, and each has its year for an id.
fn targets(filings: &[&[Said]]) -> Vec<Target> {
    targets_in(DocumentKind::Annual, filings)
}

fn targets_in(document: DocumentKind, filings: &[&[Said]]) -> Vec<Target> {
    let text = |(year, all): (i32, &&[Said])| {
        let mut text = ScoredText::made_up(year, &Vec::from_iter(all.iter().map(|(sentence, _)| sentence)));
        text.scores.iter_mut().zip(*all).for_each(|(score, (_, pledges))| score.targets = pledges.clone());
        text
    };
    let texts: Vec<_> = (2021..).zip(filings).map(text).collect();
    follow(&Vec::from_iter(&texts), document).unwrap()
}

/// With one pledge a year.
fn yearly(pledges: impl IntoIterator<Item = Pledge>) -> Vec<Target> {
    let filings: Vec<_> = pledges.into_iter().map(|pledge| [said(pledge)]).collect();
    targets(&Vec::from_iter(filings.iter().map(|filing| &filing[..])))
}

fn retreats(target: &Target) -> Vec<Retreat> {
    target.retreats().map(|(_, retreat)| retreat).collect()
}

#[test]
fn following_stops_once_nobody_waits_for_it() {
    assert!(crate::cancellation::tests::stops(|| yearly([cut()])));
}

#[test]
fn a_net_zero_pledge_says_what_the_filing_has_of_an_interim_target() {
    let interim = |other: Said| targets(&[&[said(net_zero(2050)), other]])[0].latest().interim;
    assert_eq!(interim(said(cut())), Some(Interim::Quantified));
    assert_eq!(interim(plain("We have interim targets for our emissions.")), Some(Interim::Mentioned));
    assert_eq!(interim(said(Pledge { deadline: Some(2050), ..cut() })), Some(Interim::Quantified));
    for sentence in [
        "We have no interim targets for our emissions.",
        "Our interim emissions targets have not been set.",
        "The state has adopted interim targets for emissions.",
        "We made near-term progress towards our net zero goal.",
    ] {
        assert_eq!(interim(plain(sentence)), Some(Interim::Absent), "{sentence}");
    }
    assert_eq!(interim(said(Pledge { topic: Topic::Water, ..cut() })), Some(Interim::Absent));
    assert_eq!(yearly([cut()])[0].latest().interim, None);
}
