//! Scripts, styles and the icon. A release build carries them; a debug build reads them from the
//! source tree, so that a change needs no rebuild.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::LazyLock;

use actix_web::http::header;
use actix_web::web::{self, Path, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use matchbook_domain::Digest;
use rust_embed::Embed;

use super::guarded;
use crate::problem::{Problem, Result};

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

/// The pages' style sheets are served as one file, which saves a phone many round trips.
pub const ALL_STYLES: &str = "css/pages.css";
const STYLES: &[&str] = &[
    "base",
    "parts",
    "table",
    "match",
    "board",
    "score",
    "star-wars",
    "ss-anne",
    "dice",
    "event",
    "me",
    "league",
    "search",
    "entering",
    "hall",
    "mend",
    "overlay",
];

/// A debug build would list the folder anew for each request.
static NAMES: LazyLock<HashSet<Cow<str>>> = LazyLock::new(|| Assets::iter().collect());

pub fn routes(config: &mut ServiceConfig) {
    let asset = async |request: HttpRequest, path: Path<String>| serve(&request, &path);
    // Served from the root, since a service worker controls only the paths below its own.
    let worker = async |request: HttpRequest| serve(&request, "offline.js");
    config
        .route("/assets/{path:.*}", web::get().to(asset))
        .route("/offline.js", web::get().to(worker));
}

pub fn text(path: &str) -> Result<String> {
    let file = Assets::get(path).ok_or_else(|| Problem::internal(format!("no asset is {path}")))?;
    Ok(String::from_utf8_lossy(&file.data).into_owned())
}

/// A file's bytes and their SHA-256.
fn find(path: &str) -> Option<(Cow<'static, [u8]>, Digest)> {
    if path == ALL_STYLES {
        let sheets = STYLES.iter().map(|name| Some(find(&format!("css/{name}.css"))?.0));
        let bytes = sheets.collect::<Option<Vec<_>>>()?.concat();
        let digest = Digest::of(&bytes);
        return Some((bytes.into(), digest));
    }
    let file = Assets::get(NAMES.get(path)?)?;
    Some((file.data, Digest(file.metadata.sha256_hash())))
}

fn serve(request: &HttpRequest, path: &str) -> Result<HttpResponse> {
    let (bytes, digest) = find(path).ok_or_else(|| Problem::not_found("file"))?;
    let tag = format!("\"{digest}\"");
    if request.headers().get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return Ok(guarded(HttpResponse::NotModified()).finish());
    }
    let content_type = match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    let mut response = guarded(HttpResponse::Ok());
    Ok(response
        .insert_header((header::ETAG, tag))
        .content_type(content_type)
        .body(bytes.into_owned()))
}
