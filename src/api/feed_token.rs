//! A feed's address opens it where a key is set, as a feed reader can send no header.

use axum::extract::Query;
use axum::http::Uri;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use subtle::ConstantTimeEq;
use tokio::sync::OnceCell;

use super::problem::Result;
use crate::store::Store;

const ROUTE: &str = "/events";
/// These choose a part or a form of a feed. Every other parameter says which feed it is.
const UNSIGNED: [&str; 5] = ["format", "token", "since", "limit", "cursor"];
const TOKEN_BYTES: usize = 16;

pub struct FeedTokens {
    key_digest: Option<[u8; 32]>,
    store: Store,
    /// Without it, whoever holds a token could test guesses at the key.
    secret: OnceCell<String>,
}

impl FeedTokens {
    pub fn new(key_digest: Option<[u8; 32]>, store: Store) -> Self {
        Self { key_digest, store, secret: OnceCell::new() }
    }

    /// The path and query of the feed that has the filters of `uri`.
    pub async fn address(&self, uri: &Uri) -> Result<String> {
        let filters = filters(uri)?;
        let token = self.token(&filters).await?.map(|token| format!("token={token}"));
        let query = ["format=atom".into(), filters].into_iter().chain(token).filter(|part| !part.is_empty());
        Ok(format!("{ROUTE}?{}", Vec::from_iter(query).join("&")))
    }

    /// Whether `uri` is a feed's, with its token.
    pub async fn opens(&self, uri: &Uri) -> Result<bool> {
        let parameters = parameters(uri)?;
        let given = |wanted| parameters.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str());
        let (ROUTE, Some("atom"), Some(given)) = (uri.path(), given("format"), given("token")) else {
            return Ok(false);
        };
        Ok(self.token(&filters(uri)?).await?.is_some_and(|token| token.as_bytes().ct_eq(given.as_bytes()).into()))
    }

    /// `None` with no key.
    async fn token(&self, filters: &str) -> Result<Option<String>> {
        let Some(key_digest) = &self.key_digest else { return Ok(None) };
        let secret = self.secret.get_or_try_init(async || self.store.feed_identity().await.map(|feeds| feeds.secret));
        let key = [key_digest, secret.await?.as_bytes()].concat();
        let mac = Hmac::<Sha256>::new_from_slice(&key).map_err(anyhow::Error::from)?.chain_update(filters);
        Ok(Some(hex::encode(&mac.finalize().into_bytes()[..TOKEN_BYTES])))
    }
}

/// As a query, spelt one way however the request ordered and encoded them.
pub fn filters(uri: &Uri) -> Result<String> {
    let mut filters = parameters(uri)?;
    filters.retain(|(name, _)| !UNSIGNED.contains(&name.as_str()));
    filters.sort();
    Ok(serde_urlencoded::to_string(filters).map_err(anyhow::Error::from)?)
}

fn parameters(uri: &Uri) -> Result<Vec<(String, String)>> {
    Ok(Query::try_from_uri(uri)?.0)
}
