//! The HTTP service: its routes, the middleware around them, and what they share.

mod connections;
mod feed_token;
mod format;
mod middleware;
mod output;
mod paging;
mod params;
mod problem;
mod routes;
mod scored_table;
mod sentence_list;
mod spec;

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, FromRef};
use axum::http::{HeaderValue, header};
use axum::middleware::{from_fn, from_fn_with_state, map_response};
use axum::routing::get;
use axum::{Extension, Router};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::request_id::{MakeRequestUuid, PropagateRequestIdLayer, SetRequestIdLayer};
use tower_http::set_header::SetResponseHeaderLayer;
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_swagger_ui::{Config, SwaggerUi};

pub use connections::listen;
pub use middleware::access::{Access, AccessSettings, KeyNeeded};
pub use middleware::admission::Limits;
pub use routes::classify::Classification;
pub use routes::classify_table::Classified;
pub use routes::metrics::Metrics;
pub use scored_table::{ScoredTable, SplitTable};

use crate::analytics::Panels;
pub use crate::analytics::ScoredSentence;
use crate::domain::MethodName;
use crate::edgar;
use crate::engine::Engine;
use crate::history::Historian;
use crate::search::Vectors;
use crate::store::Store;
use middleware::admission::{self, Admission};
use middleware::{access, caching, consistency, observe, unknown_params};
use routes::{dashboard, health, metrics};

/// What handlers share. Cheap to clone.
#[derive(Clone, FromRef)]
pub struct App {
    pub engine: Engine,
    pub store: Store,
    pub panels: Panels,
    pub vectors: Vectors,
    pub metrics: Metrics,
    /// `None` with no User-Agent.
    pub edgar: Option<edgar::Client>,
    /// The service is ready once this is.
    pub main_method: MethodName,
}

impl App {
    pub fn historian(&self) -> Historian {
        Historian::new(self.store.clone(), self.panels.clone())
    }

    fn current_model(&self, method: MethodName) -> Option<String> {
        self.engine.scorer(method).ok().map(|scorer| scorer.info().model.clone())
    }
}

pub fn router(app: App, access: Access, limits: &Limits) -> Router {
    let (routes, mut document) =
        OpenApiRouter::with_openapi(spec::Spec::openapi()).merge(routes::documented()).split_for_parts();
    spec::complete(&mut document);
    // Swagger UI would otherwise send the document's address to an online validator.
    let docs =
        SwaggerUi::new("/docs").url("/openapi.json", document.clone()).config(Config::default().validator_url("none"));
    let admission = Admission::new(limits, app.engine.threads());
    // In a tuple of layers, a request meets the first one first.
    let sending_less = (caching::compression(), from_fn(caching::tag));
    let routes = routes.route_layer((
        from_fn_with_state(Arc::new(document), unknown_params::refuse),
        from_fn_with_state(Arc::new(admission), admission::admit),
        DefaultBodyLimit::disable(),
        // Within admission, so that this work counts as the request's own, and a compressed answer takes less memory.
        sending_less.clone(),
        from_fn(consistency::repeat_if_changed),
    ));
    let docs = Router::from(docs).layer(sending_less.clone());
    let (access, tokens) = access.with_feeds(app.store.clone());
    let routes = routes.layer(Extension(tokens)).merge(docs);
    assemble(routes.with_state(app), dashboard::router().layer(sending_less), access)
}

/// All that a worker serves.
pub fn worker_router(metrics: Metrics, access: Access) -> Router {
    let routes = Router::new().route("/healthz", get(health::alive)).route("/metrics", get(metrics::scrape));
    assemble(routes.layer(caching::compression()).with_state(metrics), Router::new(), access)
}

/// With what every response goes through. The `open` routes hold no data, and need no key.
fn assemble(guarded: Router, open: Router, access: Access) -> Router {
    let cors = access.cors();
    let guarded = guarded.fallback(problem::no_such_route).method_not_allowed_fallback(problem::wrong_method);
    let mut router = guarded.layer(from_fn_with_state(Arc::new(access), access::guard)).merge(open);
    router = router.layer(CatchPanicLayer::new()).layer(map_response(problem::from_rejection));
    if let Some(cors) = cors {
        router = router.layer(cors);
    }
    let always = |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
    router.layer((
        SetRequestIdLayer::x_request_id(MakeRequestUuid),
        PropagateRequestIdLayer::x_request_id(),
        from_fn(observe::observe),
        // A foreign page can neither load a response as a script nor show one in a frame, where a click could be stolen.
        always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        always(header::X_FRAME_OPTIONS, "SAMEORIGIN"),
    ))
}
