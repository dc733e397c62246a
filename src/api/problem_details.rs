//! Errors as RFC 9457 problem details.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::error::{Code, Error, name_of};

/// Why a request failed.
#[derive(Serialize, ToSchema)]
pub struct ProblemDetails<'a> {
    /// A URI for the kind of failure.
    #[serde(rename = "type")]
    #[schema(examples("urn:stepsize:problem:unknown_field"))]
    kind: String,
    /// The kind of failure, in words.
    #[schema(examples("Unknown field"))]
    title: String,
    /// The HTTP status.
    #[schema(examples(422))]
    status: u16,
    /// What is wrong, and what to do.
    #[schema(examples("There is no field `lr` here. Did you mean `learning_rate`?"))]
    detail: &'a str,
    /// The kind of failure, for programs.
    code: Code,
    /// The path of the field at fault, such as `loss.bowl.curvature`.
    #[schema(examples("lr"))]
    field: Option<&'a str>,
    /// The character of a formula at fault, counted from 0.
    position: Option<usize>,
    /// With `format=gradescope`, 0. It and `output` make the error a valid results.json.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    /// With `format=gradescope`, what went wrong, for the student to see.
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
}

pub fn status_of(code: Code) -> StatusCode {
    match code {
        Code::MalformedJson => StatusCode::BAD_REQUEST,
        Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        Code::Unauthorized => StatusCode::UNAUTHORIZED,
        // Browsers send a request again after a 408, unasked.
        Code::Timeout => StatusCode::GATEWAY_TIMEOUT,
        Code::Overloaded => StatusCode::SERVICE_UNAVAILABLE,
        Code::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        problem(&self, status_of(self.code()))
    }
}

/// An error as a response with this status.
pub fn problem(error: &Error, status: StatusCode) -> Response {
    let (code, name) = (error.code(), name_of(error.code()));
    let details = ProblemDetails {
        kind: format!("urn:stepsize:problem:{name}"),
        title: name[..1].to_uppercase() + &name[1..].replace('_', " ").replace("json", "JSON"),
        status: status.as_u16(),
        detail: error.detail(),
        code,
        field: error.field(),
        position: error.position(),
        score: error.is_for_autograder().then_some(0.0),
        output: error.is_for_autograder().then(|| format!("This submission could not be graded. {error}")),
    };
    let body = serde_json::to_string(&details).unwrap_or_default() + "\n";
    let mut response = (status, [(header::CONTENT_TYPE, "application/problem+json")], body).into_response();
    let extra = match code {
        Code::Overloaded => Some((header::RETRY_AFTER, "2")),
        Code::Unauthorized => Some((header::WWW_AUTHENTICATE, "Bearer")),
        _ => None,
    };
    response.headers_mut().extend(extra.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
