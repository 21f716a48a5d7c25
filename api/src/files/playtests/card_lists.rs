//! Kingdoms and decks as people write them: `Moat / Smithy`, `Copper 7, 3x Silver`, or JSON.

use herald_domain::{
    dominion::{COUNTS, Card, CardCounts, MAX_DECK_NAMES, MAX_KINGDOM, Playtest, SCORES, other_name_kind},
    text::Name,
};
use serde_json::value::RawValue;
use unicode_normalization::UnicodeNormalization;

use super::{
    Fault, excerpt,
    raw_json::{self, Members},
    values,
};
use crate::files::words::{Phrase, WORDS};

/// Longer than any list that fits the limits on names and their number.
const MAX_LIST_BYTES: usize = 64 << 10;

fn bounded(text: &str) -> Result<&str, Fault> {
    if text.len() > MAX_LIST_BYTES { Err(Fault::invalid("The list of cards is too long.")) } else { Ok(text) }
}

/// The entries of a list. A split pile such as `Catapult/Rocks` stays whole.
pub(super) fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '|', '\n', '\t', '、', '，', '；', '／', '·'])
        .flat_map(|part| {
            let is_one_card = part.contains('/') && Card::named(part).is_some_and(|card| card.name().contains('/'));
            part.split(move |c| c == '/' && !is_one_card)
        })
        .map(str::trim)
        .filter(|entry| entry.chars().any(char::is_alphanumeric))
}

fn json_list(text: &str) -> Result<Vec<String>, Fault> {
    serde_json::from_str(text).map_err(|_| Fault::invalid(format!("\"{}\" is not a list of names.", excerpt(text))))
}

fn names(text: &str) -> Result<Vec<Name>, Fault> {
    if text.starts_with('{') {
        return Err(Fault::invalid(format!("\"{}\" is not a list of names.", excerpt(text))));
    }
    if text.starts_with('[') && !text.starts_with("['") {
        return json_list(text)?.iter().filter(|name| !name.trim().is_empty()).map(|name| values::text(name)).collect();
    }
    // A recommended set's name may have commas.
    if text.len() < 30 && other_name_kind(text).is_some() {
        return Ok(vec![values::text(text)?]);
    }
    entries(text).map(|entry| values::text(entry.trim_matches(['[', ']', '\'', '"']))).collect()
}

pub(super) fn add_piles(kingdom: &mut Vec<Name>, text: &str) -> Result<(), Fault> {
    kingdom.extend(names(bounded(text)?)?);
    if kingdom.len() > MAX_KINGDOM {
        return Err(Fault::invalid(format!("A kingdom has at most {MAX_KINGDOM} piles.")));
    }
    Ok(())
}

/// The names of a list with their numbers, in the order written.
pub(super) fn counted(text: &str) -> Result<Vec<(Name, i64)>, Fault> {
    let text = bounded(text)?;
    if text.starts_with('[') {
        return json_list(text)?.iter().try_fold(Vec::new(), |list, entry| Ok([list, counted_entry(entry)?].concat()));
    }
    if text.starts_with("{\"") || text.starts_with('{') && !text.starts_with("{'") {
        let Members(members) = serde_json::from_str(text)
            .map_err(|_| Fault::invalid(format!("\"{}\" is not an object of names and numbers.", excerpt(text))))?;
        let pair = |(name, copies): &(String, &RawValue)| {
            Ok((values::text(name)?, raw_json::cell(copies)?.integer()?.unwrap_or(0)))
        };
        return members.iter().map(pair).collect();
    }
    let mut list = Vec::new();
    for entry in entries(text) {
        match plain_entry(entry) {
            Some((name, copies)) => list.push((values::text(name)?, copies.into())),
            None => list.extend(counted_entry(entry)?),
        }
    }
    Ok(list)
}

/// `Copper 7`, which nearly every entry of a large file is like, and which is read several times faster this way.
fn plain_entry(entry: &str) -> Option<(&str, u16)> {
    let (name, copies) = entry.rsplit_once(' ').filter(|(_, copies)| !copies.starts_with('+'))?;
    let copies = copies.parse().ok()?;
    Card::named(name).is_some_and(|card| card.name() == name).then_some((name, copies))
}

