//! Sends no more than a client needs: a 304 for what it has already, and gzip where it takes that.
//! A stream passes untouched, so nothing holds its events back.

use actix_web::{
    HttpRequest, HttpResponse, HttpResponseBuilder,
    body::{self, BodySize, BoxBody, MessageBody},
    dev::{ServiceRequest, ServiceResponse},
    http::{
        Method, StatusCode,
        header::{self, AcceptEncoding, Encoding, Header, HeaderMap, HeaderValue},
    },
    middleware::Next,
};

use super::extract::app_of;
use crate::shared_body::SharedBody;

/// Anything smaller fits in one packet as it is.
const LARGE: u64 = 1024;

/// A browser may keep it, but asks each time whether it still holds.
pub const REVALIDATE: HeaderValue = HeaderValue::from_static("private, no-cache");

/// Finishes an answer with bytes that others share, so that they are not compressed again for it.
pub fn share(response: &mut HttpResponseBuilder, body: SharedBody) -> HttpResponse {
    let mut response = response.body(body.plain().clone());
    response.extensions_mut().insert(body);
    response
}

pub async fn revalidate_and_compress(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let (request, mut response) = next.call(request).await?.map_into_boxed_body().into_parts();
    let is_large = matches!(response.body().size(), BodySize::Sized(LARGE..));
    let mut shared = response.extensions_mut().remove::<SharedBody>();
    if is_large && shared.is_none() {
        response = response.map_body(|_, body| match body.try_into_bytes() {
            Ok(bytes) => shared.insert(bytes.into()).plain().clone().boxed(),
            Err(stream) => stream,
        });
    }
    let response = match shared {
        Some(body) => shrink(&request, response, &body, is_large).await?,
        None => response,
    };
    Ok(ServiceResponse::new(request, response))
}

async fn shrink(
    request: &HttpRequest,
    mut response: HttpResponse,
    body: &SharedBody,
    is_large: bool,
) -> actix_web::Result<HttpResponse> {
    let is_read = request.method() == Method::GET && response.status() == StatusCode::OK;
    let headers = response.headers_mut();
    if is_read {
        tag(headers, body)?;
    }
    let is_known = is_read && text(headers, header::ETAG).is_some_and(|tag| has_tag(request, tag));
    let is_compressible = is_large && text(headers, header::CONTENT_TYPE).is_some_and(is_text);
    let wants_gzip = is_compressible && takes_gzip(request);
    if is_compressible {
        let vary = text(headers, header::VARY).map(|others| format!("{others}, Accept-Encoding"));
        headers.insert(header::VARY, HeaderValue::from_str(vary.as_deref().unwrap_or("Accept-Encoding"))?);
    }
    // A strong tag would promise the very bytes of the plain answer.
    if wants_gzip && let Some(tag) = text(headers, header::ETAG) {
        let weak = HeaderValue::from_str(&format!("W/{tag}"))?;
        headers.insert(header::ETAG, weak);
    }
    if is_known {
        headers.remove(header::CONTENT_TYPE);
        *response.status_mut() = StatusCode::NOT_MODIFIED;
        return Ok(response.set_body(body::None::new().boxed()));
    }
    // When too much waits to be compressed, the answer goes as it is.
    if wants_gzip && let Ok(gzip) = body.gzip(app_of(request)?.lanes.compression()).await {
        headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        return Ok(response.set_body(gzip.boxed()));
    }
    Ok(response)
}

/// Gives an `ETag` to an answer that has no version. A download stays out of the browser's cache.
fn tag(headers: &mut HeaderMap, body: &SharedBody) -> actix_web::Result<()> {
    if !headers.contains_key(header::ETAG) {
        // The `x` keeps `If-Match` from reading a version in it.
        let tag = format!("\"x{:x}-{:08x}\"", body.plain().len(), body.checksum());
        headers.insert(header::ETAG, HeaderValue::from_str(&tag)?);
    }
    if !headers.contains_key(header::CACHE_CONTROL) && !headers.contains_key(header::CONTENT_DISPOSITION) {
        headers.insert(header::CACHE_CONTROL, REVALIDATE);
    }
    Ok(())
}

fn has_tag(request: &HttpRequest, tag: &str) -> bool {
    let mut known = request.headers().get_all(header::IF_NONE_MATCH).filter_map(|value| value.to_str().ok());
    known.any(|known| known == "*" || known.contains(tag))
}

fn takes_gzip(request: &HttpRequest) -> bool {
    let (gzip, plain) = (Encoding::gzip(), Encoding::identity());
    AcceptEncoding::parse(request).is_ok_and(|taken| taken.negotiate([&gzip, &plain].into_iter()) == Some(gzip.clone()))
}

/// Workbooks, archives and pictures are compressed already.
fn is_text(content_type: &str) -> bool {
    let kind = content_type.split(';').next().unwrap_or_default();
    kind.starts_with("text/") || ["json", "+xml", "javascript", "-text"].iter().any(|end| kind.ends_with(end))
}

fn text(headers: &HeaderMap, name: header::HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}
