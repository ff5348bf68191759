use std::io::Read;

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{CLIMATE, Edgar, Filing, Sandbox, Seeder, Server, eventually};

#[test]
fn a_json_log_ties_each_request_and_its_error_to_the_id_in_the_response() {
    let sandbox = Sandbox::new();
    Seeder::new(&sandbox).add(&Filing::new(1, "2020-12-31"), 1);
    let server = sandbox.serve_with(&["--log-format", "json"]);
    sandbox.sql("update filings set text = 'x' returning ''");
    let failed = server.get("/filings/1/sentences");
    failed.assert_problem(500, "its log has the cause");
    let given = server.send(Method::GET, "/goals", &[("x-request-id", "from \"proxy\"")], "");
    assert_eq!(given.headers["x-request-id"], "from \"proxy\"");

    eventually(|| server.log().contains("/goals"));
    let lines: Vec<Value> = server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let of = |id: &str| Vec::from_iter(lines.iter().filter(|line| line["span"]["request_id"] == id));
    let [cause, answer] = of(failed.headers["x-request-id"].to_str().unwrap())[..] else { panic!("{lines:?}") };
    assert!(cause["level"] == "ERROR" && cause["message"].as_str().unwrap().contains("cannot be read"));
    assert_eq!(json!([answer["span"]["path"], answer["status"]]), json!(["/filings/1/sentences", 500]));
    assert_eq!(of("from \"proxy\"")[0]["status"], 200);

    let last_words = sandbox.run(&["--log-format", "json", "--listen", "nowhere"]).log;
    assert_eq!(serde_json::from_str::<Value>(&last_words).unwrap()["level"], "ERROR");
}

#[test]
fn a_log_that_nobody_reads_holds_up_no_request() {
    let sandbox = Sandbox::new();
    let server = Server::start_unheard(&mut sandbox.command(&["serve", "--load", "standard"]));
    // Several times what a pipe holds.
    let path = format!("/{}", "x".repeat(200));
    (0..1000).for_each(|_| assert_eq!(server.get(&path).status, 404));
}

#[test]
fn metrics_count_requests_by_route_and_a_worker_serves_its_own() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    edgar.publish(5, &Filing::series(5, 2000..=2001));
    edgar.throttle_once(&Edgar::list_path(5));
    let server = edgar.serve(&sandbox, &["--no-worker"]);
    for path in ["/companies/1", "/companies/2", "/nowhere"] {
        server.get(path);
    }
    server.post("/classify", "We cut our greenhouse gas emissions.");
    let job = server.submit("/companies/5/sync", "");
    for (series, value) in [
        (r#"sdglens_http_requests_total{method="GET",route="/companies/{cik}",status="404"}"#, 2.0),
        (r#"sdglens_http_requests_total{method="GET",route="other",status="404"}"#, 1.0),
        (r#"sdglens_http_request_duration_seconds_count{method="POST",route="/classify"}"#, 1.0),
        (r#"sdglens_sentences_total{method="standard"}"#, 1.0),
        ("sdglens_jobs_open", 1.0),
        ("sdglens_database_up", 1.0),
    ] {
        assert_eq!(server.metric(series), value, "{series}");
    }
    // Six words and a full stop, with or without BERT's two marks.
    assert!((7.0..=9.0).contains(&server.metric(r#"sdglens_tokens_total{method="standard"}"#)));

    let worker = Server::start(&mut edgar.command(&sandbox, &["worker", "--metrics-listen", "127.0.0.1:0"]));
    server.ended(&job);
    let requests = worker.get("/metrics").text;
    let requests = requests.lines().filter(|line| line.starts_with("sdglens_edgar_requests_total"));
    let requests: usize = requests.map(|line| line.rsplit(' ').next().unwrap().parse::<usize>().unwrap()).sum();
    assert_eq!((requests, worker.metric("sdglens_edgar_throttles_total")), (edgar.take_paths().len(), 1.0));
    assert_eq!((worker.get("/healthz").status, server.metric("sdglens_jobs_open")), (200, 0.0));
}

#[test]
fn an_etag_holds_until_the_answer_changes() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve().loaded());
    seeder.add(&Filing::new(1, "2020-12-31"), 1);
    let first = server.get("/companies/1/trend");
    let held = [("if-none-match", first.headers["etag"].to_str().unwrap())];
    let again = || server.send(Method::GET, "/companies/1/trend", &held, "");

    seeder.add(&Filing::new(2, "2020-12-31"), 1);
    let unchanged = again();
    assert_eq!((unchanged.status, &*unchanged.text, &unchanged.headers["etag"]), (304, "", &first.headers["etag"]));
    seeder.add(&Filing::new(1, "2021-12-31"), 1);
    assert_eq!(again().json()["years"][1]["year"], 2021);
    assert!(!server.post("/classify", CLIMATE).headers.contains_key("etag"));
}

#[test]
fn large_answers_and_streams_are_compressed_and_small_or_packed_ones_are_not() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve().loaded());
    seeder.add(&Filing::new(1, "2020-12-31"), 50);
    let client = reqwest::Client::builder().no_proxy().no_gzip().build().unwrap();
    let get = |path: &str, encoding| {
        crate::harness::block_on(async {
            let request = client.get(format!("{}{path}", server.url)).header("accept-encoding", encoding);
            let response = request.send().await.unwrap();
            (response.headers().clone(), response.bytes().await.unwrap())
        })
    };
    for path in ["/filings/1/sentences", "/export/disclosures"] {
        let (plain, (headers, packed)) = (get(path, "identity").1, get(path, "gzip"));
        let mut unpacked = Vec::new();
        flate2::read::GzDecoder::new(&*packed).read_to_end(&mut unpacked).unwrap();
        assert!(headers["content-encoding"] == "gzip" && unpacked == plain && packed.len() * 4 < plain.len());
        assert_eq!(zstd::decode_all(&*get(path, "zstd").1).unwrap(), plain);
    }
    for path in ["/companies/1", "/export/panel?format=xlsx"] {
        assert!(!get(path, "gzip").0.contains_key("content-encoding"), "{path}");
    }
    assert_eq!(get("/export/panel", "identity").0["transfer-encoding"], "chunked");
}
