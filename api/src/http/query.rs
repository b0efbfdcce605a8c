//! Reads a request's query, naming the parameter at fault.

use std::future::{Ready, ready};
use std::ops::Deref;

use actix_web::body::MessageBody;
use actix_web::dev::{Payload, ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{FromRequest, HttpRequest};
use serde::de::DeserializeOwned;

use super::openapi::Document;
use crate::problem::{INVALID_REQUEST, Problem, Result};

/// A parsed query string. It must be called `Query`, because utoipa recognises it by that name.
pub struct Query<T>(T);

impl<T> Query<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> Deref for Query<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: DeserializeOwned> FromRequest for Query<T> {
    type Error = Problem;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(parse(request.query_string()).map(Self))
    }
}

pub fn parse<T: DeserializeOwned>(query: &str) -> Result<T> {
    serde_urlencoded::from_str(query).map_err(|cause| {
        let again = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
        let path = serde_path_to_error::deserialize::<_, T>(again).err().map(|e| e.path().clone());
        INVALID_REQUEST.because(match path.filter(|path| path.iter().len() > 0) {
            Some(path) => format!("In the query's `{path}`: {cause}."),
            None => format!("In the query: {cause}."),
        })
    })
}

pub async fn check(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<impl MessageBody>> {
    Ok(match check_parameters(&request) {
        Ok(()) => next.call(request).await?.map_into_left_body(),
        Err(problem) => request.error_response(problem).map_into_right_body(),
    })
}

/// Refuses a NUL, and any parameter on a route that takes none. Otherwise a write sent with
/// `dry_run` to such a route would be stored for real.
fn check_parameters(request: &ServiceRequest) -> Result<()> {
    let query = request.query_string();
    // PostgreSQL's text cannot hold it.
    if query.contains("%00") {
        return Err(INVALID_REQUEST.because("The query holds a NUL."));
    }
    if let Some((name, _)) = form_urlencoded::parse(query.as_bytes()).next()
        && let Some(document) = request.app_data::<Data<Document>>()
        && let Some(route) = request.match_pattern()
        && document.takes_no_query(request.method(), route)
    {
        return Err(INVALID_REQUEST.because(format!("This route takes no parameter `{name}`.")));
    }
    Ok(())
}
