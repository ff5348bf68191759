use serde_json::json;

use crate::harness::{SAMPLE, Sandbox, Server, eventually, pluck, stand_in};

const SMALL_PAPER: [&str; 4] = [
    "--paper-base",
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "--paper-encoder",
    "sentence-transformers/all-MiniLM-L6-v2",
];

/// A hub that refuses everything, as it does a gated model.
fn refusing_hub() -> String {
    stand_in(axum::Router::new().fallback(async || axum::http::StatusCode::FORBIDDEN))
}

#[test]
fn a_refused_base_costs_only_the_published_method_and_a_warm_start_needs_no_hub() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["classify", SAMPLE]);
    let mut serve = sandbox.command(&["serve", "--paper-base", "ProsusAI/finbert@never-cached"]);
    let server = Server::start(serve.env("HF_ENDPOINT", refusing_hub())).loaded();
    assert_eq!(pluck(&server.json("/methods")["items"], "/status"), json!(["ready", "failed"]));
    let refusal = server.post("/classify?method=paper", "We protect the forests near our plants.");
    refusal.assert_problem(503, "(HTTP 403)");
    eventually(|| server.log().contains("hint: give --paper-base"));
    assert_eq!(server.post("/classify", "We protect the forests near our plants.").json()["summary"]["disclosures"], 1);
}

#[test]
fn train_paper_learns_from_the_stored_filings_and_responses_then_say_so() {
    let sandbox = Sandbox::new();
    let train = [&["train", "paper", "--epochs", "1", "--frozen-layers", "7"], &SMALL_PAPER[..]].concat();
    sandbox.run(&train).assert_fails_with("no filings are stored");
    sandbox.ok(&["import", SAMPLE]);
    let run = sandbox.run(&train);
    assert!(run.log.contains("the class ES has only"), "{}", run.log);
    let report: serde_json::Value = serde_json::from_str(&run.ok()).unwrap();
    assert_eq!((&report["funnel"]["filings"], report["statements"].as_object().unwrap().len()), (&json!(1), 17));

    let classified =
        sandbox.ok(&[&["classify", SAMPLE, "--method", "paper", "--format", "json"], &SMALL_PAPER[2..]].concat());
    let classifier = &serde_json::from_str::<serde_json::Value>(&classified).unwrap()["classifier"];
    assert_eq!(classifier, &json!({"kind": "fine_tuned", "base": SMALL_PAPER[1]}));
}

#[test]
fn evaluate_weighs_sentences_and_judges_passages() {
    let sandbox = Sandbox::new();
    let evaluate = |csv: &str, flags: &[&str]| -> serde_json::Value {
        sandbox.write("labels.csv", csv);
        serde_json::from_str(&sandbox.ok(&[&["evaluate", "labels.csv", "--format", "json"], flags].concat())).unwrap()
    };
    let sentences =
        "text,goals,kind,weight\nWe aim to halve our emissions by 2030.,13,target,1\nNet sales rose 4%.,8,result,3\n";
    let measured = evaluate(sentences, &[]);
    assert_eq!(
        [&measured["disclosure"]["precision"], &measured["disclosure"]["recall"], &measured["kind"]],
        [1.0, 0.25, 1.0]
    );

    let passages = "text,label\nSales rose. We aim to halve our emissions by 2030.,TRUE\nNet sales rose 4%.,0\n";
    assert_eq!(evaluate(passages, &["--goals", "7,13"])["all"]["accuracy"], 1.0);
    assert_eq!(evaluate(passages, &["--goals", "5"])["all"]["accuracy"], 0.5);
    sandbox.run(&["evaluate", "labels.csv"]).assert_fails_with("--goals");
}
