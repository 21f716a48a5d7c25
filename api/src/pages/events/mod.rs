//! Tournaments, for their staff, their entrants and the hall.

use actix_web::web::ServiceConfig;

use super::plain;

pub fn routes(routes: &mut ServiceConfig) {
    plain(routes, "/events", "events/index.html");
}
