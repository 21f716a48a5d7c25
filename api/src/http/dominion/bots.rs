//! Routes for Dominion played by bots.

use actix_web::{HttpResponse, delete, get, post};
use herald_domain::engine::{BotReport, BotRun};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, accepted, no_content, ok},
        extract::{Json, Path},
    },
    services::{
        Done, Once, Page, Paging,
        bots::{
            self,
            balance::{self, BalanceReport, BalanceRequest},
            pars::{self, Par, ParRequest},
        },
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(run_bot).service(ask_for_par).service(get_par);
    routes.service(start_balance_report).service(list_balance_reports);
    routes.service(get_balance_report).service(delete_balance_report);
}

/// Run a bot
///
/// Plays up to 100,000 games by one buy list. Nothing is stored, and the designer's versions need no account. A run
/// whose first games show that it would take over 20 million turns is refused.
#[utoipa::path(tag = "Bots", security((), ("bearer" = [])), responses(
    (status = OK, description = "The figures.", body = BotReport),
))]
#[post("/dominion/bot-runs")]
async fn run_bot(app: App, caller: Caller, request: Json<BotRun>) -> Answer<BotReport> {
    ok(bots::run(&app, &caller, request.0).await?)
}

/// Ask for a kingdom's par
///
/// Pars are shared by everyone, and known by the rules' content and the kingdom. Only starting a search needs an
/// account. Asking again starts no second search, unless the first has failed.
#[utoipa::path(tag = "Bots", security((), ("bearer" = [])), responses(
    (status = OK, description = "The par is known.", body = Par),
    (status = ACCEPTED, description = "The search is queued or running.", body = Par),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/dominion/pars")]
async fn ask_for_par(app: App, caller: Caller, request: Json<ParRequest>) -> Answer<Par> {
    let par = pars::ask(&app, &caller, &request.0).await?;
    if par.is_done() { ok(par) } else { accepted(par) }
}

/// Get a par
///
/// A running search has a first estimate within seconds.
#[utoipa::path(tag = "Bots", responses(
    (status = OK, description = "The par, or its search.", body = Par),
))]
#[get("/dominion/pars/{id}")]
async fn get_par(app: App, id: Path<Uuid>) -> Answer<Par> {
    ok(pars::get(&app, id.0.into()).await?)
}

/// Start a balance report
///
/// Searches many random kingdoms under one rule version or two, to tell which formulas reward stalling or rushing,
/// which cards are bought and lift par, and what the opponent does to a game.
#[utoipa::path(tag = "Bots", security(("bearer" = [])), params(Once), responses(
    (status = ACCEPTED, description = "The report is queued.", body = BalanceReport),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/dominion/balance-reports")]
async fn start_balance_report(
    app: App,
    caller: Caller,
    once: Once,
    request: Json<BalanceRequest>,
) -> Answer<Done<BalanceReport>> {
    accepted(balance::start(&app, &caller, &once, request.0).await?)
}

/// List your balance reports
///
/// The newest first, without their findings.
#[utoipa::path(tag = "Bots", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "The reports.", body = Page<BalanceReport>),
))]
#[get("/dominion/balance-reports")]
async fn list_balance_reports(app: App, caller: Caller, paging: Paging) -> Answer<Page<BalanceReport>> {
    ok(balance::list(&app, &caller, &paging).await?)
}

/// Get a balance report
///
/// Its progress, and in the end its findings.
#[utoipa::path(tag = "Bots", security(("bearer" = [])), responses(
    (status = OK, description = "The report.", body = BalanceReport),
))]
#[get("/dominion/balance-reports/{id}")]
async fn get_balance_report(app: App, caller: Caller, id: Path<Uuid>) -> Answer<BalanceReport> {
    ok(balance::get(&app, &caller, id.0.into()).await?)
}

/// Delete a balance report
///
/// One that is still running stops.
#[utoipa::path(tag = "Bots", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "The report is deleted."),
))]
#[delete("/dominion/balance-reports/{id}")]
async fn delete_balance_report(app: App, caller: Caller, id: Path<Uuid>) -> Result<HttpResponse> {
    balance::delete(&app, &caller, id.0.into()).await?;
    no_content()
}
