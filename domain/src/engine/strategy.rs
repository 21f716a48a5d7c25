//! What a bot buys and plays.

use serde::{Deserialize, Serialize};

use super::{Invalid, Setup, Warning, WarningCode, setup::DEAREST, state::Counts};
use crate::{
    dominion::Card,
    message,
    solo::{
        Message,
        piles::{Id, PROVINCE, Set},
    },
    texts::{self, english},
};

const MAX_ENTRIES: usize = 40;

/// A buy list and an order of play. Every other decision has a default for its card, which knows the buy list.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionStrategy))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Strategy {
    /// Each buy takes the first entry that it can afford, that is in the supply and whose conditions hold.
    #[cfg_attr(feature = "openapi", schema(max_items = 40))]
    pub buy: Vec<Buy>,
    /// The bot plays the first of these that it holds. Other Actions come after, in a sensible order.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(max_items = 40))]
    pub play_order: Vec<Card>,
}

/// An entry of a buy list. Every condition that is given must hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionBuy))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Buy {
    pub card: Card,
    /// Buy only while fewer copies than this are owned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(maximum = 4_294_967_295_u32))]
    pub max_owned: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(maximum = 4_294_967_295_u32))]
    pub provinces_left_at_most: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(maximum = 4_294_967_295_u32))]
    pub provinces_left_at_least: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(maximum = 4_294_967_295_u32))]
    pub turn_at_least: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(maximum = 4_294_967_295_u32))]
    pub turn_at_most: Option<u32>,
    /// Buy only once some copies of another card are owned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owning: Option<Owning>,
}

/// A number of copies of a card.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionOwning))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Owning {
    pub card: Card,
    #[cfg_attr(feature = "openapi", schema(maximum = 4_294_967_295_u32))]
    pub at_least: u32,
}

impl Owning {
    pub fn new(card: Card, at_least: u32) -> Self {
        Self { card, at_least }
    }
}

impl Strategy {
    pub fn new(buy: Vec<Buy>, play_order: Vec<Card>) -> Self {
        Self { buy, play_order }
    }

    /// Province, Gold, Silver.
    pub fn big_money() -> Self {
        Self::new([Card::PROVINCE, Card::GOLD, Card::SILVER].map(Buy::new).into(), Vec::new())
    }

    /// One for each card that it names and the game lacks.
    pub(super) fn warnings(&self, setup: &Setup) -> Vec<Warning> {
        let bought = self.buy.iter().flat_map(|buy| [Some(buy.card), buy.owning.map(|owning| owning.card)]).flatten();
        let mut warnings = Vec::new();
        for card in bought.chain(self.play_order.iter().copied()).filter(|&card| setup.id(card).is_none()) {
            let message = message!("engine.warning.not_in_supply", card = card.label());
            Warning::add(&mut warnings, WarningCode::CardNotInSupply, card, &message);
        }
        warnings
    }
}

impl Buy {
    /// Without conditions.
    pub fn new(card: Card) -> Self {
        Self {
            card,
            max_owned: None,
            provinces_left_at_most: None,
            provinces_left_at_least: None,
            turn_at_least: None,
            turn_at_most: None,
            owning: None,
        }
    }

    /// In words, as in "Duchy (with at most 4 Provinces left)".
    pub fn message(&self) -> Message {
        let conditions = [
            self.max_owned.map(|n| message!("engine.buy.max_owned", n)),
            self.provinces_left_at_most.map(|n| message!("engine.buy.provinces_at_most", n)),
            self.provinces_left_at_least.map(|n| message!("engine.buy.provinces_at_least", n)),
            self.turn_at_least.map(|n| message!("engine.buy.from_turn", n)),
            self.turn_at_most.map(|n| message!("engine.buy.until_turn", n)),
            self.owning.map(|owning| message!("engine.buy.owning", card = owning.card.label(), n = owning.at_least)),
        ];
        let conditions: Vec<_> = conditions.into_iter().flatten().collect();
        if conditions.is_empty() {
            return Message::of(&self.card.label());
        }
        let conditions = texts::Message::List(conditions, "between.cards");
        Message::of(&message!("engine.buy.if", card = self.card.label(), conditions))
    }
}

