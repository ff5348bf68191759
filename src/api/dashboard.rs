//! The dashboard's files, from web/src. They hold no data, so they need no key.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use axum::Router;
use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use sha2::{Digest, Sha256};

use super::problem::{Problem, Result};
use crate::analytics::report::plotly_js;

/// The hash is of the empty style element that plotly.js fills through the CSSOM. Its pictures are blobs and data.
const POLICY: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' blob: data:; \
                      style-src 'self' 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Site {
    /// A digest of the assets. It is in their addresses, so browsers can keep them for good.
    version: String,
    assets: BTreeMap<&'static str, &'static str>,
    page: String,
}

static SITE: LazyLock<Site> = LazyLock::new(|| {
    let mut assets = BTreeMap::from(include!(concat!(env!("OUT_DIR"), "/dashboard.rs")));
    // Otherwise the browser would find the modules one level of imports at a time.
    let modules = assets.keys().filter(|path| path.ends_with(".js"));
    let preloads: String = modules.map(|path| format!(r#"<link rel="modulepreload" href="assets/{path}">"#)).collect();
    assets.insert("plotly.js", quick_plotly_js().leak());
    let digest = assets.values().fold(Sha256::new(), Digest::chain_update).finalize();
    let version = hex::encode(&digest[..6]);
    let page = include_str!("../../web/src/index.html").replace("</head>", &format!("{preloads}</head>"));
    Site { page: page.replace("\"assets/", &format!("\"assets/{version}/")), version, assets }
});

/// The bundle sets up every kind of chart, maps and WebGL among them, inside a wrapper that the browser parses on the
/// page's own thread. Without the wrapper, and with only bars beside the built-in scatter, it starts in a tenth of the time.
fn quick_plotly_js() -> String {
    let bundle = plotly_js();
    let parts = || {
        let (banner, wrapped) = bundle.split_at(bundle.find("*/")? + "*/".len());
        let body = wrapped.get(wrapped.find(r#""use strict""#)?..wrapped.rfind("return Plotly;")?)?;
        let (before, rest) = body.rsplit_once(".register([")?;
        let (kinds, after) = rest.split_once(']')?;
        let (bar, _) = kinds.split_once(',')?;
        Some(format!("{banner}\n{before}.register([{bar}]{after}"))
    };
    parts().expect("plotly.js is bundled as in version 3")
}

pub fn router() -> Router {
    Router::new().route("/", get(page)).route("/assets/{version}/{*path}", get(asset))
}

async fn page() -> Response {
    respond("text/html; charset=utf-8", "no-cache", &SITE.page)
}

async fn asset(Path((version, path)): Path<(String, String)>) -> Result<Response> {
    let text = SITE.assets.get(path.as_str()).filter(|_| version == SITE.version);
    let text = text.ok_or_else(|| Problem::NotFound("the dashboard has no such file; load its page again".into()))?;
    let kind = match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(respond(kind, "max-age=31536000, immutable", text))
}

fn respond(kind: &'static str, caching: &'static str, text: &'static str) -> Response {
    let headers =
        [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, caching), (header::CONTENT_SECURITY_POLICY, POLICY)];
    (headers, text).into_response()
}
