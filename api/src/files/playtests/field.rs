//! The fields of a playtest, and the headers and labels that name them.

use crate::files::words::{Heading, Rank, WORDS};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Score,
    Turns,
    Rules,
    Kingdom,
    Deck,
    BonusPoints,
    Player,
    PlayedAt,
    Strategy,
    Ending,
    CoinTokens,
    AttacksSuffered,
    ProvincesLost,
    CardsRemoved,
    Misplayed,
    Notes,
    Id,
    /// Which game was played.
    Game,
    Ignore,
    /// What Herald works out itself, and writes into its exports and answers.
    Derived,
}

pub(super) const FIELDS: [(Field, &str); 19] = [
    (Field::Score, "score"),
    (Field::Turns, "turns"),
    (Field::Rules, "rules"),
    (Field::Kingdom, "kingdom"),
    (Field::Deck, "deck"),
    (Field::BonusPoints, "bonus_points"),
    (Field::Player, "player"),
    (Field::PlayedAt, "played_at"),
    (Field::Strategy, "strategy"),
    (Field::Ending, "ending"),
    (Field::CoinTokens, "coin_tokens"),
    (Field::AttacksSuffered, "attacks_suffered"),
    (Field::ProvincesLost, "provinces_lost"),
    (Field::CardsRemoved, "cards_removed"),
    (Field::Misplayed, "misplayed"),
    (Field::Notes, "notes"),
    (Field::Id, "id"),
    (Field::Game, "game"),
    (Field::Ignore, "ignore"),
];

impl Field {
    pub fn name(self) -> &'static str {
        FIELDS.iter().find(|(field, _)| *field == self).map_or("ignore", |(_, name)| name)
    }

    pub fn rank(self, heading: &Heading) -> Option<Rank> {
        let is_own_name = |key: &str| key.bytes().eq(self.name().bytes().filter(|&byte| byte != b'_'));
        let is_named = self != Self::Ignore && (is_own_name(&heading.whole.key) || is_own_name(&heading.plain.key));
        if is_named { Some(Rank::Named) } else { heading.rank(&WORDS.log[self.name()]) }
    }

    /// The field that a header names or suggests.
    pub fn of(heading: &Heading) -> Option<(Self, Rank)> {
        let ranked: Vec<_> = FIELDS.iter().filter_map(|&(field, _)| Some((field, field.rank(heading)?))).collect();
        let has = |field| ranked.iter().any(|&(own, _)| own == field);
        // `Notes on the score` are notes, and `Score by turn` is neither.
        let best = ranked.iter().min_by_key(|(field, rank)| (rank.is_hint(), *field != Self::Notes));
        match *best? {
            (Self::Ignore, rank) => Some((Self::Derived, rank)),
            (Self::Score, Rank::Hinted(_)) if has(Self::Turns) => None,
            best => Some(best),
        }
    }

    /// The field with this label, which must name it outright.
    pub fn named(label: &str) -> Option<Self> {
        Self::of(&Heading::new(label)).filter(|(_, rank)| !rank.is_hint()).map(|(field, _)| field)
    }

    /// The others may be spread over several columns, or are not kept.
    pub fn takes_one_value(self) -> bool {
        !matches!(self, Self::Kingdom | Self::Deck | Self::CardsRemoved | Self::Game | Self::Ignore | Self::Derived)
    }
}