/// A strategy, compiled for one setup.
#[derive(Debug, Clone)]
pub(super) struct Plan {
    entries: Vec<Entry>,
    /// For each number of coins, the places in `entries` of the cards that it pays for.
    affordable: [Set; DEAREST as usize + 1],
    /// Every card of the buy list.
    pub listed: Set,
    order: Vec<Id>,
    /// The Actions that `play_order` names, which are played whatever comes of it.
    ordered: Set,
    pub until_provinces: u32,
}

#[derive(Debug, Clone)]
struct Entry {
    card: Id,
    max_owned: u32,
    provinces: [u32; 2],
    turns: [u32; 2],
    needed: Id,
    copies_needed: u32,
}

impl Entry {
    /// Without short cuts, so that it is one branch to guess.
    #[inline]
    fn holds(&self, counts: &Counts) -> bool {
        let within = |value, [low, high]: [u32; 2]| (low <= value) & (value <= high);
        (counts.supply[self.card] > 0)
            & (counts.owned[self.card] < self.max_owned)
            & within(counts.supply[PROVINCE], self.provinces)
            & within(counts.turn, self.turns)
            & (counts.owned[self.needed] >= self.copies_needed)
    }
}

impl Plan {
    pub fn new(setup: &Setup, strategy: &Strategy) -> Result<Self, Invalid> {
        for (field, entries) in [("buy", strategy.buy.len()), ("play_order", strategy.play_order.len())] {
            if entries > MAX_ENTRIES {
                let cause = english!("refusal.engine.too_many_entries", most = MAX_ENTRIES);
                return Err(Invalid::at(format!("/strategy/{field}"), cause));
            }
        }
        if let Some(place) = strategy.play_order.iter().position(|card| !card.is("Action")) {
            let cause = english!("refusal.engine.not_an_action", card = strategy.play_order[place]);
            return Err(Invalid::at(format!("/strategy/play_order/{place}"), cause));
        }
        Ok(Self::unchecked(setup, strategy))
    }

    pub fn unchecked(setup: &Setup, strategy: &Strategy) -> Self {
        let entry = |buy: &Buy| {
            let needed = buy.owning.filter(|owning| owning.at_least > 0);
            Some(Entry {
                card: setup.id(buy.card)?,
                max_owned: buy.max_owned.unwrap_or(u32::MAX),
                provinces: [buy.provinces_left_at_least.unwrap_or(0), buy.provinces_left_at_most.unwrap_or(u32::MAX)],
                turns: [buy.turn_at_least.unwrap_or(0), buy.turn_at_most.unwrap_or(u32::MAX)],
                needed: setup.id(needed.map_or(buy.card, |owning| owning.card))?,
                copies_needed: needed.map_or(0, |owning| owning.at_least),
            })
        };
        let entries: Vec<Entry> = strategy.buy.iter().filter_map(entry).collect();
        let affordable = std::array::from_fn(|coins| {
            let places = (0..).zip(&entries).filter(|(_, entry)| setup.cost[entry.card] as usize <= coins);
            places.map(|(place, _)| place).collect()
        });
        let mut order: Vec<Id> = strategy.play_order.iter().filter_map(|&card| setup.id(card)).collect();
        let ordered: Set = order.iter().copied().collect();
        order.extend(setup.order.iter().filter(|&&card| !ordered.has(card)));
        let listed = entries.iter().map(|entry| entry.card).collect();
        Self { entries, affordable, listed, order, ordered, until_provinces: u32::MAX }
    }

    /// The first entry that holds and has at most this printed cost.
    #[inline]
    pub fn purchase(&self, counts: &Counts, coins: u32) -> Option<Id> {
        let entries = self.affordable[coins.min(DEAREST) as usize].map(|place| &self.entries[usize::from(place)]);
        entries.into_iter().find(|entry| entry.holds(counts)).map(|entry| entry.card)
    }

    /// The first entry that holds and is one of these cards.
    pub fn wanted(&self, counts: &Counts, among: Set) -> Option<Id> {
        self.entries.iter().find(|entry| among.has(entry.card) && entry.holds(counts)).map(|entry| entry.card)
    }

    #[inline]
    pub fn action(&self, held: Set, worth_playing: impl Fn(Id) -> bool) -> Option<Id> {
        held.first()?;
        self.order.iter().copied().find(|&card| held.has(card) && (self.ordered.has(card) || worth_playing(card)))
    }
}
