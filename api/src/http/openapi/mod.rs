//! The OpenAPI document, made from the routes that are served, and Swagger UI.

mod common;
mod schemas;
mod shapes;
mod unions;

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use actix_web::http::Method;
use actix_web::web::{self, Bytes, Data, Redirect, ServiceConfig};
use actix_web::{App, HttpResponse};
use matchbook_domain::games::RULESETS;
use matchbook_domain::{self, Digest, Viewer};
use serde_json::{Map, Value, json};
use utoipa::{IntoParams, OpenApi};
use utoipa_actix_web::AppExt;
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::errors::PROBLEM_JSON;
use super::write::IdempotencyKey;
use crate::problem::{KINDS, Problem};

/// The routes that take a `POST` and are no writes.
pub const STORE_NOTHING: [&str; 2] = ["/v1/decks/check", "/v1/qr-codes"];

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Matchbook",
        description = "Records every draw, flip, roll and pass of a tabletop game, checks each \
            against the rules, and can prove that the record has not changed.\n\nSeats count from \
            0 and `seq` from 1. Every write but a sign-up needs a bearer token. Every error is a \
            `Problem` with a stable `code`.",
    ),
    components(schemas(Problem, Viewer, Digest))
)]
struct Root;

pub struct Document {
    /// Made when it is first asked for, since that takes longer than the rest of a node's start.
    text: OnceLock<Bytes>,
    without_query: HashSet<(String, String)>,
    methods: HashMap<String, Vec<String>>,
}

impl Document {
    pub fn new() -> Self {
        let (paths, mut without_query) = (json!(derived().paths), HashSet::new());
        let mut methods = HashMap::<_, Vec<_>>::new();
        let paths = paths.as_object().into_iter().flatten();
        for (path, item) in paths.filter(|(path, _)| path.starts_with("/v1/")) {
            for (method, operation) in item.as_object().into_iter().flatten() {
                methods.entry(path.clone()).or_default().push(method.to_uppercase());
                let mut parameters = operation["parameters"].as_array().into_iter().flatten();
                if parameters.all(|parameter| parameter["in"] != "query") {
                    without_query.insert((method.to_uppercase(), path.clone()));
                }
            }
        }
        Self { text: OnceLock::new(), without_query, methods }
    }

    /// The value of `Allow` for a route. Every route outside `/v1` takes only `GET`.
    pub fn allowed_methods(&self, route: &str) -> String {
        let methods = self.methods.get(route).map_or("GET".into(), |methods| methods.join(", "));
        methods.replace("GET", "GET, HEAD")
    }

    pub fn takes_no_query(&self, method: &Method, route: String) -> bool {
        self.without_query.contains(&(method.to_string(), route))
    }
}

pub fn routes(config: &mut ServiceConfig) {
    let serve = async |served: Data<Document>| {
        let text = served.text.get_or_init(|| format!("{:#}\n", document()).into());
        HttpResponse::Ok().content_type("application/json").body(text.clone())
    };
    // The validator badge would be fetched from another host.
    let swagger = Config::from("/openapi.json").validator_url("none");
    config
        .route("/openapi.json", web::get().to(serve))
        .route("/docs", web::get().to(async || Redirect::to("/docs/")))
        .service(SwaggerUi::new("/docs/{_:.*}").config(swagger));
}

fn derived() -> utoipa::openapi::OpenApi {
    let app = App::new().into_utoipa_app().openapi(Root::openapi());
    app.configure(super::routes).split_for_parts().1
}

fn document() -> Value {
    let mut api = derived();
    api.components.get_or_insert_default().schemas.extend(matchbook_domain::schemas(&RULESETS));

    let mut document = json!(api);
    document["components"]["securitySchemes"] =
        json!({"token": {"type": "http", "scheme": "bearer"}});
    let actions = &mut document["paths"]["/v1/matches/{id}/actions"]["post"];
    actions["requestBody"]["content"]["application/json"]["examples"] = action_examples();
    for (path, item) in document["paths"].as_object_mut().into_iter().flatten() {
        for (method, operation) in item.as_object_mut().into_iter().flatten() {
            complete(path, method, operation);
        }
    }
    shapes::tidy(&mut document);
    document
}

fn action_examples() -> Value {
    let examples = RULESETS.iter().flat_map(|ruleset| {
        ruleset.examples().into_iter().map(|action| {
            let name =
                format!("{}: {}", ruleset.game(), action["type"].as_str().unwrap_or_default());
            (name, json!({"value": {"actions": [action]}}))
        })
    });
    Value::Object(examples.collect::<Map<_, _>>())
}

/// Adds what follows from an operation's shape: its security, and the errors that it can give.
fn complete(path: &str, method: &str, operation: &mut Value) {
    let mut statuses = vec![400, 500, 503];
    if path.starts_with("/v1/") {
        statuses.extend([401, 403, 429]);
        if operation.get("security").is_none() {
            let token = json!({"token": []});
            operation["security"] =
                if method == "get" { json!([{}, token]) } else { json!([token]) };
        }
    }
    statuses.extend(path.contains('{').then_some(404));
    statuses.extend(operation.get("requestBody").into_iter().flat_map(|_| [408, 413]));
    if method != "get" && !STORE_NOTHING.contains(&path) {
        statuses.push(422);
        add_idempotency_key(operation);
    }
    let Some(responses) = operation["responses"].as_object_mut() else { return };
    statuses.extend(responses.keys().filter_map(|status| status.parse::<u16>().ok()));
    for status in statuses.into_iter().filter(|&status| status >= 400) {
        responses.insert(status.to_string(), error_response(status));
    }
    responses.sort_keys();
}

fn add_idempotency_key(operation: &mut Value) {
    let mut parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
    if parameters.iter().all(|parameter| parameter["name"] != "Idempotency-Key") {
        parameters.extend(IdempotencyKey::into_params(|| None).iter().map(|header| json!(header)));
        operation["parameters"] = parameters.into();
    }
}

fn error_response(status: u16) -> Value {
    let kinds = KINDS.iter().filter(|kind| kind.status == status);
    let mut lines: Vec<_> =
        kinds.map(|kind| format!("`{}`: {}", kind.code, kind.meaning)).collect();
    if status == 422 {
        lines.push("Any other code is a broken rule, as the ruleset lists them.".into());
    }
    let schema = json!({"$ref": "#/components/schemas/Problem"});
    json!({"description": lines.join("\n\n"), "content": {PROBLEM_JSON: {"schema": schema}}})
}
