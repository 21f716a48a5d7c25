//! Routes for solo rule versions.

use actix_web::{HttpResponse, delete, get, patch, post};
use herald_domain::{
    solo::{RuleChanges, Simulation},
    text::Name,
};

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, no_content, ok, tagged},
        extract::{Json, Path},
    },
    services::{
        Done, IfMatch, Once, Page, Paging,
        solo::{self, NewRuleVersion, RuleVersion, RuleVersionSummary, SoloSimulationRequest},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(list_rule_versions).service(copy_rule_version).service(get_rule_version);
    routes.service(change_rule_version).service(delete_rule_version).service(simulate_rule_version);
}

/// List rule versions
///
/// The designer's four, then your own by name.
#[utoipa::path(tag = "Solo", security((), ("bearer" = [])), params(Paging), responses(
    (status = OK, description = "A page of versions.", body = Page<RuleVersionSummary>),
))]
#[get("/dominion/rules")]
async fn list_rule_versions(app: App, caller: Caller, paging: Paging) -> Answer<Page<RuleVersionSummary>> {
    ok(solo::list_rules(&app, &caller, &paging).await?)
}

/// Copy a rule version
///
/// Stores a copy under a name of your own, with your changes. An account has up to 200.
#[utoipa::path(tag = "Solo", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The copy.", body = RuleVersion),
    (status = CONFLICT, description = "`rules_name_taken`, `limit_reached`"),
))]
#[post("/dominion/rules")]
async fn copy_rule_version(
    app: App,
    caller: Caller,
    once: Once,
    new: Json<NewRuleVersion>,
) -> Answer<Done<RuleVersion>> {
    created(solo::copy_rules(&app, &caller, &once, new.0).await?)
}

/// Get a rule version
///
/// With each card's effect and die table. The name matches in any letter case.
#[utoipa::path(tag = "Solo", security((), ("bearer" = [])), params(("name" = String, Path)), responses(
    (status = OK, description = "The version.", body = RuleVersion, headers(("ETag" = String))),
))]
#[get("/dominion/rules/{name}")]
async fn get_rule_version(app: App, caller: Caller, name: Path<Name>) -> Answer<RuleVersion> {
    let found = solo::get_rules(&app, &caller, &name.0).await?;
    tagged(found.version, found)
}

/// Change a rule version
///
/// Only one of your own, and only until a session is started with it.
#[utoipa::path(tag = "Solo", security(("bearer" = [])), params(("name" = String, Path), IfMatch), responses(
    (status = OK, description = "The changed version.", body = RuleVersion, headers(("ETag" = String))),
    (status = CONFLICT, description = "`rules_frozen`"),
))]
#[patch("/dominion/rules/{name}")]
async fn change_rule_version(
    app: App,
    caller: Caller,
    name: Path<Name>,
    if_match: IfMatch,
    changes: Json<RuleChanges>,
) -> Answer<RuleVersion> {
    let changed = solo::change_rules(&app, &caller, &name.0, &if_match, changes.0).await?;
    tagged(changed.version, changed)
}

/// Delete a rule version
///
/// Sessions keep their own copy of the rules, and playtests keep the name.
#[utoipa::path(tag = "Solo", security(("bearer" = [])), params(("name" = String, Path), IfMatch), responses(
    (status = NO_CONTENT, description = "The version is deleted."),
    (status = CONFLICT, description = "`rules_frozen`"),
))]
#[delete("/dominion/rules/{name}")]
async fn delete_rule_version(app: App, caller: Caller, name: Path<Name>, if_match: IfMatch) -> Result<HttpResponse> {
    solo::delete_rules(&app, &caller, &name.0, &if_match).await?;
    no_content()
}

/// Simulate a rule version
///
/// How often the opponent attacks and how fast it empties the piles, against a player who buys nothing. Nothing is
/// stored, and the designer's versions need no account.
#[utoipa::path(tag = "Solo", security((), ("bearer" = [])), responses(
    (status = OK, description = "The figures.", body = Simulation),
))]
#[post("/dominion/simulations")]
async fn simulate_rule_version(app: App, caller: Caller, request: Json<SoloSimulationRequest>) -> Answer<Simulation> {
    ok(solo::simulate(&app, &caller, request.0).await?)
}
