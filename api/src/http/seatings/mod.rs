//! Routes for seatings.

use super::Routes;

pub fn routes(_routes: &mut Routes) {}
