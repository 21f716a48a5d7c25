//! The scorekeeper's pad, online Rebellion and Palace Bell.

use actix_web::web::ServiceConfig;

use super::plain;

pub fn routes(routes: &mut ServiceConfig) {
    plain(routes, "/play", "play/index.html");
}
