//! The opponent's two steps, and the effects of cards.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Act, Candidate, Command, Effect, Forced, Game, Happening, Message, Pile, Refusal, rules::BASIC_TREASURES};
use crate::dominion::{Card, Ending};

/// One move in the making.
pub(super) struct Play<'g, 'r> {
    pub game: &'g mut Game<'r>,
    rng: ChaCha8Rng,
    happenings: Vec<Happening>,
}

/// The whole price, since a card that also costs a Potion or debt is no match for one that costs only coins.
fn price(card: Card) -> (u8, u8, u8) {
    (card.cost(), card.facts().potion_cost, card.facts().debt_cost)
}

fn affordable(card: Card, coins: u8) -> bool {
    matches!(price(card), (cost, 0, 0) if cost <= coins)
}

impl<'g, 'r> Play<'g, 'r> {
    /// A refused move may leave the game half changed.
    pub fn run(game: &'g mut Game<'r>, command: &Command) -> Result<Vec<Happening>, Refusal> {
        // Chance depends on the seed and the place in the game, so a move that is undone and made again goes the same way.
        let within_turn = if matches!(command, Command::EndTurn { .. }) { u32::MAX } else { game.chances };
        let mut rng = ChaCha8Rng::seed_from_u64(game.seed);
        rng.set_stream(u64::from(game.state.turn) << 32 | u64::from(within_turn));
        let mut play = Self { game, rng, happenings: Vec::new() };
        play.obey(command)?;
        Ok(play.happenings)
    }

    pub fn emit(&mut self, happening: Happening) {
        self.game.apply(&happening);
        self.happenings.push(happening);
    }

