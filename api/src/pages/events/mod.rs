//! Tournaments, for their staff, their entrants and the hall.

mod board;
mod desk;
mod entrant;
mod lists;
mod pad;
mod players;

use actix_web::web::ServiceConfig;

use super::if_found;

pub fn routes(routes: &mut ServiceConfig) {
    // `/events/new` has to be tried before `/events/{id}`.
    lists::routes(routes);
    entrant::routes(routes);
    players::routes(routes);
    desk::routes(routes);
    pad::routes(routes);
}
