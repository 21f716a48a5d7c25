//! Routes: each translates a request, calls one service and translates its answer. Only this layer imports actix.

mod accounts;
pub mod admission;
mod answer;
mod bell;
pub mod built_in;
mod cookie;
mod dominion;
pub mod extract;
mod feeds;
mod gate;
mod head;
mod keys;
mod matches;
mod meta;
mod players;
mod roles;
mod routes;
mod seasons;
mod seatings;
pub mod serve;
mod solo;
pub mod spec;
mod sse;
mod strangers;
mod tournaments;
pub mod transfer;
mod waking;
mod webhooks;

pub use self::bell::handover::Handover;
use self::routes::Routes;

/// Everything in the OpenAPI document. The first route that matches a path gets it.
fn routes(routes: &mut Routes) {
    meta::routes(routes);
    routes.group(&["/matches", "/rebellion/"], &[matches::routes]);
    routes.group(&["/players", "/claims", "/record"], &[players::routes]);
    routes.group(&["/bell/", "/time"], &[bell::routes]);
    routes.group(&["/dominion/"], &[dominion::routes, solo::routes, feeds::study_routes]);
    routes.group(&["/seasons"], &[seasons::routes, feeds::season_routes, roles::season_routes]);
    let others = [
        tournaments::routes,
        feeds::tournament_routes,
        seatings::routes,
        accounts::routes,
        roles::routes,
        keys::routes,
        webhooks::routes,
        meta::versioned_routes,
    ];
    routes.group(&["/"], &others);
}
