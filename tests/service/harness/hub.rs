//! A stand-in for the model hub on loopback, which serves the real sentence transformer from this machine's cache.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex};

use axum::body::{Body, Bytes};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use axum::{Json, Router};
use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::{SAMPLE, Sandbox, stand_in};

const WEIGHTS: &str = "model.safetensors";

/// What happens to one try at the weights.
#[derive(Clone)]
pub enum Mishap {
    Status(StatusCode),
    /// Half of them come, and the rest once the token is cancelled.
    Pause(CancellationToken),
    /// They are to be had by Xet, from a server that never answers.
    SilentXet,
}

pub struct Hub {
    url: String,
    site: Arc<Mutex<Site>>,
}

#[derive(Default)]
struct Site {
    mishaps: VecDeque<Mishap>,
    downloads: usize,
    xet_requests: usize,
}

impl Hub {
    pub fn start(mishaps: impl IntoIterator<Item = Mishap>) -> Self {
        Sandbox::new().ok(&["classify", SAMPLE]);
        let site = Arc::new(Mutex::new(Site { mishaps: mishaps.into_iter().collect(), ..Site::default() }));
        let never = async |State(site): State<Arc<Mutex<Site>>>| {
            site.lock().unwrap().xet_requests += 1;
            std::future::pending::<()>().await
        };
        let xet = stand_in(Router::new().fallback(never).with_state(site.clone()));
        let token = Json(json!({"accessToken": "any", "exp": u32::MAX, "casUrl": xet}));
        let routes = Router::new()
            .route("/{owner}/{name}/resolve/{commit}/{file}", any(file))
            .route("/api/models/{owner}/{name}/xet-read-token/{commit}", get(token));
        Self { url: stand_in(routes.with_state(site.clone())), site }
    }

    /// With a cache of models in the sandbox.
    pub fn command(&self, sandbox: &Sandbox, args: &[&str]) -> Command {
        let mut command = sandbox.command(args);
        command.env("HF_HOME", sandbox.path("hf")).env("HF_HUB_CACHE", sandbox.path("hf/hub")).env_remove("HF_TOKEN");
        command.env("HF_ENDPOINT", &self.url).env("NO_PROXY", "127.0.0.1").env("SDGLENS_LOAD", "standard");
        command
    }

    /// How often the weights were asked for: in full, and by Xet.
    pub fn downloads(&self) -> (usize, usize) {
        let site = self.site.lock().unwrap();
        (site.downloads, site.xet_requests)
    }
}

async fn file(
    State(site): State<Arc<Mutex<Site>>>,
    method: Method,
    Path((owner, name, commit, file)): Path<(String, String, String, String)>,
) -> Response {
    let cached: PathBuf = [&*format!("models--{owner}--{name}"), "snapshots", &commit, &file].iter().collect();
    let Ok(blob) = hf_hub::resolve_cache_dir().join(cached).canonicalize() else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let mut bytes = Bytes::from(std::fs::read(&blob).unwrap());
    let hash = blob.file_name().unwrap().to_str().unwrap();
    let mut headers = HeaderMap::new();
    for (name, value) in [("etag", hash), ("x-repo-commit", &commit), ("x-linked-size", &bytes.len().to_string())] {
        headers.insert(name, value.parse().unwrap());
    }
    if file != WEIGHTS {
        return (headers, bytes).into_response();
    }
    let mut site = site.lock().unwrap();
    site.downloads += usize::from(method == Method::GET);
    match site.mishaps.pop_front_if(|mishap| method == Method::GET || !matches!(mishap, Mishap::Pause(_))) {
        None => (headers, bytes).into_response(),
        Some(Mishap::Status(status)) => status.into_response(),
        Some(Mishap::SilentXet) => (headers, [("x-xet-hash", "1".repeat(64))]).into_response(),
        Some(Mishap::Pause(resume)) => {
            let half = bytes.split_to(bytes.len() / 2);
            let rest = stream::once(resume.cancelled_owned()).map(move |()| bytes.clone());
            (headers, Body::from_stream(stream::iter([half]).chain(rest).map(Ok::<_, Infallible>))).into_response()
        }
    }
}
