//! Scripts, styles and the icon. A release build carries them; a debug build reads them from the
//! source tree, so that a change needs no rebuild.

use actix_web::http::header;
use actix_web::web::{self, Path, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use rust_embed::Embed;

use super::guarded;
use crate::problem::{Problem, Result};

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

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

fn serve(request: &HttpRequest, path: &str) -> Result<HttpResponse> {
    let file = Assets::iter().find(|name| name == path).and_then(|name| Assets::get(&name));
    let file = file.ok_or_else(|| Problem::not_found("file"))?;
    let tag = format!("\"{}\"", const_hex::encode(file.metadata.sha256_hash()));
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
        .body(file.data.into_owned()))
}
