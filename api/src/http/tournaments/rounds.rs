//! Routes for seating and running rounds.

use actix_web::{HttpResponse, get, post, put};
use herald_domain::tournament::ClockCommand;
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, ok, tagged, tagged_json},
        extract::{Json, Path, Query},
    },
    services::{
        Done, IfMatch, Once, Page, Paging,
        matches::ResultEntry,
        table_results,
        tournaments::{
            self, Attendance, Latecomer, NewRound, Remark, Reseating, ReseatingPreview, RoundFilter, RoundPreview,
            RoundUndo, RoundView, Swap, TableView, TournamentView,
        },
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(enter_table_result).service(seat_round).service(preview_round).service(list_rounds);
    routes.service(get_round).service(swap_seats).service(reseat_round);
    routes.service(undo_round).service(run_round_clock).service(abandon_table);
    routes.service(preview_reseating).service(seat_latecomer).service(mark_no_show);
}

/// Seat the next round
///
/// Opens a match for each table, once every earlier table has a result. A stage's first round freezes the cut. Naming a
/// round that is already seated answers with it and changes nothing.
#[utoipa::path(tag = "Rounds", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The round.", body = RoundView),
    (status = OK, description = "The round, which was already seated.", body = RoundView),
    (status = CONFLICT, description = "`no_rounds_left`, `table_too_small`, `tables_still_playing`, `too_few_entrants`, `tournament_closed`, `round_out_of_turn`"),
))]
#[post("/tournaments/{id}/rounds")]
async fn seat_round(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    new: Json<NewRound>,
) -> Answer<Done<RoundView>> {
    let tournaments::SeatedRound { round, was_seated } =
        tournaments::seat_round(&app, &caller, &once, id.0.into(), new.0).await?;
    if was_seated { ok(round) } else { created(round) }
}

/// Preview the next round
///
/// What seating it with the same body would give. Nothing is stored.
#[utoipa::path(tag = "Rounds", security(("bearer" = [])), responses(
    (status = OK, description = "The seating.", body = RoundPreview),
    (status = CONFLICT, description = "`no_rounds_left`, `table_too_small`, `tables_still_playing`, `too_few_entrants`, `tournament_closed`, `round_out_of_turn`"),
))]
#[post("/tournaments/{id}/rounds/preview")]
async fn preview_round(app: App, caller: Caller, id: Path<Uuid>, new: Json<NewRound>) -> Answer<RoundPreview> {
    ok(tournaments::preview_round(&app, &caller, id.0.into(), new.0).await?)
}

/// List rounds
///
/// In order, each with its tables and their results.
#[utoipa::path(tag = "Rounds", security((), ("bearer" = [])), params(RoundFilter, Paging), responses(
    (status = OK, description = "A page of rounds.", body = Page<RoundView>),
))]
#[get("/tournaments/{id}/rounds")]
async fn list_rounds(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    filter: Query<RoundFilter>,
    paging: Paging,
) -> Answer<Page<RoundView>> {
    ok(tournaments::rounds(&app, &caller, id.0.into(), filter.0.stage, paging).await?)
}

/// Get a round
///
/// Who sits where, which tables are still playing, and the time left.
#[utoipa::path(tag = "Rounds", security((), ("bearer" = [])), responses(
    (status = OK, description = "The round.", body = RoundView, headers(("ETag" = String))),
))]
#[get("/tournaments/{id}/rounds/{number}")]
async fn get_round(app: App, caller: Caller, path: Path<(Uuid, u16)>) -> Result<HttpResponse> {
    Ok(tagged_json(tournaments::round(&app, &caller, path.typed()).await?))
}

/// Swap two entrants
///
/// At one table, between two, or with a bye, in any round. Results stay with the seats, so this also records people who
/// sat in the wrong place.
#[utoipa::path(tag = "Rounds", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The round.", body = RoundView),
    (status = CONFLICT, description = "`wrong_mode`, `bell_game_started`, `limit_reached`"),
))]
#[post("/tournaments/{id}/rounds/{number}/swaps")]
async fn swap_seats(
    app: App,
    caller: Caller,
    once: Once,
    path: Path<(Uuid, u16)>,
    swap: Json<Swap>,
) -> Answer<Done<RoundView>> {
    ok(tournaments::swap_seats(&app, &caller, &once, path.typed(), swap.0).await?)
}

/// Seat a latecomer
///
/// Gives someone who has no seat in the last round a free one, at a table where nothing has been played or entered.
/// Nobody moves, and the table keeps its match. At a full table, the seat of a no-show is free.
#[utoipa::path(tag = "Rounds", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The round.", body = RoundView),
    (status = CONFLICT, description = "`no_free_seat`, `already_played`, `entrant_state`, `tournament_closed`, `round_out_of_turn`, `limit_reached`"),
))]
#[post("/tournaments/{id}/rounds/{number}/latecomers")]
async fn seat_latecomer(
    app: App,
    caller: Caller,
    once: Once,
    path: Path<(Uuid, u16)>,
    late: Json<Latecomer>,
) -> Answer<Done<RoundView>> {
    ok(tournaments::seat_latecomer(&app, &caller, &once, path.typed(), late.0).await?)
}

