//! Routes about Herald itself.

use actix_web::{HttpRequest, HttpResponse, get, http::header::AUTHORIZATION};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    Routes,
    answer::{Answer, ok},
    built_in::{self, File},
    spec,
};
use crate::{
    app::App,
    auth::secret,
    error::{
        Error, Result,
        codes::{self, Code},
    },
    services::{Page, Paging},
};

pub fn routes(routes: &mut Routes) {
    routes.service(check_health).service(check_readiness).service(get_metrics).service(get_openapi);
}

pub fn versioned_routes(routes: &mut Routes) {
    routes.service(list_error_codes);
}

/// A sign of life.
#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
    /// Herald's version.
    version: &'static str,
}

const HEALTHY: Health = Health { status: "ok", version: env!("CARGO_PKG_VERSION") };

/// Check that Herald runs
///
/// Does not touch the database.
#[utoipa::path(tag = "Service", responses((status = OK, description = "Herald runs.", body = Health)))]
#[get("/healthz")]
async fn check_health() -> Answer<Health> {
    ok(HEALTHY)
}

/// Check that Herald can serve
///
/// Answers 503 while the database cannot be reached.
#[utoipa::path(tag = "Service", responses((status = OK, description = "The database answers.", body = Health)))]
#[get("/readyz")]
async fn check_readiness(app: App) -> Answer<Health> {
    app.streams.database.ping().await?;
    ok(HEALTHY)
}

/// Get metrics
///
/// This instance's counts, for Prometheus. If the operator has set a metrics token, send it as the bearer token.
#[utoipa::path(tag = "Service", responses(
    (status = OK, description = "The metrics.", content_type = "application/openmetrics-text", body = String),
    (status = UNAUTHORIZED, description = "`unauthenticated`"),
))]
#[get("/metrics")]
async fn get_metrics(app: App, request: HttpRequest) -> Result<HttpResponse> {
    let given = request.headers().get(AUTHORIZATION).and_then(|header| header.to_str().ok()?.strip_prefix("Bearer "));
    // Hashes are compared, so that the time taken tells nothing of the token.
    if app.settings.metrics_token.as_ref().is_some_and(|token| given.map(secret::hash) != Some(secret::hash(token))) {
        return Err(Error::new(&codes::UNAUTHENTICATED, "Send the metrics token in `Authorization: Bearer`."));
    }
    let (all, idle) = app.streams.database.connections();
    app.metrics.open_streams.set(app.streams.open_streams().try_into().unwrap_or(i64::MAX));
    app.metrics.connections.set(all.into());
    app.metrics.idle_connections.set(idle.into());
    let page = app.metrics.render().map_err(Error::internal)?;
    Ok(HttpResponse::Ok().content_type("application/openmetrics-text; version=1.0.0; charset=utf-8").body(page))
}

/// Get the OpenAPI document
///
/// Describes every route of this instance, in OpenAPI 3.1.
#[utoipa::path(tag = "Service", responses((status = OK, description = "The document.", body = Object)))]
#[get("/openapi.json")]
async fn get_openapi() -> Result<HttpResponse> {
    built_in::serve("openapi.json", || {
        Ok(File { content_type: "application/json".into(), bytes: spec::COMMITTED.as_bytes().into() })
    })
}

/// List the error codes
///
/// Every `code` that a problem document can have.
#[utoipa::path(tag = "Service", params(Paging), responses((status = OK, description = "The codes.", body = Page<Code>)))]
#[get("/errors")]
async fn list_error_codes(paging: Paging) -> Answer<Page<&'static Code>> {
    ok(paging.slice(codes::all())?)
}
