//! How a bot weighs cards. It looks only at what a player who counts cards would know.

use super::{setup::Setup, state::State, strategy::Plan, zone::Zone};
use crate::solo::piles::{COPPER, CURSE, ESTATE, Id, PROVINCE, SILVER, Set};

/// A deck keeps its Coppers until it has more coins than this, so that it can still buy Gold.
const LEAN_DECK: u32 = 7;

pub(super) struct Advisor<'a> {
    pub setup: &'a Setup,
    pub plan: &'a Plan,
    pub state: &'a State,
}

impl Advisor<'_> {
    pub fn hand(&self) -> Set {
        self.state.hand.kinds()
    }

    pub fn held(&self, card: Id) -> u32 {
        self.state.hand.count(Set::only(card))
    }

    /// The hand without one copy of a card that is about to be played.
    pub fn others(&self, card: Id) -> Set {
        if self.held(card) > 1 { self.hand() } else { self.hand() - Set::only(card) }
    }

    pub fn holds_action(&self) -> bool {
        !(self.hand() & self.setup.actions).is_empty()
    }

    /// Whether one more Action could be played after the card that is being resolved.
    pub fn can_act(&self) -> bool {
        self.state.now.actions > 0
    }

    /// The turn's coins, once the Treasures in the hand are played.
    pub fn money(&self) -> u32 {
        self.state.now.coins + self.state.hand.cards().iter().map(|&card| self.coins(card)).sum::<u32>()
    }

    fn coins(&self, card: Id) -> u32 {
        self.state.now.worth(self.setup, card)
    }

    pub fn affordable(&self, coins: u32) -> Set {
        self.state.counts.stocked & self.setup.up_to(coins + self.state.now.discount)
    }

    #[inline]
    pub fn purchase(&self, coins: u32) -> Option<Id> {
        self.plan.purchase(&self.state.counts, coins + self.state.now.discount)
    }

    /// The printed cost of what these coins would buy first.
    pub fn reach(&self, coins: u32) -> u32 {
        self.purchase(coins).map_or(0, |card| self.setup.cost[card])
    }

    pub fn wants(&self, card: Id) -> bool {
        self.plan.wanted(&self.state.counts, Set::only(card)).is_some()
    }

    /// Whether points have come to matter more than a good deck.
    pub fn is_late(&self) -> bool {
        2 * self.state.counts.supply[PROVINCE] <= self.setup.start.supply[PROVINCE]
    }

    /// The cards that do nothing in a hand.
    pub fn dead(&self) -> Set {
        self.setup.ids() - self.setup.actions - self.setup.treasures
    }

    fn ends_actions(&self, card: Id) -> bool {
        self.setup.actions.has(card) && self.setup.plus[usize::from(card)].actions == 0
    }

    /// The cards of the hand that will not be played this turn.
    pub fn idle(&self) -> Set {
        let (hand, now) = (&self.state.hand, &self.state.now);
        let between_turns = now.buys == 0;
        let plus = |&card: &Id| self.setup.plus[usize::from(card)].actions.saturating_sub(1);
        let actions = now.actions + u32::from(between_turns);
        if actions == 0 {
            return hand.kinds() - self.setup.treasures;
        }
        let terminals: Set = hand.kinds().filter(|&card| self.ends_actions(card)).collect();
        let too_many = hand.count(terminals) > actions + hand.cards().iter().map(plus).sum::<u32>();
        let surplus = terminals.min_by_key(|&card| self.setup.cost[card]).filter(|_| too_many);
        (hand.kinds() & self.dead()) | surplus.into_iter().collect()
    }

    /// What a card adds to a hand that can play it, in half coins.
    pub fn usefulness(&self, card: Id) -> u32 {
        if self.setup.actions.has(card) { 1 + self.setup.cost[card].max(2) } else { 2 * self.coins(card) }
    }

    /// Whether a card adds less than the deck's average one.
    pub fn is_weak(&self, card: Id) -> bool {
        let owned = &self.state.counts.owned;
        let (cards, all) = self
            .setup
            .ids()
            .fold((0, 0), |(cards, all), kind| (cards + owned[kind], all + owned[kind] * self.usefulness(kind)));
        self.usefulness(card) * cards < all
    }

    /// Whether the deck is better without it.
    pub fn is_junk(&self, card: Id) -> bool {
        match card {
            CURSE => true,
            ESTATE => !self.is_late() && !self.wants(ESTATE),
            COPPER => !self.plan.listed.has(COPPER) && !self.is_late() && self.deck_coins() > LEAN_DECK,
            _ => false,
        }
    }

    fn deck_coins(&self) -> u32 {
        let coins = |card: Id| self.state.counts.owned[card] * self.setup.plus[usize::from(card)].coins;
        self.setup.ids().map(coins).sum()
    }

    pub fn junk_in(&self, cards: &Zone) -> u32 {
        cards.count(cards.kinds().filter(|&card| self.is_junk(card)).collect())
    }

    /// The cards from which the next one is drawn.
    pub fn ahead(&self) -> &Zone {
        Some(self.state.deck.cards()).filter(|deck| !deck.is_empty()).unwrap_or(&self.state.discard)
    }

    /// What a card is worth to own.
    pub fn value(&self, card: Id) -> i32 {
        let cost = self.setup.cost[card].cast_signed();
        match card {
            CURSE => -6,
            ESTATE if self.is_junk(ESTATE) => -3,
            COPPER => 0,
            _ if self.setup.victory.has(card) && (self.is_late() || self.wants(card)) => 3 * cost,
            _ if self.plan.listed.has(card) || self.setup.treasures.has(card) => 2 * cost,
            _ if self.ends_actions(card) => 1,
            _ => cost,
        }
    }

    /// What is won by trashing a card for the best of the piles that `offered` gives for its cost.
    pub fn profit(&self, card: Id, offered: impl Fn(u32) -> Set) -> i32 {
        let cost = self.setup.cost[card].saturating_sub(self.state.now.discount);
        best_gain(self, offered(cost)).map_or(0, |gained| self.value(gained)) - self.value(card)
    }
}

