//! What every write to a match shares: reading the body, the idempotency key and the dry run.

use std::future::{Ready, ready};

use actix_web::web::{Data, Json};
use actix_web::{FromRequest, HttpRequest, dev};
use matchbook_domain::{Mending, Role};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::input::{self, Body, MAX_BODY};
use super::query::Query;
use crate::problem::{INVALID_REQUEST, Problem, Result};
use crate::service::{Appended, Appender, Service, Write, WriteKind};

const MAX_REASON: usize = 2000;
const LARGE_BODY: usize = 8 << 10;

/// What to do with an irregular action.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OnViolation {
    #[default]
    Refuse,
    /// Store it with its violations, because it did happen. For staff.
    Flag,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct DryRun {
    /// Give the answer and store nothing.
    #[serde(default)]
    pub dry_run: bool,
    /// Add the match's `state` to the answer.
    #[serde(default)]
    pub state: bool,
    /// Add to the prompt's choices what the play is expected to ask next.
    #[serde(default)]
    pub ahead: bool,
    /// With false, the answer's `prompt` is left empty, which is quicker.
    #[param(nullable = false, default = true)]
    pub prompt: Option<bool>,
}

/// Describes the header for the OpenAPI document.
#[derive(IntoParams)]
#[into_params(parameter_in = Header, names("Idempotency-Key"))]
pub struct IdempotencyKey(
    /// A retry with the same key and body gets the first answer.
    #[param(nullable = false)]
    #[expect(dead_code)]
    Option<String>,
);

/// What a body asks for.
pub struct Asked {
    pub kind: WriteKind,
    pub expected_seq: Option<u32>,
    pub on_violation: OnViolation,
}

impl Asked {
    pub fn mending(
        mending: Mending,
        reason: Option<&str>,
        expected_seq: Option<u32>,
    ) -> Result<Self> {
        let kind = WriteKind::Mending { mending, reason: reason.map(one_line).transpose()? };
        Ok(Self { kind, expected_seq, on_violation: OnViolation::Refuse })
    }
}

/// The answer to a correction, dispute, ruling or the like.
#[derive(Serialize, ToSchema)]
pub struct Mended {
    /// The `seq` of its first event, by which other requests name it.
    id: u32,
    #[serde(flatten)]
    appended: Appended,
}

/// A write whose body has not been read.
pub struct Writing {
    request: HttpRequest,
    body: Body,
    role: Role,
}

impl FromRequest for Writing {
    type Error = Problem;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut dev::Payload) -> Self::Future {
        let body = Body::from_request(request, payload).into_inner();
        ready(body.map(|body| Self { request: request.clone(), body, role: Role::Seat }))
    }
}

impl Writing {
    /// For a route that a seat may not use, so that a lower role is refused before its body is read.
    pub fn for_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub async fn append<T: DeserializeOwned>(
        self,
        id: Uuid,
        query: Query<DryRun>,
        ask: impl FnOnce(T) -> Result<Asked>,
    ) -> Result<Appended> {
        self.append_bytes(id, &query, |bytes| ask(input::parse(bytes)?)).await
    }

    pub async fn append_bytes(
        self,
        id: Uuid,
        &DryRun { dry_run, state, ahead, prompt }: &DryRun,
        ask: impl FnOnce(&[u8]) -> Result<Asked>,
    ) -> Result<Appended> {
        let Self { request, body, role } = self;
        let (service, appender) = (request.app_data::<Data<Service>>())
            .zip(request.app_data::<Appender>())
            .ok_or_else(|| Problem::internal("no service"))?;
        let (token, cached) = (input::bearer(&request)?, input::cached_grant(&request));
        let grant = service.authorise_write(token, cached, id, role).await?;
        let read = async {
            let bytes = body.bytes(MAX_BODY).await?;
            let Asked { kind, expected_seq, on_violation } = ask(&bytes)?;
            let kind = service.with_named_lists(id, kind).await?;
            let key = input::idempotency_key(&request, &bytes)?.filter(|_| !dry_run);
            let (flag, is_large) = (on_violation == OnViolation::Flag, bytes.len() > LARGE_BODY);
            let prompt = prompt.unwrap_or(true);
            Ok(Write { kind, expected_seq, flag, dry_run, state, prompt, ahead, key, is_large })
        };
        match read.await {
            Ok(sent) => service.append(appender, token, grant, id, &sent).await,
            // The cached token may have been revoked, and that outranks a fault in the body.
            Err(problem) => Box::pin(service.authenticate(token)).await?.grant().and(Err(problem)),
        }
    }

    pub async fn mend<T: DeserializeOwned>(
        self,
        id: Uuid,
        query: Query<DryRun>,
        ask: impl FnOnce(T) -> Result<Asked>,
    ) -> Result<Json<Mended>> {
        let service = self.request.app_data::<Data<Service>>().filter(|_| !query.dry_run).cloned();
        let appended = self.append(id, query, ask).await?;
        if let Some(service) = service {
            service.into_inner().follow_mending(id).await;
        }
        let id = appended.events.first().map_or(appended.seq, |event| event.seq);
        Ok(Json(Mended { id, appended }))
    }
}

/// Refuses a list of more than `most` items.
pub fn at_most<T>(field: &str, most: usize, items: Vec<T>) -> Result<Vec<T>> {
    if items.len() > most {
        return Err(INVALID_REQUEST.because(format!("`{field}` holds at most {most} items.")));
    }
    Ok(items)
}

/// Puts a reason on one line, so that it cannot imitate further events in a transcript.
fn one_line(typed: &str) -> Result<String> {
    let reason = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    if !(1..=MAX_REASON).contains(&reason.chars().count()) || reason.contains(char::is_control) {
        let rule = format!("`reason` is 1 to {MAX_REASON} characters, with no control codes.");
        return Err(INVALID_REQUEST.because(rule));
    }
    Ok(reason)
}
