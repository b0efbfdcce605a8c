//! The public API, as the command line calls it.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;
use serde_json::Value;
use ureq::http::{Request, Uri};
use ureq::{Agent, Proxy};

use crate::roots;

const RETRIES: usize = 15;

#[derive(Args)]
pub struct Server {
    /// The server's address
    #[arg(long, env = "MATCHBOOK_URL", default_value = "http://127.0.0.1:8080")]
    url: String,
    /// A bearer token; `serve` prints where the admin's is kept
    #[arg(long, env = "MATCHBOOK_TOKEN", hide_env_values = true)]
    token: String,
}

pub struct Client {
    agent: Agent,
    url: String,
    authorization: String,
}

/// An error that the server answered.
#[derive(Debug, thiserror::Error)]
#[error("{detail} ({code})")]
pub struct Refused {
    pub status: u16,
    /// The line of the file that is at fault.
    pub line: Option<u64>,
    code: String,
    detail: String,
}

impl Server {
    pub fn client(&self) -> Client {
        Client::new(&self.url, &self.token, Proxy::try_from_env())
    }
}

impl Client {
    pub fn new(url: &str, token: &str, proxy: Option<Proxy>) -> Self {
        let config = Agent::config_builder()
            .proxy(proxy)
            .tls_config(roots::for_https())
            .http_status_as_error(false)
            .timeout_connect(Some(Duration::from_secs(10)))
            .timeout_global(Some(Duration::from_secs(600)));
        Self {
            agent: config.build().into(),
            url: url.trim().trim_end_matches('/').to_owned(),
            authorization: format!("Bearer {}", token.trim()),
        }
    }

    pub fn get(&self, path: &str) -> Result<Value> {
        self.parse(&self.get_text(path)?)
    }

    pub fn get_text(&self, path: &str) -> Result<String> {
        self.send("GET", path, "application/json", &[])
    }

    pub fn post(&self, path: &str, json: &Value) -> Result<Value> {
        self.post_bytes(path, "application/json", json.to_string().as_bytes())
    }

    pub fn post_bytes(&self, path: &str, content_type: &str, body: &[u8]) -> Result<Value> {
        self.parse(&self.send("POST", path, content_type, body)?)
    }

    fn parse(&self, text: &str) -> Result<Value> {
        serde_json::from_str(text).with_context(|| format!("{} is no Matchbook server", self.url))
    }

    /// Retries for a while if the server answers 429 or 503.
    fn send(&self, method: &str, path: &str, content_type: &str, body: &[u8]) -> Result<String> {
        let is_busy = |error: &anyhow::Error| {
            error.downcast_ref::<Refused>().is_some_and(|it| matches!(it.status, 429 | 503))
        };
        let key = uuid::Uuid::now_v7().to_string();
        for _ in 0..RETRIES {
            match self.send_once(method, path, content_type, &key, body) {
                Err(error) if is_busy(&error) => std::thread::sleep(Duration::from_secs(1)),
                answer => return answer,
            }
        }
        self.send_once(method, path, content_type, &key, body)
    }

    fn send_once(
        &self,
        method: &str,
        path: &str,
        content_type: &str,
        key: &str,
        body: &[u8],
    ) -> Result<String> {
        let unreachable =
            || format!("cannot reach {}: start `matchbook serve`, or set MATCHBOOK_URL", self.url);
        let uri = format!("{}{path}", self.url).parse::<Uri>().ok();
        let uri = uri.filter(|uri| uri.scheme().is_some()).with_context(|| {
            format!("`{}` is no address: MATCHBOOK_URL reads like http://127.0.0.1:8080", self.url)
        })?;
        let request = Request::builder()
            .method(method)
            .uri(uri)
            .header("Authorization", &self.authorization)
            .header("Content-Type", content_type)
            .header("Idempotency-Key", key)
            .body(body)
            .context("MATCHBOOK_TOKEN is malformed")?;
        let (head, body) = self.agent.run(request).with_context(unreachable)?.into_parts();
        let text = body.into_with_config().read_to_string().with_context(unreachable)?;
        if head.status == 204 {
            return Ok(Value::Null.to_string());
        }
        if head.status.is_success() {
            return Ok(text);
        }
        let problem: Value = serde_json::from_str(&text).unwrap_or_default();
        match (problem["code"].as_str(), problem["detail"].as_str()) {
            (Some(code), Some(detail)) => {
                let (status, mut detail) = (head.status.as_u16(), detail.to_owned());
                if status == 401 {
                    detail += &format!(" Set MATCHBOOK_TOKEN to a token of {}.", self.url);
                }
                bail!(Refused { status, line: problem["line"].as_u64(), code: code.into(), detail })
            }
            _ => bail!("{} answered {}", self.url, head.status),
        }
    }
}

/// A text field of an answer.
pub fn text<'a>(answer: &'a Value, field: &str) -> Result<&'a str> {
    answer[field].as_str().with_context(|| format!("the server's answer has no `{field}`"))
}
