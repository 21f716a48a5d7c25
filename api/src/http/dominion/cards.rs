//! Routes for the card catalogue.

use actix_web::{get, post};
use herald_domain::{
    dominion::{CardFacts, KingdomRequest},
    text::Name,
};

use crate::{
    app::App,
    http::{
        Routes,
        answer::{Answer, ok},
        extract::{Json, Path, Query},
    },
    services::{
        Page, Paging,
        dominion::cards::{self, CardMatch, CardQuery, Kingdom},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(list_dominion_cards).service(find_dominion_card).service(draw_kingdom);
}

/// List cards
///
/// Names, costs and types, set by set. A card that the engine plays has a description in Herald's own words.
#[utoipa::path(tag = "Cards", params(CardQuery, Paging), responses(
    (status = OK, description = "The cards.", body = Page<CardFacts>),
))]
#[get("/dominion/cards")]
async fn list_dominion_cards(query: Query<CardQuery>, paging: Paging) -> Answer<Page<CardFacts>> {
    ok(cards::list(&query.0, &paging)?)
}

/// Find a card by name
///
/// Takes any letter case or spacing, the plural, Korean and other printings' names, and corrects a clear typo. A
/// 404 has the nearest names in `suggestions`.
#[utoipa::path(tag = "Cards", params(("name" = String, Path)), responses(
    (status = OK, description = "The card.", body = CardMatch),
))]
#[get("/dominion/cards/{name}")]
async fn find_dominion_card(name: Path<Name>) -> Answer<CardMatch> {
    ok(cards::find(&name.0)?)
}

/// Draw a kingdom
///
/// Stores nothing. The same request with the same seed gives the same kingdom.
#[utoipa::path(tag = "Cards", responses(
    (status = OK, description = "The kingdom and its seed.", body = Kingdom),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_kingdom`"),
))]
#[post("/dominion/kingdoms")]
async fn draw_kingdom(app: App, request: Json<KingdomRequest>) -> Answer<Kingdom> {
    ok(cards::draw(&app, &request)?)
}
