//! One file a resource, with its handlers, parameters, responses and OpenAPI annotations.

mod changes;
pub mod classify;
pub mod classify_table;
mod companies;
mod company_filings;
mod compare;
mod corrections;
mod coverage;
pub mod dashboard;
mod disclosures;
mod events;
mod export;
mod figures;
mod filings;
mod goals;
pub mod health;
mod industries;
mod jobs;
mod map;
mod market_changes;
mod market_values;
mod methods;
pub mod metrics;
mod originals;
mod peers;
mod predecessors;
mod screen;
mod search;
mod size;
mod sync;
mod targets;
mod themes;
mod uploads;
mod watchlists;
mod years;

use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;

/// In the order of the API's reference.
pub fn documented() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(classify::classify))
        .routes(routes!(companies::list))
        .routes(routes!(companies::one))
        .routes(routes!(companies::trend))
        .routes(routes!(changes::of_company))
        .routes(routes!(targets::of_company))
        .routes(routes!(figures::of_company))
        .routes(routes!(changes::of_filing))
        .routes(routes!(filings::one))
        .routes(routes!(filings::sentences))
        .routes(routes!(originals::download))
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
        .routes(routes!(watchlists::list))
        .routes(routes!(watchlists::one, watchlists::put, watchlists::delete))
        .routes(routes!(events::list))
        .routes(routes!(compare::companies))
        .routes(routes!(screen::companies))
        .routes(routes!(disclosures::list))
        .routes(routes!(search::disclosures))
        .routes(routes!(targets::list))
        .routes(routes!(market_changes::list))
        .routes(routes!(figures::list))
        .routes(routes!(export::panel))
        .routes(routes!(export::disclosures))
        .routes(routes!(export::targets))
        .routes(routes!(export::changes))
        .routes(routes!(export::figures))
        .routes(routes!(export::codebook))
        .routes(routes!(uploads::upload))
        .routes(routes!(uploads::score))
        .routes(routes!(corrections::correct))
        .routes(routes!(uploads::delete))
        .routes(routes!(sync::company))
        .routes(routes!(sync::watchlist))
        .routes(routes!(predecessors::join, predecessors::part))
        .routes(routes!(coverage::company))
        .routes(routes!(coverage::all))
        .routes(routes!(jobs::list))
        .routes(routes!(jobs::one))
        .routes(routes!(jobs::failures))
        .routes(routes!(jobs::retry))
        .routes(routes!(jobs::cancel))
        .routes(routes!(goals::list))
        .routes(routes!(themes::list))
        .routes(routes!(methods::list))
        .routes(routes!(health::alive))
        .routes(routes!(health::ready))
        .routes(routes!(metrics::scrape))
}
