use serde_json::json;

use crate::harness::Sandbox;

const SNAPSHOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi/openapi.json");

#[test]
fn the_snapshot_is_the_served_document_and_defines_all_that_it_refers_to() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve();
    let document = server.json("/openapi.json");
    let served = format!("{document:#}\n");
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(SNAPSHOT, &served).unwrap();
    }
    assert!(
        std::fs::read_to_string(SNAPSHOT).unwrap() == served,
        "run the tests with UPDATE_SNAPSHOTS=1, and review the change"
    );

    for reference in served.split(r##""$ref": "#"##).skip(1).filter_map(|rest| rest.split('"').next()) {
        assert!(document.pointer(reference).is_some(), "{reference}");
    }
    let values = |name| &document["components"]["schemas"][name]["enum"];
    assert_eq!(values("Class"), &json!(["E", "S", "G", "ES", "EG", "SG", "ESG"]));
    assert_eq!(values("Form")[0], "10-K");
    assert!(server.get("/docs").text.contains("swagger-ui"));
}
