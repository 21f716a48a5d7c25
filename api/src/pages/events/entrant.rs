//! An entrant's own pages: signing up, their pass, and where they sit.

use actix_web::{get, web::ServiceConfig};
use herald_domain::tournament::GameKind;
use minijinja::{Value, context};
use serde::Deserialize;
use uuid::Uuid;

use crate::{
    auth::Action,
    http::extract::{Path, Query},
    pages::{
        Html,
        page::{Frame, Page},
    },
    services::{
        matches,
        tournaments::{self, Pass, SignUpCode, Whereabouts},
    },
};

pub fn routes(routes: &mut ServiceConfig) {
    // Routes are tried in turn, and a whole hall loads its passes at once.
    routes.service(me).service(join).service(seat).service(pass);
}

#[get("/events/{id}/join")]
async fn join(page: Page, Path(id): Path<Uuid>, Query(link): Query<Link>) -> Html {
    let sheet = tournaments::sign_up_sheet(&page.app, id.into(), &SignUpCode { code: link.code }).await?;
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
    match page.caller.holder(id) {
        Some(entrant) => whereabouts(&page, Action::Play, id, entrant).await,
        None => page.render("events/seat.html", context! { own => true, at => () }),
    }
}

#[get("/events/{id}/find/{entrant}")]
async fn seat(page: Page, Path((id, entrant)): Path<(Uuid, Uuid)>) -> Html {
    whereabouts(&page, Action::Read, id, entrant).await
}

async fn whereabouts(page: &Page, action: Action, id: Uuid, entrant: Uuid) -> Html {
    let tournament = tournaments::open_followed(&page.app, &page.caller, action, id.into()).await?;
    let at = Whereabouts::of(&tournament, entrant, page.app.now())?;
    let is_online = match &at.table {
        Some(table) if tournament.state.settings().game == GameKind::Rebellion => {
            matches::is_online(&page.app, &page.caller, table.match_id.into()).await?
        }
        _ => false,
    };
    let (own, seconds_left) = (action == Action::Play, at.seconds_left);
    let draw = async |frame: Frame| {
        let shown = Value::from_serialize(Pass::of(&tournament, at)?);
        frame.draw("events/seat.html", context! { own, is_online, ..shown })
    };
    if own {
        // It has one reader, so keeping it would only cost time.
        return Ok(page.respond(draw(page.frame()).await?));
    }
    page.render_shared(&tournament, (entrant, is_online), seconds_left, draw).await
}

/// A card with the QR code of the bearer's own link.
#[get("/events/{id}/pass")]
async fn pass(page: Page, Path(id): Path<Uuid>) -> Html {
    let at = tournaments::own_seat(&page.app, &page.caller, id.into()).await?;
    let tournament = tournaments::open(&page.app, &page.caller, Action::Play, id.into()).await?;
    let (event, at) = (tournament.summary(), Whereabouts { name: tournament.label(at.entrant_id)?, ..at });
    page.render("events/pass.html", context! { at, event, token => page.seat_token()? })
}
