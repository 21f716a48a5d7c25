//! What the player reports.

use serde::{Deserialize, Serialize};

use super::{Effect, Game, Happening, companion::Play, opponent::Steps};
use crate::{dominion::Card, texts::english};

const MAX_CARDS: usize = 30;
const MAX_BONUS: u32 = 100;

/// One report from the player.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloCommand))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Command {
    /// Ends the turn once the next hand is drawn, and lets the opponent move.
    EndTurn {
        /// What was bought this turn. Each brings a Curse for each Embargo token on its pile.
        #[serde(default)]
        #[cfg_attr(feature = "openapi", schema(max_items = 30))]
        buys: Vec<Card>,
        /// A card in the new hand or in play that stops this turn's Attacks.
        #[serde(default)]
        defence: Option<Card>,
    },
    /// Plays a kingdom card, for its solo ruling.
    Play {
        card: Card,
        /// Where an Embargo token goes.
        #[serde(default)]
        pile: Option<Card>,
    },
    /// Cards gained from the supply during the turn, other than by buying.
    Gain {
        #[cfg_attr(feature = "openapi", schema(min_items = 1, max_items = 30))]
        cards: Vec<Card>,
    },
    /// Cards gained from the supply because of the opponent's card, such as Torturer's Curse. This can end the game.
    Suffer {
        #[cfg_attr(feature = "openapi", schema(min_items = 1, max_items = 30))]
        cards: Vec<Card>,
    },
    /// Cards trashed from the player's deck.
    Trash {
        #[cfg_attr(feature = "openapi", schema(min_items = 1, max_items = 30))]
        cards: Vec<Card>,
    },
    /// Cards put back in the supply, as by Ambassador.
    Return {
        #[cfg_attr(feature = "openapi", schema(min_items = 1, max_items = 30))]
        cards: Vec<Card>,
    },
    /// The card that the opponent's Swindler trashed.
    Swindled { card: Card },
    /// Bonus points that Herald does not count by itself.
    Bonus {
        #[cfg_attr(feature = "openapi", schema(minimum = -100, maximum = 100))]
        points: i32,
    },
}

/// Why a game cannot be set up, or a move made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    #[error("{}", english!("refusal.solo.piles", wanted, given))]
    KingdomSize { wanted: u8, given: usize },
    #[error("{}", english!("refusal.solo.bad_pile", card = .0))]
    BadPile(Card),
    #[error("the rules cannot be played; `Rules::changed` says why")]
    UnsoundRules,
    #[error("the game is over")]
    Over,
    #[error("{0} is not in this game's supply")]
    NotInSupply(Card),
    #[error("the {0} pile is empty")]
    SoldOut(Card),
    #[error("the deck has no {0} left; report its gain first")]
    NotInDeck(Card),
    #[error("{0} is no defence under these rules")]
    NoDefence(Card),
    #[error("{0} needs the pile for its token")]
    PileNeeded(Card),
    #[error("{0} takes no pile")]
    PileNotNeeded(Card),
    #[error("no Swindler is waiting for a card")]
    NoSwindle,
    #[error("a move lists 1 to {MAX_CARDS} cards")]
    CardCount,
    #[error("a move scores at most {MAX_BONUS} points either way")]
    BonusSize,
}

impl Refusal {
    /// The card at fault, if one is.
    pub fn card(self) -> Option<Card> {
        match self {
            Self::BadPile(card)
            | Self::NotInSupply(card)
            | Self::SoldOut(card)
            | Self::NotInDeck(card)
            | Self::NoDefence(card)
            | Self::PileNeeded(card)
            | Self::PileNotNeeded(card) => Some(card),
            _ => None,
        }
    }
}

impl Game<'_> {
    /// Makes a move, all or nothing, and says what happened.
    pub fn play(&mut self, command: &Command) -> Result<Vec<Happening>, Refusal> {
        let mut game = self.clone();
        let happenings = Play::run(&mut game, command)?;
        *self = game;
        Ok(happenings)
    }
}

