//! Reads requests. These replace actix's own extractors, whose errors are plain text.
//!
//! utoipa finds a route's body and parameters by the names `Json`, `Path` and `Query`.

mod body;
mod headers;
mod named;
mod refusal;
mod url;

use std::{mem, net::IpAddr};

use actix_web::{FromRequest, HttpMessage, HttpRequest, dev::Payload};
use futures_util::future::LocalBoxFuture;

pub use self::{
    body::{Json, ReadBody, Upload, parse_json, read_ahead},
    headers::LastEventId,
    url::{Path, Query, query_parameter},
};
use crate::{
    app::App,
    auth::{self, Caller},
    budget::Who,
    error::{Error, Result},
    services::identify,
};

/// Implements `FromRequest` for a type that is read from the request's head alone.
macro_rules! from_head {
    ($type:ty, $read:expr) => {
        impl actix_web::FromRequest for $type {
            type Error = crate::error::Error;
            type Future = std::future::Ready<crate::error::Result<Self>>;

            fn from_request(request: &actix_web::HttpRequest, _: &mut actix_web::dev::Payload) -> Self::Future {
                let read: fn(&actix_web::HttpRequest) -> crate::error::Result<Self> = $read;
                std::future::ready(read(request))
            }
        }
    };
}
use from_head;

pub fn app_of(request: &HttpRequest) -> Result<&App> {
    request.app_data().ok_or_else(|| Error::internal("the app is not registered"))
}

/// Left with a request by the gate. A bad credential fails only the routes that ask who is calling, so a stale token
/// does not stop a sign-in.
pub struct Identity(pub Result<Caller>);

/// Marks a request whose caller was remembered, and not looked up.
pub struct Unconfirmed;

/// The client's address. An IPv6 client is its /64, all of which it can usually send from.
pub fn address(app: &App, request: &HttpRequest) -> Option<IpAddr> {
    // Only the last entry is the proxy's own word.
    let forwarded =
        || request.headers().get_all("x-forwarded-for").last()?.to_str().ok()?.rsplit(',').next()?.trim().parse().ok();
    let address: IpAddr =
        app.settings.behind_proxy.then(forwarded).flatten().or(request.peer_addr().map(|peer| peer.ip()))?;
    Some(match address.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        address => address,
    })
}

/// Whose share the request takes.
pub fn who(app: &App, request: &HttpRequest) -> Who {
    let account = match request.extensions().get() {
        Some(Identity(Ok(caller))) => caller.actor().account_id(),
        _ => None,
    };
    account.map_or_else(|| Who::Guest(address(app, request)), Who::Account)
}

/// Where the request comes from.
pub struct Address(pub Option<IpAddr>);

from_head!(App, |request| app_of(request).cloned());
from_head!(Who, |request| Ok(who(app_of(request)?, request)));
from_head!(Address, |request| Ok(Address(address(app_of(request)?, request))));

impl FromRequest for Caller {
    type Error = Error;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let caller = match request.extensions_mut().get_mut() {
                Some(Identity(Ok(caller))) => caller.clone(),
                Some(Identity(failed)) => return mem::replace(failed, Err(auth::invalid_token())),
                None => Self::Nobody,
            };
            if !request.method().is_safe() && request.extensions().contains::<Unconfirmed>() {
                identify::recheck(app_of(&request)?, &caller).await?;
            }
            Ok(caller)
        })
    }
}
