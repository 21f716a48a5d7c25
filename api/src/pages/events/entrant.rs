//! An entrant's own pages: signing up, their pass, and where they sit.

use actix_web::{get, web::ServiceConfig};
use minijinja::context;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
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
    let leaders = leaders_and(at.entrant_id, standings.plain())?;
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

/// The first lines of the standings, and one entrant's. The others are only skimmed: there may be thousands.
fn leaders_and(entrant: Uuid, standings: &[u8]) -> serde_json::Result<Vec<Value>> {
    #[derive(Deserialize)]
    struct Lines<'a> {
        #[serde(borrow)]
        items: Vec<&'a RawValue>,
    }
    // Inside a name, the quotation marks would be escaped.
    let own = format!(r#""entrant_id":"{entrant}""#);
    let lines = serde_json::from_slice::<Lines>(standings)?.items.into_iter().map(RawValue::get).enumerate();
    let shown = lines.filter(|(index, line)| *index < LEADERS || line.contains(&own));
    shown.map(|(_, line)| serde_json::from_str(line)).collect()
}

/// A card with the QR code of the bearer's own link.
#[get("/events/{id}/pass")]
async fn pass(page: Page, Path(id): Path<Uuid>) -> Html {
    let at = tournaments::own_seat(&page.app, &page.caller, id).await?;
    let event = tournaments::glance(&page.app, &page.caller, id).await?;
    page.render("events/pass.html", context! { at, event, token => page.seat_token()? })
}
