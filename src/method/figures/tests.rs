//! The rules around the tagger. Each test says itself what a number is of.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// The value, unit and year of the number so printed.
fn read(lines: &[Line], digits: &str, metric: Metric) -> Option<(f64, String, Option<i32>)> {
    let (line, number) =
        lines.iter().find_map(|line| Some((line, line.numbers.iter().position(|one| line.digits(one) == digits)?)))?;
    let year = line.numbers[number].cell.as_ref().and_then(|cell| cell.year);
    let (one, _) = line.read(Tag { number, metric, basis: None, year, score: 1.0 })?;
    Some((one.amount.value, one.quantity.unit().to_owned(), one.year))
}

fn sentence(text: &str) -> Vec<Line> {
    Vec::from_iter(Line::of_sentence(None, text))
}

fn table(title: &str, rows: &str) -> Vec<Line> {
    let rows = rows.lines().map(|row| row.split('|').map(|cell| cell.trim().to_owned()).collect()).collect();
    Line::of_table(&Table { page: None, title: Some(title.into()), rows })
}

#[test]
fn dates_money_years_and_the_numbers_of_scopes_are_not_offered() {
    let line =
        &sentence("On March 31, 2024 our 2000 employees cut Scope 1 and 2 450 tonnes of CO2 for $3.5 million.")[0];
    assert_eq!(Vec::from_iter(line.numbers.iter().map(|one| line.digits(one))), ["2000", "450"]);
    assert!(sentence("Sales rose by 12% to 4,000 units.").is_empty());
}

#[test]
fn tonnes_are_read_in_any_unit_and_spelling() {
    for (words, digits, tonnes) in [
        ("38.5 million metric tons", "38.5", Some(38_500_000.0)),
        ("38.5 Mt CO2e", "38.5", Some(38_500_000.0)),
        ("4.2 MMT", "4.2", Some(4_200_000.0)),
        ("41,300 MTCO2e", "41,300", Some(41_300.0)),
        ("412,000 MtCO2e", "412,000", Some(412_000.0)),
        ("96 ktCO₂e", "96", Some(96_000.0)),
        ("12.345 tonnes", "12.345", Some(12_345.0)),
        ("1.234,5 t", "1.234,5", Some(1234.5)),
        ("1 204 880 t-CO2", "1 204 880", Some(1_204_880.0)),
        ("12,34,567 tCO2e", "12,34,567", Some(1_234_567.0)),
        ("835,000 kg CO2e", "835,000", Some(835.0)),
        ("1,000 short tons", "1,000", Some(907.185)),
        ("1,200 and 1,300 tonnes, respectively", "1,200", Some(1200.0)),
        ("down from 4.2 to 3.9 million tonnes", "4.2", Some(4_200_000.0)),
        ("up from 950,000 to 1.1 million tonnes", "950,000", Some(950_000.0)),
        ("1,234 tonnes in scopes 1,2 and 3", "1,234", Some(1234.0)),
        ("850 MtCO2e", "850", None),
        ("45 MT", "45", None),
        ("1,200 M.T.", "1,200", Some(1200.0)),
        ("139,8681 tonnes", "139,8681", None),
        ("tonnes 55,702 54,001 45,814", "55,702", None),
        ("1,200", "1,200", None),
        ("12% lower, in tonnes", "12", None),
        ("4.1 tCO2e per employee", "4.1", None),
    ] {
        let found = read(&sentence(&format!("Emissions were {words}.")), digits, Metric::Scope1);
        assert_eq!(found.map(|(value, ..)| value), tonnes, "{words}");
    }
}

#[test]
fn people_shares_and_intensities_are_read() {
    for (text, digits, metric, expected) in [
        ("We have 2.1 million associates.", "2.1", Metric::Employees, Some((2_100_000.0, "people"))),
        ("We have fourteen full-time employees.", "fourteen", Metric::Employees, Some((14.0, "people"))),
        ("None of our employees is in a union.", "None", Metric::UnionShare, Some((0.0, "percent"))),
        ("Women are 41,5 % of our staff.", "41,5", Metric::WomenShare, Some((41.5, "percent"))),
        ("We employ 41 women.", "41", Metric::WomenShare, None),
        ("Our recordable rate was 1.125.", "1.125", Metric::InjuryRate, Some((1.125, "rate"))),
        ("Emissions were 412 g CO2/kWh in 2023.", "412", Metric::Intensity, Some((412.0, "gCO2e per kwh"))),
        ("Our carbon intensity was 4.1.", "4.1", Metric::Intensity, None),
    ] {
        let found = read(&sentence(text), digits, metric);
        assert_eq!(found.as_ref().map(|(value, unit, _)| (*value, &**unit)), expected, "{text}");
    }
}

