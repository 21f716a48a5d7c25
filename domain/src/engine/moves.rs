//! The words in which cards are written: drawing, gaining, moving cards about, and asking the player.

use super::{
    Event, Mode, Verb,
    advice::{self, Advisor},
    cards::Plus,
    choice::Answer,
    state::State,
    table::{Player, Table},
};
use crate::solo::{
    Happening,
    piles::{Id, Set},
};

/// How many cards can come from outside the supply in one game. It keeps a turn finite under any rulings.
const OUTSIDE_CARDS: u32 = 1000;

impl<P: Player> Table<'_, P> {
    #[inline]
    pub fn hand(&self) -> Set {
        self.state.hand.kinds()
    }

    #[inline]
    pub fn cost(&self, card: Id) -> u32 {
        self.setup.cost[card].saturating_sub(self.state.now.discount)
    }

    /// The piles that have a card at this price or less.
    pub fn costing_up_to(&self, coins: u32) -> Set {
        self.state.counts.stocked & self.setup.up_to(coins + self.state.now.discount)
    }

    #[inline]
    pub fn add(&mut self, plus: Plus) {
        self.draw(plus.cards);
        let now = &mut self.state.now;
        now.actions += plus.actions;
        now.buys += plus.buys;
        now.coins += plus.coins;
    }

    /// Shuffles the discard pile into an empty deck.
    #[inline]
    pub fn refill_deck(&mut self) {
        if self.state.deck.cards().is_empty() && !self.state.discard.is_empty() {
            self.state.deck.shuffle_in(&mut self.state.discard);
            self.player.record(|| Event::Shuffled);
        }
    }

    /// The caller must put it somewhere.
    #[inline]
    pub fn take_top(&mut self) -> Option<Id> {
        self.refill_deck();
        self.state.deck.take_top(&mut self.state.luck.shuffles)
    }

    #[inline]
    pub fn draw(&mut self, cards: u32) {
        for _ in 0..cards {
            let Some(card) = self.take_top() else { return };
            self.state.hand.push(card);
            self.tell(Verb::Draw, card);
        }
    }

    /// Turns up the top card, which stays among the revealed ones until it is moved.
    pub fn reveal(&mut self) -> Option<Id> {
        let card = self.take_top()?;
        self.handled += 1;
        self.state.revealed.push(card);
        self.tell(Verb::Reveal, card);
        Some(card)
    }

    /// Returns the kinds of card that showed.
    pub fn reveal_top(&mut self, cards: u32) -> Set {
        (0..cards).map_while(|_| self.reveal()).collect()
    }

    pub fn reveal_until(&mut self, wanted: Set) -> Option<Id> {
        std::iter::from_fn(|| self.reveal()).find(|&card| wanted.has(card))
    }

    /// Puts a card that has been taken from somewhere where the verb says.
    #[inline(always)]
    pub fn put(&mut self, verb: Verb, card: Id) {
        let State { counts, deck, hand, discard, set_aside, island, village_mat, .. } = &mut self.state;
        match verb {
            Verb::Take | Verb::GainToHand => hand.push(card),
            Verb::PutOnDeck | Verb::GainOnDeck => deck.put_on_top(card),
            Verb::SetAside => set_aside.push(card),
            Verb::PutOnIsland => island.push(card),
            Verb::PutOnMat => village_mat.push(card),
            Verb::Trash => {
                counts.owned[card] -= 1;
                counts.trash[card] += 1;
            }
            Verb::Return => {
                counts.owned[card] -= 1;
                counts.supply[card] += 1;
                counts.stocked.add(card);
            }
            _ => discard.push(card),
        }
        self.tell(verb, card);
    }

    /// Returns whether the hand had the card.
    pub fn move_held(&mut self, verb: Verb, card: Id) -> bool {
        self.state.hand.remove(card).then(|| self.put(verb, card)).is_some()
    }

    pub fn move_revealed(&mut self, verb: Verb, card: Id) -> bool {
        self.state.revealed.remove(card).then(|| self.put(verb, card)).is_some()
    }

    pub fn move_all_revealed(&mut self, verb: Verb) {
        while let Some(card) = self.state.revealed.pop() {
            self.put(verb, card);
        }
    }

    pub fn discard_hand(&mut self) {
        while let Some(card) = self.state.hand.pop() {
            self.put(Verb::Discard, card);
        }
    }

    fn lift_this(&mut self) -> bool {
        std::mem::take(&mut self.resolving.in_place) && self.state.in_play.remove(self.resolving.card)
    }

    /// Moves the card that is being played. Returns false if it has gone already, as under a Throne Room.
    pub fn move_this(&mut self, verb: Verb) -> bool {
        self.lift_this().then(|| self.put(verb, self.resolving.card)).is_some()
    }

    pub fn keep_in_play(&mut self) {
        self.lift_this().then(|| self.state.staying.push(self.resolving.card));
    }

    /// The Duration that is being played has something to do in the next turn.
    pub fn stay(&mut self) {
        self.keep_in_play();
        self.state.due.push(self.resolving.card);
    }

    #[inline]
    pub fn take_from_supply(&mut self, card: Id) {
        let counts = &mut self.state.counts;
        counts.supply[card] -= 1;
        if counts.supply[card] == 0 {
            counts.stocked.remove(card);
        }
    }

    /// Gains a card if the supply has one. The verb says where it goes.
    #[inline(always)]
    pub fn gain(&mut self, verb: Verb, card: Id) {
        if self.state.counts.stocked.has(card) {
            self.take_from_supply(card);
            self.state.counts.owned[card] += 1;
            self.put(verb, card);
        } else {
            self.sold_out(card);
        }
    }

    pub fn gain_from_outside(&mut self, verb: Verb, card: Id) {
        if self.state.counts.from_outside == OUTSIDE_CARDS {
            return self.sold_out(card);
        }
        self.state.counts.from_outside += 1;
        self.state.counts.owned[card] += 1;
        self.put(verb, card);
    }

    fn sold_out(&mut self, card: Id) {
        let setup = self.setup;
        self.tell_solo(|| Happening::SoldOut { card: setup.card(card) });
    }

    /// The player must name one of the cards, if there is any.
    #[inline]
    pub fn pick(&mut self, verb: Verb, among: Set, advice: impl FnOnce(&Advisor, Set) -> Option<Id>) -> Option<Id> {
        let first = among.first()?;
        self.ask(&[(verb, among)], &[], |bot| Answer::Card(verb, advice(bot, among).unwrap_or(first))).card()
    }

    #[inline]
    pub fn may_pick(&mut self, verb: Verb, among: Set, advice: impl FnOnce(&Advisor, Set) -> Option<Id>) -> Option<Id> {
        among.first()?;
        let answer = |card: Option<Id>| card.map_or(Answer::Mode(Mode::Done), |card| Answer::Card(verb, card));
        self.ask(&[(verb, among)], &[Mode::Done], |bot| answer(advice(bot, among))).card()
    }

    #[inline]
    pub fn may(&mut self, verb: Verb, card: Id, advice: impl FnOnce(&Advisor) -> bool) -> bool {
        self.may_pick(verb, Set::only(card), |bot, _| advice(bot).then_some(card)).is_some()
    }

    #[inline]
    pub fn choose(&mut self, modes: &[Mode], advice: impl FnOnce(&Advisor) -> Mode) -> Mode {
        let Answer::Mode(mode) = self.ask(&[], modes, |bot| Answer::Mode(advice(bot))) else { return Mode::Done };
        if mode != Mode::Done {
            self.player.record(|| Event::Chose { mode });
        }
        mode
    }

    /// Carries out a chosen option that is one of the four plain bonuses.
    pub fn take_bonus(&mut self, mode: Mode) {
        match mode {
            Mode::Cards { n } => self.draw(n),
            Mode::Actions { n } => self.state.now.actions += n,
            Mode::Buys { n } => self.state.now.buys += n,
            Mode::Coins { n } => self.state.now.coins += n,
            _ => {}
        }
    }

    /// The player must move a card from the hand, if there is any.
    pub fn give(&mut self, verb: Verb, advice: impl FnOnce(&Advisor, Set) -> Option<Id>) -> Option<Id> {
        self.pick(verb, self.hand(), advice).filter(|&card| self.move_held(verb, card))
    }

    /// Moves so many cards, or all that there are, and returns how many it moved.
    pub fn give_exactly(&mut self, cards: usize, verb: Verb, advice: impl Fn(&Advisor, Set) -> Option<Id>) -> usize {
        (0..cards).map_while(|_| self.give(verb, &advice)).count()
    }

    /// Moves cards one by one until the player stops, and returns how many it moved.
    pub fn give_up_to(&mut self, most: u32, verb: Verb, advice: impl Fn(&Advisor, Set) -> Option<Id>) -> u32 {
        let one = |_| self.may_pick(verb, self.hand(), &advice).map(|card| u32::from(self.move_held(verb, card)));
        (0..most).map_while(one).sum()
    }

    pub fn give_down_to(&mut self, left: usize, verb: Verb, advice: impl Fn(&Advisor, Set) -> Option<Id>) {
        self.give_exactly(self.state.hand.len().saturating_sub(left), verb, advice);
    }

    /// The player must move one of the revealed cards, if there is any.
    pub fn give_revealed(&mut self, verb: Verb, advice: impl FnOnce(&Advisor, Set) -> Option<Id>) -> Option<Id> {
        self.pick(verb, self.state.revealed.kinds(), advice).filter(|&card| self.move_revealed(verb, card))
    }

    /// Puts the revealed cards back one by one, in the player's order.
    pub fn put_back(&mut self) {
        while self.give_revealed(Verb::PutOnDeck, advice::least_useful).is_some() {}
    }

    /// The player must gain from one of these piles, if there is any.
    pub fn gain_one(&mut self, verb: Verb, among: Set) -> Option<Id> {
        self.pick(verb, among, advice::best_gain).inspect(|&card| self.gain(verb, card))
    }

    pub fn may_gain_one(&mut self, verb: Verb, among: Set) {
        if let Some(card) = self.may_pick(verb, among & self.state.counts.stocked, advice::welcome_gain) {
            self.gain(verb, card);
        }
    }
}

impl Answer {
    #[inline]
    fn card(self) -> Option<Id> {
        if let Self::Card(_, card) = self { Some(card) } else { None }
    }
}
