//! Routes for Palace Bell.

mod stateless;

use super::Routes;

pub fn routes(routes: &mut Routes) {
    stateless::routes(routes);
}