/// Mark a no-show
///
/// The entrant forfeits their table, before, during or after play. That is a missed round for them and a smaller table
/// for the rest. One player left has a bye, and with none the table is abandoned.
#[utoipa::path(tag = "Rounds", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The round.", body = RoundView),
    (status = CONFLICT, description = "`match_void`, `tournament_closed`, `limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_record`"),
))]
#[post("/tournaments/{id}/rounds/{number}/no-shows")]
async fn mark_no_show(
    app: App,
    caller: Caller,
    once: Once,
    path: Path<(Uuid, u16)>,
    given: Json<Attendance>,
) -> Answer<Done<RoundView>> {
    ok(tournaments::mark_no_show(&app, &caller, &once, path.typed(), given.0).await?)
}

/// Preview seating the last round again
///
/// The tables that it would give, and who would move. Nothing is stored. Send its `seed` and `plan` to seat just that.
#[utoipa::path(tag = "Rounds", security(("bearer" = [])), responses(
    (status = OK, description = "The seating.", body = ReseatingPreview),
    (status = CONFLICT, description = "`already_played`, `tables_still_playing`, `too_few_entrants`, `table_too_small`, `tournament_closed`, `round_out_of_turn`"),
))]
#[post("/tournaments/{id}/rounds/{number}/reseat/preview")]
async fn preview_reseating(
    app: App,
    caller: Caller,
    path: Path<(Uuid, u16)>,
    how: Json<Reseating>,
) -> Answer<ReseatingPreview> {
    ok(tournaments::preview_reseating(&app, &caller, path.typed(), how.0).await?)
}

/// Seat the last round again
///
/// Tables where play has begun stay as they are. Everyone else is drawn again, with latecomers and without those who
/// have left, and gets a new match.
#[utoipa::path(tag = "Rounds", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The round.", body = RoundView),
    (status = CONFLICT, description = "`already_played`, `tables_still_playing`, `too_few_entrants`, `table_too_small`, `tournament_closed`, `round_out_of_turn`, `preview_outdated`"),
))]
#[post("/tournaments/{id}/rounds/{number}/reseat")]
async fn reseat_round(
    app: App,
    caller: Caller,
    once: Once,
    path: Path<(Uuid, u16)>,
    how: Json<Reseating>,
) -> Answer<Done<RoundView>> {
    ok(tournaments::reseat_round(&app, &caller, &once, path.typed(), how.0).await?)
}

/// Undo the last round
///
/// Takes back all of it, and its cut, or nothing. Its matches become void.
#[utoipa::path(tag = "Rounds", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The tournament.", body = TournamentView),
    (status = CONFLICT, description = "`already_played`, `tournament_closed`, `round_out_of_turn`"),
))]
#[post("/tournaments/{id}/rounds/{number}/undo")]
async fn undo_round(
    app: App,
    caller: Caller,
    once: Once,
    path: Path<(Uuid, u16)>,
    undo: Json<RoundUndo>,
) -> Answer<Done<TournamentView>> {
    ok(tournaments::undo_round(&app, &caller, &once, path.typed(), undo.0).await?)
}

/// Run the round clock
///
/// Starts, pauses, resumes, extends or clears it, or calls time now. When time is called, each table finishes the set
/// that it is in and is ranked as after its last set. A dealt Bell game ends after its open contest.
#[utoipa::path(tag = "Rounds", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The round.", body = RoundView),
    (status = CONFLICT, description = "`clock_state`, `tournament_closed`"),
))]
#[post("/tournaments/{id}/rounds/{number}/clock")]
async fn run_round_clock(
    app: App,
    caller: Caller,
    once: Once,
    path: Path<(Uuid, u16)>,
    command: Json<ClockCommand>,
) -> Answer<Done<RoundView>> {
    ok(tournaments::run_clock(&app, &caller, &once, path.typed(), command.0).await?)
}

/// Enter a table's result
///
/// For either game: `cards` or `places` by seat, as a match's result takes them. At the Bell `cards` are the cards won,
/// and a dealt game takes only `places`. To change a result, send a `reason` and, in `If-Match`, the `ETag` of the
/// table's match or Bell game. This answer has that too.
#[utoipa::path(tag = "Rounds", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The table.", body = TableView, headers(("ETag" = String))),
    (status = CONFLICT, description = "`wrong_mode`, `bell_wrong_mode`, `match_void`, `limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_record`, `impossible_bell_record`"),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[put("/tournaments/{id}/rounds/{number}/tables/{table}/result")]
async fn enter_table_result(
    app: App,
    caller: Caller,
    if_match: IfMatch,
    path: Path<(Uuid, u16, u16)>,
    given: Json<ResultEntry>,
) -> Answer<TableView> {
    let table = table_results::enter(&app, &caller, &if_match, path.typed(), given.0).await?;
    tagged(table.version, table.value)
}

/// Abandon a table
///
/// Gives up a table that will never have a result, so that the round can end. Nobody at it scores, and its match
/// becomes void.
#[utoipa::path(tag = "Rounds", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The round.", body = RoundView),
    (status = CONFLICT, description = "`already_played`"),
))]
#[post("/tournaments/{id}/rounds/{number}/tables/{table}/abandon")]
async fn abandon_table(
    app: App,
    caller: Caller,
    once: Once,
    path: Path<(Uuid, u16, u16)>,
    remark: Json<Remark>,
) -> Answer<Done<RoundView>> {
    ok(tournaments::abandon_table(&app, &caller, &once, path.typed(), remark.0).await?)
}
