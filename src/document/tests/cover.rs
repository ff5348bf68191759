use super::{document, filing};
use crate::document::Cover;

fn fact(name: &str, context: &str, value: &str) -> String {
    format!(r#"<ix:nonNumeric name="dei:{name}" contextRef="{context}">{value}</ix:nonNumeric>"#)
}

fn float(context: &str, scale: u8, value: &str) -> String {
    format!(
        r#"<ix:nonFraction name="dei:EntityPublicFloat" contextRef="{context}" scale="{scale}">{value}</ix:nonFraction>"#
    )
}

fn tagged(hidden: &str, shown: &str) -> Cover {
    let context = |id: &str, axis: &str| {
        format!(
            r#"<xbrli:context id="{id}"><xbrldi:explicitMember dimension="{axis}">{id}</xbrldi:explicitMember></xbrli:context>"#
        )
    };
    let class = "us-gaap:StatementClassOfStockAxis";
    let contexts = [context("sub", "dei:LegalEntityAxis"), context("a", class), context("b", class)].concat();
    let cik = fact("EntityCentralIndexKey", "main", "0000012345");
    document(&filing(&format!("<ix:header><ix:hidden>{hidden}{cik}</ix:hidden>{contexts}</ix:header><p>{shown}</p>")))
        .cover
}

fn printed(lines: &str) -> Cover {
    document(&format!("SECURITIES AND EXCHANGE COMMISSION\n\n{}\n\nWe make paper.", lines.replace('|', "\n\n"))).cover
}

#[test]
fn a_period_can_have_nested_tags_and_a_continuation() {
    let day = fact("CurrentFiscalYearEndDate", "main", "June&#160;30");
    let continued = format!(
        r#"<ix:nonNumeric name="dei:DocumentPeriodEndDate" continuedAt="y">{day}</ix:nonNumeric>,
           <ix:continuation id="y">2024</ix:continuation>"#
    );
    let period = |value: &str| fact("DocumentPeriodEndDate", "main", value);
    for shown in
        [continued, period(&format!("{day}, 2024")), period("2024-06-30"), period("6/30/2024"), period("30 June 2024")]
    {
        assert_eq!(tagged("", &shown).period_end, "2024-06-30".parse().ok(), "{shown}");
    }
}

#[test]
fn the_printed_float_wins_over_its_scale() {
    for (shown, dollars) in [
        (float("main", 3, "2,500,000,000"), Some(2.5e9)),
        (float("main", 0, "16.5") + "&#160;million", Some(16.5e6)),
        (float("main", 6, "820"), Some(820e6)),
        (float("main", 0, "0"), None),
        (float("main", 0, "4,000,000") + " shares", None),
    ] {
        assert_eq!(tagged("", &shown).public_float, dollars, "{shown}");
    }
}

#[test]
fn floats_of_classes_add_up_but_repeats_and_co_registrants_do_not() {
    let (a, b) = (float("a", 0, "100,000"), float("b", 0, "50,000"));
    assert_eq!(tagged("", &format!("{a} {b} {a}")).public_float, Some(150e3));
    assert_eq!(tagged("", &format!("{a} {b} {}", float("main", 0, "150,000"))).public_float, Some(150e3));
    assert_eq!(tagged(&float("main", 9, "7"), &(float("main", 9, "7") + " billion")).public_float, Some(7e9));
    assert_eq!(tagged("", &format!("{} {a}", float("sub", 0, "70,000"))).public_float, Some(100e3));
}

#[test]
fn joint_registrants_keep_their_own_names_and_tickers() {
    let mut shown =
        fact("EntityRegistrantName", "sub", "Teasel plc") + &fact("EntityRegistrantName", "main", "Larkspur");
    for (context, symbol) in [("a", "LRK.B"), ("b", "LRK 31"), ("b", "N/A"), ("b", "None"), ("sub", "tsl®")] {
        shown += &fact("TradingSymbol", context, symbol);
    }
    let registrants = tagged(&fact("EntityCentralIndexKey", "sub", "678"), &shown).registrants;
    let found: Vec<_> =
        registrants.iter().map(|r| (r.cik.unwrap().get(), r.name.as_deref().unwrap(), r.tickers.join(" "))).collect();
    assert_eq!(found, [(12345, "Larkspur", "LRK-B".to_owned()), (678, "Teasel plc", "TSL".to_owned())]);
}

#[test]
fn a_printed_cover_gives_form_period_name_and_float() {
    let cover = printed(
        "FORM 10-K405|For the fiscal year ended January 2, 1999|Commission file number 1-2345|LARKSPUR MILLS INC.|\
         (Exact name of registrant as specified in its charter)|The aggregate market value of shares held by \
         non-affiliates, at $12.50 a share, was $1.25 billion. Debt was $900,000.",
    );
    assert_eq!(cover.form.as_deref(), Some("10-K405"));
    assert_eq!(cover.period_end, "1999-01-02".parse().ok());
    assert_eq!(cover.registrants[0].name.as_deref(), Some("LARKSPUR MILLS INC."));
    assert_eq!(cover.public_float, Some(1.25e9));
}

#[test]
fn printed_forms_are_spelled_as_edgar_does() {
    for (line, form) in
        [("FORM 10 - K", "10-K"), ("Form 10-K/A", "10-K/A"), ("FORM 10–Q", "10-Q"), ("FORM 20-F", "20-F")]
    {
        assert_eq!(printed(line).form.as_deref(), Some(form));
    }
}

#[test]
fn a_transition_period_ends_on_its_second_date() {
    let cover = printed(
        "FORM 10-KT|For the fiscal year ended ____|For the transition period from July 1, 2011 to December 31, 2011",
    );
    assert_eq!((cover.form.as_deref(), cover.period_end), (Some("10-KT"), "2011-12-31".parse().ok()));
}

#[test]
fn prose_that_mentions_a_form_states_no_facts() {
    let text =
        "We file with the Securities and Exchange Commission. See our\nForm 10-K for the year ended May 31, 2020.";
    assert_eq!(document(text).cover, Cover::default());
    assert_eq!(document(&format!("<p>{}</p>", text.replace("\nForm", "<br>Form"))).cover, Cover::default());
}

#[test]
fn a_period_has_a_start_only_where_the_transition_period_is_the_covers_own() {
    for (lines, start) in [
        ("For the fiscal year ended ____|For the transition period from July 1, 2011 to March 31, 2012", "2011-07-01"),
        ("For the transition period from July 1 through March 31, 2012", "2011-07-01"),
        ("For the year ended March 31, 2012|For the transition period from 1/1/2012 – 3/31/2012", "2012-01-01"),
        ("For the year ended March 31, 2012|For the transition period from ______ to ______", ""),
        ("For the year ended March 31, 2012|For the transition period from January 1, 2011 to March 31, 2011", ""),
        ("For the transition period from July 1, 2012 to March 31, 2012", ""),
    ] {
        let cover = printed(&format!("FORM 10-KT|{lines}"));
        assert_eq!((cover.period_start, cover.period_end), (start.parse().ok(), "2012-03-31".parse().ok()), "{lines}");
    }
    let end = fact("DocumentPeriodEndDate", "main", "March 31, 2012");
    let start = |date| fact("DocumentPeriodStartDate", "main", date);
    assert_eq!(tagged(&start("2011-07-01"), &end).period_start, "2011-07-01".parse().ok());
    assert_eq!(tagged(&start("2012-03-31"), &end).period_start, None);
    let untagged = format!("For the transition period from July 1, 2011 to {end}");
    assert_eq!(tagged("", &untagged).period_start, "2011-07-01".parse().ok());
}

#[test]
fn preferred_shares_are_spelled_as_edgar_does() {
    let shown = ["OAK PR C", "OAK.PRL", "OAKPrF", "OAK"].map(|symbol| fact("TradingSymbol", "a", symbol)).concat();
    assert_eq!(tagged("", &shown).registrants[0].tickers, ["OAK-PC", "OAK-PL", "OAK-PF", "OAK"]);
    let cover = printed(
        "FORM 10-K|Oak Inc.|(Exact name of registrant)|Trading Symbol|Series C OAK PR C NYSE|Series L OAK.PRL NYSE",
    );
    assert_eq!(cover.registrants[0].tickers, ["OAK-PC", "OAK-PL"]);
}
