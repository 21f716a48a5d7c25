//! The kingdom randomizer.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;

use super::{Card, MAX_KINGDOM};
use crate::{text::Name, texts::english};

/// What kind of kingdom to draw. By default: ten piles from the first editions of Base, Intrigue and Seaside.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct KingdomRequest {
    /// How many piles.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 30, default = 10))]
    pub size: usize,
    /// The sets to draw from.
    #[cfg_attr(feature = "openapi", schema(max_items = 50))]
    pub sets: Vec<Name>,
    /// The edition of Base, Intrigue and Seaside; null for both.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 2, default = 1))]
    pub edition: Option<u32>,
    /// Piles that must be in it, from any set.
    #[cfg_attr(feature = "openapi", schema(max_items = 30))]
    pub include: Vec<Card>,
    /// Piles that must not.
    #[cfg_attr(feature = "openapi", schema(max_items = 1000))]
    pub exclude: Vec<Card>,
    /// The same request with the same seed gives the same kingdom. Without one, a seed is drawn.
    pub seed: Option<u64>,
}

impl Default for KingdomRequest {
    fn default() -> Self {
        let sets = ["Base", "Intrigue", "Seaside"].iter().filter_map(|set| set.parse().ok()).collect();
        Self { size: 10, sets, edition: Some(1), include: Vec::new(), exclude: Vec::new(), seed: None }
    }
}

/// Why no kingdom can be drawn.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadKingdom {
    #[error("{}", english!("refusal.kingdom.size", most = MAX_KINGDOM))]
    Size,
    #[error("{}", english!("refusal.kingdom.edition"))]
    Edition,
    #[error("{}", english!("refusal.kingdom.no_set", name = .0))]
    UnknownSet(Name),
    #[error("{}", english!("refusal.kingdom.not_a_pile", card = .0))]
    NotAPile(Card),
    #[error("{}", english!("refusal.kingdom.contradiction", card = .0))]
    Contradiction(Card),
    #[error("{}", english!("refusal.kingdom.too_many_included"))]
    TooManyIncluded,
    #[error("{}", english!("refusal.kingdom.too_few_left", n = .0))]
    TooFewPiles(usize),
    #[error("`{field}` lists at most {most} names")]
    TooLong { field: &'static str, most: usize },
}

impl BadKingdom {
    /// The field of the request that is at fault.
    pub fn field(&self) -> &'static str {
        match self {
            Self::Size | Self::TooFewPiles(_) => "size",
            Self::Edition => "edition",
            Self::TooLong { field, .. } => field,
            Self::UnknownSet(_) => "sets",
            Self::NotAPile(_) | Self::Contradiction(_) | Self::TooManyIncluded => "include",
        }
    }
}

impl KingdomRequest {
    /// Draws the piles from `seed`, and sorts them by cost and name.
    pub fn draw(&self, seed: u64) -> Result<Vec<Card>, BadKingdom> {
        self.validate()?;
        let (mut piles, others): (Vec<Card>, Vec<Card>) = Card::all().partition(|card| self.include.contains(card));
        let wanted = self.size.checked_sub(piles.len()).ok_or(BadKingdom::TooManyIncluded)?;
        // Sorting by raw draws depends on ChaCha alone, where a library's shuffle may change between releases.
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut pool: Vec<_> =
            others.into_iter().filter(|&card| self.allows(card)).map(|card| (rng.next_u64(), card)).collect();
        if pool.len() < wanted {
            return Err(BadKingdom::TooFewPiles(pool.len() + piles.len()));
        }
        pool.sort_unstable();
        piles.extend(pool.into_iter().take(wanted).map(|(_, card)| card));
        piles.sort_by_key(|card| (card.cost(), card.name()));
        Ok(piles)
    }

    fn validate(&self) -> Result<(), BadKingdom> {
        if !(1..=MAX_KINGDOM).contains(&self.size) {
            return Err(BadKingdom::Size);
        }
        if self.edition.is_some_and(|edition| !(1..=2).contains(&edition)) {
            return Err(BadKingdom::Edition);
        }
        let lists = [
            ("sets", self.sets.len(), 50),
            ("include", self.include.len(), MAX_KINGDOM),
            ("exclude", self.exclude.len(), 1000),
        ];
        if let Some((field, _, most)) = lists.into_iter().find(|(_, length, most)| length > most) {
            return Err(BadKingdom::TooLong { field, most });
        }
        let is_known = |set: &Name| Card::all().any(|card| card.facts().set.eq_ignore_ascii_case(set));
        if let Some(set) = self.sets.iter().find(|set| !is_known(set)) {
            return Err(BadKingdom::UnknownSet(set.clone()));
        }
        if let Some(&card) = self.include.iter().find(|card| !card.is_kingdom()) {
            return Err(BadKingdom::NotAPile(card));
        }
        match Card::all().find(|card| self.include.contains(card) && self.exclude.contains(card)) {
            Some(card) => Err(BadKingdom::Contradiction(card)),
            None => Ok(()),
        }
    }

    fn allows(&self, card: Card) -> bool {
        let facts = card.facts();
        card.is_kingdom()
            && !self.exclude.contains(&card)
            && self.sets.iter().any(|set| facts.set.eq_ignore_ascii_case(set))
            && self.edition.is_none_or(|edition| facts.editions.is_empty() || facts.editions.contains(&edition))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn every_first_edition_pile_is_drawn_about_equally_often() {
        let mut seen = HashMap::<Card, u32>::new();
        for seed in 0..1_520 {
            for card in KingdomRequest::default().draw(seed).unwrap() {
                *seen.entry(card).or_default() += 1;
            }
        }
        assert_eq!(seen.len(), 76);
        assert!(seen.values().all(|times| (150..=250).contains(times)), "{seen:?}");
    }

    #[test]
    fn included_piles_come_from_any_set_and_excluded_ones_never() {
        let [goons, moat] = ["Goons", "Moat"].map(|name| Card::named(name).unwrap());
        let sets = vec!["base".parse().unwrap()];
        let mut request =
            KingdomRequest { size: 25, sets, include: vec![goons], exclude: vec![moat], ..<_>::default() };
        let piles = request.draw(7).unwrap();
        assert!(piles.contains(&goons) && !piles.contains(&moat));
        request.size = 26;
        assert_eq!(request.draw(7), Err(BadKingdom::TooFewPiles(25)));
    }
}
