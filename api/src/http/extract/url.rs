//! The path and the query.

use std::future::{Ready, ready};

use actix_web::{FromRequest, HttpRequest, dev::Payload, web};
use futures_util::{FutureExt, future::LocalBoxFuture};
use serde::de::DeserializeOwned;
use url::form_urlencoded;
use uuid::Uuid;

use super::{from_head, refusal};
use crate::{
    error::{Error, Result, codes},
    services::Paging,
};

/// Read by other extractors, so no `Query` sees them.
const SHARED_PARAMETERS: [&str; 4] = ["limit", "cursor", "ticket", "last_event_id"];

/// The path's parameters. One that cannot be read names nothing, so it is a 404.
pub struct Path<T>(pub T);

pub struct Query<T>(pub T);

impl<B> Path<(Uuid, B)> {
    /// With its id as that of some kind of log. A route declares a `Uuid`, since the spec is made from that.
    pub fn typed<Id: From<Uuid>>(self) -> (Id, B) {
        let (id, second) = self.0;
        (id.into(), second)
    }
}

impl<B, C> Path<(Uuid, B, C)> {
    pub fn typed<Id: From<Uuid>>(self) -> (Id, B, C) {
        let (id, second, third) = self.0;
        (id.into(), second, third)
    }
}

pub fn query_parameter(request: &HttpRequest, name: &str) -> Option<String> {
    form_urlencoded::parse(request.query_string().as_bytes())
        .find(|(key, _)| key == name)
        .map(|(_, value)| value.into())
}

from_head!(Paging, |request| Paging::new(
    query_parameter(request, "limit").as_deref(),
    query_parameter(request, "cursor")
));

impl<T: DeserializeOwned + 'static> FromRequest for Path<T> {
    type Error = Error;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let unreadable = |error| Error::new(&codes::NOT_FOUND, format!("Nothing has such a path: {error}."));
        let path = web::Path::<T>::from_request(request, payload);
        path.map(move |path| path.map(|path| Self(path.into_inner())).map_err(unreadable)).boxed_local()
    }
}

impl<T: DeserializeOwned> FromRequest for Query<T> {
    type Error = Error;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let own = own_parameters(request);
        let reader = serde_urlencoded::Deserializer::new(form_urlencoded::parse(own.as_bytes()));
        ready(serde_path_to_error::deserialize(reader).map(Self).map_err(|error| refusal::of_query(&error)))
    }
}

fn own_parameters(request: &HttpRequest) -> String {
    let shared = |pair: &&str| SHARED_PARAMETERS.contains(&pair.split('=').next().unwrap_or_default());
    request.query_string().split('&').filter(|pair| !shared(pair)).collect::<Vec<_>>().join("&")
}
