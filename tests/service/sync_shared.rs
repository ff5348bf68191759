//! Real samples of the SEC's files, which are not part of the repository.

use serde_json::json;

use crate::harness::{Edgar, Sandbox, pluck};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../shared/edgar/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn replay() -> Edgar {
    let edgar = Edgar::rate_limited();
    for name in ["company_tickers.json", "company_tickers_exchange.json"] {
        edgar.put(&format!("/files/{name}"), sample(name));
    }
    for name in ["320193", "320193-submissions-001", "1009672", "1009672-submissions-001", "789019", "315090"] {
        let name = format!("submissions/CIK{}{name}.json", "0".repeat(10 - name.find('-').unwrap_or(name.len())));
        edgar.put(&format!("/{name}"), sample(&name));
    }
    edgar
}

#[test]
#[ignore = "needs ../shared"]
fn real_lists_are_counted_across_their_pages() {
    let (sandbox, edgar) = (Sandbox::new(), replay());
    let _server = sandbox.serve();
    let count = |more: &[&str]| edgar.run(&sandbox, &[&["sync", "--dry-run"], more].concat());
    assert!(count(&["aapl"]).ok().starts_with("31 listed"));
    assert!(
        count(&["AAPL", "--forms", "10-K", "--filed-from", "2010", "--filed-to", "2022-09-30"])
            .ok()
            .starts_with("12 listed")
    );
    assert!(count(&["1009672", "315090"]).ok().starts_with("25 listed"));
    assert!(count(&["MSFT"]).log.contains("CIK0000789019-submissions-002.json"));
    assert!(count(&["BRK.B"]).log.contains("CIK0001067983.json"));
    edgar.put(&Edgar::list_path(320193), sample("submissions-later/CIK0000320193.json"));
    assert!(count(&["AAPL", "--filed-from", "2016"]).ok().starts_with("10 listed"));
    assert_eq!(edgar.violations(), 0);
}

#[test]
#[ignore = "needs ../shared"]
fn a_delisted_companys_real_filing_is_fetched_by_its_cik() {
    let (sandbox, edgar) = (Sandbox::new(), replay());
    let name = "crr-10k_20171231.htm";
    edgar.put(&format!("/Archives/edgar/data/1009672/000156459018004771/{name}"), sample(&format!("documents/{name}")));
    let server = edgar.serve(&sandbox, &[]);

    let job = server.ended(&server.submit("/companies/1009672/sync?filed_from=2018&filed_to=2019", ""));
    assert_eq!(job["progress"], json!({"total": 2, "done": 1, "failed": 1}));
    let trend = server.json("/companies/1009672/trend");
    assert_eq!((&trend["company"]["sic"], pluck(&trend["years"], "/year")), (&json!(3290), json!([2017])));
}

#[test]
#[ignore = "needs ../shared"]
fn real_company_facts_give_each_filings_float() {
    let floats: sdglens::edgar::Floats = serde_json::from_slice(&sample("companyfacts/CIK0001640147.json")).unwrap();
    let of = |accession: &str| floats.of(&accession.parse().unwrap());
    assert_eq!((of("0001640147-23-000030"), of("0001640147-23-000031")), (Some(46.2e9), None));
}