/// To trash, if any is worth trashing. A Copper stays if the turn's good purchase needs it.
pub(super) fn junk(bot: &Advisor, among: Set) -> Option<Id> {
    let needed = |card| {
        let reach = || bot.reach(bot.money());
        card == COPPER && reach() >= 5 && bot.reach(bot.money().saturating_sub(1)) < reach()
    };
    [CURSE, ESTATE, COPPER].into_iter().find(|&card| among.has(card) && bot.is_junk(card) && !needed(card))
}

/// To trash, when one must go.
pub(super) fn least_valuable(bot: &Advisor, among: Set) -> Option<Id> {
    among.min_by_key(|&card| bot.value(card))
}

pub(super) fn least_useful(bot: &Advisor, among: Set) -> Option<Id> {
    among.min_by_key(|&card| bot.usefulness(card))
}

/// To discard from the hand, if any would not be played.
pub(super) fn idle(bot: &Advisor, among: Set) -> Option<Id> {
    least_useful(bot, among & bot.idle())
}

/// To discard from the hand, when one must go.
pub(super) fn least_needed(bot: &Advisor, among: Set) -> Option<Id> {
    idle(bot, among).or_else(|| least_useful(bot, among))
}

/// To keep for the next turn: an Action that cannot be played, or a Treasure that this turn does not need.
pub(super) fn spare(bot: &Advisor, among: Set) -> Option<Id> {
    let money = bot.money();
    let unneeded = |&card: &Id| bot.state.now.buys == 1 && bot.purchase(money - bot.coins(card)) == bot.purchase(money);
    let treasures: Set = (among & bot.setup.treasures).filter(unneeded).collect();
    ((among & bot.idle()) | treasures).max_by_key(|&card| bot.usefulness(card)).or_else(|| least_useful(bot, among))
}

/// To gain, when one must be gained.
pub(super) fn best_gain(bot: &Advisor, among: Set) -> Option<Id> {
    bot.plan.wanted(&bot.state.counts, among).or_else(|| {
        // The list wants no more of its own Actions, so they are no better than any other.
        let value = |card| if bot.ends_actions(card) { 1 } else { bot.value(card) };
        among.max_by_key(|&card| value(card))
    })
}

/// To gain, if any is worth having.
pub(super) fn welcome_gain(bot: &Advisor, among: Set) -> Option<Id> {
    let treasure = |card| card == SILVER || bot.setup.coins[card] > bot.setup.coins[SILVER];
    let welcome = |&card: &Id| treasure(card) || card == PROVINCE || bot.is_late() && bot.setup.victory.has(card);
    bot.plan.wanted(&bot.state.counts, among).or_else(|| among.filter(welcome).max_by_key(|&card| bot.value(card)))
}

/// A pile that the bot does not buy from, with as many removals ahead of it as can be.
pub(super) fn pile_to_embargo(bot: &Advisor, among: Set) -> Option<Id> {
    let counts = &bot.state.counts;
    let removals = |pile| if bot.setup.opponent.removable.has(pile) { counts.supply[pile] } else { 0 };
    among.max_by_key(|&pile| (!bot.plan.listed.has(pile), removals(pile)))
}
