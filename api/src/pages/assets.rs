//! Styles, scripts and art. A release build carries them; a debug build reads them from the source tree.

use std::borrow::Cow;

use actix_web::{HttpRequest, HttpResponse, get, http::header, web::ServiceConfig};
use bytes::Bytes;
use rust_embed::Embed;

use super::{Html, language::Language, page::POLICY, strings};
use crate::{error::Error, http::extract::Path};

#[derive(Embed)]
#[folder = "web"]
pub struct Web;

const SCRIPT: &str = "text/javascript; charset=utf-8";

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(texts).service(asset);
}

#[get("/assets/strings/{language}.js")]
async fn texts(request: HttpRequest, Path(code): Path<String>) -> Html {
    let language = Language::from_code(&code).ok_or_else(|| Error::not_found("language"))?;
    let script = format!("globalThis.heraldStrings = {};", serde_json::to_string(&strings::load(language)?)?);
    Ok(cached(&request, SCRIPT, script.into()))
}

#[get("/assets/{name:[a-z0-9/_-]+}.{extension:css|js|svg}")]
async fn asset(request: HttpRequest, Path((name, extension)): Path<(String, String)>) -> Html {
    let file = Web::get(&format!("assets/{name}.{extension}")).ok_or_else(|| Error::not_found("file"))?;
    let kind = match extension.as_str() {
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => SCRIPT,
    };
    let bytes = match file.data {
        Cow::Borrowed(bytes) => Bytes::from_static(bytes),
        Cow::Owned(bytes) => bytes.into(),
    };
    Ok(cached(&request, kind, bytes))
}

fn cached(request: &HttpRequest, kind: &'static str, bytes: Bytes) -> HttpResponse {
    let tag = format!("\"{:x}-{:08x}\"", bytes.len(), crc32fast::hash(&bytes));
    let known = request.headers().get(header::IF_NONE_MATCH).and_then(|known| known.to_str().ok());
    let unchanged = known.is_some_and(|known| known.contains(&tag));
    let mut response = if unchanged { HttpResponse::NotModified() } else { HttpResponse::Ok() };
    response.insert_header((header::ETAG, tag)).insert_header((header::CACHE_CONTROL, "no-cache"));
    response.insert_header((header::CONTENT_SECURITY_POLICY, POLICY));
    if unchanged { response.finish() } else { response.content_type(kind).body(bytes) }
}
