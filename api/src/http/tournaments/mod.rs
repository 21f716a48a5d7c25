//! Routes for tournaments.

use super::Routes;

pub fn routes(_routes: &mut Routes) {}
