use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{Query, spelling};

/// The `tsquery`, with its words in their places.
fn parsed(text: &str) -> String {
    let Query { outline, words } = Query::parse(text);
    words.iter().fold(outline, |outline, word| outline.replacen("%L", word, 1))
}

#[test]
fn every_way_to_type_an_exclusion_gives_the_same_query() {
    let ways = "-coal|–coal|—coal|−coal|- coal|-----coal|!coal|NOT coal|not coal|AND NOT coal|but not coal|\
                WITHOUT coal|NOT(coal)|-\"coal\"|NOT -coal|or -coal|& !coal";
    for way in ways.split('|') {
        assert_eq!(parsed(&format!("wind {way}")), "(wind & !(coal))", "{way}");
    }
}

#[test]
fn every_way_to_type_a_choice_or_a_phrase_gives_the_same_query() {
    for text in ["sun or wind", "Sun OR wind", "sun|wind", "sun || wind", "sun and/or wind", "or (sun or or wind) or"] {
        assert_eq!(parsed(text), "(sun | wind)", "{text}");
    }
    for text in ["\"net zero\"", "“net-zero”", "„net zero“", "'net zero'", "‘net zero’", "net–zero", "\"net zero"]
    {
        assert_eq!(parsed(text), "(net <-> zero)", "{text}");
    }
}

#[test]
fn a_choice_binds_first_and_an_exclusion_holds_for_all() {
    for (text, query) in [
        ("sun or wind -coal", "((sun | wind) & !(coal))"),
        ("-coal sun or wind", "((sun | wind) & !(coal))"),
        ("sun -coal or wind", "((sun | wind) & !(coal))"),
        ("buy sun or wind power", "(buy & (sun | wind) & power)"),
        ("sun not coal or oil power", "(sun & power & !(coal) & !(oil))"),
        ("(net zero) or (sun -coal)", "((net & zero) | (sun & !(coal)))"),
        ("sun -(coal or oil) -net-zero", "(sun & !((coal | oil)) & !((net <-> zero)))"),
        ("air/water or soil", "((air & water) | soil)"),
        ("\"not coal or oil\"", "(not <-> coal <-> or <-> oil)"),
        ("workers' pay, women's health without harm", "(workers & pay & (women <-> s) & health & without & harm)"),
        ("\"sun & wind\"", "((sun <-> wind) | (sun <-> and <-> wind))"),
        ("ﬂight emis\u{ad}sions", "(flight & emissions)"),
        ("- ( \"\" ) or", ""),
    ] {
        assert_eq!(parsed(text), query, "{text}");
    }
}

#[test]
fn each_spelling_brings_the_other() {
    let pairs = "labour/labor neighbourhoods/neighborhoods decarbonisation/decarbonization analysed/analyzed \
                 fertilisers/fertilizers programmes/programs centred/centered kilolitres/kiloliters licence/license \
                 sulphur/sulfur tyres/tires paediatric/pediatric colourise/colorize";
    for (british, american) in pairs.split(' ').filter_map(|pair| pair.split_once('/')) {
        assert_eq!(spelling::all(british), [british, american]);
        assert_eq!(spelling::all(american), [american, british]);
    }
    for word in ["four", "hour", "size", "rise", "prize", "expertise", "timber", "them"] {
        assert_eq!(spelling::all(word), [word]);
    }
}

/// Whether `outline` is a term, or terms joined by operators within brackets.
fn is_well_formed(outline: &str) -> bool {
    let mut outline = outline.replace(" <-> ", " & ").replace(" | ", " & ");
    loop {
        let shorter = outline.replace("%L & %L", "%L").replace("!%L", "%L").replace("(%L)", "%L");
        if shorter == outline {
            return outline == "%L";
        }
        outline = shorter;
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_gives_a_well_formed_query_with_all_its_words(
        pieces in prop::collection::vec(select(Vec::from_iter(
            " wind ; or ; NOT ;labour;é;1.5; ;-;–;!;(;);\";”;';’;|;&;/;.;%L;\\;:*;<->;🌍".split(';')
        )), 0..40),
    ) {
        let text = pieces.concat();
        let Query { outline, words } = Query::parse(&text);
        prop_assert_eq!(outline.matches("%L").count(), words.len());
        prop_assert!(if words.is_empty() { outline.is_empty() } else { is_well_formed(&outline) }, "{}", outline);
        let (found, typed) = (words.iter().filter(|word| *word == "wind").count(), text.matches(" wind ").count());
        // A phrase with an ampersand is sought twice.
        prop_assert!(found == typed || text.contains('&') && (typed..=2 * typed).contains(&found), "{}", text);
    }

    #[test]
    fn an_exclusion_means_the_same_wherever_it_stands(
        terms in prop::collection::vec(select(vec!["sun", "sun or wind", "\"net zero\"", "(air water)"]), 1..5),
        at in 0..5_usize,
    ) {
        let mut with = terms.clone();
        with.insert(at.min(terms.len()), "-coal");
        prop_assert_eq!(Query::parse(&with.join(" ")), Query::parse(&format!("{} -coal", terms.join(" "))));
    }
}
