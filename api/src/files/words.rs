//! The words that the readers know, from `words.toml`, and how a user's text is matched with them.

use std::{collections::HashMap, sync::LazyLock};

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

/// No header or label is longer, in characters.
const LONGEST: usize = 200;

pub(super) static WORDS: LazyLock<Vocabulary> =
    LazyLock::new(|| toml::from_str(include_str!("words.toml")).expect("words.toml is well formed"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Vocabulary {
    pub log: HashMap<String, HeaderWords>,
    pub list: HashMap<String, HeaderWords>,
    pub entrants: EntrantWords,
    pub attendance: AttendanceWords,
    pub summaries: SummaryWords,
    pub notes: NoteWords,
    pub regions: HashMap<String, String>,
    pub zones: HashMap<String, Vec<i32>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct HeaderWords {
    is: Words,
    fallback: Words,
    hints: Words,
    pub unless: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EntrantWords {
    pub other_names: Words,
    pub before_account: Words,
    pub nobody: Words,
    pub slots: Words,
    pub groups: Words,
    pub titles: Words,
    pub notices: Words,
    pub requests: Words,
    pub contact_labels: Words,
    pub suffixes: Words,
    pub remarks: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AttendanceWords {
    pub coming: Words,
    pub waiting: Words,
    pub absent: Words,
    pub absent_answers: Words,
    pub names_too: Words,
    pub states: Words,
    pub payments: Words,
    pub unless: Words,
    pub yes: Words,
    pub no: Words,
    pub heading_fillers: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SummaryWords {
    pub totals: Words,
    pub statistics: Words,
    pub names_too: Words,
    pub fillers: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NoteWords {
    pub dominion: Words,
    pub solo: Words,
    pub dummies: Words,
    pub numbering: Words,
    pub boxes: Words,
    pub points: Words,
    pub turns: Words,
    pub costs: Words,
    pub bonus: Words,
    pub coin_tokens: Words,
    pub prose: Words,
}

/// Lower-case letters and digits, with full-width forms folded.
pub(super) fn key(text: &str) -> String {
    if text.is_ascii() {
        return text
            .chars()
            .take(LONGEST)
            .filter(char::is_ascii_alphanumeric)
            .map(|c| c.to_ascii_lowercase())
            .collect();
    }
    text.chars().take(LONGEST).nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A user's text, made ready for matching.
#[derive(Debug)]
pub(super) struct Phrase {
    pub key: String,
    /// Its words in lower case, with a space before and after each.
    spaced: String,
}

impl Phrase {
    pub fn new(text: &str) -> Self {
        let (mut spaced, mut last) = (String::from(" "), ' ');
        for c in text.chars().take(LONGEST).nfkc().filter(|c| !matches!(c, '\'' | '’')) {
            let starts_word = c.is_ascii() != last.is_ascii()
                || c.is_ascii_digit() != last.is_ascii_digit()
                || c.is_uppercase() && last.is_lowercase();
            if (starts_word || !c.is_alphanumeric()) && !spaced.ends_with(' ') {
                spaced.push(' ');
            }
            spaced.extend(c.to_lowercase().filter(|_| c.is_alphanumeric()));
            last = c;
        }
        if !spaced.ends_with(' ') {
            spaced.push(' ');
        }
        Self { key: spaced.replace(' ', ""), spaced }
    }

    /// Without its remarks in brackets, unless they are all that it has.
    pub fn outside_brackets(text: &str) -> Self {
        let mut depth = 0_u32;
        let outside = |c: char| {
            match c {
                '(' | '[' | '（' => depth += 1,
                ')' | ']' | '）' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth == 0 { c } else { ' ' }
        };
        let phrase = Self::new(&text.chars().take(LONGEST).map(outside).collect::<String>());
        if phrase.key.is_empty() { Self::new(text) } else { phrase }
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.spaced.split_whitespace()
    }

    /// Its key without numbers, and without the `fillers` after its first word.
    pub fn core(&self, fillers: &Words) -> String {
        let words = self.words().filter(|word| !word.starts_with(|c: char| c.is_ascii_digit()));
        let core: String =
            words.enumerate().filter(|&(at, word)| at == 0 || !fillers.has(word)).map(|word| word.1).collect();
        // Korean is often typed without spaces.
        let mut korean = fillers.0.iter().filter(|filler| !filler.key.is_ascii());
        let stem = korean.find_map(|filler| core.strip_suffix(&filler.key).filter(|stem| stem.chars().count() > 1));
        stem.unwrap_or(&core).to_owned()
    }
}

#[derive(Default, Deserialize)]
#[serde(from = "String")]
pub(super) struct Words(Vec<Phrase>);

impl From<String> for Words {
    fn from(list: String) -> Self {
        Self(list.split(',').map(Phrase::new).collect())
    }
}

impl Words {
    /// Whether the key is one of the words.
    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|word| word.key == key)
    }

    /// The places in the list of the words that the phrase holds. Korean joins its particles to a word, so a Korean
    /// word may stand anywhere. An English one must stand whole.
    pub fn found_in(&self, phrase: &Phrase) -> impl Iterator<Item = usize> {
        let holds = |word: &Phrase| {
            if word.key.is_ascii() { phrase.spaced.contains(&word.spaced) } else { phrase.key.contains(&word.key) }
        };
        self.0.iter().enumerate().filter(move |(_, word)| holds(word)).map(|(at, _)| at)
    }

    pub fn occur_in(&self, phrase: &Phrase) -> bool {
        self.found_in(phrase).next().is_some()
    }
}

/// How surely a column holds a field, surest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// The caller said so.
    Chosen,
    Named,
    Fallback(usize),
    Hinted(usize),
}

impl Rank {
    pub fn is_hint(self) -> bool {
        matches!(self, Self::Hinted(_))
    }
}

/// A header, which may have a question's number before it and a unit or a translation in brackets.
pub(super) struct Heading {
    pub whole: Phrase,
    pub plain: Phrase,
}

impl Heading {
    pub fn new(text: &str) -> Self {
        let text = super::markers::Marker::of(text).filter(|marker| !marker.is_bare).map_or(text, |marker| marker.rest);
        Self { whole: Phrase::new(text), plain: Phrase::outside_brackets(text) }
    }

    /// How surely it heads the column that has these words.
    pub fn rank(&self, words: &HeaderWords) -> Option<Rank> {
        let position =
            |words: &Words| words.0.iter().position(|word| [&self.whole.key, &self.plain.key].contains(&&word.key));
        let hint = || words.hints.found_in(&self.plain).next().filter(|_| !words.unless.occur_in(&self.plain));
        (position(&words.is).map(|_| Rank::Named))
            .or_else(|| position(&words.fallback).map(Rank::Fallback))
            .or_else(|| hint().map(Rank::Hinted))
    }
}
