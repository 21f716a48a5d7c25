//! Which game is an account's first try at a challenge.

use super::log::{Entry, PlayedGame};
use crate::{
    services::prelude::*,
    store::dominion_games::{Status, challenges},
    texts::message,
};

/// Settles how a game stands to its challenge, unless that is settled or it has none.
pub(super) async fn enter(tx: &mut Tx, log: &Log<PlayedGame>, owner: Option<AccountId>) -> Result<Option<Entry>> {
    let (Some(challenge), Some(account), None) = (log.state.terms.challenge_id, owner, log.state.entry) else {
        return Ok(None);
    };
    if log.state.is_closed(tx.now) || !challenges::hold(tx, challenge).await? {
        return Ok(Some(Entry::Closed));
    }
    if challenges::claim_try(tx, challenge, account, log.id).await? {
        return Ok(Some(Entry::First));
    }
    require_none_running(tx, challenge, account).await.map(|()| Some(Entry::Repeated))
}

/// A second game beside the first would show the luck that the first has yet to meet.
pub(super) async fn require_none_running(tx: &mut Tx, challenge: ChallengeId, account: AccountId) -> Result<()> {
    match challenges::tries_of(tx, account, &[challenge]).await?.remove(&challenge) {
        Some(first) if first.status == Some(Status::InProgress) => {
            let running = Error::new(&codes::dominion::FIRST_TRY_RUNNING, message!("error.first_try_running"));
            Err(running.with("game_id", first.game_id))
        }
        _ => Ok(()),
    }
}
