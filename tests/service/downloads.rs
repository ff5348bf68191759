use axum::http::{Method, StatusCode};

use crate::harness::{Run, SAMPLE, Sandbox, stand_in};

/// Of the two bytes `{}`, by `git hash-object`.
const HASH: &str = "9e26dfeeb6e641a33dae4961196235bdb965b21b";

/// A hub that describes each file rightly, and then sends this in its place.
fn hub(status: StatusCode, body: &'static str) -> String {
    let answer = async move |method: Method| {
        let headers = [("etag", format!("\"{HASH}\"")), ("x-repo-commit", "1".repeat(40))];
        (if method == Method::HEAD { StatusCode::OK } else { status }, headers, body)
    };
    stand_in(axum::Router::new().fallback(answer))
}

#[test]
fn a_download_that_is_cut_short_or_an_error_page_is_named_and_never_kept() {
    let sandbox = Sandbox::new();
    let classify = |status, body| {
        let mut command = sandbox.command(&["classify", SAMPLE, "--standard-backbone", "some/model"]);
        command.env("HF_HUB_CACHE", sandbox.path("hub")).env("NO_PROXY", "127.0.0.1");
        Run::of(command.env("HF_ENDPOINT", hub(status, body)).env_remove("HF_TOKEN"))
    };
    let blob = sandbox.path("hub/models--some--model/blobs").join(HASH);
    for (status, body) in [(StatusCode::OK, "{"), (StatusCode::FORBIDDEN, "<html>Blocked</html>")] {
        classify(status, body).assert_fails_with("config.json was corrupt");
        assert!(!blob.exists());
    }
    // The right file is kept and read, though it describes no model.
    classify(StatusCode::OK, "{}").assert_fails_with("hidden_size");
    std::fs::write(&blob, "{").unwrap();
    classify(StatusCode::OK, "{}").assert_fails_with("downloading it again");
    assert_eq!(std::fs::read_to_string(blob).unwrap(), "{}");
}
