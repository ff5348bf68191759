//! What the OpenAPI document says of the service as a whole.

use utoipa::OpenApi;
use utoipa::openapi::path::Operation;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{self, Content, Ref, ResponseBuilder};

use super::problem::{self, ProblemBody};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "sdglens",
        description = "Finds the sentences of SEC Form 10-K and 20-F filings that bear on the UN Sustainable Development \
                       Goals. It measures what companies say, and is no rating of what they do."
    ),
    components(schemas(ProblemBody)),
    security((), ("api_key" = []))
)]
pub struct Spec;

/// Adds what every route shares: the key, and the form of errors.
pub fn complete(document: &mut openapi::OpenApi) {
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("api_key", bearer);
    let error = ResponseBuilder::new()
        .description("An error; `type` is a stable code for its cause, and `detail` says it in words")
        .content(problem::MEDIA_TYPE, Content::new(Some(Ref::from_schema_name("Problem"))))
        .build();
    for item in document.paths.paths.values_mut() {
        for operation in
            [&mut item.get, &mut item.post, &mut item.put, &mut item.patch, &mut item.delete].into_iter().flatten()
        {
            operation.responses.responses.insert("default".into(), error.clone().into());
        }
    }
}

pub fn operation<'a>(document: &'a openapi::OpenApi, method: &axum::http::Method, path: &str) -> Option<&'a Operation> {
    let item = document.paths.get_path_item(path)?;
    match method.as_str() {
        "GET" | "HEAD" => item.get.as_ref(),
        "POST" => item.post.as_ref(),
        "PUT" => item.put.as_ref(),
        "PATCH" => item.patch.as_ref(),
        "DELETE" => item.delete.as_ref(),
        _ => None,
    }
}
