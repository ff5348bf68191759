use axum::http::{Method, StatusCode};
use tokio_util::sync::CancellationToken;

use crate::harness::{CLIMATE, Filing, Hub, Mishap, Run, SAMPLE, Sandbox, Server, eventually, stand_in};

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

#[test]
fn two_processes_with_one_empty_cache_download_once_and_show_how_far_it_is() {
    let (sandbox, resume) = (Sandbox::new(), CancellationToken::new());
    let hub = Hub::start([Mishap::Pause(resume.clone())]);
    let download = |server: &Server| server.json("/methods")["items"][0]["download"].clone();
    let first = Server::start(&mut hub.command(&sandbox, &["serve"]));
    // Half of the weights' 90,868,376 bytes.
    eventually(|| download(&first)["bytes"] == 45_434_188);
    assert_eq!(download(&first)["total_bytes"], 90_868_376);
    first.post("/classify", CLIMATE).assert_problem(503, "model.safetensors of sentence-transformers/all-MiniLM-L6-v2");
    eventually(|| first.log().contains("50%: downloading model.safetensors"));

    let second = Server::start(&mut hub.command(&sandbox, &["serve"]));
    eventually(|| download(&second)["waiting"] == true);
    resume.cancel();
    for server in [first, second] {
        assert_eq!(server.loaded().post("/classify", CLIMATE).json()["summary"]["disclosures"], 1);
    }
    assert_eq!(hub.downloads(), (1, 0));
}

#[test]
fn a_download_that_stalls_by_http_or_by_xet_is_tried_again() {
    let sandbox = Sandbox::new();
    let hub = Hub::start([Mishap::SilentXet, Mishap::Pause(CancellationToken::new())]);
    let run = Run::of(hub.command(&sandbox, &["classify", SAMPLE]).env("HF_HUB_DOWNLOAD_TIMEOUT", "3"));
    assert!(run.log.contains("nothing came for 3s") && run.log.contains("nothing came for 6s"), "{}", run.log);
    assert_eq!(run.ok(), sandbox.ok(&["classify", SAMPLE]));
    assert!(matches!(hub.downloads(), (2, 1..)));
}

#[test]
fn a_command_gives_up_on_a_hub_that_is_down_and_a_server_outlasts_it() {
    let sandbox = Sandbox::new();
    let hub = Hub::start(vec![Mishap::Status(StatusCode::BAD_GATEWAY); 8]);
    let run = Run::of(&mut hub.command(&sandbox, &["classify", SAMPLE]));
    for words in ["cannot download model.safetensors in 4 tries", "502", "hint: check the network"] {
        run.assert_fails_with(words);
    }

    let server = Server::start(&mut hub.command(&sandbox, &["serve"]));
    eventually(|| server.log().contains("the method `standard` is tried again in 5s"));
    eventually(|| server.get("/readyz").status == 200);
    let job = server.submit("/filings", Filing::new(1, "2020-12-31").submission());
    assert_eq!(server.ended(&job)["status"], "done");
}
