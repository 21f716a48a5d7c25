//! The Dominion designer's pages.

use actix_web::web::ServiceConfig;

use super::plain;

pub fn routes(routes: &mut ServiceConfig) {
    plain(routes, "/lab", "lab/index.html");
}
