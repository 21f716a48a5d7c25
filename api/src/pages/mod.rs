//! The web pages. They read through services and write only through `/v1`.

pub fn routes(_routes: &mut actix_web::web::ServiceConfig) {}
