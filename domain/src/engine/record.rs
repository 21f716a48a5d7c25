//! What is stored of a person's game. It holds what happened, so reading it runs no card's code, and going on runs only
//! that of the turn in hand.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Event, Game, NotOffered, Saved, Setup, View};
use crate::solo::Happening;

/// The deal or a choice, and what came of it. It may tell the luck to come, so it is not for the player's eyes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Step {
    choice: Option<String>,
    events: Vec<Event>,
    saw_hidden: bool,
    /// Where a turn begins or the game ends, and where the steps before it no longer lead to this one.
    checkpoint: Option<Box<Checkpoint>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Checkpoint {
    saved: Saved,
    view: View,
}

/// The steps that stand.
#[derive(Debug, Clone)]
pub struct Record {
    start: Arc<Checkpoint>,
    steps: Vec<Arc<Step>>,
}

/// One turn, as it was played.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Turn<'a> {
    /// At its first decision.
    pub view: &'a View,
    pub choices: Vec<&'a str>,
    /// Up to the drawing of the next hand.
    pub you: Vec<&'a Event>,
    /// The two steps, with what they made the player do.
    pub opponent: Vec<&'a Event>,
}

impl Step {
    pub fn deal(setup: Setup, seed: u64) -> Self {
        let (game, events) = Game::start(setup, seed);
        Self { choice: None, events, saw_hidden: true, checkpoint: Some(Checkpoint::of(&game)) }
    }

    /// `None` for the deal.
    pub fn choice(&self) -> Option<&str> {
        self.choice.as_deref()
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether an unknown card, a marker or a roll was seen, so that taking it back would be an advantage.
    pub fn saw_hidden(&self) -> bool {
        self.saw_hidden
    }

    /// How the game ended, if it did here.
    pub fn end(&self) -> Option<&View> {
        self.checkpoint.as_ref().filter(|checkpoint| checkpoint.saved.is_over()).map(|checkpoint| &checkpoint.view)
    }
}

impl Checkpoint {
    fn of(game: &Game) -> Box<Self> {
        Box::new(Self { saved: game.saved().clone(), view: game.view() })
    }
}

impl Record {
    /// `None` unless the step is a deal.
    pub fn new(deal: Step) -> Option<Self> {
        let start = Arc::from(deal.checkpoint.clone().filter(|_| deal.choice.is_none())?);
        Some(Self { start, steps: vec![Arc::new(deal)] })
    }

    pub fn push(&mut self, step: Step) {
        self.steps.push(Arc::new(step));
    }

    /// Takes back the last choice. The deal stays.
    pub fn undo(&mut self) {
        self.steps.truncate(self.steps.len().max(2) - 1);
    }

    pub fn last(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    /// As the turn in hand began, or as the game ended.
    pub fn last_view(&self) -> &View {
        &self.last_checkpoint().view
    }

    fn last_checkpoint(&self) -> &Checkpoint {
        self.steps.iter().rev().find_map(|step| step.checkpoint.as_deref()).unwrap_or(&self.start)
    }

    fn saved(&self) -> Saved {
        let since = self.steps.iter().rposition(|step| step.checkpoint.is_some()).map_or(0, |place| place + 1);
        let mut saved = self.last_checkpoint().saved.clone();
        saved.choices.extend(self.steps[since..].iter().filter_map(|step| step.choice.clone()));
        saved
    }

    /// The game as it stands. After a card's correction it may wait at an earlier choice of the turn in hand.
    pub fn game(&self, setup: impl Into<Arc<Setup>>) -> Game {
        let (setup, mut saved) = (setup.into(), self.saved());
        loop {
            // A corrected card may ask less, and the stored choices must not then carry the game past its record.
            let game = Game::resume(Arc::clone(&setup), saved.clone());
            if game.saved().is_in_turn_of(&saved) || saved.choices.pop().is_none() {
                return game;
            }
        }
    }

    /// What a choice leads to. The record stays as it is until that is pushed.
    pub fn choose(&self, setup: impl Into<Arc<Setup>>, choice: &str) -> Result<Step, NotOffered> {
        let (mut game, mut expected) = (self.game(setup), self.saved());
        let progress = game.choose(choice)?;
        expected.choices.push(choice.to_owned());
        let follows = game.saved().is_in_turn_of(&expected) && game.saved().choices == expected.choices;
        Ok(Step {
            choice: Some(choice.to_owned()),
            events: progress.events,
            saw_hidden: progress.saw_hidden,
            checkpoint: (!follows).then(|| Checkpoint::of(&game)),
        })
    }

    /// From the first to the one in hand.
    pub fn turns(&self) -> Vec<Turn<'_>> {
        let begin = |view| Turn { view, choices: Vec::new(), you: Vec::new(), opponent: Vec::new() };
        let (mut turns, mut turn, mut cleaned_up) = (Vec::new(), begin(&self.start.view), false);
        for step in &self.steps {
            turn.choices.extend(step.choice());
            for event in &step.events {
                match event {
                    Event::TurnBegan { .. } => {
                        if let Some(checkpoint) = step.checkpoint.as_ref().filter(|_| step.choice.is_some()) {
                            turns.push(std::mem::replace(&mut turn, begin(&checkpoint.view)));
                        }
                        cleaned_up = false;
                    }
                    _ if !turn.opponent.is_empty() => turn.opponent.push(event),
                    Event::Solo { happening } if cleaned_up && !matches!(happening, Happening::Ended { .. }) => {
                        turn.opponent.push(event);
                    }
                    _ => {
                        cleaned_up |= *event == Event::CleanedUp;
                        turn.you.push(event);
                    }
                }
            }
        }
        turns.push(turn);
        turns
    }
}
