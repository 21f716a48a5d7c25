//! Routes for matches.

use super::Routes;

pub fn routes(_routes: &mut Routes) {}
