//! A game as its player sees it.

use herald_domain::{
    engine::{self, Decision, View, Warning},
    solo::Message,
};

use super::log::{Adviser, GameSummary, PlayedGame};
use crate::{
    services::{
        bots::pars::{self, Par},
        prelude::*,
    },
    store::dominion_games::Status,
    streams::Aggregate,
};

/// A game of solo Dominion that is played in Herald.
#[derive(Debug, Serialize, ToSchema)]
pub struct DominionGame {
    #[serde(flatten)]
    pub summary: GameSummary,
    /// Goes up by one with each change. Send it with a choice.
    pub version: u64,
    /// Left out while the game runs, unless you gave it, and until its challenge has closed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    pub state: View,
    /// What to choose from. Null once the game is over.
    pub decision: Option<Decision>,
    /// What an undo would do now. Null if there is nothing to undo.
    pub undo: Option<Undo>,
    /// After asking for one, until the next change.
    pub hint: Option<Hint>,
    /// What the last choice that stands led to, or the deal.
    pub happenings: Vec<Happening>,
    /// So far. While one of the opponent's cards waits for your answer, its steps are here.
    pub this_turn: Turn,
    pub last_turn: Option<Turn>,
    /// Null unless the game is finished.
    pub result: Option<GameResult>,
    /// Once the game is over, if a search has been started for its kingdom.
    pub par: Option<Par>,
    /// About your rule version.
    pub warnings: Vec<Warning>,
}

/// An undo `misplays` the game if the choice showed a card, a marker or a roll that was hidden.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
#[schema(as = DominionUndo)]
#[serde(rename_all = "snake_case")]
pub enum Undo {
    Free,
    Misplays,
}

/// What a bot would choose now.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = DominionHint)]
pub struct Hint {
    /// The id of one of the decision's choices.
    pub choice: String,
    pub label: Message,
    pub bot: Adviser,
}

/// One thing that happened, and a sentence for it.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = DominionHappening)]
pub struct Happening {
    pub event: engine::Event,
    pub message: Message,
}

/// What happened in one turn.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = DominionTurn)]
pub struct Turn {
    pub turn: u32,
    /// An Outpost's turn has the number of the turn before it.
    pub extra: bool,
    /// Up to the drawing of your next hand.
    pub you: Vec<Happening>,
    /// The opponent's two steps, with what they made you do.
    pub opponent: Vec<Happening>,
}

/// A turn of a replay.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = DominionReplayedTurn)]
pub struct ReplayedTurn {
    #[serde(flatten)]
    pub turn: Turn,
    /// At the turn's first decision.
    pub state: View,
    /// The ids of the choices that stand, in their order.
    pub choices: Vec<String>,
}

/// How a game came out.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
#[schema(as = DominionGameResult)]
pub struct GameResult {
    pub score: i32,
    pub turns: u32,
    pub points_a_turn: f64,
    /// `points_a_turn` divided by par. Null until par is known, and unless it is above 0.
    pub share: Option<f64>,
}

impl GameResult {
    pub(super) fn new(score: i32, turns: u32, par: Option<f64>) -> Self {
        let points_a_turn = f64::from(score) / f64::from(turns);
        Self { score, turns, points_a_turn, share: pars::share(points_a_turn, par) }
    }
}

fn told<'a>(events: impl IntoIterator<Item = &'a engine::Event>) -> Vec<Happening> {
    events.into_iter().map(|event| Happening { event: event.clone(), message: event.message() }).collect()
}

impl Turn {
    fn of(played: &engine::Turn) -> Self {
        Self {
            turn: played.view.turn,
            extra: played.view.extra_turn,
            you: told(played.you.iter().copied()),
            opponent: told(played.opponent.iter().copied()),
        }
    }
}

impl ReplayedTurn {
    pub(super) fn of(played: &engine::Turn) -> Self {
        let choices = played.choices.iter().map(|&choice| choice.to_owned()).collect();
        Self { turn: Turn::of(played), state: played.view.clone(), choices }
    }
}

impl PlayedGame {
    /// The par that the player is shown.
    pub(super) async fn par_at_end(&self, connection: &mut Connection) -> Result<Option<Par>> {
        match self.status() {
            Status::InProgress => Ok(None),
            Status::Finished | Status::GivenUp => pars::find(connection, &self.terms.setup).await,
        }
    }
}

impl DominionGame {
    pub(super) fn of(log: &Log<PlayedGame>, now: Time, par: Option<Par>) -> Result<Self> {
        let (game, summary) = (&log.state, PlayedGame::summarize(log));
        let (last, goes_on) = (game.record.last(), summary.status == Status::InProgress);
        let (state, decision, warnings) = match last.end() {
            Some(end) => (end.clone(), None, Vec::new()),
            None => {
                let setup = game.engine_setup()?;
                let (warnings, running) = (setup.warnings().to_vec(), game.record.game(setup));
                (running.view(), running.decision().filter(|_| goes_on).cloned(), warnings)
            }
        };
        let hint = game.hint.as_ref().and_then(|advice| {
            let offered = decision.as_ref()?.choices.iter().find(|choice| choice.id == advice.choice)?;
            Some(Hint { choice: advice.choice.clone(), label: offered.label.clone(), bot: advice.bot })
        });
        let undo = if last.saw_hidden() { Undo::Misplays } else { Undo::Free };
        let (turns, known_par) = (game.record.turns(), par.as_ref().and_then(Par::known));
        let mut latest = turns.iter().rev().map(Turn::of);
        Ok(Self {
            summary,
            version: log.version,
            seed: game.seed(now),
            state,
            decision,
            undo: (goes_on && last.choice().is_some()).then_some(undo),
            hint,
            happenings: told(last.events()),
            this_turn: latest.next().ok_or_else(|| Error::internal("it has no turn"))?,
            last_turn: latest.next(),
            result: last.end().map(|end| GameResult::new(end.score, end.turn, known_par)),
            par,
            warnings,
        })
    }
}
