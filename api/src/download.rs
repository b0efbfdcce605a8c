//! Fetches a URL with a progress bar.

use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};

use crate::roots;

/// The body at `url`, refused if it is cut short or longer than `limit` bytes.
pub fn fetch(url: &str, limit: u64) -> Result<Vec<u8>> {
    read_body(url, limit).with_context(|| format!("cannot download {url}"))
}

fn read_body(url: &str, limit: u64) -> Result<Vec<u8>> {
    let response = ureq::get(url)
        .config()
        .tls_config(roots::for_https())
        .timeout_connect(Some(Duration::from_secs(30)))
        .timeout_recv_response(Some(Duration::from_secs(60)))
        .timeout_recv_body(Some(Duration::from_secs(3600)))
        .build()
        .call()?;
    let body = response.into_body();
    let length = body.content_length();
    let too_large = || format!("it is larger than the limit of {}", HumanBytes(limit));
    ensure!(length.is_none_or(|length| length <= limit), too_large());

    let mut bytes = Vec::new();
    progress_bar(url, length)?
        .wrap_read(body.into_reader().take(limit + 1))
        .read_to_end(&mut bytes)
        .context("the transfer broke off")?;
    ensure!(bytes.len() as u64 <= limit, too_large());
    Ok(bytes)
}

/// Draws on standard error, and only when that is a terminal.
fn progress_bar(url: &str, length: Option<u64>) -> Result<ProgressBar> {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "{msg} {wide_bar} {bytes}/{total_bytes} {eta}"),
        None => (ProgressBar::no_length(), "{msg} {spinner} {bytes} {bytes_per_sec}"),
    };
    Ok(bar
        .with_style(ProgressStyle::with_template(template)?)
        .with_message(url.rsplit('/').next().unwrap_or(url).to_owned())
        .with_finish(ProgressFinish::AndClear))
}

#[cfg(test)]
pub mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    use super::*;

    /// The URL of a loopback server that answers one request with a status, headers and body.
    pub fn answer_once(head: &str, body: &[u8]) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let answer = [format!("HTTP/1.1 {head}\r\n\r\n").as_bytes(), body].concat();
        std::thread::spawn(move || {
            let (mut socket, _) = listener.accept().unwrap();
            BufReader::new(&socket).lines().map_while(Result::ok).find(String::is_empty);
            socket.write_all(&answer)
        });
        url
    }

    #[test]
    fn a_body_at_the_limit_is_read() {
        assert_eq!(fetch(&answer_once("200 OK", b"12345"), 5).unwrap(), b"12345");
    }

    #[test]
    fn a_failed_download_names_its_cause() {
        for (head, body, cause) in [
            ("404 Not Found", "", "404"),
            ("200 OK\r\nContent-Length: 6", "123456", "larger than the limit"),
            ("200 OK", "123456", "larger than the limit"),
            ("200 OK\r\nContent-Length: 5", "123", "broke off"),
        ] {
            let error = fetch(&answer_once(head, body.as_bytes()), 5).unwrap_err();
            assert!(format!("{error:#}").contains(cause), "{error:#}");
        }
    }
}
