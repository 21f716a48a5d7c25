//! Signing up and in, and the reader's own account.

use actix_web::{get, web::ServiceConfig};

use super::{Html, Page, plain};

pub fn routes(routes: &mut ServiceConfig) {
    plain(routes, "/sign-up", "account/sign-up.html");
    plain(routes, "/sign-in", "account/sign-in.html");
    routes.service(account);
}

#[get("/account")]
async fn account(page: Page) -> Html {
    page.signed_in()?;
    page.render("account/account.html", ())
}
