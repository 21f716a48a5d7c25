//! Studies and their people.

use actix_web::{get, web::ServiceConfig};
use minijinja::context;
use uuid::Uuid;

use super::{FACES, Html, Page, render};
use crate::{
    error::Result,
    http::extract::Path,
    pages::page::redirect,
    services::{
        self, Kind, Paging,
        dominion::studies::{self, StudyQuery},
        dominion_games::challenges,
        roles, solo,
    },
};

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(list).service(about).service(join);
}

#[get("/lab/studies")]
async fn list(page: Page, paging: Paging) -> Html {
    let (app, caller) = (&page.app, &page.caller);
    let own = if_allowed(studies::list(app, caller, &StudyQuery::default(), &Paging::longest()).await)?;
    let public = studies::list(app, caller, &StudyQuery { public: Some(true) }, &paging).await?;
    render(&page, None, "studies", context! { own, public }).await
}

#[get("/lab/studies/{id}")]
async fn about(page: Page, Path(id): Path<Uuid>) -> Html {
    let (app, caller, all) = (&page.app, &page.caller, &Paging::longest());
    let members = if_allowed(studies::members(app, caller, id.into(), all).await)?;
    let invitations = if_allowed(roles::invitations(app, caller, (Kind::Study, id), all).await)?;
    let challenges = challenges::list(app, caller, Some(id.into()), all).await?.items;
    let versions = solo::list_rules(app, caller, all).await?.items;
    render(
        &page,
        Some(id.into()),
        "study",
        context! { members, invitations, challenges, versions, cards => FACES.clone() },
    )
    .await
}

/// Where older invitations lead. A browser takes the code along.
#[get("/lab/join")]
async fn join() -> Html {
    Ok(redirect("/join"))
}

/// A list that the reader may not see is left off the page.
fn if_allowed<T>(answer: Result<services::Page<T>>) -> Result<Option<Vec<T>>> {
    match answer {
        Ok(found) => Ok(Some(found.items)),
        Err(error) if matches!(error.status(), 401 | 403) => Ok(None),
        Err(error) => Err(error),
    }
}
