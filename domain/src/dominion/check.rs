//! Tidies a playtest's names, recounts its deck, and warns of what looks wrong. Nothing here refuses a game.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{COUNTS, Card, CardCounts, NameMatch, Playtest, other_name_kind, recount};
use crate::{message, text::Name, texts::Message};

/// Looking for a typo compares a name with every card, so one file may only ask for it this often.
const MAX_TYPO_SEARCHES: usize = 2_000;

/// The designer's rule version of this name, in any letter case: its spelling, and the size of its kingdom.
pub fn designer_rules(name: &str) -> Option<(&'static str, usize)> {
    crate::solo::Rules::designers()
        .map(|(version, rules)| (version, rules.kingdom_piles.into()))
        .find(|(version, _)| version.eq_ignore_ascii_case(name))
}

/// What a warning is about. Its message says more. `points_uncertain` is for a card whose points cannot be told from a
/// deck list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = PlaytestWarningCode))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WarningCode {
    ScoreMismatch,
    PointsUncertain,
    CardCorrected,
    UnknownCard,
    CardOutsideKingdom,
    NotAKingdomCard,
    RepeatedPile,
    KingdomSize,
}

/// Something that looks wrong in a playtest, which is stored all the same.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PlaytestWarning {
    pub code: WarningCode,
    pub message: String,
    pub korean_message: String,
    /// The card that it is about, as it is stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<Name>,
    /// For an unknown card, the nearest names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub suggestions: Vec<Card>,
}

impl PlaytestWarning {
    fn new(code: WarningCode, card: Option<Name>, message: &Message) -> Self {
        Self { code, message: message.english(), korean_message: message.korean(), card, suggestions: Vec::new() }
    }
}

/// A playtest with its card names as the catalogue spells them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Checked {
    pub playtest: Playtest,
    /// The deck's points plus the bonus points, where there is a deck.
    pub deck_points: Option<i64>,
    pub warnings: Vec<PlaytestWarning>,
}

/// Checks playtests. Use one for a whole file: it remembers the typos that it has looked up.
#[derive(Debug, Default)]
pub struct Checker {
    typos: HashMap<Name, NameMatch>,
    warnings: Vec<PlaytestWarning>,
}

impl Checker {
    /// `piles` is the size of the kingdom under the game's rules, where those are not the designer's own.
    pub fn check(&mut self, mut playtest: Playtest, piles: Option<usize>) -> Checked {
        let known_rules = playtest.rules.as_deref().and_then(designer_rules);
        if let Some((spelling, _)) = known_rules {
            playtest.rules = spelling.parse().ok();
        }
        playtest.kingdom = self.spell_kingdom(playtest.kingdom);
        let kingdom: Vec<Card> = playtest.kingdom.iter().filter_map(|name| Card::named(name)).collect();
        playtest.deck = self.spell_counts(playtest.deck, &kingdom);
        playtest.cards_removed = self.spell_counts(playtest.cards_removed, &kingdom);

        let listed = playtest.kingdom.iter().filter(|name| other_name_kind(name).is_none()).count();
        if listed > 0 {
            self.check_kingdom(&playtest, &kingdom, listed, known_rules.map(|(_, piles)| piles).or(piles));
        }
        let deck_points = (!playtest.deck.is_empty()).then(|| self.count_points(&playtest));
        Checked { playtest, deck_points, warnings: std::mem::take(&mut self.warnings) }
    }

    fn warn(&mut self, code: WarningCode, card: Option<Name>, message: &Message) {
        self.add(PlaytestWarning::new(code, card, message));
    }

