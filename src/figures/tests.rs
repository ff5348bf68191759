use super::*;
use crate::domain::FigureBasis::{self, *};
use crate::domain::Metric::{self, *};
use crate::domain::{Amount, DocumentKind, Measurement, Pledge, Quantity, Ratio, Scopes, Topic};

/// A metric, its basis, its printed year, and its value, whose closing zeros are rounding.
type Given = (Metric, Option<FigureBasis>, Option<i32>, f64);

fn settled(kind: DocumentKind, year: i32, given: &[Given]) -> Vec<Figure> {
    let measurement = |&(metric, basis, year, value): &Given| {
        let step = [1e3, 1e2, 1e1].into_iter().find(|step| value % step == 0.0).unwrap_or(1.0);
        Measurement { quantity: Quantity::new(metric, basis), amount: Amount { value, step }, year, weight: 1.0 }
    };
    let end = chrono::NaiveDate::from_ymd_opt(year, 12, 31).unwrap();
    let covered = if kind == DocumentKind::Annual { Covered::FiscalYear(end) } else { Covered::Year(Some(year)) };
    settle(&Vec::from_iter(given.iter().map(measurement)), covered)
}

fn values(kind: DocumentKind, given: &[Given]) -> Vec<(i32, f64)> {
    settled(kind, 2023, given).iter().map(|one| (one.year.unwrap(), one.amount.value)).collect()
}

/// Each document's year is its id.
fn series_of(documents: &[(i32, Vec<Figure>)]) -> Vec<Point<'_>> {
    let reported = documents.iter().flat_map(|(year, own)| {
        own.iter().map(|figure| Reported {
            figure,
            filing: (*year).into(),
            document: DocumentKind::Annual,
            document_year: *year,
        })
    });
    series(reported)
}

#[test]
fn a_document_gives_its_most_exact_value_or_none_if_it_contradicts_itself() {
    let staff = |value| (Employees, None, Some(2023), value);
    assert_eq!(values(DocumentKind::Annual, &[staff(5000.0), staff(4987.0)]), [(2023, 4987.0)]);
    assert_eq!(values(DocumentKind::Annual, &[staff(5000.0), staff(311.0), staff(4987.0)]), [(2023, 4987.0)]);
    assert_eq!(values(DocumentKind::Annual, &[staff(4987.0), staff(311.0)]), []);
}

#[test]
fn a_total_headcount_and_a_stated_basis_go_before_the_others() {
    let given = [
        (Employees, Some(FullTime), None, 71.0),
        (Employees, None, None, 93.0),
        (Scope2, None, None, 41.0),
        (Scope2, Some(Market), None, 41.0),
    ];
    let bases = Vec::from_iter(
        settled(DocumentKind::Annual, 2023, &given).into_iter().map(|one| (one.quantity.basis, one.amount.value)),
    );
    assert_eq!(bases, [(Some(Market), 41.0), (None, 93.0)]);
    let with_part = [(Employees, Some(FullTime), None, 71.0), (Employees, None, None, 12.0)];
    assert_eq!(values(DocumentKind::Annual, &with_part), [(2023, 71.0)]);
}

#[test]
fn a_figure_takes_its_documents_year_unless_it_has_an_earlier_one() {
    let dated =
        [(Scope1, None, Some(2022), 11.0), (Scope1, None, Some(2024), 7.0), (Employees, None, Some(2024), 55.0)];
    assert_eq!(values(DocumentKind::Annual, &dated), [(2022, 11.0), (2023, 55.0)]);
    let covering_2022 = [(Scope1, None, Some(2022), 11.0), (Employees, None, None, 55.0)];
    assert_eq!(values(DocumentKind::Report, &covering_2022), [(2022, 11.0), (2022, 55.0)]);
}

#[test]
fn only_another_value_for_the_same_year_is_a_restatement() {
    let first =
        [(Scope1, None, Some(2022), 1234.0), (Scope3, None, Some(2022), 98_765.0), (Employees, None, Some(2023), 55.0)];
    let second =
        [(Scope1, None, Some(2022), 1301.0), (Scope3, None, Some(2022), 99_000.0), (Employees, None, Some(2022), 52.0)];
    let documents =
        [(2022, first), (2023, second)].map(|(year, given)| (year, settled(DocumentKind::Annual, year, &given)));
    let found =
        series_of(&documents).into_iter().map(|point| (point.value(), point.reported.filing, point.restates.len()));
    assert_eq!(Vec::from_iter(found), [(1301.0, 2023, 1), (98_765.0, 2022, 0), (52.0, 2023, 0)]);
}

fn cut(subject: &str) -> Pledge {
    Pledge { baseline: Some(2020), ..Pledge::made_up(Topic::Emissions, subject, Some(50.0), Some(2030)) }
}

