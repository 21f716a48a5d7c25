//! What every request passes: it gets an id and a caller, counts against a rate limit, and is logged.

use std::time::Instant;

use actix_web::{
    HttpMessage, HttpRequest, ResponseError,
    body::{BoxBody, MessageBody},
    dev::{ServiceRequest, ServiceResponse},
    http::{
        Method, StatusCode,
        header::{self, HeaderName, HeaderValue},
    },
    middleware::Next,
};
use chrono::TimeDelta;
use futures_util::FutureExt;
use tracing::Instrument;
use uuid::Uuid;

use super::{
    admission::RunInBackground,
    extract::{Identity, Unconfirmed, address, app_of, query_parameter},
};
use crate::{
    app::App,
    auth::Caller,
    error::{Error, Result, codes},
    limiter::Rate,
    services::identify,
};

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
/// A burst may spend this many seconds' worth of requests at once.
const BURST_SECONDS: i32 = 10;

pub async fn identify_and_log(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let started = Instant::now();
    let id = request_id(request.request());
    // The query is left out, since it may hold a ticket.
    let span = tracing::info_span!("request", id, method = %request.method(), path = request.path());
    let answer = async {
        let mut response = match identify_and_limit(request.request()).await {
            Err(refusal) => request.into_response(refusal.error_response()),
            Ok(()) => std::panic::AssertUnwindSafe(next.call(request))
                .catch_unwind()
                .await
                .map_err(|_| Error::internal("a handler panicked"))??
                .map_into_boxed_body(),
        };
        let headers = response.headers_mut();
        headers.insert(REQUEST_ID, HeaderValue::from_str(&id)?);
        headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        if !headers.contains_key(header::CACHE_CONTROL) {
            headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
        }
        log(&response, started);
        Ok(response)
    };
    answer.instrument(span).await
}

fn request_id(request: &HttpRequest) -> String {
    let given = request.headers().get(REQUEST_ID).and_then(|id| id.to_str().ok());
    let plain = |id: &&str| (1..=64).contains(&id.len()) && id.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-');
    given.filter(plain).map_or_else(|| Uuid::from_u128(rand::random()).simple().to_string(), str::to_owned)
}

async fn identify_and_limit(request: &HttpRequest) -> Result<()> {
    if matches!(request.path(), "/healthz" | "/readyz") {
        return Ok(());
    }
    let app = app_of(request)?;
    let identity = caller(app, request).await;
    if let Ok(per_second @ 1..) = i32::try_from(app.settings.rate_limit) {
        let rate =
            Rate { burst: per_second.saturating_mul(BURST_SECONDS), interval: TimeDelta::seconds(1) / per_second };
        // A whole hall shares one address, so only those with no credential are counted by it.
        let bucket = identity.as_ref().ok().and_then(Caller::credential).ok_or_else(|| address(app, request));
        app.limiter.take("requests", bucket, rate)?;
        super::strangers::check_rate_limit(app, request, identity.as_ref().ok())?;
    }
    request.extensions_mut().insert(Identity(identity));
    Ok(())
}

async fn caller(app: &App, request: &HttpRequest) -> Result<Caller> {
    if let Some(header) = request.headers().get(header::AUTHORIZATION) {
        return match header.to_str().ok().and_then(|header| header.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => bearer(app, request, token.trim()).await,
            _ => Err(Error::new(&codes::INVALID_TOKEN, "Authorization must be `Bearer`, a space and the token.")),
        };
    }
    match query_parameter(request, "ticket") {
        Some(ticket) if matches!(*request.method(), Method::GET | Method::HEAD) => {
            identify::from_ticket(app, &ticket, request.path()).await
        }
        _ => match super::cookie::session(request)? {
            // A cookie outlives its sign-in, and must not then keep its browser from what is public.
            Some(token) => bearer(app, request, &token)
                .await
                .or_else(|error| if error.is(&codes::INVALID_TOKEN) { Ok(Caller::Nobody) } else { Err(error) }),
            None => Ok(Caller::Nobody),
        },
    }
}

async fn bearer(app: &App, request: &HttpRequest, token: &str) -> Result<Caller> {
    let Some(caller) = identify::recent_caller(app, token) else { return identify::from_bearer(app, token).await };
    request.extensions_mut().insert(Unconfirmed);
    Ok(caller)
}

fn log(response: &ServiceResponse<BoxBody>, started: Instant) {
    let (status, ms) = (response.status().as_u16(), started.elapsed().as_micros() as f64 / 1000.0);
    let (request, extensions) = (response.request(), response.response().extensions());
    let elsewhere = extensions.get::<RunInBackground>();
    if let Ok(app) = app_of(request) {
        let route = elsewhere.map(|ran| ran.route.into()).or_else(|| request.match_pattern());
        let route = route.unwrap_or_else(|| "unknown".into());
        app.metrics.answered(request.method().as_str(), route, status, started.elapsed());
    }
    let error = response.response().error().map(ToString::to_string).or_else(|| elsewhere?.error.clone());
    match response.status() {
        StatusCode::INTERNAL_SERVER_ERROR => tracing::error!(status, ms, error, "failed"),
        StatusCode::SERVICE_UNAVAILABLE => tracing::warn!(status, ms, error, "unavailable"),
        _ if matches!(request.path(), "/healthz" | "/readyz") => tracing::debug!(status, ms, "answered"),
        _ => tracing::info!(status, ms, "answered"),
    }
}
