//! A blocking HTTP client whose failures show the server's answer.

use std::borrow::Borrow;

use serde_json::Value;
use ureq::http::{HeaderMap, HeaderName, HeaderValue, Request, Response};
use ureq::{Agent, AsSendBody, Body};

use super::{EventStream, PATIENCE};

#[derive(Clone)]
pub struct Client {
    agent: Agent,
    url: String,
    headers: HeaderMap,
}

impl Client {
    pub fn new(url: &str) -> Self {
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(None)
            .timeout_global(Some(PATIENCE));
        Self { agent: config.build().into(), url: url.to_owned(), headers: HeaderMap::new() }
    }

    /// A copy that sends this header too.
    pub fn header(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        let value = HeaderValue::from_bytes(value.as_bytes()).unwrap();
        client.headers.insert(name.parse::<HeaderName>().unwrap(), value);
        client
    }

    /// A copy that sends this bearer token.
    pub fn token(&self, token: &str) -> Self {
        self.header("Authorization", &format!("Bearer {token}"))
    }

    pub fn get(&self, path: &str) -> Reply {
        Reply::read(self.send("GET", path, ()))
    }

    /// The items of every page of a list.
    #[track_caller]
    pub fn all(&self, path: &str) -> Vec<Value> {
        let join = if path.contains('?') { '&' } else { '?' };
        let (mut items, mut page) = (Vec::new(), self.get(path).ok());
        loop {
            items.append(page["items"].as_array_mut().unwrap());
            let Some(next) = page["next"].as_str() else { return items };
            page = self.get(&format!("{path}{join}after={next}")).ok();
        }
    }

    pub fn delete(&self, path: &str) -> Reply {
        Reply::read(self.send("DELETE", path, ()))
    }

    pub fn post(&self, path: &str, json: impl Borrow<Value>) -> Reply {
        self.send_json("POST", path, json.borrow())
    }

    pub fn put(&self, path: &str, json: impl Borrow<Value>) -> Reply {
        self.send_json("PUT", path, json.borrow())
    }

    pub fn patch(&self, path: &str, json: impl Borrow<Value>) -> Reply {
        self.send_json("PATCH", path, json.borrow())
    }

    pub fn post_bytes(&self, path: &str, content_type: &str, bytes: impl AsRef<[u8]>) -> Reply {
        Reply::read(self.header("Content-Type", content_type).send("POST", path, bytes.as_ref()))
    }

    /// Any request. A stream of events is hung up on, and its reply has no text.
    pub fn request(&self, method: &str, path: &str, body: &str) -> Reply {
        let mut response = if body.is_empty() {
            self.send(method, path, ())
        } else {
            self.send(method, path, body)
        };
        if response.body().mime_type() == Some("text/event-stream") {
            *response.body_mut() = Body::builder().data("");
        }
        Reply::read(response)
    }

    /// Opens a stream of server-sent events.
    #[track_caller]
    pub fn stream(&self, path: &str) -> EventStream {
        let response = self.header("Accept", "text/event-stream").send("GET", path, ());
        if response.body().mime_type() != Some("text/event-stream") {
            panic!("expected a stream of events, got {}", Reply::read(response));
        }
        EventStream::new(response.into_body().into_reader())
    }

    fn send_json(&self, method: &str, path: &str, json: &Value) -> Reply {
        let client = self.header("Content-Type", "application/json");
        Reply::read(client.send(method, path, json.to_string()))
    }

    fn send(&self, method: &str, path: &str, body: impl AsSendBody) -> Response<Body> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let mut request = request.body(body).unwrap();
        *request.headers_mut() = self.headers.clone();
        self.agent.run(request).unwrap_or_else(|error| panic!("{method} {path}: {error}"))
    }
}

#[derive(Debug, Clone)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null when the body is not JSON.
    pub json: Value,
}

impl Reply {
    fn read(response: Response<Body>) -> Self {
        let (head, body) = response.into_parts();
        let bytes = body.into_with_config().read_to_vec().expect("the whole body arrives");
        Self {
            status: head.status.as_u16(),
            headers: head.headers,
            text: String::from_utf8_lossy(&bytes).into_owned(),
            json: serde_json::from_slice(&bytes).unwrap_or_default(),
        }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    /// Asserts success, and gives the body.
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert!((200..300).contains(&self.status), "expected success, got {self}");
        self.json.clone()
    }

    /// Asserts a problem document with this status and code, and gives it.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        let as_expected = self.status == status && self.json["code"] == code;
        assert!(as_expected, "expected {status} {code}, got {self}");
        assert_eq!(self.header("Content-Type"), Some("application/problem+json"), "{self}");
        self.json.clone()
    }
}

impl std::fmt::Display for Reply {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.status, self.text)
    }
}
