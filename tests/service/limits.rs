use std::io::Write;
use std::time::Duration;

use futures_util::stream;
use reqwest::Method;

use crate::harness::{CLIMATE, Filing, Sandbox, Server, eventually};

const FILES: &str = r#"sdglens_queue_depth{queue="files"}"#;
const MEMORY: &str = "sdglens_body_memory_bytes";
const SENTENCES: &str = r#"sdglens_sentences_total{method="standard"}"#;

/// One disclosure, padded to that many bytes.
fn padded(length: usize) -> String {
    format!("{CLIMATE}{}", " ".repeat(length - CLIMATE.len()))
}

/// All different, so that each has to be encoded.
fn many_sentences(count: usize) -> String {
    let sentences: Vec<_> = (0..count).map(|plant| format!("{CLIMATE} That holds for plant {plant}.")).collect();
    serde_json::json!({ "sentences": sentences }).to_string()
}

/// With no declared length.
fn post_in_chunks(server: &Server, chunk: String, count: usize) -> crate::harness::Reply {
    let chunks = stream::iter(std::iter::repeat_n(chunk, count).map(Ok::<_, std::io::Error>));
    server.send(Method::POST, "/classify", &[], reqwest::Body::wrap_stream(chunks))
}

#[test]
fn a_body_over_128_mb_is_refused_whether_or_not_it_declares_its_length() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    server.begin("POST /filings", (128 << 20) + 1).assert_status(413);
    post_in_chunks(&server, padded(1 << 20), 129).assert_problem(413, "128 MB");
    assert_eq!(post_in_chunks(&server, padded(1 << 20), 3).json()["summary"]["disclosures"], 3);
}

#[test]
fn a_list_may_have_100_000_sentences_and_a_sentence_100_000_bytes() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let post = |sentences: Vec<String>| server.post("/classify", serde_json::json!({ "sentences": sentences }));
    assert_eq!(post(vec!["Sales rose.".into(); 100_000]).json()["summary"]["sentences"], 100_000);
    for count in [100_001, 100_003] {
        post(vec![String::new(); count]).assert_problem(413, "100000 sentences");
    }
    assert_eq!(post(vec![padded(100_000)]).status, 200);
    post(vec![CLIMATE.into(), padded(100_001)]).assert_problem(413, "sentence 1 is over");
}

#[test]
fn a_full_queue_refuses_at_once_and_the_other_queues_go_on() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve_with(&["--max-files", "1"]).loaded();
    let file = padded(20 << 20);
    let first = server.begin("POST /classify", file.len()).send(&file[..1000]);
    eventually(|| server.metric(FILES) == 1.0);

    // Most clients read the answer only once they have sent everything.
    let answer = server.begin("POST /classify", file.len()).send(&file).answer();
    assert!(answer.starts_with("HTTP/1.1 503 ") && answer.contains("retry-after: 5\r\n"), "{answer}");
    assert!(answer.contains("its queue of files is full"), "{answer}");
    assert_eq!(server.metric(r#"sdglens_queue_refusals_total{queue="files"}"#), 1.0);
    assert_eq!(server.post("/classify", &file[..1 << 20]).headers["connection"], "close");
    assert_eq!((server.post("/classify", CLIMATE).status, server.get("/years").status), (200, 200));

    first.send(&file[1000..]).assert_status(200);
    eventually(|| server.metric(FILES) == 0.0);
}

#[test]
fn uploads_that_outgrow_the_memory_together_wait_and_are_all_stored() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve_with(&["--body-memory", "1"]).loaded();
    let file = |cik| Filing::new(cik, "2020-12-31").submission() + &" ".repeat(3 << 20);
    let size = file(1).len();
    // One byte short, so that it keeps its memory.
    let first = server.begin("POST /filings", size).send(&file(1)[..size - 1]);
    eventually(|| server.metric(MEMORY) == (size - 1) as f64);

    std::thread::scope(|scope| {
        for cik in 2..=8 {
            let (server, file) = (&server, file(cik));
            scope.spawn(move || server.submit("/filings", file));
        }
        eventually(|| server.metric(FILES) == 8.0);
        assert!(server.metric(MEMORY) <= (size + (1 << 20)) as f64);
        assert_eq!(server.json("/companies")["items"], serde_json::json!([]));
        first.send(" ").assert_status(202);
    });
    assert_eq!(server.json("/companies")["items"].as_array().unwrap().len(), 8);
    eventually(|| server.metric(MEMORY) == 0.0);
}

#[test]
fn a_client_that_stalls_or_trickles_is_cut_off() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve_with(&["--client-timeout", "3s"]).loaded();
    let (silent, half_a_head) = (server.connect(), server.connect().send("GET /goals HTTP/1.1\r\nHo"));
    let stalled = server.begin("POST /classify", 1 << 20).send(padded(1 << 19));
    // Each sentence comes back, so the answer is larger than the system's buffers.
    let list = serde_json::json!({"sentences": vec!["Net sales rose. ".repeat(20); 60_000]}).to_string();
    let deaf = server.begin("POST /classify?all=true", list.len()).send(&list);

    let trickling = server.begin("POST /classify", 100_000);
    let mut writer = trickling.0.try_clone().unwrap();
    std::thread::spawn(move || {
        while writer.write_all(b" ").is_ok() {
            std::thread::sleep(Duration::from_millis(100));
        }
    });
    trickling.assert_status(408);
    stalled.assert_status(408);
    assert_eq!((silent.answer(), half_a_head.answer()), (String::new(), String::new()));
    eventually(|| server.metric(FILES) == 0.0);
    eventually(|| server.metric("sdglens_answer_memory_bytes") == 0.0);
    let answer = deaf.answer();
    assert!(answer.starts_with("HTTP/1.1 200 ") && answer.len() < list.len());
}

#[test]
fn a_client_that_leaves_cancels_its_scoring() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve_with(&["--threads", "1"]).loaded();
    let list = many_sentences(90_000);
    let client = server.begin("POST /classify", list.len()).send(&list);
    eventually(|| server.metric(SENTENCES) > 0.0);
    drop(client);
    eventually(|| server.metric(r#"sdglens_http_requests_total{method="POST",route="/classify",status="499"}"#) == 1.0);

    // The one thread takes waiting callers in turn, so each of these would let a batch of the abandoned list run.
    let ask = || assert_eq!(server.post("/classify", CLIMATE).status, 200);
    ask();
    let before = server.metric(SENTENCES);
    (0..3).for_each(|_| ask());
    assert_eq!((server.metric(SENTENCES) - before, server.metric(MEMORY)), (3.0, 0.0));
}
