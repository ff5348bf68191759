//! A table of texts, by command and over HTTP.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{CLIMATE, PLAIN, Run, Sandbox, WATER, pluck};

fn table() -> String {
    format!(
        "id,Score,Text,=note\n007,-1.5,{CLIMATE},=1+1\n8,2,{PLAIN},\n9,3,,\n10,4,\"{WATER} {PLAIN}\n{CLIMATE}\",@a\n"
    )
}

fn records(csv: &str) -> Vec<Vec<String>> {
    csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn each_row_gets_the_score_that_its_text_has_alone() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let alone = server.post("/classify?all=true", json!({"sentences": [CLIMATE, PLAIN, WATER]})).json();
    let result = server.post("/classify", table()).json();
    let (rows, alone) = (&result["rows"], &alone["sentences"]);

    assert_eq!(
        (&result["columns"], &result["text_column"]),
        (&json!(["id", "Score", "Text", "=note"]), &json!("Text"))
    );
    assert_eq!(rows[0]["cells"], json!(["007", "-1.5", CLIMATE, "=1+1"]));
    assert_eq!(pluck(rows, "/disclosure"), json!([true, false, false, true]));
    assert_eq!(pluck(rows, "/sentence_count"), json!([1, 1, 0, 3]));
    assert_eq!([0, 1, 2].map(|at| &rows[at]["score"]), [&alone[0]["score"], &alone[1]["score"], &Value::Null]);
    assert_eq!(pluck(&rows[3]["sentences"], "/index"), json!([0, 2]));
    let goals = |lists: &[&Value]| -> std::collections::BTreeSet<_> {
        lists.iter().flat_map(|one| one["goals"].as_array().unwrap()).map(|goal| goal["goal"].as_u64()).collect()
    };
    assert_eq!(goals(&[&rows[3]]), goals(&[&alone[0], &alone[2]]));

    sandbox.write("a.csv", table());
    assert_eq!(serde_json::from_str::<Value>(&sandbox.ok(&["classify", "a.csv", "--format", "json"])).unwrap(), result);
    assert_eq!(server.post("/classify?format=csv", table()).text, sandbox.ok(&["classify", "a.csv"]));

    let mixed =
        format!("text\n{CLIMATE}\nNous avons réduit nos émissions de gaz à effet de serre de moitié en dix ans.\n");
    let rows = server.post("/classify", mixed).json()["rows"].take();
    assert_eq!(pluck(&rows, "/disclosure"), json!([true, null]));
    assert!(rows[1]["unread"].as_str().unwrap().contains("English"));

    let remarks = format!("id,remark\n1,{CLIMATE}\n");
    server.post("/classify", &remarks).assert_problem(422, "name one with text_column=");
    assert_eq!(server.post("/classify?text_column=remark", &remarks).json()["rows"][0]["score"], alone[0]["score"]);
    server.send(Method::POST, "/classify", &[("content-type", "text/csv")], CLIMATE).assert_type(422, "bad-table");
    server.post("/classify?text_column=a", json!({"text": CLIMATE})).assert_problem(400, "not JSON");
}

#[test]
fn the_command_keeps_the_tables_own_columns_and_never_takes_it_for_prose() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", table());
    let csv = sandbox.ok(&["classify", "a.csv"]);
    let rows = records(&csv);
    assert_eq!(rows[0][..7], ["id", "Score", "Text", "'=note", "disclosure", "sdglens_score", "class"]);
    assert_eq!(rows[1][..5], ["007", "-1.5", CLIMATE, "'=1+1", "true"]);
    assert_eq!(rows.len(), 5);

    sandbox.write("a.tsv", table().replace(',', "\t"));
    let mut piped = sandbox.command(&["classify", "-"]);
    assert_eq!(Run::of(piped.stdin(std::fs::File::open(sandbox.path("a.tsv")).unwrap())).ok(), csv);
    let both = records(&sandbox.ok(&["classify", "a.csv", "a.tsv"]));
    assert_eq!([0, 4, 5].map(|at| both[at].last().unwrap()), ["file", "a.csv", "a.tsv"]);

    sandbox.write("b.txt", format!("id,remark\n1,{CLIMATE}\n"));
    sandbox.run(&["classify", "b.txt"]).assert_fails_with("--text-column");
    assert!(sandbox.ok(&["classify", "b.txt", "--prose"]).contains("sentences are disclosures"));
    sandbox.write("c.txt", CLIMATE);
    sandbox.run(&["classify", "a.csv", "c.txt"]).assert_fails_with("c.txt: its columns are not those");
}
