//! Tournaments, for their staff, their entrants and the hall.

mod desk;
mod entrant;
mod lists;
mod pad;

use actix_web::web::ServiceConfig;

use crate::error::{Result, codes};

pub fn routes(routes: &mut ServiceConfig) {
    // `/events/new` has to be tried before `/events/{id}`.
    lists::routes(routes);
    entrant::routes(routes);
    desk::routes(routes);
    pad::routes(routes);
}

/// `None` in place of a 404.
fn if_found<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is(&codes::NOT_FOUND) => Ok(None),
        result => result.map(Some),
    }
}
