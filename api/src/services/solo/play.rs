//! Moves in a solo session.

use herald_domain::solo::{Command, Refusal};

use super::{log::Session, session::change, view::SoloSession};
use crate::services::prelude::*;

/// Each command goes over all moves. A game by the designer's rules needs a twentieth of these.
const MAX_EVENTS: u64 = 2_000;
const MAX_HAPPENINGS: usize = 20_000;

pub async fn make_move(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: SoloSessionId,
    if_match: &IfMatch,
    command: Command,
) -> Result<Done<SoloSession>> {
    let decide = async |_: &mut Tx, log: &Log<Session>| {
        if log.version > MAX_EVENTS || log.state.happenings >= MAX_HAPPENINGS {
            let detail =
                format!("A session takes at most {MAX_EVENTS} moves and undos, and {MAX_HAPPENINGS} happenings.");
            return Err(Error::new(&codes::LIMIT_REACHED, detail));
        }
        Ok((log.state.record.decide(command.clone()).map_err(refused)?, ()))
    };
    change(app, caller, once, id, if_match, decide, |session, ()| session).await
}

pub async fn undo(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: SoloSessionId,
    if_match: &IfMatch,
) -> Result<Done<SoloSession>> {
    let nothing = || Error::new(&codes::solo::NO_SOLO_MOVE_TO_UNDO, "The session is at its start.");
    let decide = async |_: &mut Tx, log: &Log<Session>| Ok((log.state.record.undo().ok_or_else(nothing)?, ()));
    change(app, caller, once, id, if_match, decide, |session, ()| session).await
}

fn refused(refusal: Refusal) -> Error {
    match refusal {
        Refusal::Over => Error::new(&codes::solo::SOLO_GAME_OVER, "The game is over. Finish the session, or undo."),
        _ => Error::new(&codes::solo::ILLEGAL_SOLO_MOVE, format!("This move cannot be made: {refusal}."))
            .with("card", refusal.card()),
    }
}
