//! The opponent for a player with real cards, who is told what to do with them.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    Act, Command, Game, Happening, Message, Refusal,
    opponent::{Chance, Markers, Opponent, Ruling, Step, Steps, affordable},
    piles::{Id, Set, id_of},
};
use crate::{dominion::Card, message};

/// One move in the making.
pub(super) struct Play<'g, 'r> {
    pub game: &'g mut Game<'r>,
    opponent: &'g Opponent<&'r Act>,
    rng: ChaCha8Rng,
    happenings: Vec<Happening>,
    /// The card whose ruling is being followed, and the pile that the player named for it.
    resolving: (Card, Option<Card>),
}

impl<'g, 'r> Play<'g, 'r> {
    /// A refused move may leave the game half changed.
    pub fn run(game: &mut Game<'r>, command: &Command) -> Result<Vec<Happening>, Refusal> {
        // Chance depends on the seed and the place in the game, so a move that is undone and made again goes the same way.
        let within_turn = if matches!(command, Command::EndTurn { .. }) { u32::MAX } else { game.chances };
        let mut rng = ChaCha8Rng::seed_from_u64(game.seed);
        rng.set_stream(u64::from(game.state.turn) << 32 | u64::from(within_turn));
        let opponent = &game.opponent.clone();
        let mut play = Play { game, opponent, rng, happenings: Vec::new(), resolving: (Card::COPPER, None) };
        play.obey(command)?;
        Ok(play.happenings)
    }

    pub fn emit(&mut self, happening: Happening) {
        self.game.apply(&happening);
        self.happenings.push(happening);
    }

    pub fn end_turn(&mut self, defence: Option<Card>) {
        let turn = self.game.state.turn;
        self.emit(Happening::TurnEnded { turn });
        self.steps(turn, self.game.state.interaction_skipped, |play| id_of(&play.game.cards, defence?));
        if self.goes_on() {
            self.emit(Happening::TurnBegan { turn: turn + 1 });
        }
    }

    /// Checks for the end after a gain that belongs to the last step 2, although the next turn was announced.
    pub fn end_in_step_two(&mut self) {
        if let Some(ending) = self.due_ending() {
            self.emit(Happening::Ended { ending, turns: (self.game.state.turn - 1).max(1) });
        }
    }

    pub fn resolve_yours(&mut self, card: Card, pile: Option<Card>) {
        self.resolve(card, id_of(&self.game.cards, card).and_then(|card| self.opponent.you_play(card)), pile);
    }

    fn resolve(&mut self, card: Card, ruling: Option<&'g Ruling<&'r Act>>, pile: Option<Card>) {
        self.resolving = (card, pile);
        match ruling {
            Some(ruling) => self.follow(ruling),
            None => self.emit(Happening::Ordinary { card }),
        }
    }

    fn offer(&self, mut cards: Vec<Card>) -> Option<Happening> {
        cards.retain(|&card| self.game.in_stock(card));
        cards.dedup();
        (!cards.is_empty()).then_some(Happening::Offered { cards })
    }

    pub fn gain(&mut self, card: Card) {
        let stocked = self.game.in_stock(card);
        self.emit(if stocked {
            Happening::Gained { card, outside_supply: false }
        } else {
            Happening::SoldOut { card }
        });
    }

    pub fn replace_swindled(&mut self, trashed: Card) {
        if let Some(pile) = self.swindled_for(trashed) {
            self.gain(self.card(pile));
        }
    }

    fn card(&self, pile: Id) -> Card {
        self.game.cards[usize::from(pile)]
    }
}

impl<'g, 'r> Steps<'g> for Play<'g, 'r> {
    type Deed = &'r Act;

    fn opponent(&self) -> &'g Opponent<&'r Act> {
        self.opponent
    }

    fn markers(&mut self) -> &mut Markers {
        &mut self.game.markers
    }

    fn stocked(&self) -> Set {
        (0..).zip(&self.game.state.supply).filter(|(_, pile)| pile.left > 0).map(|(id, _)| id).collect()
    }

    fn embargo_tokens(&self, pile: Id) -> u32 {
        self.game.state.supply[usize::from(pile)].embargo_tokens
    }

    fn is_over(&self) -> bool {
        self.game.state.ending.is_some()
    }

    /// Straight from ChaCha's words, because `rand`'s own sampling may change between releases.
    fn below(&mut self, _: Chance, bound: usize) -> usize {
        usize::try_from(self.rng.next_u64() % bound as u64).unwrap_or(0)
    }

    fn happen(&mut self, step: Step) {
        let happening = step.happening(&self.game.cards, self.game.state.turn);
        let Happening::Turned { markers: turned } = happening else { return self.emit(happening) };
        self.game.chances += 1;
        match self.happenings.last_mut() {
            Some(Happening::Turned { markers }) => markers.extend(turned),
            _ => self.happenings.push(Happening::Turned { markers: turned }),
        }
    }

    fn suffer(&mut self, card: Id) {
        self.resolve(self.card(card), self.opponent.opponent_plays(card), None);
    }

    fn perform(&mut self, act: &&'r Act) {
        let (played, chosen) = self.resolving;
        let say = |message| Some(Happening::Said { text: Message::of(&message) });
        let happening = match **act {
            Act::Say { ref en, ref ko } => Some(Happening::Said {
                text: Message { en: en.to_string(), ko: ko.as_ref().unwrap_or(en).to_string() },
            }),
            Act::Ordinary => Some(Happening::Ordinary { card: played }),
            Act::Gain { card, outside_supply: true } => Some(Happening::Gained { card, outside_supply: true }),
            Act::Gain { card, outside_supply: false } => return self.gain(card),
            Act::Offer { card } => self.offer(vec![card]),
            Act::OfferMarkers { max_cost } => {
                let latest = self.game.markers.latest().map(|pile| self.card(pile));
                self.offer(latest.filter(|&card| affordable(card, max_cost)).collect())
            }
            Act::EmbargoChoice => chosen.map(|pile| Happening::Embargoed { pile }),
            Act::Swindle => Some(Happening::SwindleAsked),
            Act::RevealTop { discard: true } => say(message!("happening.discard_top")),
            Act::RevealTop { discard: false } => say(message!("happening.reveal_top")),
            Act::TrashTreasure => say(message!("happening.trash_treasure")),
            Act::NewHand => say(message!("happening.new_hand")),
            Act::TrashFromHand { optional: false } => say(message!("happening.trash_from_hand")),
            Act::TrashFromHand { optional: true } => say(message!("happening.may_trash_from_hand")),
            Act::Coins { coins } => say(message!("happening.coins", coins)),
            // The steps carry these out themselves.
            Act::TakeMarker { .. }
            | Act::EmbargoMarker { .. }
            | Act::SkipInteraction
            | Act::CoinToken
            | Act::Bonus { .. } => None,
        };
        self.emit(happening.unwrap_or(Happening::Nothing));
    }
}
