//! An HTTP client that does as little as pgbench, since both share the cores with the server.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

pub struct Connection {
    socket: TcpStream,
    answer: Vec<u8>,
}

impl Connection {
    pub async fn open(url: &str) -> Self {
        let socket = TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
        socket.set_nodelay(true).unwrap();
        Self { socket, answer: Vec::with_capacity(1 << 16) }
    }

    /// Sends a request, reads its whole answer, which must be 200, and gives the time taken.
    pub async fn time(&mut self, request: &[u8]) -> Duration {
        let started = Instant::now();
        self.ask(request).await;
        let is_success = self.answer.starts_with(b"HTTP/1.1 200");
        assert!(is_success, "{}", String::from_utf8_lossy(&self.answer));
        started.elapsed()
    }

    /// Sends a request, and reads its whole answer, whatever its status.
    pub async fn ask(&mut self, request: &[u8]) {
        self.send(request).await;
        while length(&self.answer).is_none_or(|length| self.answer.len() < length) {
            assert!(self.socket.read_buf(&mut self.answer).await.unwrap() > 0, "it hung up");
        }
    }

    pub async fn send(&mut self, request: &[u8]) {
        self.socket.write_all(request).await.unwrap();
        self.answer.clear();
    }

    /// Reads a stream until it has said this.
    pub async fn hear(&mut self, text: &str) {
        while !String::from_utf8_lossy(&self.answer).contains(text) {
            let read = self.socket.read_buf(&mut self.answer).await.unwrap();
            assert!(read > 0, "it hung up after {}", String::from_utf8_lossy(&self.answer));
        }
    }

    /// Reads a stream for as long as it lasts, and shows `heard` each piece of it.
    pub async fn listen(mut self, mut heard: impl FnMut(&[u8])) {
        while self.socket.read_buf(&mut self.answer).await.is_ok_and(|read| read > 0) {
            heard(&self.answer);
            self.answer.clear();
        }
    }

    /// The body of the last answer.
    pub fn json(&self) -> Value {
        let (_, body) = str::from_utf8(&self.answer).unwrap().split_once("\r\n\r\n").unwrap();
        serde_json::from_str(body).unwrap()
    }
}

/// The whole answer's length, once its head has arrived.
fn length(answer: &[u8]) -> Option<usize> {
    let mut headers = [httparse::EMPTY_HEADER; 16];
    let mut head = httparse::Response::new(&mut headers);
    let httparse::Status::Complete(start) = head.parse(answer).unwrap() else { return None };
    let header = head.headers.iter().find(|it| it.name.eq_ignore_ascii_case("content-length"));
    Some(start + str::from_utf8(header.unwrap().value).unwrap().parse::<usize>().unwrap())
}

pub fn get(path: &str) -> Vec<u8> {
    format!("GET {path} HTTP/1.1\r\nHost: bench\r\n\r\n").into()
}

pub fn get_with(path: &str, token: &str) -> Vec<u8> {
    format!("GET {path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n\r\n").into()
}

/// A request that records one action, with an `Idempotency-Key` like those of the pages.
pub fn action(path: &str, token: &str, action: &Value) -> Vec<u8> {
    action_at(&format!("{path}/actions"), token, action)
}

pub fn action_at(address: &str, token: &str, action: &Value) -> Vec<u8> {
    let body = format!(r#"{{"actions":[{action}]}}"#);
    let key = [(); 4].map(|()| (RandomState::new().hash_one(0) as u32).to_string()).join("-");
    let headers = format!(
        "Host: bench\r\nAuthorization: Bearer {token}\r\nIdempotency-Key: {key}\r\nContent-Length: {}",
        body.len()
    );
    format!("POST {address} HTTP/1.1\r\n{headers}\r\n\r\n{body}").into()
}

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}