/// Each quantity has these values in 2020 and 2023. Gives the latest value, the path's and the target's.
fn progress(pledge: &Pledge, reported: &[(Metric, Option<FigureBasis>, [f64; 2])]) -> Result<[f64; 3], Missing> {
    let figures = reported.iter().flat_map(|&(metric, basis, values)| {
        [2020, 2023].into_iter().zip(values).map(move |(year, value)| Figure::made_up(metric, basis, year, value))
    });
    let documents = [(2023, figures.collect())];
    let points = series_of(&documents);
    compare(pledge, &points)
        .map(|one| [one.latest.iter().map(|point| point.value()).sum(), one.path_value, one.target_value])
}

#[test]
fn scopes_add_up_and_the_path_is_straight() {
    let reported = [(Scope1, None, [600.0, 500.0]), (Scope2, Some(Market), [400.0, 300.0])];
    assert_eq!(progress(&cut("absolute Scope 1 and 2 GHG emissions"), &reported), Ok([800.0, 850.0, 500.0]));
    assert_eq!(progress(&cut("scope 1 emissions"), &reported), Ok([500.0, 510.0, 300.0]));
    let share = Pledge { topic: Topic::Energy, ..cut("renewable electricity") };
    assert_eq!(progress(&share, &[(RenewableShare, None, [10.0, 30.0])]), Ok([30.0, 22.0, 50.0]));
}

#[test]
fn unlike_things_are_never_compared() {
    let reported = [
        (Scope1, None, [600.0, 500.0]),
        (Scope2, Some(Market), [400.0, 300.0]),
        (Scope2, Some(Location), [450.0, 440.0]),
        (WomenShare, None, [30.0, 33.0]),
    ];
    for (pledge, missing) in [
        (cut("scope 1 and 2 emissions"), Missing::Basis),
        (cut("emissions"), Missing::Scope),
        (cut("Scope 1&2 emissions"), Missing::Basis),
        (Pledge { text: "cut Scope 1 emissions in Canada by 50%".into(), ..cut("scope 1 emissions") }, Missing::Scope),
        (Pledge { text: "cut scope 1 emissions 50% annually".into(), ..cut("scope 1 emissions") }, Missing::Percentage),
        (
            Pledge { text: "cut scope 1 emissions to 50% of 2020".into(), ..cut("scope 1 emissions") },
            Missing::Percentage,
        ),
        (Pledge { text: "cut net scope 1 emissions by 50%".into(), ..cut("scope 1 emissions") }, Missing::Metric),
        (Pledge { topic: Topic::Diversity, text: "grow women by 50%".into(), ..cut("women") }, Missing::Percentage),
        (cut("scope 1 methane emissions"), Missing::Scope),
        (
            Pledge { text: "cut scope 1 emissions from our fleet by 50%".into(), ..cut("scope 1 emissions") },
            Missing::Scope,
        ),
        (cut("scope 1 emissions per ton of steel"), Missing::BaselineValue),
        (cut("scope 3 emissions"), Missing::BaselineValue),
        (Pledge { baseline: Some(2019), ..cut("scope 1 emissions") }, Missing::BaselineValue),
        (Pledge { baseline: Some(2023), ..cut("scope 1 emissions") }, Missing::LaterValue),
        (Pledge { baseline: None, ..cut("scope 1 emissions") }, Missing::Baseline),
        (Pledge { topic: Topic::NetZero, ..cut("scope 1 emissions") }, Missing::Metric),
        (Pledge { topic: Topic::Diversity, ..cut("women in senior management") }, Missing::Scope),
    ] {
        assert_eq!(progress(&pledge, &reported), Err(missing), "{}", pledge.text);
    }
    assert_eq!(progress(&cut("scope 1 and 2 market-based emissions"), &reported), Ok([800.0, 850.0, 500.0]));
}

#[test]
fn a_year_that_ends_in_january_may_be_named_for_the_year_before() {
    let (quantity, amount) = (Quantity::new(Employees, None), Amount { value: 55.0, step: 1.0 });
    let given = [Measurement { quantity, amount, year: Some(2023), weight: 1.0 }];
    let year = |end: &str| settle(&given, Covered::FiscalYear(end.parse().unwrap()))[0].year;
    assert_eq!(["2024-01-31", "2024-06-30"].map(year), [Some(2024), Some(2023)]);
}

#[test]
fn an_intensity_is_compared_only_with_one_of_the_same_divisor() {
    let compares = |subject: &str, unit: &str| {
        let ratio = Some(Ratio { unit: unit.into(), scopes: Scopes::ONE }.into());
        let quantity = Quantity { metric: Intensity, basis: None, ratio };
        let figures = [2020, 2023]
            .map(|year| Figure { quantity: quantity.clone(), ..Figure::made_up(Intensity, None, year, 4.0) });
        compare(&cut(subject), &series_of(&[(2023, figures.into())])).is_ok()
    };
    assert!(compares("scope 1 emissions per kWh", "gCO2e per kwh"));
    assert!(compares("scope 1 emissions per dollar of revenue", "tCO2e per $ million revenue"));
    assert!(!compares("scope 1 emissions per revenue ton mile", "tCO2e per $ million revenue"));
    assert!(!compares("scope 1 and 2 emissions per kWh", "gCO2e per kwh"));
}
