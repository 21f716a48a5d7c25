//! Logging a solo game that is over as a playtest.

use std::collections::BTreeMap;

use herald_domain::{
    dominion::{COUNTS, CardCounts, MAX_DECK_NAMES, Playtest, SCORES},
    solo::Event,
    text::{Name, Notes},
};

use super::{log::Session, session::change, view::SoloSession};
use crate::{
    services::{
        dominion::{self, PlaytestView},
        prelude::*,
    },
    texts::message,
};

/// What Herald cannot know about a solo game. With neither `score` nor `deck`, the reported deck is logged and scored.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SoloFinish {
    /// The score, bonus points included. Given without `deck`, no deck is logged.
    #[schema(minimum = -1000, maximum = 10_000)]
    pub score: Option<i32>,
    /// The deck as counted at the end: up to 100 names, each with 0 to 1,000 copies.
    #[schema(value_type = Option<BTreeMap<String, u32>>)]
    pub deck: Option<CardCounts>,
    pub player: Option<Name>,
    pub strategy: Option<Name>,
    pub misplayed: bool,
    pub notes: Option<Notes>,
    /// A study to log the playtest into.
    pub study_id: Option<StudyId>,
}

/// A finished solo session, and the playtest that it became.
#[derive(Debug, Serialize, ToSchema)]
pub struct FinishedSoloSession {
    pub session: SoloSession,
    pub playtest: PlaytestView,
}

pub async fn finish(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: SoloSessionId,
    if_match: &IfMatch,
    finish: SoloFinish,
) -> Result<Done<FinishedSoloSession>> {
    finish.check()?;
    let decide = async |tx: &mut Tx, Log { state: session, .. }: &Log<Session>| {
        let piles = Some(session.record.setup.kingdom.len());
        let playtest = dominion::log_within(app, tx, caller, finish.study_id, finish.playtest(session)?, piles).await?;
        Ok((Event::Finished { playtest_id: playtest.id.into() }, playtest))
    };
    change(app, caller, once, id, if_match, decide, |session, playtest| FinishedSoloSession { session, playtest }).await
}

impl SoloFinish {
    fn check(&self) -> Result<()> {
        if self.score.is_some_and(|score| !SCORES.contains(&score)) {
            return Err(Error::invalid(
                "/score",
                message!("detail.solo.score", low = SCORES.start(), high = SCORES.end()),
            ));
        }
        let fits = |deck: &CardCounts| deck.len() <= MAX_DECK_NAMES && deck.values().all(|n| COUNTS.contains(n));
        if !self.deck.as_ref().is_none_or(fits) {
            let detail = format!("A deck has up to {MAX_DECK_NAMES} names, each with 0 to {} copies.", COUNTS.end());
            return Err(Error::invalid("/deck", detail));
        }
        Ok(())
    }

    fn playtest(&self, session: &Session) -> Result<Playtest> {
        let game = session.record.game().map_err(Error::internal)?;
        if game.state().ending.is_none() {
            let detail = "By the reported gains the game goes on. Report any that are missing, and end the turn.";
            return Err(Error::new(&codes::solo::SOLO_GAME_NOT_OVER, detail));
        }
        // Who gives only a score has probably not reported every trashed card, so that deck is not to be trusted.
        let mut playtest = game.playtest(self.deck.clone().or(self.score.map(|_| BTreeMap::new())));
        playtest.score = self.score.unwrap_or(playtest.score);
        playtest.rules = Some(session.record.setup.rules_name.clone());
        playtest.played_at = Some(session.started_at);
        (playtest.player, playtest.strategy) = (self.player.clone(), self.strategy.clone());
        (playtest.misplayed, playtest.notes) = (self.misplayed, self.notes.clone());
        Ok(playtest)
    }
}
