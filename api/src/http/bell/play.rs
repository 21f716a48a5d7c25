//! Routes for playing a Bell game without a WebSocket.

use actix_web::{HttpRequest, HttpResponse, Responder, get, post};
use herald_domain::bell::{ClockReading, GameView, Ring};
use serde::Serialize;
use uuid::Uuid;

use super::relay;
use crate::{
    app::App,
    auth::{Action, Caller},
    error::Result,
    http::{
        Routes,
        answer::ok,
        extract::{Json, Path, Query},
    },
    services::bell::live::{BellClockRequest, BellFlip, BellFlipAnswer, BellRingAnswer, Place, Table, Visit, Wait},
};

pub fn routes(routes: &mut Routes) {
    routes.service(watch_bell_game).service(sample_bell_clock).service(flip_bell_card).service(ring_bell);
}

/// Wait for a Bell game to change
///
/// A long poll: ask again at once, with the answer's `version` as `after`. A new card is in `open`. Polling keeps a
/// player present.
#[utoipa::path(tag = "Bell", security((), ("bearer" = [])), params(Wait), responses(
    (status = OK, description = "The live view.", body = GameView),
    (status = SERVICE_UNAVAILABLE, description = "`bell_game_moving`"),
))]
#[get("/bell/games/{id}/live")]
async fn watch_bell_game(
    app: App,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
    wait: Query<Wait>,
) -> Result<HttpResponse> {
    let visit = Visit::new(&app, &caller, Action::Read, id.0).await?;
    at_table(&app, &request, id.0, Vec::new(), async |table| table.watch(visit, wait.0).await).await
}

/// Sample a Bell player's clock
///
/// Send `{}`, then answer each `ping` at once with your clock's reading. The server times each round trip. Take eight
/// samples before playing, and a few more every ten seconds or so.
#[utoipa::path(tag = "Bell", security(("bearer" = [])), responses(
    (status = OK, description = "The next ping.", body = ClockReading),
    (status = CONFLICT, description = "`bell_unknown_ping`"),
    (status = SERVICE_UNAVAILABLE, description = "`bell_game_moving`"),
))]
#[post("/bell/games/{id}/clock")]
async fn sample_bell_clock(
    app: App,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
    given: Json<BellClockRequest>,
) -> Result<HttpResponse> {
    let visit = Visit::new(&app, &caller, Action::Play, id.0).await?;
    let sample = async |table: &Table| table.sample_clock(visit, given.0).await;
    at_table(&app, &request, id.0, serde_json::to_vec(&given.0)?, sample).await
}

/// Flip a Bell card
///
/// On your turn. The card comes through the live view, to you as to everyone, once the open contest has closed. Sending
/// it again is harmless.
#[utoipa::path(tag = "Bell", security(("bearer" = [])), responses(
    (status = OK, description = "The receipt.", body = BellFlipAnswer),
    (status = CONFLICT, description =
        "`bell_not_your_turn`, `bell_no_such_contest`, `bell_wrong_mode`, `bell_game_not_started`, `bell_game_over`"),
    (status = SERVICE_UNAVAILABLE, description = "`bell_game_moving`"),
))]
#[post("/bell/games/{id}/flips")]
async fn flip_bell_card(
    app: App,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
    flip: Json<BellFlip>,
) -> Result<HttpResponse> {
    let visit = Visit::new(&app, &caller, Action::Play, id.0).await?;
    at_table(&app, &request, id.0, serde_json::to_vec(&flip.0)?, async |table| table.flip(visit, flip.0).await).await
}

/// Ring the bell
///
/// The verdict comes through the live view. A player has one ring in each contest, so sending it again is harmless.
#[utoipa::path(tag = "Bell", security(("bearer" = [])), responses(
    (status = OK, description = "The receipt.", body = BellRingAnswer),
    (status = CONFLICT, description = "`bell_no_such_contest`, `bell_game_not_started`, `bell_game_over`"),
    (status = SERVICE_UNAVAILABLE, description = "`bell_game_moving`"),
))]
#[post("/bell/games/{id}/rings")]
async fn ring_bell(
    app: App,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
    ring: Json<Ring>,
) -> Result<HttpResponse> {
    let visit = Visit::new(&app, &caller, Action::Play, id.0).await?;
    let here = async |table: &Table| table.ring(visit, ring.0).await;
    at_table(&app, &request, id.0, serde_json::to_vec(&ring.0)?, here).await
}

/// Answers from the game's task if it runs here, and otherwise passes the request on with `body`.
async fn at_table<T: Serialize>(
    app: &App,
    request: &HttpRequest,
    id: Uuid,
    body: Vec<u8>,
    here: impl AsyncFn(&Table) -> Result<T>,
) -> Result<HttpResponse> {
    relay::wherever(app, request, id, async |place| match place {
        Place::Here(table) => Ok(ok(here(&table).await?)?.respond_to(request)),
        Place::Elsewhere(url) => relay::pass_back(relay::forward(&url, request, body.clone()).await?).await,
    })
    .await
}
