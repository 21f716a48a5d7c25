//! Signing up and in, and the reader's own account with its API keys and webhooks.

use actix_web::{get, web::ServiceConfig};
use minijinja::{Value, context};
use uuid::Uuid;

use super::{Html, Page, plain};
use crate::{
    error::Result,
    http::extract::Path,
    services::{
        Kind, Paging, accounts,
        dominion::studies::{self, StudyQuery},
        feeds, keys, roles,
        seasons::{self, SeasonFilter},
        tournaments::{self, TournamentFilter},
        webhooks,
    },
};

pub fn routes(routes: &mut ServiceConfig) {
    plain(routes, "/sign-up", "account/sign-up.html");
    plain(routes, "/sign-in", "account/sign-in.html");
    plain(routes, "/recover", "account/recover.html");
    plain(routes, "/join", "account/join.html");
    routes.service(account).service(key_list).service(webhook_list).service(webhook);
}

#[get("/account")]
async fn account(page: Page) -> Html {
    page.signed_in()?;
    let code_made = accounts::recovery_code_made(&page.app, &page.caller).await?;
    let belongings = roles::belongings(&page.app, &page.caller, &Paging::new(Some("12"), None)?).await?;
    page.render("account/account.html", context! { code_made, belongings })
}

#[get("/account/keys")]
async fn key_list(page: Page) -> Html {
    page.signed_in()?;
    let keys = keys::list(&page.app, &page.caller, &Paging::longest()).await?.items;
    let made = keys::made(&page.app, &page.caller).await?;
    page.render("account/keys.html", context! { keys, made, ..sources(&page).await? })
}

#[get("/account/webhooks")]
async fn webhook_list(page: Page) -> Html {
    page.signed_in()?;
    let hooks = webhooks::list(&page.app, &page.caller, &Paging::longest()).await?.items;
    page.render("account/webhooks.html", context! { hooks, ..sources(&page).await? })
}

#[get("/account/webhooks/{id}")]
async fn webhook(page: Page, Path(id): Path<Uuid>, paging: Paging) -> Html {
    page.signed_in()?;
    let hook = webhooks::get(&page.app, &page.caller, id.into()).await?;
    let deliveries = webhooks::list_deliveries(&page.app, &page.caller, id.into(), &paging).await?;
    page.render("account/webhook.html", context! { hook, deliveries, ..sources(&page).await? })
}

/// What a key or a webhook of the reader's can be tied to.
async fn sources(page: &Page) -> Result<Value> {
    let (app, caller, all) = (&page.app, &page.caller, &Paging::longest());
    Ok(context! {
        tournaments => tournaments::list(app, caller, TournamentFilter::default(), all).await?.items,
        seasons => seasons::list(app, caller, SeasonFilter::default(), all).await?.items,
        studies => studies::list(app, caller, &StudyQuery::default(), all).await?.items,
        event_types => context! {
            tournament => feeds::event_types(Kind::Tournament),
            season => feeds::event_types(Kind::Season),
            study => feeds::event_types(Kind::Study),
        },
    })
}
