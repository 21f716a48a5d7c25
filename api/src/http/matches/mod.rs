//! Routes for Jester's Rebellion and its matches.

mod casual;
mod play;
mod read;
mod rebellion;
mod scorekeeping;
mod staff;

use super::{
    Routes,
    answer::{Answer, tagged},
};
use crate::services::{Done, matches::Changed};

pub fn routes(routes: &mut Routes) {
    // Routes are tried in turn, and a hall sends little but moves and results.
    play::routes(routes);
    scorekeeping::result_route(routes);
    read::routes(routes);
    scorekeeping::routes(routes);
    casual::routes(routes);
    rebellion::routes(routes);
    staff::routes(routes);
}

fn changed<T>(changed: Changed<T>) -> Answer<Done<T>> {
    tagged(changed.version, changed.value)
}
