//! A rule version and a kingdom, compiled into tables of small numbers.

use serde::Serialize;

use super::{
    bot::Autopilot,
    cards::{self, Plus},
    rulings::Deed,
    state::Counts,
    zone::PerCard,
};
use crate::{
    dominion::Card,
    message,
    solo::{
        BadRules, Rules,
        opponent::{Markers, Opponent},
        piles::{self, COPPER, ESTATE, Id, MAX_IDS, Set},
    },
    texts::{self, english},
};

/// No card costs more.
pub(super) const DEAREST: u32 = 8;

/// Why a game or a run cannot be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct Invalid {
    /// A JSON pointer into a request with the fields of [`BotRun`](super::BotRun).
    pub pointer: String,
    /// In English. The catalogue traces it to its Korean.
    pub cause: String,
}

impl Invalid {
    pub(super) fn at(pointer: impl Into<String>, cause: String) -> Self {
        Self { pointer: pointer.into(), cause }
    }

    pub(super) fn under(field: &str, bad: BadRules) -> Self {
        Self::at(format!("{field}{}", bad.pointer), bad.cause)
    }
}

/// What a warning is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionEngineWarningCode))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WarningCode {
    /// A ruling has a `say` that the engine does not know, so it has no effect.
    SayIgnored,
    /// The strategy names a card that is not in this game.
    CardNotInSupply,
}

/// Something that is played, but perhaps not as it was meant.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionEngineWarning))]
#[non_exhaustive]
pub struct Warning {
    pub code: WarningCode,
    pub card: Card,
    pub message: String,
    pub korean_message: String,
}

impl Warning {
    pub(super) fn add(to: &mut Vec<Self>, code: WarningCode, card: Card, message: &texts::Message) {
        let warning = Self { code, card, message: message.english(), korean_message: message.korean() };
        if !to.contains(&warning) {
            to.push(warning);
        }
    }
}

/// What stays the same in all games of one kingdom under one rule version.
#[derive(Debug, Clone)]
pub struct Setup {
    /// By id: the basic piles, the kingdom by cost and name, then what rulings bring in from outside the supply.
    pub(super) cards: Vec<Card>,
    pub(super) opponent: Opponent<Deed>,
    pub(super) alone: bool,
    pub(super) start: Counts,
    pub(super) cost: PerCard,
    /// What a Treasure is worth.
    pub(super) coins: PerCard,
    /// What an Action gives at once, by id.
    pub(super) plus: Vec<Plus>,
    /// The Actions, as a bot plays them unless it is told otherwise.
    pub(super) order: Vec<Id>,
    up_to: [Set; DEAREST as usize + 1],
    pub(super) actions: Set,
    pub(super) treasures: Set,
    pub(super) victory: Set,
    pub(super) durations: Set,
    pub(super) defences: Set,
    warnings: Vec<Warning>,
}

impl Setup {
    /// The order of the kingdom makes no difference.
    pub fn new(rules: &Rules, kingdom: &[Card]) -> Result<Self, Invalid> {
        rules.check().map_err(|bad| Invalid::under("/rules", bad))?;
        if let Some(place) = kingdom.iter().position(|&card| cards::find::<Autopilot>(card).is_none()) {
            let cause = english!("refusal.engine.unknown_card", card = kingdom[place]);
            return Err(Invalid::at(format!("/kingdom/{place}"), cause));
        }
        let mut kingdom = kingdom.to_vec();
        kingdom.sort_by_key(|card| (card.cost(), card.name()));
        let supply = piles::supply(rules, &kingdom).map_err(|refusal| Invalid::at("/kingdom", refusal.to_string()))?;
        let cards = with_outsiders(rules, &supply)?;
        let mut warnings = Vec::new();
        let opponent = Opponent::new(rules, &supply, |card, yours, act| {
            Deed::of(act, card, yours, &cards).unwrap_or_else(|text| {
                let message = message!("engine.warning.say_ignored", card = card.label(), text);
                Warning::add(&mut warnings, WarningCode::SayIgnored, card, &message);
                Deed::Nothing
            })
        });

        let known: Vec<_> = cards.iter().filter_map(|&card| cards::find::<Autopilot>(card)).collect();
        let of_type = |name| Set::of(&cards, |card| card.is(name));
        let mut order: Vec<Id> = of_type("Action").collect();
        order.sort_by_key(|&id| (known[usize::from(id)].play_order(), u8::MAX - cards[usize::from(id)].cost()));
        let coins = |(card, known): (&Card, &&cards::Rule<_>)| if card.is("Treasure") { known.now.coins } else { 0 };
        let mut start = Counts {
            turn: 1,
            supply: supply.iter().map(|&card| rules.size_of(card).into()).collect::<Vec<_>>().into(),
            stocked: opponent.piles,
            markers: Markers::new(opponent.piles),
            ..Counts::default()
        };
        (start.owned[COPPER], start.owned[ESTATE]) = (7, 3);
        Ok(Self {
            alone: false,
            start,
            cost: cards.iter().map(|card| card.cost().into()).collect::<Vec<_>>().into(),
            coins: cards.iter().zip(&known).map(coins).collect::<Vec<_>>().into(),
            plus: known.iter().map(|known| known.now).collect(),
            order,
            up_to: std::array::from_fn(|coins| Set::of(&cards, |card| usize::from(card.cost()) <= coins)),
            actions: of_type("Action"),
            treasures: of_type("Treasure"),
            victory: of_type("Victory"),
            durations: of_type("Duration"),
            defences: Set::of(&cards, |card| rules.defences.contains(&card)),
            warnings,
            opponent,
            cards,
        })
    }

    /// The same game without the opponent's two steps.
    #[must_use]
    pub fn alone(self) -> Self {
        Self { alone: true, ..self }
    }

    /// The seven basic piles, then the kingdom by cost and name.
    pub(crate) fn supply(&self) -> &[Card] {
        &self.cards[..self.opponent.piles.len()]
    }

    pub fn kingdom(&self) -> &[Card] {
        &self.supply()[piles::BASIC.len()..]
    }

    /// One for each `say` that has no effect.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(super) fn card(&self, id: Id) -> Card {
        self.cards[usize::from(id)]
    }

    pub(super) fn id(&self, card: Card) -> Option<Id> {
        piles::id_of(&self.cards, card)
    }

    pub(super) fn ids(&self) -> Set {
        self.up_to(DEAREST)
    }

    /// By the printed cost.
    #[inline]
    pub(super) fn up_to(&self, coins: u32) -> Set {
        self.up_to[coins.min(DEAREST) as usize]
    }
}

/// The supply, then each card that its rulings give from outside it.
fn with_outsiders(rules: &Rules, supply: &[Card]) -> Result<Vec<Card>, Invalid> {
    let mut cards = supply.to_vec();
    let effects = supply.iter().flat_map(|card| [rules.opponent_plays.get(card), rules.you_play.get(card)]);
    for card in effects.flatten().flat_map(|effect| effect.gains_from_outside()) {
        if cards::find::<Autopilot>(card).is_none() {
            return Err(Invalid::at("/rules", english!("refusal.engine.unknown_card", card)));
        }
        if !cards.contains(&card) {
            cards.push(card);
        }
    }
    if cards.len() > MAX_IDS {
        return Err(Invalid::at("/rules", english!("refusal.engine.too_many_kinds", most = MAX_IDS)));
    }
    Ok(cards)
}
