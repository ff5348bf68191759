//! Lists, a page at a time. A cursor holds the sort key of the last item given, so rows that come or go between
//! two requests make no other row repeat or vanish.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::format::Format;
use super::problem::{Problem, Result};

const DEFAULT_LIMIT: usize = 100;
const MAX_LIMIT: usize = 10_000;
/// A list is built in memory, unlike an export.
pub const MOST_ROWS: usize = 20_000;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// Items a page: 100 by default, or all in CSV.
    #[param(minimum = 1, maximum = 10_000)]
    limit: Option<usize>,
    /// The `next` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// The cursor of the next page; null on the last.
    pub next: Option<String>,
}

impl Paging {
    pub fn limit(&self, format: Format) -> Result<usize> {
        match self.limit {
            Some(limit @ 1..=MAX_LIMIT) => Ok(limit),
            Some(limit) => Err(Problem::BadRequest(format!("limit is {limit}, and must be 1 to {MAX_LIMIT}"))),
            // Whoever reads a CSV file would not notice that it was cut short.
            None if format == Format::Csv => Ok(usize::MAX),
            None => Ok(DEFAULT_LIMIT),
        }
    }

    /// For a list that the database pages: the key to go on after, and how many rows `page` needs.
    pub fn window<K: DeserializeOwned>(&self, format: Format) -> Result<(Option<K>, i64)> {
        Ok((self.after()?, i64::try_from(self.limit(format)?).map_or(i64::MAX, |limit| limit + 1)))
    }

    /// The key of the last item of the page before.
    pub fn after<K: DeserializeOwned>(&self) -> Result<Option<K>> {
        self.cursor.as_deref().map(decode).transpose()
    }

    /// A page of `items`, which come in the order of their keys.
    pub fn page<T, K>(
        &self,
        format: Format,
        items: impl IntoIterator<Item = T>,
        key: impl Fn(&T) -> K,
    ) -> Result<Page<T>>
    where
        K: Ord + Serialize + DeserializeOwned,
    {
        let (limit, after) = (self.limit(format)?, self.after::<K>()?);
        let mut rest = items.into_iter().skip_while(|item| after.as_ref().is_some_and(|after| key(item) <= *after));
        let items: Vec<_> = rest.by_ref().take(limit).collect();
        let last = rest.next().and(items.last());
        Ok(Page { next: last.map(|last| hex::encode(serde_json::json!(key(last)).to_string())), items })
    }

    /// As `page`, for a list that could be longer than `MOST_ROWS` and that `/export/{table}` has too.
    pub fn bounded_page<T, K: Ord + Serialize + DeserializeOwned>(
        &self,
        format: Format,
        items: impl IntoIterator<Item = T>,
        key: impl Fn(&T) -> K,
        table: &str,
    ) -> Result<Page<T>> {
        let after = self.after::<K>()?;
        let rest = items.into_iter().skip_while(|item| after.as_ref().is_some_and(|after| key(item) <= *after));
        let page = self.page(format, rest.take(MOST_ROWS + 1), &key)?;
        if page.items.len() > MOST_ROWS {
            let remedy = format!("narrow it, page through it with limit, or use /export/{table}");
            return Err(Problem::BadRequest(format!("this list has over {MOST_ROWS} rows; {remedy}")));
        }
        Ok(page)
    }
}

impl<T> Page<T> {
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(convert).collect(), next: self.next }
    }

    /// `others` has one for each item.
    pub fn zip<O, U>(self, others: Vec<O>, join: impl Fn(T, O) -> U) -> Page<U> {
        Page {
            items: self.items.into_iter().zip(others).map(|(item, other)| join(item, other)).collect(),
            next: self.next,
        }
    }

    pub fn try_map<U, E>(self, convert: impl FnMut(T) -> Result<U, E>) -> Result<Page<U>, E> {
        Ok(Page { items: self.items.into_iter().map(convert).collect::<Result<_, E>>()?, next: self.next })
    }
}

fn decode<K: DeserializeOwned>(cursor: &str) -> Result<K> {
    let key = hex::decode(cursor).ok().and_then(|json| serde_json::from_slice(&json).ok());
    key.ok_or_else(|| Problem::BadRequest("cursor is not the `next` of a page of this list".into()))
}
