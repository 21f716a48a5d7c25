//! Palace Bell: making a game, joining it, its table, and the review of its verdicts.

use actix_web::{get, web::ServiceConfig};
use minijinja::context;
use uuid::Uuid;

use super::{Html, Page, hall::Hall, if_found};
use crate::{
    http::extract::{Address, Path},
    pages::plain,
    services::bell,
};

pub fn routes(routes: &mut ServiceConfig) {
    plain(routes, "/play/bell", "play/bell/new.html");
    routes.service(join).service(table).service(review);
}

#[get("/bell/join/{code}")]
async fn join(page: Page, Address(address): Address, Path(code): Path<String>) -> Html {
    let game = if_found(bell::preview(&page.app, address, &code).await)?;
    page.render("play/bell/join.html", context! { game })
}

#[get("/bell/{id}")]
async fn table(page: Page, Path(id): Path<Uuid>) -> Html {
    show(&page, id, "play/bell/game.html").await
}

#[get("/bell/{id}/review")]
async fn review(page: Page, Path(id): Path<Uuid>) -> Html {
    show(&page, id, "play/bell/review.html").await
}

async fn show(page: &Page, id: Uuid, template: &str) -> Html {
    let Some(dossier) = if_found(bell::dossier(&page.app, &page.caller, id.into()).await)? else {
        return page.render(template, context! { dossier => (), hall => () });
    };
    let player = dossier.game.state.seats.first().map(|seat| seat.player_id);
    let hall = Hall::of(page, dossier.game.tournament_id, id, player).await?;
    page.render(template, context! { dossier, hall })
}
