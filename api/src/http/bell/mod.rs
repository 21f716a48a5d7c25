//! Routes for bell.

use super::Routes;

pub fn routes(_routes: &mut Routes) {}