/// `Copper 7`, `7x Copper`, `동 7장`, a card's name alone, or several of one of these forms with no separator.
fn counted_entry(entry: &str) -> Result<Vec<(Name, i64)>, Fault> {
    let entry: String = if entry.is_ascii() { entry.to_owned() } else { entry.nfkc().collect() };
    let unclear =
        || Fault::ambiguous(format!("\"{}\" is not a card with its number, such as `Gold 3`.", excerpt(&entry)));
    let (mut names, mut numbers) = (Vec::new(), Vec::new());
    let mut rest = entry.as_str();
    while !rest.is_empty() {
        let (words, tail) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        let (digits, tail) = tail.split_at(tail.find(|c: char| !c.is_ascii_digit()).unwrap_or(tail.len()));
        names.extend(name_among(words));
        if !digits.is_empty() {
            let sign = if words.ends_with(" -") || words.ends_with('−') { -1 } else { 1 };
            numbers.push(sign * digits.parse::<i64>().map_err(|_| unclear())?);
        }
        rest = tail;
    }
    if numbers.is_empty() && names.first().is_some_and(|name| Card::named(name).is_some()) {
        numbers.push(1);
    }
    if names.len() != numbers.len() || names.is_empty() {
        return Err(unclear());
    }
    names.into_iter().zip(numbers).map(|(name, number)| Ok((values::text(name)?, number))).collect()
}

/// What is left between two numbers once the marks of counting are gone.
fn name_among(words: &str) -> Option<&str> {
    fn trim(text: &str) -> &str {
        text.trim_matches(|c: char| !c.is_alphanumeric())
    }
    let mut name = trim(words);
    for mark in ["x", "X", "장", "개", "점"] {
        let stands_apart = |rest: &&str| rest.is_empty() || trim(rest).len() < rest.len();
        name = trim(name.strip_prefix(mark).filter(stands_apart).unwrap_or(name));
        name = trim(name.strip_suffix(mark).filter(stands_apart).unwrap_or(name));
    }
    (!name.is_empty()).then_some(name)
}

pub(super) fn add_copies(counts: &mut CardCounts, name: Name, copies: i64) -> Result<(), Fault> {
    let total = i64::from(values::within(copies, COUNTS)?) + i64::from(counts.get(&name).copied().unwrap_or(0));
    counts.insert(name, values::within(total, COUNTS)?);
    if counts.len() > MAX_DECK_NAMES {
        return Err(Fault::invalid(format!("At most {MAX_DECK_NAMES} different cards can be listed.")));
    }
    Ok(())
}

/// Adds to the deck. In a written list, bonus points and coin tokens stand among the cards.
pub(super) fn add_to_deck(playtest: &mut Playtest, text: &str) -> Result<(), Fault> {
    let is_written = !text.starts_with("{\"");
    for (name, number) in counted(text)? {
        let words = (is_written && Card::named(&name).is_none()).then(|| Phrase::new(&name));
        if words.as_ref().is_some_and(|words| WORDS.notes.bonus.occur_in(words)) {
            playtest.bonus_points = values::within(number.saturating_add(playtest.bonus_points.into()), SCORES)?;
        } else if words.is_some_and(|words| WORDS.notes.coin_tokens.occur_in(&words)) {
            let tokens = number.saturating_add(playtest.coin_tokens.unwrap_or(0).into());
            playtest.coin_tokens = Some(values::within(tokens, COUNTS)?);
        } else {
            add_copies(&mut playtest.deck, name, number)?;
        }
    }
    Ok(())
}

/// What a line of notes looks like as a list of cards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    /// At least half of its entries are cards, with or without numbers, and the others could be.
    Cards,
    /// Its entries could be names.
    Names,
    Prose,
}

pub(super) fn likeness(text: &str) -> Likeness {
    let (mut cards, mut count) = (0, 0);
    for entry in entries(text).take(20) {
        let counted = counted_entry(entry).unwrap_or_default();
        let names: Vec<&str> =
            if counted.is_empty() { vec![entry] } else { counted.iter().map(|(name, _)| name.as_str()).collect() };
        let is_known = |name: &&str| Card::named(name).is_some() || other_name_kind(name).is_some();
        if names.iter().any(|name| !is_known(name) && is_prose(name)) {
            return Likeness::Prose;
        }
        (cards, count) = (cards + usize::from(names.iter().any(is_known)), count + 1);
    }
    if cards > 0 && 2 * cards >= count { Likeness::Cards } else { Likeness::Names }
}

/// Whether something that is no card's name is no typo of one either.
fn is_prose(name: &str) -> bool {
    let (words, phrase) = (&WORDS.notes, Phrase::outside_brackets(name));
    if words.bonus.occur_in(&phrase) || words.coin_tokens.occur_in(&phrase) {
        return phrase.words().count() > 3;
    }
    let has_particle = phrase.key.contains(|c: char| c.is_ascii_alphabetic()) && !phrase.key.is_ascii();
    let ends_sentence =
        phrase.key.chars().count() > 2 && phrase.key.ends_with(['다', '요', '음', '함', '듯', '까', '됨']);
    phrase.words().count() > 3 || has_particle || ends_sentence || words.prose.occur_in(&phrase)
}
