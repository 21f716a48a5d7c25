//! Limits on what can be stored with no credential at all.

use actix_web::{HttpRequest, http::Method};
use chrono::TimeDelta;

use super::extract::address;
use crate::{app::App, auth::Caller, error::Result, limiter::Rate};

/// A whole hall may sign up, or try a match, from one address.
const RATE: Rate = Rate { burst: 200, interval: TimeDelta::seconds(5) };

pub fn check_rate_limit(app: &App, request: &HttpRequest, caller: Option<&Caller>) -> Result<()> {
    // This is the path as the router sees it, percent-decoded.
    let what = match (request.method() == Method::POST).then(|| request.match_info().as_str()) {
        Some("/v1/accounts") => "new accounts",
        Some("/v1/matches") if caller == Some(&Caller::Nobody) => "matches made without an account",
        _ => return Ok(()),
    };
    app.limiter.take(what, address(app, request), RATE)
}
