//! The cards, set by set. An entry has all that the engine knows of its card: what it does, what a bot decides for it,
//! and its description. Costs and types come from the catalogue.

mod base;
mod basic;
mod intrigue;
mod seaside;

use serde::Serialize;

use super::{
    Mode, Verb,
    advice::Advisor,
    bot::Autopilot,
    table::{Player, Table},
    zone::PerCard,
};
use crate::{
    dominion::Card,
    message,
    solo::{Message, piles::Id},
    texts,
};

type Effect<P> = fn(&mut Table<'_, P>);

/// The four plain bonuses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Plus {
    pub cards: u32,
    pub actions: u32,
    pub buys: u32,
    pub coins: u32,
}

const PLUS: Plus = Plus::NOTHING;

impl Plus {
    pub(super) const NOTHING: Self = Self { cards: 0, actions: 0, buys: 0, coins: 0 };

    const fn cards(self, cards: u32) -> Self {
        Self { cards, ..self }
    }

    const fn actions(self, actions: u32) -> Self {
        Self { actions, ..self }
    }

    const fn buys(self, buys: u32) -> Self {
        Self { buys, ..self }
    }

    const fn coins(self, coins: u32) -> Self {
        Self { coins, ..self }
    }

    fn words(self) -> Option<texts::Message> {
        let Self { cards, actions, buys, coins } = self;
        let modes =
            [Mode::Cards { n: cards }, Mode::Actions { n: actions }, Mode::Buys { n: buys }, Mode::Coins { n: coins }];
        let given = modes.into_iter().zip([cards, actions, buys, coins]).filter(|&(_, n)| n > 0);
        let words = given.map(|(mode, _)| mode.label()).collect();
        (self != Self::NOTHING).then_some(texts::Message::List(words, "between.cards"))
    }
}

/// What a copy scores.
#[derive(Clone, Copy)]
pub(super) enum Points {
    Fixed(i64),
    /// From the cards that are owned.
    Counted(fn(&PerCard) -> u32),
}

impl Points {
    #[inline]
    pub fn of(self, owned: &PerCard) -> i64 {
        match self {
            Self::Fixed(points) => points,
            Self::Counted(count) => count(owned).into(),
        }
    }
}

/// When a bot plays an Action that its strategy does not list. Within one of these the dearer card comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PlayOrder {
    First,
    Village,
    Cantrip,
    /// It gives its Action back, and does best with a full hand.
    AfterCantrips,
    Draw,
    Terminal,
    Last,
}

/// A card. When you play it, it gives `now`, then has its `effect`, and then the rule version's ruling follows.
pub(super) struct Rule<P: Player> {
    name: &'static str,
    pub now: Plus,
    pub effect: Option<Effect<P>>,
    /// A card with an `effect` gets this only if that calls `stay`.
    pub next_turn: Plus,
    pub next_turn_effect: Option<Effect<P>>,
    pub in_clean_up: Option<Effect<P>>,
    pub reaction: Option<Effect<P>>,
    /// What it does to you in the ordinary game, when the opponent plays it.
    pub against: Option<Effect<P>>,
    /// Whether `effect` calls `follow_ruling` itself.
    pub places_ruling: bool,
    pub your_ruling_gains: Verb,
    pub their_ruling_gains: Verb,
    pub points: Points,
    order: Option<PlayOrder>,
    /// For a card that can do harm: whether a bot plays it now, unless its strategy says to.
    pub worth_playing: Option<fn(&Advisor, Id) -> bool>,
    /// What `now`, `next_turn` and fixed `points` do not say, in English and Korean.
    words: Option<[&'static str; 2]>,
}

const fn card<P: Player>(name: &'static str, now: Plus) -> Rule<P> {
    Rule {
        name,
        now,
        effect: None,
        next_turn: PLUS,
        next_turn_effect: None,
        in_clean_up: None,
        reaction: None,
        against: None,
        places_ruling: false,
        your_ruling_gains: Verb::Gain,
        their_ruling_gains: Verb::Gain,
        points: Points::Fixed(0),
        order: None,
        worth_playing: None,
        words: None,
    }
}

impl<P: Player> Rule<P> {
    const fn then(self, effect: Effect<P>) -> Self {
        Self { effect: Some(effect), ..self }
    }

