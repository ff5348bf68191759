//! The dashboard's files. Its behaviour is tested in a browser, from web/tests.

use walkdir::WalkDir;

use crate::harness::{Reply, Sandbox};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src");

/// The folder that the page loads its script from.
fn assets(page: &Reply) -> String {
    let script = page.text.split('"').find(|value| value.ends_with("/main.js")).unwrap();
    format!("/{}", script.trim_end_matches("/main.js"))
}

#[track_caller]
fn assert_served(reply: &Reply, kind: &str) {
    assert_eq!(reply.status, 200, "{}", reply.text);
    assert_eq!(reply.headers["content-type"].to_str().unwrap().split(';').next(), Some(kind));
    let policy = reply.headers["content-security-policy"].to_str().unwrap();
    assert!(policy.starts_with("default-src 'none'; script-src 'self';") && !policy.contains("unsafe"), "{policy}");
}

#[test]
fn every_file_is_served_with_its_type_and_a_strict_policy_and_needs_no_key() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve_with(&["--api-key", "open-sesame"]);
    let page = server.get("/");
    assert_served(&page, "text/html");
    server.get("/companies").assert_problem(401, "API key");

    let mut served = 0;
    for path in WalkDir::new(SOURCE).into_iter().map(|entry| entry.unwrap().into_path()) {
        let kind = match path.extension().and_then(|ending| ending.to_str()) {
            Some("js") => "text/javascript",
            Some("css") => "text/css",
            Some("svg") => "image/svg+xml",
            _ => continue,
        };
        let address = format!("{}/{}", assets(&page), path.strip_prefix(SOURCE).unwrap().display());
        assert!(page.text.contains(&address[1..]), "the page does not load {address}");
        let reply = server.get(&address);
        assert_served(&reply, kind);
        assert_eq!(reply.text, std::fs::read_to_string(&path).unwrap());
        served += 1;
    }
    assert!(served > 0);
}

#[test]
fn browsers_keep_the_chart_library_but_ask_for_the_page_again() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve();
    let page = server.get("/");
    assert_eq!(page.headers["cache-control"], "no-cache");

    let library = server.get(&format!("{}/plotly.js", assets(&page)));
    assert_served(&library, "text/javascript");
    assert_eq!(library.headers["cache-control"], "max-age=31536000, immutable");
    assert!(
        library.text.starts_with("/**\n* plotly.js") && library.text.trim_end().ends_with("window.Plotly = Plotly;")
    );
    assert!(library.text.len() < 1 << 20, "the kinds of chart that are not used should be cut out");

    // Another version's address must not get this version's file, which would then be kept under it.
    server.get("/assets/0/main.js").assert_problem(404, "no such file");
    server.get(&format!("{}/package.json", assets(&page))).assert_problem(404, "no such file");
}
