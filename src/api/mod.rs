//! The HTTP service: one file a resource.

mod access;
mod body;
mod changes;
mod classify;
mod companies;
mod company_filings;
mod compare;
mod coverage;
mod disclosures;
mod export;
mod filings;
mod goals;
mod health;
mod industries;
mod jobs;
mod map;
mod market_values;
mod methods;
mod output;
mod paging;
mod params;
mod peers;
mod problem;
mod screen;
mod sentence;
mod size;
mod spec;
mod sync;
mod targets;
mod texts;
mod uploads;
mod years;

use std::sync::Arc;

use axum::Router;
use axum::middleware::{from_fn_with_state, map_response};
use axum::response::Redirect;
use axum::routing::get;
use tower_http::catch_panic::CatchPanicLayer;
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use utoipa_swagger_ui::{Config, SwaggerUi};

pub use access::{Access, AccessSettings};
pub use classify::Classification;
pub use sentence::ScoredSentence;

use crate::analytics::{Analysis, Panels};
use crate::domain::MethodName;
use crate::edgar;
use crate::engine::{Engine, Priority};
use crate::store::Store;
use problem::Result;

/// What handlers share. Cheap to clone.
#[derive(Clone)]
pub struct App {
    pub engine: Engine,
    pub store: Store,
    pub panels: Panels,
    /// `None` with no User-Agent.
    pub edgar: Option<edgar::Client>,
    /// The service is ready once this is.
    pub main_method: MethodName,
}

impl App {
    fn current_model(&self, method: MethodName) -> Option<String> {
        self.engine.scorer(method).ok().map(|scorer| scorer.info().model.clone())
    }

    /// Runs a pass over many companies off the async runtime.
    async fn analyse<T: Send + 'static>(
        &self,
        analysis: Analysis,
        work: impl FnOnce(&Analysis) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.engine.run(Priority::Request, move || work(&analysis)).await?
    }
}

pub fn router(app: App, access: Access) -> Router {
    let (routes, mut document) = OpenApiRouter::with_openapi(spec::Spec::openapi())
        .routes(routes!(classify::classify))
        .routes(routes!(companies::list))
        .routes(routes!(companies::one))
        .routes(routes!(companies::trend))
        .routes(routes!(changes::of_company))
        .routes(routes!(targets::list))
        .routes(routes!(changes::of_filing))
        .routes(routes!(filings::one))
        .routes(routes!(filings::sentences))
        .routes(routes!(company_filings::list))
        .routes(routes!(disclosures::of_company))
        .routes(routes!(map::of_company))
        .routes(routes!(peers::of_company))
        .routes(routes!(industries::list))
        .routes(routes!(industries::trend))
        .routes(routes!(years::list))
        .routes(routes!(years::one))
        .routes(routes!(size::trend))
        .routes(routes!(size::correlation))
        .routes(routes!(market_values::put, market_values::delete))
        .routes(routes!(compare::companies))
        .routes(routes!(screen::companies))
        .routes(routes!(disclosures::list))
        .routes(routes!(disclosures::search))
        .routes(routes!(export::panel))
        .routes(routes!(export::disclosures))
        .routes(routes!(export::codebook))
        .routes(routes!(uploads::upload))
        .routes(routes!(uploads::score))
        .routes(routes!(uploads::delete))
        .routes(routes!(sync::company))
        .routes(routes!(coverage::company))
        .routes(routes!(coverage::all))
        .routes(routes!(jobs::list))
        .routes(routes!(jobs::one))
        .routes(routes!(jobs::failures))
        .routes(routes!(jobs::retry))
        .routes(routes!(jobs::cancel))
        .routes(routes!(goals::list))
        .routes(routes!(methods::list))
        .routes(routes!(health::alive))
        .routes(routes!(health::ready))
        .split_for_parts();
    spec::complete(&mut document);
    // Swagger UI would otherwise send the document's address to an online validator.
    let docs =
        SwaggerUi::new("/docs").url("/openapi.json", document.clone()).config(Config::default().validator_url("none"));
    let cors = access.cors();
    routes
        .route_layer(from_fn_with_state(Arc::new(document), params::refuse_unknown))
        .merge(docs)
        .route("/", get(Redirect::temporary("/docs/")))
        .fallback(problem::no_such_route)
        .method_not_allowed_fallback(problem::wrong_method)
        .with_state(app)
        .layer(CatchPanicLayer::new())
        .layer(from_fn_with_state(Arc::new(access), access::guard))
        .layer(map_response(problem::from_rejection))
        .layer(cors)
}