#[test]
fn a_cell_takes_its_year_and_unit_from_its_headings() {
    let scope_1 =
        |title, rows, digits| read(&table(title, rows), digits, Metric::Scope1).map(|(value, _, year)| (value, year));
    for (title, rows, digits, expected) in [
        (
            "Emissions (thousand tonnes)",
            "|2022|2023\nScope 1|1,204|1,130 (2)",
            "1,130",
            Some((1_130_000.0, Some(2023))),
        ),
        ("Emissions", "|Unit|FY22|FY23\nScope 1|Mt|3,98|3,81", "3,98", Some((3_980_000.0, Some(2022)))),
        ("Emissions", "|2021/22|2022/23\n|000 t|000 t\nScope 1|159|173", "173", Some((173_000.0, Some(2023)))),
        ("Emissions", "|2022|20231\nScope 1 (t)|1990|2015", "2015", None),
        ("Emissions", "|2022|20231\nScope 1 (t)|1890|2015", "2015", Some((2015.0, Some(2023)))),
        ("Emissions", "Year|Scope 1 (t)|Scope 2 (t)\n2022|510|70\n2023|480|60", "480", Some((480.0, Some(2023)))),
        ("Emissions in 2024", "|tCO2e|Change from 2023\nScope 1|318|4%", "318", Some((318.0, Some(2024)))),
        ("Energy", "|2022|2023\nPower (MWh)|5|6\n|2023|2024\nScope 1 (t)|70|80", "70", Some((70.0, Some(2023)))),
        ("Emissions", "|Unit|2023\nScope 1|10 kt|7.5", "7.5", Some((75_000.0, Some(2023)))),
        ("Emissions (million tonnes)", "|2023\nAT&T Scope 1|0.9", "0.9", Some((900_000.0, Some(2023)))),
        ("Emissions, in thousands of tonnes", "|2023\nScope 1 (tCO2e)|1,204", "1,204", None),
        ("Emissions against our 2019 baseline", "|Tonnes\nScope 1|70", "70", Some((70.0, None))),
        ("Emissions in 2023 (t)", "Scope 1|70|80|90", "70", None),
        ("Emissions (t)", "2022|2023|\nScope 1|70|80", "70", Some((70.0, Some(2022)))),
        ("Emissions", "|2023\n|(tons in thousands, except intensity)\nScope 1|7.5", "7.5", Some((7500.0, Some(2023)))),
        ("Emissions (in thousands)", "|Unit|2023\nScope 1|tCO2e|70", "70", Some((70_000.0, Some(2023)))),
        ("Emissions (t)", "|2023 2022|2023 2022\nScope 1|70|80", "80", Some((80.0, Some(2022)))),
        ("Emissions", "|2023||2023\nWater (kt)|70|Direct emissions (t)|80", "80", Some((80.0, Some(2023)))),
        ("Emissions (t)", "|2022|\nScope 1|70|80", "80", None),
        ("Emissions (t)", "|2023||2022|\n|UK|Group|UK|Group\nScope 1|7|70|8|80", "70", Some((70.0, Some(2023)))),
        ("Emissions", "2023, tonnes|Road|Total|Total 2022\nScope 1|7|70|80", "70", Some((70.0, Some(2023)))),
        ("Emissions", "Ref.||2023\n7.1|Scope 1 (kt)|70", "70", Some((70_000.0, Some(2023)))),
        ("Data", "|2022|2023||2022|2023\nWater (kt)|5|6|Scope 1 (t)|70|80", "80", Some((80.0, Some(2023)))),
        ("Data", "|2023\nTon miles (millions)|9\nEmissions (tonnes)|\nScope 1|70", "70", Some((70.0, Some(2023)))),
        ("Emissions (t)", "|2023|Reduction 2023 vs 2019\nScope 1|n/a|35", "35", None),
        ("", "Scope 1 emissions in tonnes|70|80", "80", None),
        ("Emissions (t)", "|2021|2022 2023|\nScope 1|60|70|80", "70", None),
        ("Emissions (t)", "|2023|Target 2030\nScope 1|70|35", "35", None),
        ("Emissions fell by 4% (2022: 6%)", "|Tonnes\nScope 1|70", "70", Some((70.0, None))),
        ("", "305-1|Direct emissions|We emitted 4.1 million tonnes", "4.1", Some((4_100_000.0, None))),
        ("Emissions (t)", "|2022|2023\nScope 1|26,750 25,797|", "26,750", None),
    ] {
        assert_eq!(scope_1(title, rows, digits), expected, "{rows}");
    }
}

