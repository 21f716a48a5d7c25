//! Routes for Palace Bell.

mod asyncapi;
mod games;
pub mod handover;
mod peer;
mod play;
mod players;
mod relay;
pub(super) mod socket;
mod stateless;
mod verdicts;

use super::Routes;

pub fn routes(routes: &mut Routes) {
    stateless::routes(routes);
    games::routes(routes);
    players::routes(routes);
    socket::routes(routes);
    asyncapi::routes(routes);
    play::routes(routes);
    verdicts::routes(routes);
}
