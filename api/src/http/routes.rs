//! One list of routes, which is either served or described.

use actix_web::{dev::HttpServiceFactory, guard::fn_guard, web};
use utoipa::openapi::OpenApi;
use utoipa_actix_web::OpenApiFactory;

/// utoipa's own list does both at once, which would leave each thread with megabytes of schemas' remains.
pub enum Routes<'a> {
    Served(&'a mut web::ServiceConfig),
    /// With the path that the routes stand under.
    Described(&'a mut OpenApi, &'static str),
}

impl Routes<'_> {
    pub fn service(&mut self, route: impl HttpServiceFactory + OpenApiFactory + 'static) -> &mut Self {
        match self {
            Self::Served(config) => {
                config.service(route);
            }
            Self::Described(document, under) if cfg!(debug_assertions) => describe(document, under, &route),
            Self::Described(..) => {
                panic!("a release build serves the committed spec, and is spared compiling its source")
            }
        }
        self
    }

    /// Routes under `/v1`. actix tries one pattern after another, so these are tried only for a path that goes on with
    /// one of `prefixes`. No later group gets such a path.
    pub fn group(&mut self, prefixes: &'static [&str], members: &[fn(&mut Routes)]) {
        const V1: &str = "/v1";
        let add = |mut routes: Routes| members.iter().for_each(|member| member(&mut routes));
        match self {
            Self::Served(config) => {
                let guard = fn_guard(move |request| {
                    let rest = request.head().uri.path().strip_prefix(V1);
                    rest.is_some_and(|rest| prefixes.iter().any(|prefix| rest.starts_with(prefix)))
                });
                config.service(web::scope(V1).guard(guard).configure(|config| add(Routes::Served(config))));
            }
            Self::Described(document, _) => add(Routes::Described(document, V1)),
        }
    }
}

fn describe(document: &mut OpenApi, under: &str, route: &dyn OpenApiFactory) {
    let (mut paths, mut schemas) = (route.paths(), Vec::new());
    paths.paths = paths.paths.into_iter().map(|(path, item)| (format!("{under}{path}"), item)).collect();
    document.paths.merge(paths);
    route.schemas(&mut schemas);
    document.components.get_or_insert_default().schemas.extend(schemas);
}