impl Play<'_, '_> {
    pub fn obey(&mut self, command: &Command) -> Result<(), Refusal> {
        // The opponent's last card may still have to be resolved when the game is over.
        let needs_turn = matches!(
            command,
            Command::EndTurn { .. } | Command::Play { .. } | Command::Gain { .. } | Command::Return { .. }
        );
        if self.game.state.ending.is_some() && needs_turn {
            return Err(Refusal::Over);
        }
        let undecided = self.game.state.ending.is_none() && self.due_ending().is_none();
        match *command {
            Command::EndTurn { ref buys, defence } => {
                if !buys.is_empty() {
                    each(buys, |card| self.buy(card))?;
                }
                if let Some(card) = defence.filter(|card| !self.game.rules.defences.contains(card)) {
                    return Err(Refusal::NoDefence(card));
                }
                defence.map(|card| self.supplied(card)).transpose()?;
                self.end_turn(defence);
            }
            Command::Play { card, pile } => self.play_card(card, pile)?,
            Command::Gain { ref cards } | Command::Suffer { ref cards } => each(cards, |card| self.take(card))?,
            Command::Trash { ref cards } => each(cards, |card| self.give_up(card, Happening::Trashed { card }))?,
            Command::Return { ref cards } => each(cards, |card| {
                self.supplied(card)?;
                self.give_up(card, Happening::Returned { card })
            })?,
            Command::Swindled { .. } if self.game.state.swindles_open == 0 => return Err(Refusal::NoSwindle),
            Command::Swindled { card } => {
                self.give_up(card, Happening::Swindled { card })?;
                self.replace_swindled(card);
            }
            Command::Bonus { points } if points.unsigned_abs() > MAX_BONUS => return Err(Refusal::BonusSize),
            Command::Bonus { points } => self.emit(Happening::Bonus { points }),
        }
        if undecided && matches!(command, Command::Suffer { .. } | Command::Swindled { .. }) {
            self.end_in_step_two();
        }
        Ok(())
    }

    fn supplied(&self, card: Card) -> Result<super::Pile, Refusal> {
        self.game.pile(card).ok_or(Refusal::NotInSupply(card))
    }

    fn take(&mut self, card: Card) -> Result<(), Refusal> {
        if self.supplied(card)?.left == 0 {
            return Err(Refusal::SoldOut(card));
        }
        self.gain(card);
        Ok(())
    }

    fn buy(&mut self, card: Card) -> Result<(), Refusal> {
        self.take(card)?;
        let curses = self.supplied(card)?.embargo_tokens.min(self.supplied(Card::CURSE)?.left.into());
        (0..curses).for_each(|_| self.gain(Card::CURSE));
        Ok(())
    }

    fn give_up(&mut self, card: Card, how: Happening) -> Result<(), Refusal> {
        if !self.game.state.deck.contains_key(&card) {
            return Err(Refusal::NotInDeck(card));
        }
        self.emit(how);
        Ok(())
    }

    fn play_card(&mut self, card: Card, pile: Option<Card>) -> Result<(), Refusal> {
        self.supplied(card)?;
        let effect = self.game.rules.you_play.get(&card);
        match (effect.is_some_and(Effect::needs_pile), pile) {
            (true, None) => return Err(Refusal::PileNeeded(card)),
            (false, Some(_)) => return Err(Refusal::PileNotNeeded(card)),
            _ => pile.map(|pile| self.supplied(pile)).transpose()?,
        };
        self.emit(Happening::Played { card });
        self.resolve_yours(card, pile);
        Ok(())
    }
}

fn each(cards: &[Card], step: impl FnMut(Card) -> Result<(), Refusal>) -> Result<(), Refusal> {
    if !(1..=MAX_CARDS).contains(&cards.len()) {
        return Err(Refusal::CardCount);
    }
    cards.iter().copied().try_for_each(step)
}
