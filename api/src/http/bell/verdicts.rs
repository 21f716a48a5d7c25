//! Routes for a Bell game's verdicts and statistics.

use actix_web::{get, post, put};
use herald_domain::bell::{SeatStats, Verdict};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    http::{
        Routes,
        answer::{Answer, ok, tagged},
        extract::{Json, Path, Query},
    },
    services::{
        Done, IfMatch, Once, Page, Paging,
        bell::{self, BellCallRequest, BellOverrule, VerdictFilter},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(list_bell_verdicts).service(get_bell_verdict).service(call_bell_contest);
    routes.service(overrule_bell_verdict).service(list_bell_statistics);
}

/// List a Bell game's verdicts
///
/// One for each closed contest, oldest first, with each ring's claim, bounds, uncertainty and flags.
#[utoipa::path(tag = "Bell", security((), ("bearer" = [])), params(VerdictFilter, Paging), responses(
    (status = OK, description = "The verdicts.", body = Page<Verdict>),
))]
#[get("/bell/games/{id}/verdicts")]
async fn list_bell_verdicts(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    filter: Query<VerdictFilter>,
    paging: Paging,
) -> Answer<Page<Verdict>> {
    ok(bell::verdicts(&app, &caller, id.0.into(), filter.0, &paging).await?)
}

/// Review a Bell verdict
///
/// The verdict with its evidence. Overruling it takes the `ETag` of this answer.
#[utoipa::path(tag = "Bell", security((), ("bearer" = [])), responses(
    (status = OK, description = "The verdict.", body = Verdict, headers(("ETag" = String))),
))]
#[get("/bell/games/{id}/verdicts/{contest}")]
async fn get_bell_verdict(app: App, caller: Caller, path: Path<(Uuid, u32)>) -> Answer<Verdict> {
    let (id, contest) = path.0;
    let verdict = bell::verdict(&app, &caller, id.into(), contest).await?;
    tagged(bell::verdict_version(&verdict), verdict)
}

/// Say whether the bell was due
///
/// At a physical table, for any player or the host. The first call stands, and opens the next contest.
#[utoipa::path(tag = "Bell", security(("bearer" = [])), responses(
    (status = OK, description = "The verdict.", body = Verdict),
    (status = CONFLICT, description = "`bell_already_called`, `bell_wrong_mode`"),
))]
#[put("/bell/games/{id}/verdicts/{contest}/call")]
async fn call_bell_contest(
    app: App,
    caller: Caller,
    path: Path<(Uuid, u32)>,
    call: Json<BellCallRequest>,
) -> Answer<Verdict> {
    let (id, contest) = path.0;
    ok(bell::call(&app, &caller, id.into(), contest, call.0).await?)
}

/// Overrule a Bell verdict
///
/// For the host, during the game or after it. Cards, debts and winners are refereed again. The judge's evidence
/// stays, and the overruling is kept beside it. Asking for what the verdict already says changes nothing.
#[utoipa::path(tag = "Bell", security(("bearer" = [])), params(Once, IfMatch), responses(
    (status = OK, description = "The verdict.", body = Verdict),
    (status = CONFLICT, description = "`bell_cannot_overrule`, `bell_wrong_mode`, `limit_reached`"),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[post("/bell/games/{id}/verdicts/{contest}/overrulings")]
async fn overrule_bell_verdict(
    app: App,
    caller: Caller,
    once: Once,
    if_match: IfMatch,
    path: Path<(Uuid, u32)>,
    overrule: Json<BellOverrule>,
) -> Answer<Done<Verdict>> {
    ok(bell::overrule(&app, &caller, &once, &if_match, path.typed(), overrule.0).await?)
}

/// List a Bell game's statistics
///
/// Each seat's reaction times, wins, false alarms and false starts.
#[utoipa::path(tag = "Bell", security((), ("bearer" = [])), params(Paging), responses(
    (status = OK, description = "One item for each seat.", body = Page<SeatStats>),
))]
#[get("/bell/games/{id}/statistics")]
async fn list_bell_statistics(app: App, caller: Caller, id: Path<Uuid>, paging: Paging) -> Answer<Page<SeatStats>> {
    ok(bell::stats(&app, &caller, id.0.into(), &paging).await?)
}
