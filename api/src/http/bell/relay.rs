//! Passing a player's traffic to the instance that holds their game's lease.
//!
//! The holder times round trips from end to end, so the extra hop counts as any other distance does.

use std::{sync::LazyLock, time::Duration};

use actix_web::{HttpRequest, HttpResponse, http::StatusCode};
use rustls::{ClientConfig, RootCertStore};
use tokio::time::{Instant, sleep, timeout};
use uuid::Uuid;

use crate::{
    app::App,
    error::{Error, Result, codes},
    services::bell::live::{self, Place, moving},
    tls,
};

/// Marks a request that has made its one hop.
const RELAYED: &str = "herald-relayed";
const FORWARDED_HEADERS: [&str; 7] =
    ["authorization", "cookie", "x-request-id", "connection", "upgrade", "sec-websocket-key", "sec-websocket-version"];
/// Long enough for a dead holder's lease to run out.
const PATIENCE: Duration = Duration::from_secs(8);
const PAUSE: Duration = Duration::from_millis(200);
/// Longer than a long poll.
const ANSWER_WITHIN: Duration = Duration::from_secs(12);

static FOR_REQUESTS: LazyLock<anyhow::Result<reqwest::Client>> = LazyLock::new(|| client(usize::MAX));
/// Only a socket that has a new connection is served on the holder's Bell thread.
static FOR_SOCKETS: LazyLock<anyhow::Result<reqwest::Client>> = LazyLock::new(|| client(0));

fn client(idle_connections: usize) -> anyhow::Result<reqwest::Client> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let tls = ClientConfig::builder_with_provider(tls::provider()).with_safe_default_protocol_versions()?;
    let client = reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
    let client = client.tls_backend_preconfigured(tls.with_root_certificates(roots).with_no_client_auth());
    Ok(client.connect_timeout(Duration::from_secs(1)).pool_max_idle_per_host(idle_connections).build()?)
}

/// Runs `attempt` at the game's place, and again for as long as the game is between instances.
pub async fn wherever<T>(
    app: &App,
    request: &HttpRequest,
    id: Uuid,
    attempt: impl AsyncFn(Place) -> Result<T>,
) -> Result<T> {
    let relayed = request.headers().contains_key(RELAYED);
    let mut gives_up_at = None;
    loop {
        let outcome = match live::locate(app, id).await {
            Ok(Place::Elsewhere(_)) if relayed => Err(moving()),
            Ok(place) => attempt(place).await,
            Err(error) => Err(error),
        };
        let error = match outcome {
            Err(error) if error.is(&codes::bell::GAME_MOVING) && !relayed => error,
            outcome => return outcome,
        };
        if Instant::now() > *gives_up_at.get_or_insert_with(|| Instant::now() + PATIENCE) {
            return Err(error);
        }
        tokio::select! {
            () = sleep(PAUSE) => {}
            () = app.stopping() => return Err(error),
        }
    }
}

/// Sends the request on with the caller's own credential, which the holder checks again.
pub async fn forward(url: &str, request: &HttpRequest, body: Vec<u8>) -> Result<reqwest::Response> {
    let method = request.method().as_str().parse().map_err(Error::internal)?;
    let target = request.uri().path_and_query().map_or("/", |target| target.as_str());
    let client = if request.headers().contains_key("upgrade") { &FOR_SOCKETS } else { &FOR_REQUESTS };
    let mut onward = client.as_ref().map_err(Error::internal)?.request(method, format!("{url}{target}"));
    for name in FORWARDED_HEADERS {
        for value in request.headers().get_all(name) {
            onward = onward.header(name, value.as_bytes());
        }
    }
    let failed = |why: &dyn std::fmt::Debug| {
        moving().because(format!("{url} holds a Bell game but does not serve it (see --advertise-url): {why:?}"))
    };
    match timeout(ANSWER_WITHIN, onward.header(RELAYED, "1").body(body).send()).await {
        Ok(Ok(answer)) if answer.status().as_u16() == 503 => Err(failed(&answer.status())),
        Ok(Ok(answer)) => Ok(answer),
        // The URL may hold a ticket, which must stay out of the log.
        Ok(Err(error)) => Err(failed(&error.without_url())),
        Err(elapsed) => Err(failed(&elapsed)),
    }
}

pub async fn pass_back(answer: reqwest::Response) -> Result<HttpResponse> {
    let mut response = HttpResponse::build(StatusCode::from_u16(answer.status().as_u16()).map_err(Error::internal)?);
    for name in ["content-type", "retry-after", "www-authenticate"] {
        if let Some(value) = answer.headers().get(name) {
            response.insert_header((name, value.as_bytes()));
        }
    }
    let body = timeout(ANSWER_WITHIN, answer.bytes()).await.ok().and_then(Result::ok);
    Ok(response.body(body.ok_or_else(moving)?))
}
