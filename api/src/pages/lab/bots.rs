//! A kingdom's par with a buy list to try, and balance reports.

use actix_web::{get, web::ServiceConfig};
use herald_domain::{
    dominion::Card,
    engine,
    text::{Name, Text},
};
use minijinja::{Value, context};
use serde::Deserialize;
use uuid::Uuid;

use super::{Html, Page, render};
use crate::{
    error::{Error, Result},
    http::extract::{Path, Query},
    services::{
        Paging,
        bots::{
            balance,
            pars::{self, ParRequest},
        },
        solo,
    },
    texts::message,
};

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(kingdom_par).service(report_list).service(report);
}

#[derive(Deserialize)]
struct Chosen {
    rules: Option<Name>,
    /// With commas between the cards.
    kingdom: Option<Text<4000, false>>,
}

#[get("/lab/par")]
async fn kingdom_par(page: Page, Query(Chosen { rules, kingdom }): Query<Chosen>) -> Html {
    let versions = solo::list_rules(&page.app, &page.caller, &Paging::longest()).await?.items;
    let names: Vec<&str> = kingdom.iter().flat_map(|names| names.split(',')).collect();
    let cards: Vec<_> = names.iter().filter_map(|name| Card::named(name)).collect();
    let look_up = async |rules: Name| -> Result<_> {
        if let Some(name) = names.iter().find(|name| Card::named(name).is_none()) {
            return Err(Error::invalid("/kingdom", message!("lab.no_card", name = name.to_string())));
        }
        pars::look_up(&page.app, &page.caller, &ParRequest { rules, kingdom: cards.clone() }).await
    };
    let (mut par, mut problem) = (None, None);
    if let Some(rules) = rules.clone().filter(|_| !names.is_empty()) {
        match look_up(rules).await {
            Ok(found) => par = found,
            Err(error) if error.status() == 422 => problem = Some(Value::from_serialize(error.problem())),
            Err(error) => return Err(error),
        }
    }
    let descriptions: Vec<_> = cards.iter().map(|&card| engine::describe(card)).collect();
    render(&page, None, "par", context! { versions, rules, kingdom => cards, descriptions, par, problem }).await
}

#[get("/lab/balance")]
async fn report_list(page: Page, paging: Paging) -> Html {
    let reports = balance::list(&page.app, &page.caller, &paging).await?;
    let versions = solo::list_rules(&page.app, &page.caller, &Paging::longest()).await?.items;
    render(&page, None, "reports", context! { reports, versions }).await
}

#[get("/lab/balance/{id}")]
async fn report(page: Page, Path(id): Path<Uuid>) -> Html {
    let found = balance::get(&page.app, &page.caller, id.into()).await?;
    render(&page, None, "balance", context! { report => found }).await
}