    pub fn end_turn(&mut self, defence: Option<Card>) {
        let (rules, turn) = (self.game.rules, self.game.state.turn);
        self.emit(Happening::TurnEnded { turn });
        if self.goes_on() && turn >= rules.removal_from_turn.into() {
            self.remove();
        }
        if self.goes_on() && turn >= rules.interaction_from_turn.into() && !self.game.state.interaction_skipped {
            while self.interact(defence) {}
        }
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

    pub fn due_ending(&self) -> Option<Ending> {
        if !self.game.in_stock(Card::PROVINCE) {
            return Some(Ending::Provinces);
        }
        (self.game.empty_piles() >= self.game.rules.empty_piles_to_end.into()).then_some(Ending::Piles)
    }

    fn goes_on(&mut self) -> bool {
        if let Some(ending) = self.due_ending().filter(|_| self.game.state.ending.is_none()) {
            self.emit(Happening::Ended { ending, turns: self.game.state.turn });
        }
        self.game.state.ending.is_none()
    }

    /// Step 1.
    fn remove(&mut self) {
        let Some(pile) = self.draw(|pile| pile.left > 0 && !BASIC_TREASURES.contains(&pile.card)) else { return };
        self.emit(Happening::Removed { card: pile.card });
        let points = pile.embargo_tokens * u32::from(self.game.rules.embargo_points);
        if points > 0 {
            self.emit(Happening::Bonus { points: points.try_into().unwrap_or(i32::MAX) });
        }
    }

    /// One roll of step 2. Returns whether to roll again.
    fn interact(&mut self, defence: Option<Card>) -> bool {
        let (rules, face) = (self.game.rules, self.roll());
        let hits = |card: Card| card.is_kingdom() && rules.is_interactive(card);
        let shown = if rules.candidate_on.contains(&face) {
            self.draw(|Pile { card, .. }| {
                card.is_kingdom() && (rules.candidate != Candidate::Action || card.is("Action"))
            })
        } else if rules.forced_on.contains(&face) {
            self.draw(|Pile { card, .. }| hits(card) && (rules.forced != Forced::Attack || card.is("Attack")))
        } else {
            None
        };
        match (shown.map(|pile| pile.card).filter(|&card| hits(card)), defence) {
            (None, _) => self.emit(Happening::Nothing),
            (Some(card), Some(defence)) if card.is("Attack") => self.emit(Happening::Blocked { card, defence }),
            (Some(card), _) => {
                self.emit(Happening::Hit { card });
                self.resolve(card, rules.opponent_plays.get(&card), None);
            }
        }
        rules.roll_again_on.contains(&face)
    }

    pub fn resolve(&mut self, card: Card, effect: Option<&Effect>, pile: Option<Card>) {
        let Some(effect) = effect else { return self.emit(Happening::Ordinary { card }) };
        effect.first.iter().for_each(|act| self.act(act, card, pile));
        if !effect.die.is_empty() {
            let face = self.roll();
            match effect.die.iter().find(|row| row.on.contains(&face) && !row.acts.is_empty()) {
                Some(row) => row.acts.iter().for_each(|act| self.act(act, card, pile)),
                None => self.emit(Happening::Nothing),
            }
        }
        effect.last.iter().for_each(|act| self.act(act, card, pile));
    }

    fn act(&mut self, act: &Act, played: Card, chosen: Option<Card>) {
        let happening = match *act {
            Act::Say { ref en, ref ko } => Some(Happening::Said {
                text: Message { en: en.to_string(), ko: ko.as_ref().unwrap_or(en).to_string() },
            }),
            Act::Ordinary => Some(Happening::Ordinary { card: played }),
            Act::Gain { card, outside_supply: true } => Some(Happening::Gained { card, outside_supply: true }),
            Act::Gain { card, outside_supply: false } => return self.gain(card),
            Act::Offer { card } => self.offer(vec![card]),
            Act::OfferMarkers { max_cost } => {
                self.offer(self.game.latest.into_iter().flatten().filter(|&card| affordable(card, max_cost)).collect())
            }
            Act::TakeMarker { max_cost } => {
                let taken = self.draw(|pile| pile.left > 0 && affordable(pile.card, max_cost));
                taken.map(|pile| Happening::Taken { card: pile.card })
            }
            Act::EmbargoMarker { ref skip } => {
                let marked = self.draw(|pile| pile.left > 0 && !skip.contains(&pile.card));
                marked.map(|pile| Happening::Embargoed { pile: pile.card })
            }
            Act::EmbargoChoice => chosen.map(|pile| Happening::Embargoed { pile }),
            Act::Swindle => Some(Happening::SwindleAsked),
            Act::SkipInteraction => Some(Happening::InteractionSkipped),
            Act::CoinToken => Some(Happening::CoinToken),
            Act::Bonus { points } => Some(Happening::Bonus { points: points.into() }),
        };
        self.emit(happening.unwrap_or(Happening::Nothing));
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
        if price(trashed) == price(Card::CURSE) {
            return self.gain(Card::CURSE);
        }
        match self.draw(|pile| pile.left > 0 && price(pile.card) == price(trashed)) {
            Some(pile) => self.gain(pile.card),
            None => self.emit(Happening::Nothing),
        }
    }

    /// Straight from ChaCha's words, because `rand`'s own sampling may change between releases.
    fn below(&mut self, bound: usize) -> usize {
        usize::try_from(self.rng.next_u64() % bound as u64).unwrap_or(0)
    }

    fn roll(&mut self) -> u8 {
        let face = [1, 2, 3, 4, 5, 6][self.below(6)];
        self.emit(Happening::Rolled { face });
        face
    }

    /// Turns up markers until a wanted pile's shows. If there is no such pile, none is turned.
    fn draw(&mut self, wanted: impl Fn(Pile) -> bool) -> Option<Pile> {
        self.game.state.supply.iter().find(|&&pile| wanted(pile))?;
        self.game.begin_draw();
        let mut markers = Vec::new();
        loop {
            // Any unused marker is as likely as another to be next, so the deck's order need not be kept.
            let place = self.below(self.game.state.supply.len() - self.game.used.len());
            let pile = *self.game.state.supply.iter().filter(|pile| !self.game.used.contains(&pile.card)).nth(place)?;
            self.game.turn_up(pile.card);
            markers.push(pile.card);
            if wanted(pile) {
                self.happenings.push(Happening::Turned { markers });
                return Some(pile);
            }
        }
    }
}
