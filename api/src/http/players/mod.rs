//! Routes for people across tournaments.

mod directory;
mod records;

use super::Routes;

pub fn routes(routes: &mut Routes) {
    directory::routes(routes);
    records::routes(routes);
}
