use reqwest::Method;

use crate::harness::{Sandbox, eventually};

#[test]
fn on_loopback_a_foreign_page_can_neither_read_nor_write() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve_with(&["--cors-origin", "https://friend.example"]);
    let get = |headers: &[(&str, &str)]| server.send(Method::GET, "/goals", headers, "");

    get(&[("host", "localhost.rebound.example:8080")]).assert_problem(403, "Host");
    for origin in ["https://foreign.example", "http://127.0.0.1:1", "null"] {
        let reply = server.send(Method::POST, "/classify", &[("origin", origin)], "We recycle.");
        reply.assert_problem(403, "Origin");
        assert!(!reply.headers.contains_key("access-control-allow-origin"));
    }
    for own in [("host", "localhost:8080"), ("host", "[::1]"), ("origin", &server.url)] {
        assert_eq!(get(&[own]).status, 200, "{own:?}");
    }
    let friend = get(&[("origin", "https://friend.example")]);
    assert_eq!(friend.status, 200);
    assert_eq!(friend.headers["access-control-allow-origin"], "https://friend.example");
}

#[test]
fn a_key_guards_all_but_health_and_public_read_opens_only_reads() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve_with(&["--api-key", "open-sesame"]);
    let get = |headers: &[(&str, &str)]| server.send(Method::GET, "/years", headers, "");
    get(&[]).assert_problem(401, "API key");
    get(&[("authorization", "Bearer open-sesam")]).assert_problem(401, "API key");
    assert_eq!(get(&[("authorization", "Bearer open-sesame"), ("host", "sdg.example")]).status, 200);
    assert_eq!(get(&[("x-api-key", "open-sesame")]).status, 200);
    assert_eq!(server.get("/healthz").status, 200);
    for path in ["/metrics", "/openapi.json", "/export/panel", "/nowhere", "/goals?key=open-sesame"] {
        server.get(path).assert_problem(401, "API key");
    }
    eventually(|| server.log().contains("/goals"));
    assert!(!server.log().contains("sesam"));
    let preflight = [("origin", "https://foreign.example"), ("access-control-request-method", "GET")];
    let reply = server.send(Method::OPTIONS, "/years", &preflight, "");
    assert!(reply.headers.keys().all(|name| !name.as_str().starts_with("access-control-")));

    let public =
        sandbox.serve_with(&["--api-key", "open-sesame", "--public-read", "--cors-origin", "https://friend.example"]);
    assert_eq!(public.get("/years").status, 200);
    public.post("/classify", "We recycle.").assert_problem(401, "API key");
    public.send(Method::DELETE, "/market-values", &[], "").assert_problem(401, "API key");
    // A browser asks without the key whether it may send one.
    let preflight = [
        ("origin", "https://friend.example"),
        ("access-control-request-method", "POST"),
        ("access-control-request-headers", "authorization"),
    ];
    let reply = public.send(Method::OPTIONS, "/classify", &preflight, "");
    assert_eq!((reply.status, reply.headers["access-control-allow-headers"].as_bytes()), (200, &b"authorization"[..]));
}

#[test]
fn a_bare_command_serves_but_not_to_other_machines_without_a_key() {
    Sandbox::new().run(&["--listen", "0.0.0.0:0"]).assert_fails_with("needs an API key\nhint: give one with --api-key");
}