#[test]
fn a_titles_scale_is_of_money_and_not_of_people() {
    let staff = |title| read(&table(title, "|2023\nEmployees|98"), "98", Metric::Employees).unwrap().0;
    assert_eq!(["(in thousands)", "($ in thousands)", "(in millions)"].map(staff), [98_000.0, 98.0, 98.0]);
    let among_money = table("(in thousands)", "|2023\nSales|$9,100\nEmployees|98");
    assert_eq!(read(&among_money, "98", Metric::Employees).unwrap().0, 98.0);
}

#[test]
fn a_row_is_quoted_with_its_headings() {
    let line = &table("Emissions (kt)", "|2022|2023\nScope 2||\nMarket-based|41|38")[0];
    let (_, source) =
        line.read(Tag { number: 1, metric: Metric::Scope2, basis: None, year: None, score: 1.0 }).unwrap();
    assert_eq!(
        (&*source.text, &*source.printed),
        ("Emissions (kt) > Scope 2 > Market-based | 2022: 41 | 2023: 38", "38")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_number_reads_the_same_under_either_convention(whole in 0..2_000_000_000_u64, tenths in 1..10_u64) {
        let digits = whole.to_string().into_bytes();
        let groups: Vec<_> = digits.rchunks(3).rev().map(|group| str::from_utf8(group).unwrap()).collect();
        for (thousands, decimal) in [(",", "."), (".", ","), (" ", ","), ("’", ".")] {
            let printed = format!("{}{decimal}{tenths}", groups.join(thousands));
            let (value, ..) = read(&sentence(&format!("Emissions were {printed} tonnes.")), &printed, Metric::Scope3).unwrap();
            prop_assert!((value - whole as f64 - tenths as f64 / 10.0).abs() < 1e-3, "{printed}");
        }
    }

    #[test]
    fn any_table_gives_finite_values_or_none(rows in "(([0-9 ,.%’é(-]{0,9}|scope 1|kt|2023|per t|)[|\n]){0,30}") {
        for line in table("Emissions", &rows).into_iter().chain(sentence(&rows)) {
            for (number, metric) in (0..line.numbers.len()).zip(Metric::ALL.into_iter().cycle()) {
                let found = line.read(Tag { number, metric, basis: None, year: None, score: 1.0 });
                prop_assert!(found.is_none_or(|(one, _)| one.amount.value.is_finite() && one.amount.value >= 0.0));
            }
        }
    }
}

#[test]
fn a_total_outweighs_the_parts_beside_it() {
    let lines = table("Emissions (t)", "|Europe|Asia|Group\nScope 1|41|38|79");
    let tag = Tag { number: 0, metric: Metric::Scope1, basis: None, year: None, score: 1.0 };
    assert_eq!(Vec::from_iter(lines.iter().map(|line| line.read(tag).unwrap().0.weight)), [1.0, 1.0, 2.0]);
}

#[test]
fn a_row_has_a_line_for_each_thing_with_all_of_its_years() {
    let lines = table("Staff", "|2022 Employees|2022 Women|2023 Employees|2023 Women\nGroup|700|41%|720|42%");
    let digits = |line: &Line| Vec::from_iter(line.numbers.iter().map(|one| line.digits(one))).join(" ");
    assert_eq!(Vec::from_iter(lines.iter().map(digits)), ["700 720", "41 42"]);
}

#[test]
fn a_table_that_follows_another_does_not_keep_its_title() {
    let lines = table("Scope 1 (t)", "|2023\nTotal|70\nScope 2 (t)|\n|2023\nTotal|80");
    assert_eq!(Vec::from_iter(lines.iter().map(|line| &line.passage.text()[..7])), ["Scope 1", "Scope 2"]);
}
