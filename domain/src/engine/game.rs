//! A person's game, one choice at a time.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Decision, Event, Invalid, Setup, Strategy, View, luck::Luck, person::Person, state::State, strategy::Plan,
    table::Table,
};
use crate::{dominion::Playtest, texts::english};

/// All that is needed to go on with a game: how its turn began, and the choices since. It tells the luck to come, so it
/// is not for the player's eyes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Saved {
    turn_start: Box<State>,
    pub(super) choices: Vec<String>,
}

/// What came of a choice.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    pub events: Vec<Event>,
    /// Whether an unknown card, a marker or a roll was seen, so that taking the choice back would be an advantage.
    pub saw_hidden: bool,
}

/// A choice that the decision does not list, or any choice once the game is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{}", english!("refusal.engine.not_offered"))]
pub struct NotOffered;

/// A game that has run until it needs a decision, or to its end.
#[derive(Debug, Clone)]
pub struct Game {
    pub(super) setup: Arc<Setup>,
    saved: Saved,
    pub(super) state: Box<State>,
    decision: Option<Decision>,
    score: i32,
}

/// A game, what happened since the last answer in it, and the id of the choice that a bot would make next.
struct Reached {
    game: Game,
    events: Vec<Event>,
    advice: Option<String>,
}

impl Game {
    /// Deals, and runs to the first decision. With one seed, the opponent's markers and rolls come in the same order
    /// whatever the player does.
    pub fn start(setup: impl Into<Arc<Setup>>, seed: u64) -> (Self, Vec<Event>) {
        let setup = setup.into();
        let plan = Plan::unchecked(&setup, &Strategy::default());
        let mut table = Table::new(&setup, &plan, Person::taking_advice());
        table.deal(Luck::new(seed, 0));
        let mut events = table.player.events;
        let reached = run(&setup, &plan, Saved::at(table.state));
        events.extend(reached.events);
        (reached.game, events)
    }

    /// Goes on from what [`saved`](Self::saved) gave, under the same setup. If a card has been corrected since and a
    /// choice of the turn is no longer offered, the game waits at that choice.
    pub fn resume(setup: impl Into<Arc<Setup>>, saved: Saved) -> Self {
        let setup = setup.into();
        run(&setup, &Plan::unchecked(&setup, &Strategy::default()), saved).game
    }

    /// To undo a choice, resume from what this gave before it.
    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    /// `None` once the game is over.
    pub fn decision(&self) -> Option<&Decision> {
        self.decision.as_ref()
    }

    /// Makes a choice by its id, and runs to the next decision.
    pub fn choose(&mut self, choice: &str) -> Result<Progress, NotOffered> {
        self.decision.iter().flat_map(|decision| &decision.choices).find(|it| it.id == choice).ok_or(NotOffered)?;
        let mut saved = self.saved.clone();
        saved.choices.push(choice.to_owned());
        let Reached { game, events, .. } = run(&self.setup, &Plan::unchecked(&self.setup, &Strategy::default()), saved);
        let saw_hidden = game.state.luck != self.state.luck;
        *self = game;
        Ok(Progress { events, saw_hidden })
    }

    /// The id of the choice that a bot with this strategy would make now.
    pub fn hint(&self, strategy: &Strategy) -> Result<Option<String>, Invalid> {
        Ok(run(&self.setup, &Plan::new(&self.setup, strategy)?, self.saved.clone()).advice)
    }

    pub fn view(&self) -> View {
        View::of(&self.setup, &self.state, self.score)
    }

    /// The game so far, with its deck and counters.
    pub fn playtest(&self) -> Playtest {
        self.view().playtest()
    }
}

impl Saved {
    pub(super) fn at(turn_start: State) -> Self {
        Self { turn_start: Box::new(turn_start), choices: Vec::new() }
    }

    pub(super) fn is_over(&self) -> bool {
        self.turn_start.counts.over
    }

    pub(super) fn is_in_turn_of(&self, other: &Self) -> bool {
        let place = |Self { turn_start, .. }: &Self| {
            (turn_start.counts.turn, turn_start.counts.extra_turn, turn_start.counts.over)
        };
        place(self) == place(other)
    }
}

fn run(setup: &Arc<Setup>, plan: &Plan, mut saved: Saved) -> Reached {
    let mut table = Table::new(setup, plan, Person::answering(&saved.choices));
    table.state.clone_from(&saved.turn_start);
    while !table.state.counts.over && table.player.waiting.is_none() {
        table.take_turn();
        let answered = std::mem::take(&mut table.player.answered);
        if table.player.waiting.is_some() {
            saved.choices.truncate(answered);
        } else {
            saved.choices.drain(..answered);
            *saved.turn_start = table.state.clone();
        }
    }
    let (mut decision, mut advice) = (None, None);
    if let Some(waiting) = table.player.waiting.take() {
        (decision, advice) = (Some(waiting.question.decision(setup)), Some(waiting.advice.id(setup)));
        table.state = waiting.state;
    }
    let events = table.player.events.split_off(table.player.before_last_answer);
    let game = Game { setup: Arc::clone(setup), saved, score: table.score(), state: Box::new(table.state), decision };
    Reached { game, events, advice }
}
