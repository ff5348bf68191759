//! The dashboard's files, from web/src. They hold no data, so they need no key.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use axum::Router;
use axum::body::Bytes;
use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use crate::api::problem::{Problem, Result};
use crate::report::plotly_js;

/// The hash is of the empty style element that plotly.js fills through the CSSOM. Its pictures are blobs and data.
const POLICY: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' blob: data:; \
                      style-src 'self' 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Embed)]
#[folder = "web/src"]
#[include = "*.{js,css,svg}"]
struct Assets;

struct Site {
    /// A digest of the assets. It is in their addresses, so browsers can keep them for good.
    version: String,
    assets: BTreeMap<String, Bytes>,
    page: String,
}

static SITE: LazyLock<Site> = LazyLock::new(|| {
    let files = Assets::iter().filter_map(|path| Some((path.to_string(), Bytes::from_owner(Assets::get(&path)?.data))));
    let mut assets: BTreeMap<_, _> = files.collect();
    // Otherwise the browser would find the modules one level of imports at a time.
    let modules = assets.keys().filter(|path| path.ends_with(".js"));
    let preloads: String = modules.map(|path| format!(r#"<link rel="modulepreload" href="assets/{path}">"#)).collect();
    assets.insert("plotly.js".into(), basic_plotly_js().into());
    let digest = assets.values().fold(Sha256::new(), Digest::chain_update).finalize();
    let version = hex::encode(&digest[..6]);
    let page = include_str!("../../../web/src/index.html").replace("</head>", &format!("{preloads}</head>"));
    Site { page: page.replace("\"assets/", &format!("\"assets/{version}/")), version, assets }
});

/// The crate's bundle has every kind of chart, maps and WebGL among them, and takes a browser most of a second to start.
/// This is a fifth of it: the core, which draws scatters and lines, and bars.
///
/// The bundle's modules stand in the order in which they are first needed, and the last one registers the kinds, bars
/// first. So all between the bars' module and the last can go. So can the wrapper, which would be parsed twice.
fn basic_plotly_js() -> String {
    const NEXT_MODULE: &str = "});var ";
    let bundle = plotly_js();
    let cut = || {
        let banner = bundle.split_inclusive("*/").next()?;
        let body = bundle.get(bundle.find(r#""use strict""#)?..bundle.rfind("return Plotly;")?)?;
        let (modules, rest) = body.rsplit_once(".register([")?;
        let (bars, end) = (rest.split_once("(),")?.0, rest.split_once(']')?.1);
        let bars_start = modules.find(&format!("{NEXT_MODULE}{bars}="))? + NEXT_MODULE.len();
        let needed = &modules[..bars_start + modules[bars_start..].find(NEXT_MODULE)?];
        let last = &modules[modules.rfind(NEXT_MODULE)?..];
        Some(format!("{banner}\n{needed}{last}.register([{bars}()]{end}"))
    };
    cut().expect("plotly.js is bundled as its version 3.0 is")
}

pub fn router() -> Router {
    Router::new().route("/", get(page)).route("/assets/{version}/{*path}", get(asset))
}

async fn page() -> Response {
    respond("text/html; charset=utf-8", "no-cache", SITE.page.as_str().into())
}

async fn asset(Path((version, path)): Path<(String, String)>) -> Result<Response> {
    let text = SITE.assets.get(path.as_str()).filter(|_| version == SITE.version);
    let text = text.ok_or_else(|| Problem::NotFound("the dashboard has no such file; load its page again".into()))?;
    let kind = match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(respond(kind, "max-age=31536000, immutable", text.clone()))
}

fn respond(kind: &'static str, caching: &'static str, text: Bytes) -> Response {
    let headers =
        [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, caching), (header::CONTENT_SECURITY_POLICY, POLICY)];
    (headers, text).into_response()
}
