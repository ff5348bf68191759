use reqwest::Method;
use serde_json::json;

use crate::harness::{Sandbox, pluck};

#[test]
fn every_error_is_a_problem_that_names_its_cause() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve();
    for (path, status, cause) in [
        ("/nowhere", 404, "/nowhere"),
        ("/docs/nowhere.js", 404, "Not Found"),
        ("/classify", 405, "GET"),
        ("/years?gaol=13", 400, "\"gaol\""),
        ("/healthz?x=1", 400, "\"x\""),
        ("/years?goal=18", 400, "1 to 17"),
        ("/years?goal=1&goal=2", 400, "goal"),
        ("/years?as_of=soon", 400, "as_of"),
        ("/years?from=2022&to=2020", 400, "after"),
        ("/years?format=xml", 400, "json, csv"),
        ("/companies?limit=0", 400, "limit"),
        ("/companies?cursor=zz", 400, "cursor"),
        ("/companies/%FF", 400, "UTF-8"),
        ("/companies/%00/trend", 404, "no stored company"),
        ("/industries/5/trend", 400, "an industry"),
        ("/filings/12", 404, "12"),
        ("/filings/latest/sentences", 400, "accession number"),
    ] {
        server.get(path).assert_problem(status, cause);
    }
    for (body, status, cause) in [
        (r#"{"text": "unclosed"#, 400, "JSON"),
        (r#"{"txt": "We recycle."}"#, 400, "txt"),
        (r#"{"text": "A.", "sentences": []}"#, 400, "both"),
        ("", 422, "empty"),
        ("%PDF-1.7", 422, "PDF"),
    ] {
        server.post("/classify", body).assert_problem(status, cause);
    }
    assert_eq!(server.get("/classify").headers["allow"], "POST");
    let form = [("content-type", "multipart/form-data; boundary=x")];
    server.send(Method::POST, "/classify", &form, "--x--").assert_problem(415, "--data-binary");
}

#[test]
fn a_method_that_is_not_loaded_says_so_and_nothing_stands_in() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    server
        .post("/classify?method=paper", "We recycle our waste.")
        .assert_problem(503, "not among those that were loaded");
    let methods = &server.json("/methods")["items"];
    assert_eq!(pluck(methods, "/method"), json!(["standard", "paper"]));
    assert_eq!(pluck(methods, "/status"), json!(["ready", "not_loaded"]));
    assert_eq!(server.json("/readyz")["status"], "ok");
}

#[test]
fn a_bad_value_is_named_in_plain_words() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve();
    for (path, detail) in [
        ("/years?from=20x1", "from: it must be a whole number"),
        ("/years?as_of=2022", "as_of: it must be a date, such as 2022-09-30"),
        ("/screen?as_of=soon", "as_of: it must be a date, such as 2022-09-30"),
        ("/companies?limit=", "limit: it is empty, and must be a whole number"),
    ] {
        let problem: serde_json::Value = serde_json::from_str(&server.get(path).text).unwrap();
        assert_eq!(problem["detail"], detail);
    }
}