    const fn then_with_ruling(self, effect: Effect<P>) -> Self {
        Self { effect: Some(effect), places_ruling: true, ..self }
    }

    const fn next_turn(self, next_turn: Plus) -> Self {
        Self { next_turn, ..self }
    }

    const fn at_next_turn(self, effect: Effect<P>) -> Self {
        Self { next_turn_effect: Some(effect), ..self }
    }

    const fn in_clean_up(self, effect: Effect<P>) -> Self {
        Self { in_clean_up: Some(effect), ..self }
    }

    const fn on_attack(self, effect: Effect<P>) -> Self {
        Self { reaction: Some(effect), ..self }
    }

    const fn against(self, effect: Effect<P>) -> Self {
        Self { against: Some(effect), ..self }
    }

    const fn your_ruling_gains(self, your_ruling_gains: Verb) -> Self {
        Self { your_ruling_gains, ..self }
    }

    const fn their_ruling_gains(self, their_ruling_gains: Verb) -> Self {
        Self { their_ruling_gains, ..self }
    }

    const fn points(self, points: i64) -> Self {
        Self { points: Points::Fixed(points), ..self }
    }

    const fn counts(self, points: fn(&PerCard) -> u32) -> Self {
        Self { points: Points::Counted(points), ..self }
    }

    const fn played(self, order: PlayOrder) -> Self {
        Self { order: Some(order), ..self }
    }

    const fn played_if(self, worth_playing: fn(&Advisor, Id) -> bool) -> Self {
        Self { worth_playing: Some(worth_playing), ..self }
    }

    const fn says(self, english: &'static str, korean: &'static str) -> Self {
        Self { words: Some([english, korean]), ..self }
    }

    pub fn play_order(&self) -> PlayOrder {
        self.order.unwrap_or(match self.now {
            Plus { actions: 2.., .. } => PlayOrder::Village,
            Plus { actions: 1, .. } => PlayOrder::Cantrip,
            Plus { cards: 2.., .. } => PlayOrder::Draw,
            _ => PlayOrder::Terminal,
        })
    }
}

pub(super) fn find<P: Player>(card: Card) -> Option<&'static Rule<P>> {
    let (sets, name) = ([basic::cards(), base::cards(), intrigue::cards(), seaside::cards()], card.name());
    sets.into_iter().flatten().find(|rule| rule.name == name)
}

/// The kingdom cards that the engine plays.
pub fn kingdom_cards() -> impl Iterator<Item = Card> {
    Card::all().filter(|&card| card.is_kingdom() && find::<Autopilot>(card).is_some())
}

/// What a card does in the ordinary game, in Herald's own words. `None` for a card that the engine does not play.
pub fn describe(card: Card) -> Option<Message> {
    let rule = find::<Autopilot>(card)?;
    let parts = [
        rule.now.words().map(|bonuses| message!("engine.card.now", bonuses)),
        rule.words.map(texts::Message::Named),
        rule.next_turn.words().map(|bonuses| message!("engine.card.next_turn", bonuses)),
        match rule.points {
            Points::Fixed(0) | Points::Counted(_) => None,
            Points::Fixed(n @ 1..) => Some(message!("engine.card.points", n)),
            Points::Fixed(n) => Some(message!("engine.card.penalty", n = -n)),
        },
    ];
    Some(Message::of(&texts::Message::List(parts.into_iter().flatten().collect(), "between.sentences")))
}

/// What a drawing of a card shows.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Face {
    pub description: Message,
    pub now: Plus,
    pub next_turn: Plus,
    /// `None` if it scores nothing, or by what is owned.
    pub points: Option<i64>,
}

/// `None` for a card that the engine does not play.
pub fn face(card: Card) -> Option<Face> {
    let rule = find::<Autopilot>(card)?;
    let points = match rule.points {
        Points::Fixed(0) | Points::Counted(_) => None,
        Points::Fixed(points) => Some(points),
    };
    Some(Face { description: describe(card)?, now: rule.now, next_turn: rule.next_turn, points })
}
