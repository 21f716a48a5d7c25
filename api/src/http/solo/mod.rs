//! Routes for solo.

use super::Routes;

pub fn routes(_routes: &mut Routes) {}
