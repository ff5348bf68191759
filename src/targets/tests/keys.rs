use super::*;

fn keyed(mut targets: Vec<Target>, earlier: &[Target]) -> Vec<Target> {
    give_keys(&mut targets, "320193".parse().unwrap(), &Vec::from_iter(earlier.iter().map(KeyRecord::from)));
    targets
}

#[test]
fn a_key_outlasts_an_earlier_filing_that_comes_later() {
    let first = keyed(targets(&[&[], &[said(cut())]]), &[]);
    let second = keyed(targets(&[&[said(net_zero(2050)), said(at(60.0, cut()))], &[said(cut())]]), &first);
    assert_eq!(second[1].key, first[0].key);
    assert_ne!(second[0].key, first[0].key);
}

#[test]
fn targets_with_the_same_terms_have_different_keys() {
    let share = |subject| said(Pledge::made_up(Topic::Diversity, subject, Some(25.0), Some(2030)));
    let found = keyed(targets(&[&[share("women"), share("veterans")]]), &[]);
    assert_ne!(found[0].key, found[1].key);
    let turned = keyed(targets(&[&[share("veterans"), share("women")]]), &found);
    assert_eq!([&turned[1].key, &turned[0].key], [&found[0].key, &found[1].key]);
}
