//! Request bodies. The content type is not looked at, so `curl -d` works as it is.

use std::{
    ops::Deref,
    sync::{Arc, OnceLock},
    time::Duration,
};

use actix_web::{FromRequest, HttpMessage, HttpRequest, dev::Payload, http::header};
use futures_util::{StreamExt, future::LocalBoxFuture};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use tokio::time::timeout;

use super::{app_of, named::Named, refusal, who};
use crate::{
    budget::Share,
    error::{Error, Result, codes},
};

pub const IDEMPOTENCY_KEY: &str = "idempotency-key";
const MIB: usize = 1 << 20;
/// This much of each body is not counted, so that no upload holds up a move.
const FREE: usize = 64 << 10;
const SILENCE: Duration = Duration::from_secs(30);

/// A JSON body of up to 1 MiB. An empty body is `{}`.
pub struct Json<T>(pub T);

/// A body as it came. Its limit is in `admission/classes.txt`.
pub struct Upload(pub Vec<u8>);

/// A body that has arrived. It counts against the budget for as long as its request lasts.
pub struct ReadBody {
    bytes: Vec<u8>,
    _share: Share,
}

/// The hash of a request's query and body, shared between the extractors that fill it in and use it.
#[derive(Clone, Default)]
pub struct Fingerprint(pub Arc<OnceLock<Vec<u8>>>);

impl Fingerprint {
    pub fn of(request: &HttpRequest) -> Self {
        request.extensions_mut().get_or_insert_with(Self::default).clone()
    }
}

impl<T> Deref for Json<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: DeserializeOwned + 'static> FromRequest for Json<T> {
    type Error = Error;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let body = read(request.clone(), payload.take());
        Box::pin(async { parse_json(&body.await?).map(Json) })
    }
}

impl FromRequest for Upload {
    type Error = Error;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let body = read(request.clone(), payload.take());
        Box::pin(async { body.await.map(Upload) })
    }
}

/// Parses JSON with errors that point to the field at fault.
pub fn parse_json<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    let body = if body.trim_ascii().is_empty() { b"{}" } else { body };
    let body = str::from_utf8(body)
        .map_err(|error| Error::new(&codes::MALFORMED_JSON, format!("The body is not UTF-8: {error}.")))?;
    // `Named` does not see into a tagged enum, which a body may be.
    if body.trim_start().starts_with('[') {
        return Err(Error::invalid("", "The body must be an object, not an array."));
    }
    // Keeping track of the path is dear, so only a body that has failed is read that way.
    let mut reader = serde_json::Deserializer::from_str(body);
    T::deserialize(Named(&mut reader)).and_then(|value| reader.end().map(|()| value)).map_err(|error| {
        match serde_path_to_error::deserialize::<_, T>(Named(&mut serde_json::Deserializer::from_str(body))) {
            Err(error) => refusal::of_json(body, &error),
            Ok(_) => refusal::malformed(&error),
        }
    })
}

async fn read(request: HttpRequest, payload: Payload) -> Result<Vec<u8>> {
    if !request.extensions().contains::<ReadBody>() {
        read_ahead(&request, payload, MIB).await?;
    }
    let body = request.extensions_mut().get_mut().map(|body: &mut ReadBody| std::mem::take(&mut body.bytes));
    let body = body.unwrap_or_default();
    if request.headers().contains_key(IDEMPOTENCY_KEY) {
        let hash = Sha256::new().chain_update(request.query_string()).chain_update("\n").chain_update(&body).finalize();
        Fingerprint::of(&request).0.get_or_init(|| hash.to_vec());
    }
    Ok(body)
}

/// Leaves a `ReadBody` with the request.
pub async fn read_ahead(request: &HttpRequest, mut payload: Payload, limit: usize) -> Result<()> {
    let too_large = || Error::new(&codes::BODY_TOO_LARGE, format!("The body may have at most {} MiB.", limit / MIB));
    let header = |name| request.headers().get(name).and_then(|value| value.to_str().ok());
    let announced = header(header::CONTENT_LENGTH).and_then(|length| length.parse().ok()).unwrap_or(0);
    if announced > limit {
        return Err(too_large());
    }
    if header(header::CONTENT_ENCODING).is_some_and(|encoding| encoding != "identity") {
        return Err(Error::new(&codes::BAD_REQUEST, "Send the body uncompressed, without Content-Encoding."));
    }
    let app = app_of(request)?;
    let (who, mut body, mut share) = (who(app, request), Vec::new(), Share::default());
    let silent =
        |_| Error::new(&codes::REQUEST_TIMEOUT, format!("No more of the body came for {} s.", SILENCE.as_secs()));
    while let Some(chunk) = timeout(SILENCE, payload.next()).await.map_err(silent)? {
        let chunk = chunk.map_err(|error| Error::new(&codes::BAD_REQUEST, format!("The body broke off: {error}.")))?;
        if body.len() + chunk.len() > limit {
            return Err(too_large());
        }
        app.bodies.grow(who, &mut share, (body.len() + chunk.len()).saturating_sub(FREE))?;
        // Growing by doubling would copy a large body several times on a thread that serves results.
        if body.len() > FREE {
            body.reserve_exact(announced.saturating_sub(body.len()));
        }
        body.extend_from_slice(&chunk);
    }
    request.extensions_mut().insert(ReadBody { bytes: body, _share: share });
    Ok(())
}