    fn add(&mut self, warning: PlaytestWarning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn spell(&mut self, written: Name, kingdom: &[Card]) -> Name {
        if let Some(card) = Card::named(&written) {
            return if card.name() == written.as_str() { written } else { card.into() };
        }
        if self.typos.len() < MAX_TYPO_SEARCHES && !self.typos.contains_key(&written) {
            self.typos.insert(written.clone(), Card::find(&written));
        }
        let card = match self.typos.get(&written).cloned().unwrap_or(NameMatch::Unknown(Vec::new())) {
            NameMatch::Exact(card) | NameMatch::Corrected(card) => card,
            NameMatch::Unknown(mut suggestions) => {
                suggestions.sort_by_key(|card| !kingdom.contains(card));
                let message = message!("warning.unknown_card", name = &written);
                let warning = PlaytestWarning::new(WarningCode::UnknownCard, Some(written.clone()), &message);
                self.add(PlaytestWarning { suggestions, ..warning });
                return written;
            }
        };
        self.warn(
            WarningCode::CardCorrected,
            Some(card.into()),
            &message!("warning.card_corrected", written, card = card.label()),
        );
        card.into()
    }

    fn spell_kingdom(&mut self, written: Vec<Name>) -> Vec<Name> {
        let mut piles = Vec::with_capacity(written.len());
        for name in written {
            // Before the cards, since a set such as Underlings is also a card's plural.
            let name = if let Some(kind) = other_name_kind(&name) {
                let message = if kind == "Set" {
                    message!("warning.set_name", name = &name)
                } else {
                    message!("warning.other_name", name = &name, kind)
                };
                self.warn(WarningCode::UnknownCard, Some(name.clone()), &message);
                name
            } else {
                self.spell(name, &[])
            };
            if piles.contains(&name) {
                let pile = Card::named(&name).map_or_else(|| Message::from(&name), Card::label);
                self.warn(WarningCode::RepeatedPile, Some(name), &message!("warning.repeated_pile", pile));
            } else {
                piles.push(name);
            }
        }
        piles
    }

    fn spell_counts(&mut self, written: CardCounts, kingdom: &[Card]) -> CardCounts {
        let mut counts = CardCounts::new();
        for (name, copies) in written.into_iter().filter(|&(_, copies)| copies > 0) {
            let total = counts.entry(self.spell(name, kingdom)).or_default();
            *total = total.saturating_add(copies).min(*COUNTS.end());
        }
        counts
    }

    fn check_kingdom(&mut self, playtest: &Playtest, kingdom: &[Card], listed: usize, piles: Option<usize>) {
        if let Some(piles) = piles.filter(|&piles| piles != listed) {
            self.warn(WarningCode::KingdomSize, None, &message!("warning.kingdom_size", listed, piles));
        }
        for &card in kingdom.iter().filter(|card| !card.is_kingdom()) {
            let message = message!("warning.not_a_kingdom_card", card = card.label());
            self.warn(WarningCode::NotAKingdomCard, Some(card.into()), &message);
        }
        let held = playtest.deck.keys().filter_map(|name| Card::named(name));
        for card in held.filter(|card| card.is_kingdom() && !kingdom.contains(card)) {
            let message = message!("warning.card_outside_kingdom", card = card.label());
            self.warn(WarningCode::CardOutsideKingdom, Some(card.into()), &message);
        }
    }

    fn count_points(&mut self, playtest: &Playtest) -> i64 {
        let points = recount::recount(&playtest.deck) + i64::from(playtest.bonus_points);
        let mut held = playtest.deck.keys().filter_map(|name| Card::named(name));
        if let Some(card) = held.find(|card| card.facts().worth == recount::Worth::Uncertain) {
            let message = message!("warning.points_uncertain", card = card.label());
            self.warn(WarningCode::PointsUncertain, Some(card.into()), &message);
        } else if points != i64::from(playtest.score) {
            self.warn(
                WarningCode::ScoreMismatch,
                None,
                &message!("warning.score_mismatch", score = playtest.score, points),
            );
        }
        points
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{WarningCode::*, *};
    use crate::dominion::designer_games;

    fn check(playtest: serde_json::Value) -> Checked {
        Checker::default().check(serde_json::from_value(playtest).unwrap(), None)
    }

    fn codes(checked: &Checked) -> Vec<WarningCode> {
        checked.warnings.iter().map(|warning| warning.code).collect()
    }

    #[test]
    fn only_the_designers_embargo_game_is_miscounted() {
        let games: Vec<_> = designer_games().into_iter().map(|game| Checker::default().check(game, None)).collect();
        let points: Vec<_> = games.iter().map(|game| game.deck_points).collect();
        assert_eq!(points, [None, None, Some(44), Some(74), Some(52), Some(45), Some(41), Some(45)]);
        assert!(games[..7].iter().all(|game| game.warnings.is_empty()));
        assert_eq!(codes(&games[7]), [ScoreMismatch]);
    }

    #[test]
    fn spellings_of_one_card_add_up() {
        let checked = check(json!({"score": 18, "turns": 9, "deck": {"속주": 1, "provinces": 1, "Provnice": 1}}));
        assert_eq!(json!(checked.playtest.deck), json!({"Province": 3}));
        assert_eq!(codes(&checked), [CardCorrected]);
    }

    #[test]
    fn an_odd_kingdom_is_kept_with_warnings() {
        let checked = check(json!({
            "score": 0, "turns": 9, "rules": "sr091121B",
            "kingdom": ["Moat", "moats", "Gold", "Minx"], "deck": {"Witch": 1, "Copper": 7},
        }));
        assert_eq!(checked.playtest.rules.as_deref(), Some("SR091121b"));
        assert_eq!(codes(&checked), [RepeatedPile, UnknownCard, KingdomSize, NotAKingdomCard, CardOutsideKingdom]);
    }

    #[test]
    fn events_and_sets_stay_as_written_and_are_no_piles() {
        let kingdom = ["Cellar", "Moat", "Village", "Workshop", "Militia", "Smithy", "Market", "Mine", "save"];
        let checked = check(json!({"score": 0, "turns": 9, "rules": "SR091121b", "kingdom": kingdom}));
        assert_eq!((json!(checked.playtest.kingdom), codes(&checked)), (json!(kingdom), vec![UnknownCard]));
        let checked = check(json!({"score": 0, "turns": 9, "kingdom": ["Underlings"], "deck": {"Underlings": 2}}));
        assert_eq!(json!((checked.playtest.kingdom, checked.playtest.deck)), json!([["Underlings"], {"Underling": 2}]));
    }

    #[test]
    fn points_that_a_list_cannot_show_are_no_mismatch() {
        assert_eq!(codes(&check(json!({"score": 4, "turns": 9, "deck": {"Distant Lands": 1}}))), [PointsUncertain]);
    }
}
