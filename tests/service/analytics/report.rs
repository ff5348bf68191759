use sdglens::domain::MethodName;
use sdglens::method::{MethodInfo, Score, Trace};

use super::{csv_rows, filing};
use crate::harness::{Filing, Sandbox, Seeder, disclosure, model};

/// Those columns of each row, separated by spaces.
fn columns(sandbox: &Sandbox, file: &str, columns: &[&str]) -> Vec<String> {
    let rows = csv_rows(&std::fs::read_to_string(sandbox.path(file)).unwrap());
    rows.iter().map(|row| columns.iter().map(|&column| &*row[column]).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn a_report_is_one_stamped_page_with_its_tables_beside_it_and_names_stay_text() {
    let sandbox = Sandbox::new();
    let seeder = Seeder::new(&sandbox);
    sandbox.run(&["report"]).assert_fails_with("no scored filing");
    for (cik, year, disclosures) in [(1, 2020, 1), (1, 2021, 2), (2, 2021, 4), (3, 2021, 3)] {
        seeder.add(&Filing { public_float: Some(1e6 * cik as f64), ..filing(cik, year) }, disclosures);
    }
    sandbox.sql(r#"update registrants set name = '=<img src=x>"&' where company = '1' returning name"#);

    assert_eq!(sandbox.ok(&["report", "--share", "0.4", "--goal", "13"]), "report/report.html\n");
    let table = |name, wanted| columns(&sandbox, &format!("report/report-{name}.csv"), wanted);
    assert_eq!(table("years-means", &["year", "filings", "EG"]), ["2020 1 1.0", "2021 3 3.0"]);
    assert_eq!(table("industries-shares", &["division", "EG", "S"]), ["MF 1.0 "]);
    assert_eq!(table("size", &["top_mean", "bottom_mean"]), [" 1.0", "3.0 2.0"]);
    assert_eq!(table("correlation-points", &["company"])[0], "'=<img src=x>\"&");

    let page = std::fs::read_to_string(sandbox.path("report/report.html")).unwrap();
    let (body, scripts) = page.split_once("<script").unwrap();
    for stated in ["Filings: 4; companies: 3; years: 2020 to 2021.", "model seeded", "goal 13", "=&#60;img src=x&#62;"]
    {
        assert!(body.contains(stated), "{stated}");
    }
    assert!(!body.contains("<img") && !body.contains("http:") && !body.contains("https:"));
    assert!(scripts.contains("plotly.js v") && scripts.matches("</script>").count() == 2);
    for link in body.split("href=\"./").skip(1).filter_map(|rest| rest.split('"').next()) {
        assert!(sandbox.path("report").join(link).exists(), "{link}");
    }
}

#[test]
fn a_replication_counts_every_plain_10k_of_the_articles_years_without_snapping() {
    let sandbox = Sandbox::new();
    let seeder = Seeder::new(&sandbox);
    sandbox.run(&["report", "--replicate"]).assert_fails_with("in the article's years, 2010 to 2022");
    let trace =
        Trace { stage: None, similarities: None, prevailing_goal: "13".parse().ok(), class_probabilities: None };
    let kept = ("1", Score { trace: Some(trace.into()), ..disclosure("1", &[13], "").1 });
    let paper = MethodInfo { deviations: vec!["another word list".into()], ..model(MethodName::Paper, "published") };
    for filing in [
        Filing::new(1, "2020-03-31"),
        Filing::new(1, "2020-09-30"),
        Filing::new(2, "2020-10-03"),
        Filing { form: "10-KT", ..Filing::new(3, "2020-06-30") },
        Filing { form: "20-F", ..Filing::new(5, "2020-06-30") },
        Filing::new(4, "2022-09-30"),
    ] {
        seeder.add_scored(&filing, paper.clone(), vec![kept.clone(); 2]);
    }

    sandbox.ok(&["report", "--replicate", "--output", "out/ours.html"]);
    let years = columns(&sandbox, "out/ours-article-years.csv", &["year", "filings", "article_filings"]);
    assert_eq!(years[10..], ["2020 2 6683", "2021 1 7028", "2022  7309"]);
    let goals = columns(&sandbox, "out/ours-article-prevailing-goals.csv", &["sentences", "article_sentences"]);
    assert_eq!(goals[12], "6 2187925");
    assert!(std::fs::read_to_string(sandbox.path("out/ours.html")).unwrap().contains("another word list"));
}
