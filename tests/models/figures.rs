use sdglens::document;
use sdglens::engine::Priority;
use sdglens::history::read_figures;

use crate::fixtures::{RUNTIME, SHIPPED};

/// Each as `metric|basis|year|value`.
fn figures(text: &str) -> String {
    let document = document::read_text(text).unwrap();
    let found = RUNTIME.block_on(read_figures(&document, &SHIPPED, Priority::Request)).unwrap();
    let show = |(one, _): (sdglens::figures::Figure, _)| {
        let (basis, year) = (one.quantity.basis.map(|basis| basis.to_string()), one.year.map(|year| year.to_string()));
        format!(
            "{}|{}|{}|{}",
            one.quantity.metric,
            basis.unwrap_or_default(),
            year.unwrap_or_default(),
            one.amount.value
        )
    };
    Vec::from_iter(found.into_iter().map(show)).join(";")
}

#[test]
fn each_figure_of_a_sentence_has_its_own_metric_and_year() {
    for (sentence, expected) in [
        (
            "As of December 31, 2023, we had about 8,400 employees, and women made up 38% of our workforce and 25% of our managers.",
            "employees||2023|8400;women_share||2023|38",
        ),
        (
            "Our Scope 1 emissions were 2.4 million metric tons of CO2e in 2023, down 8% from 2.6 million metric tons in 2022.",
            "scope_1||2022|2600000;scope_1||2023|2400000",
        ),
        ("None of our employees is represented by a labor union.", "union_share|||0"),
        (
            "In 2022, our voluntary turnover was 9.5%, against an industry average of 14%.",
            "turnover|voluntary|2022|9.5",
        ),
        ("In 2024, 64% of the electricity that we used came from renewable sources.", "renewable_share||2024|64"),
    ] {
        assert_eq!(figures(sentence), expected, "{sentence}");
    }
}

#[test]
fn a_target_a_change_a_baseline_and_a_part_are_no_figures() {
    for sentence in [
        "We aim to bring our Scope 1 emissions down to 400,000 tonnes by 2030.",
        "In 2023 we reduced our Scope 1 emissions by 12,000 tonnes.",
        "We will halve our Scope 1 emissions from a baseline of 800,000 tonnes.",
        "Our Ohio mill has 310 employees.",
        "Women hold 31% of our management roles.",
        "Our Scope 3 emissions from business travel were 4,100 tonnes in 2023.",
    ] {
        assert_eq!(figures(sentence), "", "{sentence}");
    }
}

#[test]
fn a_tables_earlier_years_are_figures_and_its_parts_and_targets_are_not() {
    let rows = [
        "|2022|2023|2030 target",
        "Scope 1|410|395|200",
        "of which vehicles|31|29|",
        "Scope 2|||",
        "Location-based|88|84|",
        "Market-based|52|17|0",
    ];
    let rows = rows.map(|row| format!("<tr><td>{}</td></tr>", row.replace('|', "</td><td>")));
    let found = figures(&format!(
        "<html><p>Our emissions, in thousands of tonnes of CO2e, were:</p><table>{}</table></html>",
        rows.concat()
    ));
    let expected = "scope_1||2022|410000;scope_1||2023|395000;scope_2|location|2022|88000;scope_2|location|2023|84000;\
                    scope_2|market|2022|52000;scope_2|market|2023|17000";
    assert_eq!(found, expected);
}
