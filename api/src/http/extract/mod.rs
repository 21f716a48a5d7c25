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
    body::{Json, Upload, parse_json},
    headers::LastEventId,
    url::{Path, Query, query_parameter},
};
use super::gate::{self, Identity, Remembered};
use crate::{
    app::App,
    auth::{self, Caller},
    error::{Error, Result},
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

/// Where the request comes from.
pub struct Address(pub Option<IpAddr>);

from_head!(App, |request| app_of(request).cloned());
from_head!(Address, |request| Ok(Address(gate::address(app_of(request)?, request))));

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
            if !request.method().is_safe() && request.extensions().contains::<Remembered>() {
                auth::recheck(app_of(&request)?, &caller).await?;
            }
            Ok(caller)
        })
    }
}
