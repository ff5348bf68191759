use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{CLIMATE, PLAIN, Run, SAMPLE, Sandbox, pluck};

#[test]
fn text_json_and_a_list_give_the_same_disclosure() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let text = format!("Our café’s lease ends in June. {CLIMATE}");
    let result = server.post("/classify", &text).json();

    assert_eq!(["sentences", "words", "disclosures"].map(|count| result["summary"][count].clone()), [2, 19, 1]);
    let [sentence] = &result["sentences"].as_array().unwrap()[..] else { panic!("{result}") };
    assert_eq!(["index", "start", "end"].map(|field| sentence[field].clone()), [1, 31, 31 + CLIMATE.len()]);
    assert_eq!(["text", "class", "kind"].map(|field| sentence[field].clone()), [CLIMATE, "EG", "target"]);
    assert_eq!(sentence["goals"][0]["goal"], 13);

    assert_eq!(server.post("/classify", json!({"text": text})).json(), result);
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(server.send(Method::POST, "/classify", &[], utf16).json(), result);

    let unsplit = format!("{PLAIN} {PLAIN}");
    let listed = server.post("/classify?all=true", json!({"sentences": [unsplit, CLIMATE, ""]})).json();
    assert_eq!(pluck(&listed["sentences"], "/disclosure"), json!([false, true, false]));
    assert_eq!(listed["sentences"][1]["score"], sentence["score"]);
}

#[test]
fn the_command_gives_the_services_body_with_no_data_folder() {
    let sandbox = Sandbox::new();
    let served = sandbox.serve().loaded().post("/classify", std::fs::read_to_string(SAMPLE).unwrap()).json();

    let elsewhere = Sandbox::new();
    let mut command = elsewhere.command(&["classify", "--format", "json", SAMPLE, "missing.htm", "-"]);
    let run = Run::of(command.stdin(std::fs::File::open(SAMPLE).unwrap()));
    run.assert_fails_with("missing.htm");
    let lines: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines, [served.clone(), served]);
    assert!(!elsewhere.path("data").exists());

    elsewhere.write("a.txt", CLIMATE);
    assert!(elsewhere.ok(&["classify", "a.txt"]).starts_with("a.txt: 1 of 1 sentences are disclosures"));
    let csv = elsewhere.ok(&["classify", "a.txt", "a.txt", "--format", "csv"]);
    assert_eq!(csv.lines().map(|line| line.contains(CLIMATE)).collect::<Vec<_>>(), [false, true, true]);
}

#[test]
fn extract_gives_the_samples_facts_and_items() {
    let extracted: Value = serde_json::from_str(&Sandbox::new().ok(&["extract", SAMPLE, "--format", "json"])).unwrap();
    assert_eq!(
        json!(["cik", "company", "form", "period_end", "public_float"].map(|fact| &extracted[fact])),
        json!([9999999001_i64, "Example Glassworks Corporation", "10-K", "2024-12-31", 840e6])
    );
    let sentences = extracted["sentences"].as_array().unwrap();
    let floods = sentences.iter().find(|sentence| sentence["text"].as_str().unwrap().contains("floods")).unwrap();
    assert_eq!(floods["item"], "1A");
}

#[test]
fn pasted_text_gets_its_themes_and_targets_and_an_item_takes_terms_from_its_lead_in() {
    let sandbox = Sandbox::new();
    let text = "By 2030, against 2019, we aim to:\n\n• cut our water use by 20%; and\n\n• reduce the waste that we send to landfill by 50%.";
    let sentences = sandbox.serve().loaded().post("/classify?all=true", text).json()["sentences"].take();
    let terms = ["/theme", "/targets/0/figure/value", "/targets/0/deadline", "/targets/0/baseline"];
    let found = [1, 2].map(|at| json!(terms.map(|term| sentences[at].pointer(term))));
    assert_eq!(found, [json!(["water_use", 20.0, 2030, 2019]), json!(["waste", 50.0, 2030, 2019])]);
}
