//! Routes for dominion.

use super::Routes;

pub fn routes(_routes: &mut Routes) {}
