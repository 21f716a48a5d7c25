//! Studies, their people, and the page that an invitation leads to.

use actix_web::{get, web::ServiceConfig};
use minijinja::context;
use uuid::Uuid;

use super::{Html, Page, render};
use crate::{
    error::Result,
    http::extract::Path,
    services::{
        self, Paging,
        dominion::{
            invitations,
            studies::{self, StudyQuery},
        },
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
    let members = if_allowed(studies::members(app, caller, id, all).await)?;
    let invitations = if_allowed(invitations::list(app, caller, id, all).await)?;
    render(&page, Some(id), "study", context! { members, invitations }).await
}

#[get("/lab/join")]
async fn join(page: Page) -> Html {
    render(&page, None, "join", context! {}).await
}

/// A list that the reader may not see is left off the page.
fn if_allowed<T>(answer: Result<services::Page<T>>) -> Result<Option<Vec<T>>> {
    match answer {
        Ok(found) => Ok(Some(found.items)),
        Err(error) if matches!(error.status(), 401 | 403) => Ok(None),
        Err(error) => Err(error),
    }
}
