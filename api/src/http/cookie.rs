//! The cookie that keeps the pages signed in.
//!
//! A browser sends a cookie whichever site asks it to. So a request that can change something counts as signed in
//! only with the header `X-Herald-Page`, which no other origin can add to a request that carries cookies: that takes
//! a CORS preflight that allows credentials, and Herald's never does.

use actix_web::{
    HttpRequest,
    cookie::{Cookie, SameSite, time::Duration},
    http::header,
};

use crate::error::{Error, Result, codes};

pub const SESSION: &str = "herald_session";
pub const DEVICE: &str = "herald_device";
const PAGE_HEADER: &str = "x-herald-page";

/// The session cookie's token, if this request may use it.
pub fn session(request: &HttpRequest) -> Result<Option<String>> {
    // Any site can open a WebSocket, so that takes a ticket.
    let Some(cookie) = request.cookie(SESSION).filter(|_| !request.headers().contains_key(header::UPGRADE)) else {
        return Ok(None);
    };
    if !request.method().is_safe() {
        require_own_page(request)?;
    }
    Ok(Some(cookie.value().to_owned()))
}

pub fn require_own_page(request: &HttpRequest) -> Result<()> {
    if request.headers().contains_key(PAGE_HEADER) {
        return Ok(());
    }
    Err(Error::new(&codes::FORBIDDEN, "A request that relies on the session cookie needs the header X-Herald-Page."))
}

/// With 0 `days` it removes the cookie.
pub fn lasting(request: &HttpRequest, name: &'static str, value: String, days: i64) -> Cookie<'static> {
    // A hall's own network has no TLS, so `Secure` is set only where the browser came by it.
    let secure = request.connection_info().scheme() == "https";
    let cookie = Cookie::build(name, value).path("/").http_only(true).same_site(SameSite::Lax).secure(secure);
    cookie.max_age(Duration::days(days)).finish()
}
