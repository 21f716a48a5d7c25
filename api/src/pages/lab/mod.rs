//! The Dominion designer's pages. With `?study_id=` a page is about that study's games, and without it the reader's own.

mod bots;
mod formula;
mod games;
mod solo;
mod studies;

use std::{collections::BTreeMap, sync::LazyLock};

use actix_web::web::ServiceConfig;
use herald_domain::{dominion::Card, engine};
use minijinja::{Value, context};

use super::{Html, Page};
use crate::{ids::StudyId, services::dominion};

/// Every card's facts, by its English name.
pub(super) static CATALOGUE: LazyLock<Value> = LazyLock::new(|| {
    Value::from_serialize(Card::all().map(|card| (card.name(), card.facts())).collect::<BTreeMap<_, _>>())
});

/// What is drawn on each card that the engine plays, by its English name.
pub(super) static FACES: LazyLock<Value> = LazyLock::new(|| {
    let faces = Card::all().filter_map(|card| Some((card.name(), engine::face(card)?)));
    Value::from_serialize(faces.collect::<BTreeMap<_, _>>())
});

pub fn routes(routes: &mut ServiceConfig) {
    games::routes(routes);
    formula::routes(routes);
    studies::routes(routes);
    solo::routes(routes);
    bots::routes(routes);
}

/// Renders a page of the lab, with what `lab/frame.html` needs.
async fn render(page: &Page, study: Option<StudyId>, template: &str, view: Value) -> Html {
    let study = match study {
        Some(id) => Some(dominion::studies::get(&page.app, &page.caller, id).await?.1),
        None => None,
    };
    page.render(&format!("lab/{template}.html"), context! { study, catalogue => CATALOGUE.clone(), ..view })
}
