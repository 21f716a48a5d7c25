//! Routes for tournaments.

mod entrants;
mod exports;
mod lifecycle;
mod notices;
mod participation;
mod rounds;
mod sign_up;
mod staff;
mod standings;

use super::Routes;

pub fn routes(routes: &mut Routes) {
    // Routes are tried in turn, and a hall polls the standings.
    standings::routes(routes);
    exports::routes(routes);
    lifecycle::routes(routes);
    rounds::routes(routes);
    entrants::routes(routes);
    participation::routes(routes);
    sign_up::routes(routes);
    staff::routes(routes);
    notices::routes(routes);
}
