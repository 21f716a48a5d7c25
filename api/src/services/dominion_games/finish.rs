//! Logging a game that has ended as a playtest.

use herald_domain::engine::View;

use super::log::{Logged, PlayedGame};
use crate::{
    services::{bots::known::rules_hash, dominion, prelude::*},
    store::dominion::playtests,
};

/// Into the game's study, or if that refuses it as the player's own. A game still ends when both are refused.
pub(super) async fn log_playtest(
    app: &App,
    tx: &mut Tx,
    caller: &Caller,
    id: Uuid,
    game: &PlayedGame,
    end: &View,
) -> Result<Option<Logged>> {
    let (setup, mut playtest) = (&game.terms.setup, end.playtest());
    playtest.rules = Some(setup.rules_name.clone());
    (playtest.played_at, playtest.misplayed) = (Some(game.started_at), !game.misplays.is_empty());
    for study_id in game.terms.study_id.map(Some).into_iter().chain([None]) {
        match dominion::log_within(app, tx, caller, study_id, playtest.clone(), Some(setup.kingdom.len())).await {
            Ok(logged) => {
                playtests::mark_played(tx, logged.id, Some((id, rules_hash(&setup.rules)?))).await?;
                return Ok(Some(Logged { playtest_id: logged.id, study_id }));
            }
            Err(error) if is_refusal(&error) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}

/// These come before anything is written.
fn is_refusal(error: &Error) -> bool {
    [codes::NOT_FOUND, codes::FORBIDDEN, codes::LIMIT_REACHED, codes::INVALID_FIELD].iter().any(|code| error.is(code))
}
