use std::convert::Infallible;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use super::filings::{FilingDetail, FilingPath};
use crate::analytics::Filter;
use crate::api::App;
use crate::api::params::parsed;
use crate::api::problem::{Problem, Result};
use crate::domain::{CompanyId, Invalid, MethodName};
use crate::ingest::{Correction, parse_date, parse_sic, parse_year};

/// Null or an empty value removes a fact. Numbers and lists can be given as such, or as text.
#[derive(Default, PartialEq, Deserialize, IntoParams, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
#[schema(example = json!({"period_end": "2024-09-28", "accession": null}))]
pub struct CorrectedFacts {
    /// annual, report or other.
    #[serde(deserialize_with = "text")]
    document: Option<String>,
    /// All of its companies, by CIK or id, the first registrant first. Several make it a joint filing.
    #[serde(deserialize_with = "text")]
    cik: Option<String>,
    /// The company's name. For a report or other document: a stored ticker, CIK or name, or else a new company.
    #[serde(deserialize_with = "text")]
    company: Option<String>,
    #[serde(deserialize_with = "text")]
    ticker: Option<String>,
    #[serde(deserialize_with = "text")]
    sic: Option<String>,
    /// Of a report or other document.
    #[serde(deserialize_with = "text")]
    year: Option<String>,
    #[serde(deserialize_with = "text")]
    title: Option<String>,
    #[serde(deserialize_with = "text")]
    form: Option<String>,
    /// Only a period of less than a year needs it.
    #[serde(deserialize_with = "text")]
    period_start: Option<String>,
    #[serde(deserialize_with = "text")]
    period_end: Option<String>,
    #[serde(deserialize_with = "text")]
    filed: Option<String>,
    #[serde(deserialize_with = "text")]
    accession: Option<String>,
    /// In dollars.
    #[serde(deserialize_with = "text")]
    public_float: Option<String>,
}

fn text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Bool(_) | Value::Object(_) => Err(serde::de::Error::custom("a fact is text, a number, a list or null")),
        value => Ok(Some(crate::export::plain(&value).trim().into())),
    }
}

impl TryFrom<CorrectedFacts> for Correction {
    type Error = Problem;

    fn try_from(given: CorrectedFacts) -> Result<Self> {
        let words = |text: &str| Ok::<_, Infallible>(text.to_owned());
        let companies = |list: &str| list.split([',', ';']).map(str::parse::<CompanyId>).collect();
        let correction = Self {
            document: required("document", given.document, str::parse)?,
            companies: required("cik", given.cik, companies)?,
            company: optional("company", given.company, words)?,
            ticker: optional("ticker", given.ticker, words)?,
            sic: optional("sic", given.sic, parse_sic)?,
            year: optional("year", given.year, parse_year)?,
            title: optional("title", given.title, words)?,
            form: optional("form", given.form, words)?,
            period_start: optional("period_start", given.period_start, parse_date)?,
            period_end: optional("period_end", given.period_end, parse_date)?,
            filed: optional("filed", given.filed, parse_date)?,
            accession: optional("accession", given.accession, str::parse)?,
            public_float: optional("public_float", given.public_float, parse_dollars)?,
        };
        Ok(correction)
    }
}

fn optional<T, E: ToString>(
    name: &str,
    text: Option<String>,
    parse: fn(&str) -> Result<T, E>,
) -> Result<Option<Option<T>>> {
    text.map(|text| parsed(name, Some(text), parse)).transpose()
}

fn required<T>(name: &str, text: Option<String>, parse: fn(&str) -> Result<T, Invalid>) -> Result<Option<T>> {
    let removed = || Problem::BadRequest(format!("{name} can be changed, but not removed"));
    optional(name, text, parse)?.map(|value| value.ok_or_else(removed)).transpose()
}

fn parse_dollars(text: &str) -> Result<f64, Invalid> {
    let dollars = text.parse().ok().filter(|dollars: &f64| dollars.is_finite() && *dollars >= 0.0);
    dollars.ok_or_else(|| Invalid::new(text, "a number of dollars"))
}

/// Correct a filing's facts
///
/// Give them as JSON, or in the query. A correction wins over what the file states, and outlasts importing it again.
#[utoipa::path(
    patch, path = "/filings/{id}", operation_id = "correct_filing", tag = "filings", params(FilingPath, CorrectedFacts),
    request_body = Option<CorrectedFacts>,
    responses((status = OK, description = "The filing as it now is", body = FilingDetail))
)]
pub async fn correct(
    State(app): State<App>,
    Path(path): Path<FilingPath>,
    Query(in_query): Query<CorrectedFacts>,
    body: Bytes,
) -> Result<Json<FilingDetail>> {
    let refuse =
        |cause: &str| Problem::BadRequest(format!(r#"give the facts as JSON like {{"cik": 320193}}: {cause}"#));
    let given = match body.trim_ascii() {
        [] => in_query,
        _ if in_query != CorrectedFacts::default() => return Err(refuse("the query has facts too")),
        [b'{', ..] => serde_json::from_slice(&body).map_err(|error| refuse(&error.to_string()))?,
        _ => return Err(refuse("the body is not an object")),
    };
    if given == CorrectedFacts::default() {
        return Err(refuse("there are none"));
    }
    let (correction, (id, _)) = (Correction::try_from(given)?, path.locate(&app).await?);
    correction.apply(&app.store, &*app.panels.current().await?, id).await??;
    FilingDetail::new(&app, &FilingPath::of(id), MethodName::default(), &Filter::default()).await.map(Json)
}
