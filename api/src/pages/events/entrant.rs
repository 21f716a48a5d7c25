//! An entrant's own pages: signing up, their pass, and where they sit.

use actix_web::{HttpRequest, get, http::header, web::ServiceConfig};
use minijinja::context;
use serde::Deserialize;
use serde_json::Value;
use uuid::Uuid;

use crate::{
    http::extract::{Path, Query},
    pages::{Html, Page},
    services::{
        matches,
        tournaments::{self, SignUpCode, Whereabouts},
    },
};

const LEADERS: usize = 8;

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(join).service(me).service(seat).service(pass);
}

#[get("/events/{id}/join")]
async fn join(page: Page, Path(id): Path<Uuid>, Query(link): Query<Link>) -> Html {
    let sheet = tournaments::sign_up_sheet(&page.app, id, &SignUpCode { code: link.code }).await?;
    page.render("events/join.html", context! { sheet })
}

/// Unlike the API, a page ignores what messengers add to a shared link.
#[derive(Deserialize)]
struct Link {
    code: String,
}

/// A browser's first request has no seat token. It gets the frame, whose script asks again as the bearer.
#[get("/events/{id}/me")]
async fn me(page: Page, Path(id): Path<Uuid>) -> Html {
    if page.caller.holder(id).is_none() {
        return page.render("events/seat.html", context! { own => true, at => () });
    }
    let at = tournaments::own_seat(&page.app, &page.caller, id).await?;
    whereabouts(&page, id, at, true).await
}

#[get("/events/{id}/find/{entrant}")]
async fn seat(page: Page, Path(ids): Path<(Uuid, Uuid)>) -> Html {
    whereabouts(&page, ids.0, tournaments::seat_of(&page.app, &page.caller, ids).await?, false).await
}

/// A whole hall opens this at once, so it folds the tournament's log only for someone who has no table.
async fn whereabouts(page: &Page, id: Uuid, at: Whereabouts, own: bool) -> Html {
    let (app, caller) = (&page.app, &page.caller);
    let event = tournaments::glance(app, caller, id).await?;
    let (version, standings) = tournaments::standings(app, caller, id).await?;
    let standings: Value = serde_json::from_slice(&standings.json)?;
    let entrant_id = at.entrant_id.to_string();
    let lines = standings["items"].as_array().into_iter().flatten().enumerate();
    let lines = lines.filter(|(index, line)| *index < LEADERS || line["entrant_id"] == entrant_id);
    let leaders: Vec<_> = lines.map(|(_, line)| line).collect();
    let (mut game, mut person, mut check_in) = (None, None, false);
    if let Some(table) = &at.table {
        game = Some(matches::get(app, caller, table.match_id).await?);
    } else {
        let whole = tournaments::get(app, caller, id).await?;
        check_in = whole.entry.check_in;
        person = whole.entrants.into_iter().find(|person| person.id == at.entrant_id);
    }
    page.render("events/seat.html", context! { own, at, event, version, leaders, game, person, check_in })
}

/// A card with the QR code of the bearer's own link. The token comes in a header, so it reaches no log.
#[get("/events/{id}/pass")]
async fn pass(page: Page, Path(id): Path<Uuid>, request: HttpRequest) -> Html {
    let at = tournaments::own_seat(&page.app, &page.caller, id).await?;
    let event = tournaments::glance(&page.app, &page.caller, id).await?;
    let credential = request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    let token = credential.and_then(|credential| credential.split_whitespace().nth(1));
    page.render("events/pass.html", context! { at, event, token })
}
