//! The forgiving match of card names.

use std::{collections::HashMap, sync::LazyLock};

use unicode_normalization::UnicodeNormalization;

use super::{Card, catalogue::names_beside_kingdoms};

const SUGGESTIONS: usize = 3;

/// What a written name stands for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum NameMatch {
    /// One of the card's names, in any case or spacing, singular or plural.
    Exact(Card),
    /// A typo that can only mean this card.
    Corrected(Card),
    /// No card. These are the nearest, best first.
    Unknown(Vec<Card>),
}

/// Every spelling that is no typo.
static SPELLINGS: LazyLock<HashMap<String, Card>> = LazyLock::new(|| {
    let names = || Card::all().flat_map(|card| names_of(card).map(move |name| (key(name), card)));
    let inflected = names().flat_map(|(key, card)| inflections(&key).into_iter().map(move |form| (form, card)));
    // Later entries win, so that no card's plural hides another card's name.
    inflected.chain(names()).collect()
});

/// Checking a playtest looks each name up several times, and most are spelled as the catalogue has them.
static CATALOGUED: LazyLock<HashMap<&str, Card>> =
    LazyLock::new(|| Card::all().map(|card| (card.name(), card)).collect());

static OTHER_NAMES: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| names_beside_kingdoms().map(|(name, kind)| (key(&name), kind)).collect());

/// What the game has of this name besides cards: an `Event`, a `Landmark`, a rulebook's recommended `Set` and so on.
pub fn other_name_kind(name: &str) -> Option<&'static str> {
    if CATALOGUED.contains_key(name) { None } else { OTHER_NAMES.get(&key(name)).map(String::as_str) }
}

fn names_of(card: Card) -> impl Iterator<Item = &'static String> {
    let facts = card.facts();
    std::iter::once(&facts.name).chain(&facts.korean_name).chain(&facts.other_names)
}

/// Lower-case letters and digits only. Hangul is split into its letters, so that one wrong key is one edit.
fn key(name: &str) -> String {
    if name.is_ascii() {
        return name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    }
    name.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The plural of a name, and the singular of one such as Smugglers.
fn inflections(key: &str) -> Vec<String> {
    if !key.is_ascii() {
        return Vec::new();
    }
    let endings = [("", "s"), ("ch", "ches"), ("sh", "shes"), ("ss", "sses"), ("o", "oes")];
    let changed_endings = [("y", "ies"), ("f", "ves"), ("man", "men"), ("s", "")];
    let swap = |(from, to)| key.strip_suffix(from).map(|stem| format!("{stem}{to}"));
    endings.into_iter().chain(changed_endings).filter_map(swap).collect()
}

impl Card {
    /// The card of this name: English, Korean, old or new, in any case or spacing, singular or plural.
    pub fn named(name: &str) -> Option<Self> {
        CATALOGUED.get(name).or_else(|| SPELLINGS.get(&key(name))).copied()
    }

    /// As [`Card::named`], and corrects a clear typo: one edit in four letters or more, or two in eight or more,
    /// with no other card as near. The name of an Event, a recommended set or the like is no typo of a card.
    pub fn find(name: &str) -> NameMatch {
        let key = key(name);
        if let Some(&card) = SPELLINGS.get(&key) {
            return NameMatch::Exact(card);
        }
        if OTHER_NAMES.contains_key(&key) {
            return NameMatch::Unknown(Vec::new());
        }
        let letters = key.chars().count();
        let reach = (letters / 3).clamp(1, 3);
        let mut near: Vec<(usize, Self)> = SPELLINGS
            .iter()
            .filter(|(spelling, _)| spelling.chars().count().abs_diff(letters) <= reach)
            .map(|(spelling, &card)| (strsim::osa_distance(&key, spelling), card))
            .filter(|&(edits, _)| edits <= reach)
            .collect();
        near.sort_unstable_by_key(|&(edits, card)| (card, edits));
        near.dedup_by_key(|&mut (_, card)| card);
        near.sort_unstable();
        let is_clear = |edits: usize| {
            edits <= (letters / 4).min(2)
                && near.get(1).is_none_or(|next| next.0 > edits)
                && OTHER_NAMES.keys().all(|other| strsim::osa_distance(&key, other) > edits)
        };
        match near[..] {
            [(edits, card), ..] if is_clear(edits) => NameMatch::Corrected(card),
            _ => NameMatch::Unknown(near.into_iter().take(SUGGESTIONS).map(|(_, card)| card).collect()),
        }
    }

    /// Whether one of its names holds this text, in any case or spacing. For completion as someone types.
    pub fn name_contains(self, text: &str) -> bool {
        let text = key(text);
        names_of(self).any(|name| key(name).contains(&text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn card(name: &str) -> Card {
        Card::all().find(|card| card.name() == name).unwrap()
    }

    #[test]
    fn every_name_finds_its_own_card() {
        for card in Card::all() {
            for name in names_of(card) {
                assert_eq!(Card::named(name), Some(card));
            }
        }
    }

    #[test]
    fn case_spacing_number_and_language_do_not_matter() {
        for (written, name) in [
            ("PEARLDIVER", "Pearl Diver"),
            ("Duchies", "Duchy"),
            ("thieves", "Thief"),
            ("Witches", "Witch"),
            ("Smuggler", "Smugglers"),
            ("비밀의방", "Secret Chamber"),
            ("Farm", "Harem"),
            ("Ｇｏｌｄ", "Gold"),
            ("King’s Court", "King's Court"),
        ] {
            assert_eq!(Card::find(written), NameMatch::Exact(card(name)), "{written}");
        }
    }

    #[test]
    fn a_clear_typo_is_corrected() {
        for (written, name) in
            [("Savager", "Salvager"), ("Masqurade", "Masquerade"), ("Warf", "Wharf"), ("대장쟁이", "Smithy")]
        {
            assert_eq!(Card::find(written), NameMatch::Corrected(card(name)), "{written}");
        }
    }

    #[test]
    fn what_stands_beside_a_kingdom_is_no_typo() {
        for (name, _) in names_beside_kingdoms() {
            assert!(!matches!(Card::find(&name), NameMatch::Corrected(_)), "{name}");
        }
        assert_eq!(["save", "Moat", "First Game"].map(other_name_kind), [Some("Event"), None, Some("Set")]);
        assert!(matches!(Card::find("Capitalsm"), NameMatch::Unknown(_)), "it is as near to the Project");
    }

    #[test]
    fn an_unclear_typo_gets_suggestions() {
        let NameMatch::Unknown(near) = Card::find("Minx") else { panic!("Minx is as near to Mine as to Mint") };
        assert_eq!(near, [card("Mine"), card("Mint")]);
        assert_eq!(Card::find("Completely different"), NameMatch::Unknown(vec![]));
        assert_eq!(Card::find("???"), NameMatch::Unknown(vec![]));
    }
}
