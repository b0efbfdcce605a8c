//! Sends every error as `application/problem+json`, including those that actix makes.

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::{StatusCode, header};
use actix_web::middleware::Next;
use actix_web::web::{Data, PathConfig, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse, ResponseError};

use super::openapi::Document;
use super::origins;
use crate::problem::{INVALID_REQUEST, KINDS, METHOD_NOT_ALLOWED, NOT_FOUND, Problem};
use crate::web;

pub const PROBLEM_JSON: &str = "application/problem+json";

impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status_code());
        match self.status {
            401 => response.insert_header((header::WWW_AUTHENTICATE, "Bearer")),
            429 | 503 => response.insert_header((header::RETRY_AFTER, "1")),
            _ => &mut response,
        };
        response.content_type(PROBLEM_JSON).json(self)
    }
}

pub fn extractors(config: &mut ServiceConfig) {
    let path = PathConfig::default()
        .error_handler(|_, _| NOT_FOUND.because("The id in the path is malformed.").into());
    config.app_data(path);
}

pub async fn no_route(request: HttpRequest) -> HttpResponse {
    if let Some(route) = request.resource_map().match_pattern(request.path())
        && let Some(document) = request.app_data::<Data<Document>>()
    {
        let allowed = document.allowed_methods(&route);
        return HttpResponse::MethodNotAllowed()
            .insert_header((header::ALLOW, allowed.as_str()))
            .content_type(PROBLEM_JSON)
            .json(METHOD_NOT_ALLOWED.because(format!("This route takes only {allowed}.")));
    }
    if is_for_a_page(&request) {
        return web::not_found();
    }
    NOT_FOUND.because("There is no such route. /docs lists them.").error_response()
}

fn is_for_a_page(request: &HttpRequest) -> bool {
    let accept = request.headers().get(header::ACCEPT);
    accept.is_some_and(|value| value.as_bytes().starts_with(b"text/html"))
        && !request.path().starts_with("/v1/")
}

pub async fn as_problems(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let response = next.call(request).await?.map_into_boxed_body();
    let status = response.status().as_u16();
    let content_type = response.headers().get(header::CONTENT_TYPE);
    if status < 400 || content_type.is_some_and(|value| value == PROBLEM_JSON || value == web::HTML)
    {
        return Ok(response);
    }
    if let Some(problem) = response.response().error().and_then(origins::refusal) {
        return Ok(response.error_response(problem));
    }
    let kind = KINDS.iter().find(|kind| kind.status == status).unwrap_or(&INVALID_REQUEST);
    Ok(response.error_response(kind.because(kind.meaning)))
}
