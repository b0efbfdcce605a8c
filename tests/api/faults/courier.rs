//! Delivers a request through the faults, retrying as the manual says.

use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use ureq::{Agent, http};

use super::load::Load;
use crate::harness::PATIENCE;

const BETWEEN_TRIES: Duration = Duration::from_millis(30);

pub struct Courier<'a> {
    load: &'a Load,
    agent: Agent,
}

pub struct Request<'a> {
    pub method: &'a str,
    pub path: &'a str,
    pub token: &'a str,
    pub key: String,
    pub body: Value,
}

impl<'a> Request<'a> {
    pub fn post(path: &'a str, token: &'a str, key: String, body: Value) -> Self {
        Self { method: "POST", path, token, key, body }
    }
}

impl<'a> Courier<'a> {
    pub fn new(load: &'a Load) -> Self {
        let config = Agent::config_builder().http_status_as_error(false).proxy(None);
        Self { load, agent: config.timeout_global(Some(PATIENCE)).build().into() }
    }

    #[track_caller]
    pub fn get(&self, node: usize, path: &str, token: &str) -> Value {
        let request = Request { method: "GET", path, token, key: String::new(), body: Value::Null };
        acknowledged(self.send(node, &request))
    }

    /// Sends one request to each node at the same moment.
    pub fn send_together(&self, first: &Request, second: &Request) -> [(u16, Value); 2] {
        thread::scope(|scope| {
            let other = scope.spawn(|| self.send(1, second));
            [self.send(0, first), other.join().unwrap()]
        })
    }

    /// Tries the nodes in turn until one gives an answer other than 503.
    pub fn send(&self, mut node: usize, request: &Request) -> (u16, Value) {
        let (load, deadline) = (self.load, Instant::now() + PATIENCE);
        loop {
            let started = Instant::now();
            assert!(started < deadline, "the service did not recover");
            match self.send_once(&load.urls[node % 2], request) {
                Ok((503, _)) => {
                    load.unavailable.fetch_add(1, SeqCst);
                    let ms = started.elapsed().as_millis() as u64;
                    load.slowest_unavailable_ms.fetch_max(ms, SeqCst);
                }
                Ok(answer) => return answer,
                Err(_) => _ = load.unanswered.fetch_add(1, SeqCst),
            }
            node += 1;
            thread::sleep(BETWEEN_TRIES);
        }
    }

    fn send_once(&self, url: &str, request: &Request) -> Result<(u16, Value), ureq::Error> {
        let head = (http::Request::builder().method(request.method))
            .uri(format!("{url}{}", request.path))
            .header("Authorization", format!("Bearer {}", request.token));
        let mut response = if request.method == "GET" {
            self.agent.run(head.body(()).unwrap())?
        } else {
            let head = head.header("Idempotency-Key", &request.key);
            self.agent.run(head.body(request.body.to_string()).unwrap())?
        };
        let status = response.status().as_u16();
        assert!(status != 503 || response.headers().contains_key("retry-after"));
        Ok((status, if status == 204 { Value::Null } else { response.body_mut().read_json()? }))
    }
}

#[track_caller]
pub fn acknowledged((status, answer): (u16, Value)) -> Value {
    assert!((200..300).contains(&status), "{status} {answer}");
    answer
}
