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

use actix_web::guard::fn_guard;
use utoipa_actix_web::scope;

type Routes<'a> = utoipa_actix_web::service_config::ServiceConfig<'a>;

/// Everything in the OpenAPI document. The first route that matches a path gets it.
fn routes(routes: &mut Routes) {
    meta::routes(routes);
    routes.service(scope("/v1").configure(|routes| {
        feeds::routes(routes);
        group(routes, &["/v1/matches", "/v1/rebellion/"], &[matches::routes]);
        group(routes, &["/v1/bell/", "/v1/time"], &[bell::routes]);
        group(routes, &["/v1/dominion/"], &[dominion::routes, solo::routes]);
        tournaments::routes(routes);
        seatings::routes(routes);
        accounts::routes(routes);
        keys::routes(routes);
        webhooks::routes(routes);
        meta::versioned_routes(routes);
    }));
}

/// actix tries one pattern after another. A group's are tried only for the paths that start with one of `prefixes`.
fn group(routes: &mut Routes, prefixes: &'static [&str], members: &[fn(&mut Routes)]) {
    let guard = fn_guard(|request| prefixes.iter().any(|prefix| request.head().uri.path().starts_with(prefix)));
    routes.service(scope("").guard(guard).configure(|routes| members.iter().for_each(|member| member(routes))));
}
