//! What a request may cost, as far as its method and address tell.

use axum::extract::Query;
use axum::http::{Method, Uri};
use serde::Deserialize;

/// A longer page can take tens of megabytes to build.
const SHORT_PAGE: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Asked by machines, which must get an answer however busy the server is.
    Probe,
    /// Reads a few rows or counts in memory, and never a filing's text.
    Lookup,
    /// Any other read, so that a new route is never taken for cheap by mistake.
    Analysis,
    /// A read of a long page, or of a whole list as CSV.
    List,
    Export,
    /// Has a body, and stores nothing.
    Classification,
    Write,
}

#[derive(Deserialize)]
struct PageSize {
    limit: Option<usize>,
    format: Option<String>,
}

impl Kind {
    /// `route` is the pattern that `uri` matched.
    pub fn of(method: &Method, route: &str, uri: &Uri) -> Self {
        match route {
            "/healthz" | "/readyz" | "/metrics" => Self::Probe,
            _ if route.starts_with("/export/") && route != "/export/codebook" => Self::Export,
            "/classify" => Self::Classification,
            _ if !matches!(*method, Method::GET | Method::HEAD) => Self::Write,
            "/companies/{cik}" | "/companies/{cik}/trend" | "/companies/{cik}/filings" | "/filings/{id}" => {
                Self::Lookup
            }
            "/jobs/{id}" | "/goals" | "/themes" | "/methods" | "/export/codebook" => Self::Lookup,
            _ if asks_for_long_page(uri) => Self::List,
            "/companies" | "/jobs" => Self::Lookup,
            _ => Self::Analysis,
        }
    }
}

/// The route refuses a query that cannot be read.
fn asks_for_long_page(uri: &Uri) -> bool {
    Query::try_from_uri(uri).is_ok_and(|Query(PageSize { limit, format })| match limit {
        Some(limit) => limit > SHORT_PAGE,
        None => format.as_deref() == Some("csv"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_read_is_a_list_if_its_page_can_be_long() {
        let kind = |route, query| Kind::of(&Method::GET, route, &format!("/?{query}").parse().unwrap());
        for query in ["limit=1001", "format=csv", "q=a&format=%63sv", "format=json&limit=10000"] {
            assert_eq!([kind("/companies", query), kind("/search", query)], [Kind::List; 2], "{query}");
            assert_eq!(kind("/companies/{cik}/filings", query), Kind::Lookup, "{query}");
        }
        for query in ["", "limit=1000", "format=csv&limit=20", "limit=many"] {
            assert_eq!([kind("/companies", query), kind("/search", query)], [Kind::Lookup, Kind::Analysis], "{query}");
        }
    }
}
