//! `HEAD` is answered wherever `GET` is, with the same status and headers.

use std::convert::Infallible;

use actix_web::{
    body::{BodySize, BodyStream, BoxBody, MessageBody},
    dev::{ServiceRequest, ServiceResponse},
    http::{Method, header},
    middleware::Next,
};
use bytes::Bytes;
use futures_util::stream;

/// The connection remembers that it was asked for a `HEAD`, and leaves the body out.
pub async fn answer_as_get(
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let is_head = request.method() == Method::HEAD;
    if is_head {
        request.head_mut().method = Method::GET;
        // Only a real `GET` opens a WebSocket.
        request.headers_mut().remove(header::UPGRADE);
    }
    Ok(next.call(request).await?.map_body(|_, body| match body.size() {
        // It would still be read to its end, which a stream of events never reaches.
        BodySize::Stream if is_head => BodyStream::new(stream::empty::<Result<Bytes, Infallible>>()).boxed(),
        _ => body.boxed(),
    }))
}
