//! What newly stored filings brought.

mod atom;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{Query, State};
use axum::http::{HeaderMap, Uri};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use chrono::{DateTime, SubsecRound, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::analytics::{Analysis, Company, CompanyFilter, Filing, Filter, Scope, list as commas};
use crate::api::App;
use crate::api::feed_token::{FeedTokens, filters};
use crate::api::format::Format;
use crate::api::paging::{Page, Paging};
use crate::api::params::parsed;
use crate::api::problem::Result;
use crate::domain::{DocumentKind, EventType, Theme, named_enum};
use crate::store::events::{EventDetails, EventQuery, StoredEvent};
use crate::store::{self, FilingId, StoredCompany, StoredFiling};

named_enum! {
    #[derive(Default)]
    EventFormat, "a format" {
        #[default]
        Json = "json",
        Atom = "atom",
    }
}

#[derive(Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct EventParams {
    /// Only events after the one with this id, or those stored from this date on, in UTC.
    since: Option<String>,
    /// Any of filing, new_target, retreat, theme_appeared, theme_vanished and restated_figure.
    #[serde(rename = "type", deserialize_with = "commas")]
    #[param(value_type = Option<String>)]
    types: Vec<EventType>,
    /// Any of annual, report and other; all three by default.
    #[serde(deserialize_with = "commas")]
    #[param(value_type = Option<String>)]
    document: Vec<DocumentKind>,
    /// Only these themes' comings and goings, and their targets.
    #[serde(deserialize_with = "commas")]
    #[param(value_type = Option<String>)]
    theme: Vec<Theme>,
    #[param(inline)]
    format: EventFormat,
    /// Opens one feed in place of the API key. `feed` in the JSON has it.
    token: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Events {
    /// Give the first page's as `since` next time, to miss and repeat nothing.
    latest: i64,
    /// The path and query of the Atom feed with these filters. Where a key is set, it has the feed's token.
    feed: String,
    /// Only with `watchlist`: how many of its holdings match no stored company.
    #[serde(skip_serializing_if = "Option::is_none")]
    unmatched: Option<u64>,
    #[serde(flatten)]
    page: Page<Event>,
}

#[derive(Serialize, ToSchema)]
pub struct Event {
    /// Rises in the order in which events were stored.
    id: i64,
    /// When it was stored.
    at: DateTime<Utc>,
    r#type: EventType,
    company: Company,
    /// The filing's fiscal year.
    year: i32,
    /// The one that brought it.
    filing: Filing,
    #[serde(flatten)]
    details: EventDetails,
}

/// What newly stored filings brought, as JSON or an Atom feed
///
/// Only a filing that was news when it was stored has events: loading old years or scoring again adds none.
#[utoipa::path(
    get, path = "/events", operation_id = "events", tag = "watchlists", params(EventParams, CompanyFilter, Paging),
    responses((status = OK, description = "The newest first", content((Events = "application/json"), (String = "application/atom+xml"))))
)]
pub async fn list(
    State(app): State<App>,
    Extension(tokens): Extension<Arc<FeedTokens>>,
    Query(params): Query<EventParams>,
    Query(company_filter): Query<CompanyFilter>,
    Query(paging): Query<Paging>,
    (uri, headers): (Uri, HeaderMap),
) -> Result<Response> {
    let since = parsed("since", params.since, str::parse)?;
    let (before, count) = paging.window(Format::Json)?;
    let (scope, holdings) =
        (Scope { method: app.main_method, ..Scope::default() }, company_filter.holdings(&app.store).await?);
    let analyse =
        |panel| Analysis::new(panel, scope.clone(), Filter::default(), company_filter.clone(), holdings.clone(), None);
    // The watchlist is matched again, or the cursor would pass the events of a company that has come meanwhile.
    let analysis = analyse(app.historian().settle(analyse(app.panels.current().await?)?).await?.panel)?;

    let (revision, owners) = (analysis.panel.revision(), owners(&analysis));
    let filings: Option<Vec<_>> = owners.as_ref().map(|owners| owners.keys().copied().collect());
    let (types, documents, themes) = (&params.types[..], &params.document[..], &params.theme[..]);
    let query = EventQuery { revision, filings: filings.as_deref(), types, documents, themes, since, before, count };
    let stored = paging.page(Format::Json, app.store.events(&query).await?, |event| Reverse(event.id))?;
    let page = stored.try_map(|event| {
        let owner = owners.as_ref().and_then(|owners| owners.get(&event.filing)).map(|company| company.id);
        let found = analysis.panel.filing(owner.unwrap_or(event.first_registrant), event.filing);
        found.map(|(company, filing)| Event::new(event, company, filing)).ok_or(store::Error::Changed)
    })?;

    let feed = tokens.address(&uri).await?;
    if params.format == EventFormat::Atom {
        let source = atom::Source { id: app.store.feed_identity().await?.id, filters: filters(&uri)?, address: feed };
        return atom::respond(&page.items, &source, &headers);
    }
    let (latest, unmatched) = (app.store.latest_event(revision).await?, analysis.unmatched());
    Ok(Json(Events { latest, feed, unmatched, page }).into_response())
}

/// The filings of the filter's companies, each with its company. `None` if the filter lets all pass.
fn owners(analysis: &Analysis) -> Option<HashMap<FilingId, &StoredCompany>> {
    let filter = &analysis.company_filter;
    (filter.names_companies() || filter.industry.is_some() || filter.balanced).then(|| {
        let mut members = analysis.members();
        if filter.balanced {
            let balanced = analysis.of_group(|_| true).counted;
            members.retain(|company| balanced.binary_search_by_key(&company.id, |one| one.company.id).is_ok());
        }
        members.into_iter().flat_map(|company| company.filings.iter().map(move |filing| (filing.id, company))).collect()
    })
}

impl Event {
    fn new(
        StoredEvent { id, at, r#type, mut details, .. }: StoredEvent,
        company: &StoredCompany,
        filing: &StoredFiling,
    ) -> Self {
        let year = filing.period.fiscal_year();
        // Not stored, as the facts in it can be corrected.
        if r#type == EventType::Filing {
            let kind =
                filing.form().unwrap_or(if filing.document == DocumentKind::Report { "report" } else { "document" });
            let name = filing.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
            details.title = format!("New {kind} for {year}{name}");
        }
        Self {
            id,
            at: at.trunc_subsecs(0),
            r#type,
            company: company.into(),
            year,
            filing: Filing::new(filing),
            details,
        }
    }
}
