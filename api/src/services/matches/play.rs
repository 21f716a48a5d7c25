//! What players do.

use herald_domain::{
    deck::Seat,
    rebellion::{Command, MatchView, Move},
};

use super::{
    change::{Changed, Request},
    read::{MatchDetail, view},
};
use crate::{auth::OpenTo, services::prelude::*};

/// Who gives up.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MatchResignation)]
pub struct Resignation {
    /// A player may leave out their own.
    pub seat: Option<Seat>,
}

/// Answers without names, which would cost the busiest route two more queries.
pub async fn make_move(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: MatchId,
    choice: Move,
) -> Result<Changed<MatchView>> {
    let request = Request { caller, id, once, if_match: &IfMatch::Absent, open_to: OpenTo::Players };
    let command =
        |seat: Option<Seat>| Ok(Command::Move { seat: seat.ok_or_else(|| Error::not_found("seat"))?, choice });
    request.run(app, command, async |_, game| Ok(view(caller, game))).await
}

pub async fn resign(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: MatchId,
    who: Resignation,
) -> Result<Changed<MatchDetail>> {
    let request = Request { caller, id, once, if_match: &IfMatch::Absent, open_to: OpenTo::PlayersAndStaff };
    let nobody = || Error::new(&codes::MISSING_FIELD, "Say which `seat` resigns.").at("/seat");
    request.show(app, |by| Ok(Command::Resign { seat: who.seat.or(by).ok_or_else(nobody)?, by })).await
}
