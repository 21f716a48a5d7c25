//! The web pages. They read through services and write only through `/v1`. Their files are in `api/web`.

mod account;
mod assets;
mod events;
mod failure;
mod lab;
mod language;
mod page;
mod play;
mod qr;
mod seasons;
mod templates;
mod web_files;

use actix_web::{
    HttpResponse, guard,
    http::Method,
    middleware::from_fn,
    web::{self, ServiceConfig},
};

use self::page::Page;
use crate::error::{Error, Result, codes};

type Html = Result<HttpResponse>;

pub fn routes(routes: &mut ServiceConfig) {
    let for_a_page = guard::fn_guard(|request| {
        let (method, path) = (&request.head().method, request.head().uri.path());
        method == Method::GET && path != "/v1" && !path.starts_with("/v1/")
    });
    let pages = web::scope("").guard(for_a_page).configure(|routes| {
        assets::routes(routes);
        plain(routes, "/", "home.html");
        plain(routes, "/rules/rebellion", "rules/rebellion.html");
        plain(routes, "/rules/bell", "rules/bell.html");
        plain(routes, "/rules/dominion", "rules/dominion.html");
        account::routes(routes);
        events::routes(routes);
        seasons::routes(routes);
        play::routes(routes);
        lab::routes(routes);
    });
    routes.service(pages.default_service(web::to(no_page)).wrap(from_fn(failure::as_page)));
}

/// A page that needs no more than every template is given.
fn plain(routes: &mut ServiceConfig, path: &str, template: &'static str) {
    routes.route(path, web::get().to(move |page: Page| async move { page.render(template, ()) }));
}

async fn no_page() -> Html {
    Err(Error::new(&codes::NOT_FOUND, "There is no such route. /docs lists them."))
}

/// `None` in place of a 404. Something private looks missing until its token is shown, and its page has to load all the same.
fn if_found<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is(&codes::NOT_FOUND) => Ok(None),
        result => result.map(Some),
    }
}
