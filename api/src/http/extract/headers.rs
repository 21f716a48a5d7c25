//! The headers for retries, edits and resuming. A route lists each that it takes under `params`.

use actix_web::{HttpMessage, HttpRequest, http::header};
use utoipa::{
    IntoParams,
    openapi::{
        ObjectBuilder, Required, Type,
        path::{Parameter, ParameterBuilder, ParameterIn},
    },
};

use super::{
    Identity,
    body::{Fingerprint, IDEMPOTENCY_KEY},
    from_head, query_parameter,
};
use crate::{
    auth::{Actor, Caller},
    error::{Error, Result, codes},
    services::{IfMatch, Once},
};

const LONGEST_KEY: usize = 255;

/// The sequence number after which a stream resumes.
pub struct LastEventId(pub Option<u64>);

from_head!(Once, once);
from_head!(IfMatch, if_match);
from_head!(LastEventId, last_event_id);

fn once(request: &HttpRequest) -> Result<Once> {
    let Some(key) = text(request, IDEMPOTENCY_KEY)? else { return Ok(Once::default()) };
    if !(1..=LONGEST_KEY).contains(&key.len()) {
        return Err(Error::new(&codes::BAD_REQUEST, format!("Idempotency-Key has 1 to {LONGEST_KEY} characters.")));
    }
    let actor = match request.extensions().get() {
        Some(Identity(Ok(caller))) => Caller::actor(caller),
        _ => Actor::Guest,
    };
    let url = request.uri().path_and_query().map_or("", |url| url.as_str());
    Once::new(actor, request.method().as_str(), url, key, Fingerprint::of(request).0)
}

fn if_match(request: &HttpRequest) -> Result<IfMatch> {
    // A proxy that compresses makes tags weak, and the version in them still holds.
    let version = |tag: &str| tag.trim().trim_start_matches("W/").trim_matches('"').split('-').next()?.parse().ok();
    Ok(match text(request, header::IF_MATCH.as_str())? {
        None => IfMatch::Absent,
        Some("*") => IfMatch::Any,
        Some(tags) => IfMatch::Versions(tags.split(',').filter_map(version).collect()),
    })
}

fn last_event_id(request: &HttpRequest) -> Result<LastEventId> {
    let unreadable =
        |_| Error::new(&codes::BAD_REQUEST, "Last-Event-ID must be the id of an event, which is a number.");
    let read = |id: Option<&str>| id.map(|id| id.parse().map_err(unreadable)).transpose();
    // A browser that reconnects keeps its first URL, and adds the header.
    let in_query = read(query_parameter(request, "last_event_id").as_deref())?;
    Ok(LastEventId(read(text(request, "last-event-id")?)?.or(in_query)))
}

fn text<'a>(request: &'a HttpRequest, name: &str) -> Result<Option<&'a str>> {
    let not_ascii = |_| Error::new(&codes::BAD_REQUEST, format!("The header {name} must be printable ASCII."));
    request.headers().get(name).map(|value| value.to_str().map_err(not_ascii)).transpose()
}

fn parameter(place: ParameterIn, name: &str, schema: ObjectBuilder, description: &str) -> Parameter {
    let parameter = ParameterBuilder::new().name(name).parameter_in(place).required(Required::False);
    parameter.description(Some(description)).schema(Some(schema)).build()
}

fn string(longest: usize) -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String).min_length(Some(1)).max_length(Some(longest))
}

impl IntoParams for Once {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let description = "A new UUID for each command. Sent again within 24 hours, it gets the first answer again.";
        vec![parameter(ParameterIn::Header, "Idempotency-Key", string(LONGEST_KEY), description)]
    }
}

impl IntoParams for IfMatch {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let description = "The `ETag` that you last read. If it has changed since, the answer is 412.";
        vec![parameter(ParameterIn::Header, "If-Match", ObjectBuilder::new().schema_type(Type::String), description)]
    }
}

impl IntoParams for LastEventId {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let id = || ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(0)).maximum(Some(u64::MAX));
        vec![
            parameter(ParameterIn::Header, "Last-Event-ID", id(), "Resume after the event with this id."),
            parameter(ParameterIn::Query, "last_event_id", id(), "The same, for a client that cannot set the header."),
            parameter(
                ParameterIn::Query,
                "ticket",
                string(1024),
                "From `POST /v1/tickets`, in place of `Authorization`.",
            ),
        ]
    }
}
