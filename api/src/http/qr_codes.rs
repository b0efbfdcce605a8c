use actix_web::{HttpResponse, post};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::input::Body;
use crate::access::Caller;
use crate::problem::{INVALID_REQUEST, Result};

/// Long enough for a link, and short enough that a phone can scan the code.
const MAX_TEXT: usize = 500;

pub fn routes(config: &mut ServiceConfig) {
    config.service(draw_qr_code);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"text": "http://192.168.1.20:8080/"}))]
struct NewQrCode {
    /// At most 500 bytes.
    text: String,
}

/// Draw a QR code
///
/// For any token. Nothing is stored. The text goes in the body because an access link holds a
/// token, which must stay out of addresses and logs.
#[utoipa::path(tag = "access", request_body = NewQrCode, responses(
    (status = 200, description = "The picture.", body = String, content_type = "image/svg+xml"),
    (status = 422),
))]
#[post("/v1/qr-codes")]
async fn draw_qr_code(caller: Caller, body: Body) -> Result<HttpResponse> {
    caller.grant()?;
    let NewQrCode { text } = body.json().await?;
    let code = (text.len() <= MAX_TEXT).then(|| QrCode::new(text).ok()).flatten();
    let code = code
        .ok_or_else(|| INVALID_REQUEST.because(format!("`text` is at most {MAX_TEXT} bytes.")))?;
    Ok(HttpResponse::Ok().content_type("image/svg+xml").body(code.render::<svg::Color>().build()))
}
