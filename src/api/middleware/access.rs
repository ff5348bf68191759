//! Who may ask: anyone on this machine but a foreign web page or, with a key set, whoever has the key. A feed also
//! opens to its token.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use anyhow::{Context, ensure};
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::Response;
use reqwest::Url;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use tower_http::cors::{AllowHeaders, AllowMethods, Any, CorsLayer};

use crate::api::feed_token::FeedTokens;
use crate::api::problem::{Problem, Result};
use crate::store::Store;

const OPEN_ROUTES: [&str; 2] = ["/healthz", "/readyz"];

/// Has no `Debug`, as it holds the key.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Access")]
pub struct AccessSettings {
    /// Clients must send this key. Needed on any address but loopback
    #[arg(long, env = "SDGLENS_API_KEY", hide_env_values = true, value_name = "KEY")]
    api_key: Option<String>,

    /// GET needs no key
    #[arg(long, env = "SDGLENS_PUBLIC_READ", value_parser = clap::builder::BoolishValueParser::new())]
    public_read: bool,

    /// Web pages from these origins may call the service, such as https://example.com
    #[arg(long, env = "SDGLENS_CORS_ORIGIN", value_delimiter = ',', value_name = "ORIGIN", value_parser = parse_origin)]
    cors_origin: Vec<HeaderValue>,
}

#[derive(Debug, thiserror::Error)]
#[error("other machines can reach {0}, so it needs an API key")]
pub struct KeyNeeded(pub SocketAddr);

pub struct Access {
    /// Digests are compared, so that not even the key's length shows in the time taken.
    key_digest: Option<[u8; 32]>,
    public_read: bool,
    origins: Vec<HeaderValue>,
    /// A worker serves no feeds.
    feeds: Option<Arc<FeedTokens>>,
}

impl Access {
    pub fn new(settings: AccessSettings, address: SocketAddr) -> anyhow::Result<Self> {
        let key = settings.api_key.as_deref().map(str::trim).filter(|key| !key.is_empty());
        ensure!(key.is_some() || address.ip().is_loopback(), KeyNeeded(address));
        ensure!(
            key.is_none_or(|key| key.bytes().all(|byte| matches!(byte, b' '..=b'~'))),
            "the API key must be printable ASCII, or browsers could not send it"
        );
        let key_digest = key.map(|key| Sha256::digest(key).into());
        Ok(Self { key_digest, public_read: settings.public_read, origins: settings.cors_origin, feeds: None })
    }

    pub(in crate::api) fn with_feeds(self, store: Store) -> (Self, Arc<FeedTokens>) {
        let tokens = Arc::new(FeedTokens::new(self.key_digest, store));
        (Self { feeds: Some(tokens.clone()), ..self }, tokens)
    }

    /// `None` unless origins are named.
    pub fn cors(&self) -> Option<CorsLayer> {
        let layer = CorsLayer::new().allow_origin(self.origins.clone()).expose_headers(Any);
        let layer = layer.allow_methods(AllowMethods::mirror_request()).allow_headers(AllowHeaders::mirror_request());
        (!self.origins.is_empty()).then_some(layer)
    }

    fn check(&self, request: &Request) -> Result<()> {
        let Some(key_digest) = &self.key_digest else { return self.check_local(request.headers()) };
        let is_open = OPEN_ROUTES.contains(&request.uri().path())
            || self.public_read && matches!(*request.method(), Method::GET | Method::HEAD);
        let has_key =
            offered_keys(request.headers()).any(|key| Sha256::digest(key).as_slice().ct_eq(key_digest).into());
        if is_open || has_key { Ok(()) } else { Err(Problem::NoKey) }
    }

    /// A page can have its own name resolve to loopback, which shows in `Host`, or post to us, which shows in `Origin`.
    fn check_local(&self, headers: &HeaderMap) -> Result<()> {
        let host = headers.get(header::HOST).map(|host| String::from_utf8_lossy(host.as_bytes()));
        if let Some(host) = host.as_deref().filter(|host| !is_loopback_name(host)) {
            return Err(Problem::Forbidden(format!(
                "the Host {host} is not this machine; use localhost, or start the server with an API key"
            )));
        }
        let own = format!("http://{}", host.unwrap_or_default());
        match headers.get(header::ORIGIN) {
            Some(origin) if origin != &own && !self.origins.contains(origin) => Err(Problem::Forbidden(format!(
                "pages from the Origin {origin:?} may not call this server; add it to the server's CORS origins"
            ))),
            _ => Ok(()),
        }
    }
}

pub async fn guard(State(access): State<Arc<Access>>, request: Request, next: Next) -> Result<Response> {
    let is_read = matches!(*request.method(), Method::GET | Method::HEAD);
    match (access.check(&request), &access.feeds, request.uri()) {
        (Err(Problem::NoKey), Some(feeds), uri) if is_read && feeds.opens(uri).await? => {}
        (checked, ..) => checked?,
    }
    Ok(next.run(request).await)
}

fn offered_keys(headers: &HeaderMap) -> impl Iterator<Item = &[u8]> {
    let authorization = headers.get(header::AUTHORIZATION).and_then(|value| value.as_bytes().split_at_checked(7));
    let bearer = authorization.filter(|(scheme, _)| scheme.eq_ignore_ascii_case(b"bearer ")).map(|(_, key)| key);
    bearer.into_iter().chain(headers.get("x-api-key").map(HeaderValue::as_bytes))
}

fn is_loopback_name(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    })
}

/// As a browser spells it: in lower case, with no path or default port.
fn parse_origin(text: &str) -> anyhow::Result<HeaderValue> {
    let url = Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()) && !text.contains('*'));
    let url = url.context("an origin looks like https://example.com, with no wildcard")?;
    Ok(url.origin().ascii_serialization().parse()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_is_served_without_a_key() {
        let is_allowed = |key: Option<&str>, address: &str| {
            let settings = AccessSettings { api_key: key.map(Into::into), public_read: true, cors_origin: Vec::new() };
            Access::new(settings, address.parse().unwrap()).is_ok()
        };
        assert!(is_allowed(None, "127.0.0.1:8080") && is_allowed(None, "[::1]:8080"));
        assert!(!is_allowed(None, "0.0.0.0:8080") && !is_allowed(Some(" "), "[::]:8080"));
        assert!(is_allowed(Some("secret"), "0.0.0.0:8080") && !is_allowed(Some("sécret"), "0.0.0.0:8080"));
    }

    #[test]
    fn an_origin_is_spelt_as_browsers_send_it() {
        assert_eq!(parse_origin("https://Example.com:443/app/").unwrap(), "https://example.com");
        assert_eq!(parse_origin("http://localhost:3000").unwrap(), "http://localhost:3000");
        assert!(["*", "https://*.example.com", "example.com", "null"].iter().all(|text| parse_origin(text).is_err()));
    }
}
