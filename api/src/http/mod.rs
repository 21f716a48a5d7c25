//! Routes: each translates a request, calls one service and translates its answer. Only this layer imports actix.

mod accounts;
mod answer;
mod bell;
mod cookie;
mod dominion;
pub mod extract;
mod feeds;
mod gate;
mod keys;
mod matches;
mod meta;
mod seatings;
pub mod serve;
mod solo;
pub mod spec;
mod sse;
mod strangers;
mod tournaments;
mod webhooks;

type Routes<'a> = utoipa_actix_web::service_config::ServiceConfig<'a>;

/// Everything in the OpenAPI document. The first route that matches a path gets it.
fn routes(routes: &mut Routes) {
    meta::routes(routes);
    routes.service(utoipa_actix_web::scope("/v1").configure(|routes| {
        meta::versioned_routes(routes);
        accounts::routes(routes);
        keys::routes(routes);
        webhooks::routes(routes);
        feeds::routes(routes);
        matches::routes(routes);
        tournaments::routes(routes);
        seatings::routes(routes);
        bell::routes(routes);
        solo::routes(routes);
        dominion::routes(routes);
    }));
}
