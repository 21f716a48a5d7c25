//! What a log calls the game that was played.

use std::{collections::HashSet, sync::LazyLock};

use herald_domain::dominion::Card;

use crate::files::words::{Phrase, WORDS, key};

/// Such as `Dominion: Intrigue`, `Solo Dominion` or `도미니언 2판`, and not `Dominion of Man`.
pub(super) fn is_dominion(title: &str) -> bool {
    let (words, phrase) = (&WORDS.notes, Phrase::new(title));
    let mut title = phrase.words().skip_while(|word| word.starts_with(char::is_numeric) || words.solo.has(word));
    let is_name =
        |word: &str| words.dominion.has(word) || !word.is_ascii() && words.dominion.occur_in(&Phrase::new(word));
    title.next().is_some_and(is_name) && title.next() != Some("of")
}

/// Such as `Intrigue`, `Base + Seaside` or `Dominoin`.
pub(super) fn may_be_dominion(title: &str) -> bool {
    static SETS: LazyLock<HashSet<String>> = LazyLock::new(|| Card::all().map(|card| key(&card.facts().set)).collect());
    let is_box = |name: String| {
        SETS.contains(&name) || WORDS.notes.boxes.has(&name) || strsim::osa_distance(&name, "dominion") <= 1
    };
    title.split(['+', '&', ',', '/']).map(key).all(is_box)
}

/// `1.`, `게임 2`, `3판`, `결과:` or nothing.
pub(super) fn is_numbering(words: &str) -> bool {
    let letters: String = key(words).chars().filter(|c| !c.is_numeric()).collect();
    letters.is_empty() || WORDS.notes.numbering.has(&letters)
}
