//! Routes for the solo opponent.

mod rules;
mod sessions;

use super::Routes;

pub fn routes(routes: &mut Routes) {
    rules::routes(routes);
    sessions::routes(routes);
}
