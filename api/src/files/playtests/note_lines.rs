//! Tells what one line of the designer's notation is, before its place among the others is known.

use unicode_normalization::UnicodeNormalization;

use super::{
    card_lists::{Likeness, likeness},
    field::Field,
    key,
    mentions::{Mentions, mentions},
};
use crate::files::words::WORDS;

/// Only a memo has longer lines, so these are not searched for anything.
const MAX_LINE_BYTES: usize = 2_000;
const POINTS: [&str; 6] = ["점", "points", "point", "pts", "pt", "vp"];
const TURNS: [&str; 3] = ["턴", "turns", "turn"];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// `Ver.SR091121b`
    Version(String),
    /// `41점 18턴`, with the words around it.
    Result {
        score: String,
        turns: String,
        before: String,
        after: String,
    },
    /// `41점` or `18턴` without the other.
    HalfResult {
        score: Option<String>,
        /// Whether it has nothing else, or a second number that may be the other half.
        stands_alone: bool,
    },
    /// A heading such as `메모`, a `가격 2 :` line or a `날짜:` line, with what follows it.
    Labelled(Field, String),
    Other,
}

#[derive(Debug)]
pub(super) struct Line<'a> {
    /// As written, less its bullet.
    pub text: &'a str,
    pub has_bullet: bool,
    pub kind: Kind,
}

impl<'a> Line<'a> {
    pub fn new(written: &'a str) -> Self {
        let written = written.trim();
        let text = written.trim_start_matches(['-', '–', '*', '•', '·', 'ㆍ', '>', '#', '－']).trim_start();
        let kind = if !text.chars().any(char::is_alphanumeric) {
            Kind::Blank
        } else if text.len() > MAX_LINE_BYTES {
            Kind::Other
        } else {
            let plain: String = text.nfkc().collect();
            (version(&plain).or_else(|| labelled(&plain, text)).or_else(|| result(&plain))).unwrap_or(Kind::Other)
        };
        Self { text, has_bullet: text.len() < written.len(), kind }
    }

    /// Whether it starts or continues a kingdom or a deck.
    pub fn lists_cards(&self) -> bool {
        matches!(self.kind, Kind::Labelled(Field::Kingdom | Field::Deck, _))
    }
}

fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.get(..word.len()).filter(|start| start.eq_ignore_ascii_case(word)).map(|_| &text[word.len()..])
}

/// Whether a version is named as the designer names those of the solo rules.
pub(super) fn is_designers(version: &str) -> bool {
    strip_word(version, "SR").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The designer's version that a title such as `새 규칙 Ver.SR091121b` ends in.
pub(super) fn version_in_title(line: &str) -> Option<&str> {
    line.trim_end_matches([']', ')', '>']).rsplit([' ', '.', '(', '[']).next().filter(|word| is_designers(word))
}

/// A line that is nothing but a rule version. `Ver. 090815` is a date on something else, unless a label says otherwise.
fn version(line: &str) -> Option<Kind> {
    let labelled = line.split_once(':').filter(|(label, _)| Field::named(label) == Some(Field::Rules));
    let value = labelled.map_or(line, |(_, value)| value).trim_matches(['[', ']', '<', '>', '=', ' ']);
    let marked = ["version", "ver"].iter().find_map(|word| strip_word(value, word)?.strip_prefix(['.', ' ']));
    let name = marked.unwrap_or(value).split('(').next()?.trim().trim_end_matches('.');
    let is_code =
        name.starts_with(char::is_alphabetic) && name.contains(|c: char| c.is_ascii_digit()) && !name.contains(' ');
    let is_short_label = labelled.is_some() && (1..=3).contains(&name.split_whitespace().count());
    (is_code && (marked.is_some() || is_designers(name)) || is_short_label).then(|| Kind::Version(name.to_owned()))
}

fn is_near(word: &str, wanted: &str, edits: usize) -> bool {
    word.len().abs_diff(wanted.len()) <= 6
        && strsim::osa_distance(&word.nfd().collect::<String>(), &wanted.nfd().collect::<String>()) <= edits
}

fn labelled(line: &str, written: &str) -> Option<Kind> {
    // The value comes from the line as written, so that a memo keeps its own characters.
    let value = written.split_once([':', '：']).map_or("", |(_, value)| value).trim();
    let label = line.split(':').next()?;
    let (word, after_word) = label.split_at(label.find(|c: char| c.is_ascii_digit()).unwrap_or(label.len()));
    let word = key(word);
    if !after_word.is_empty() && (is_near(&word, "가격", 1) || WORDS.notes.costs.has(&word)) {
        let cards =
            if line.contains(':') { value } else { after_word.trim_start_matches(|c: char| !c.is_alphabetic()) };
        let is_list = line.contains(':') || likeness(cards) != Likeness::Prose;
        return is_list.then(|| Kind::Labelled(Field::Kingdom, cards.to_owned()));
    }
    let words: String = key(label).chars().filter(|c| !c.is_ascii_digit()).collect();
    let heading = words.strip_suffix(['종', '장']).unwrap_or(&words);
    let field = if is_near(heading, "사용된왕국카드", 3) {
        Field::Kingdom
    } else if is_near(heading, "게임종료시덱구성", 3) || heading == "종료시덱구성" {
        Field::Deck
    } else {
        Field::named(heading)?
    };
    let is_heading = matches!(field, Field::Kingdom | Field::Deck | Field::Notes);
    let is_detail = !value.is_empty() && !matches!(field, Field::Score | Field::Turns | Field::Rules | Field::Game);
    (is_heading || is_detail).then(|| Kind::Labelled(field, value.to_owned()))
}

/// The first number that one of `units` follows: where it starts, the number, and where its unit ends.
fn quantity<'a>(line: &'a str, units: &[&str]) -> Option<(usize, &'a str, usize)> {
    let mut from = 0;
    while let Some(offset) = line[from..].find(|c: char| c.is_ascii_digit()) {
        let digits = from + offset;
        let length = line[digits..].find(|c: char| !c.is_ascii_digit() && !".,+".contains(c));
        from = length.map_or(line.len(), |length| digits + length);
        let after = line[from..].trim_start();
        let unit =
            |unit: &&str| strip_word(after, unit).filter(|rest| !rest.starts_with(|c: char| c.is_ascii_alphabetic()));
        if let Some(rest) = units.iter().find_map(unit) {
            let unsigned =
                line[..digits].strip_suffix(['-', '−']).filter(|before| !before.ends_with(char::is_alphanumeric));
            let start = unsigned.map_or(digits, str::len);
            return Some((start, &line[start..from], line.len() - rest.len()));
        }
    }
    None
}

fn result(line: &str) -> Option<Kind> {
    // `점수: 44 턴: 21` has its words before its numbers.
    if line.len() < 40
        && line.ends_with(char::is_numeric)
        && !line.contains(['-', '−', '.', '+'])
        && let Mentions { score: Some(score), turns: Some(turns), are_all: true } = mentions(line)
        && line.starts_with(char::is_alphabetic)
    {
        let (before, after) = Default::default();
        return Some(Kind::Result { score: score.to_string(), turns: turns.to_string(), before, after });
    }
    match (quantity(line, &POINTS), quantity(line, &TURNS)) {
        (Some(score), Some(turns)) => {
            let (first, second) = if score.0 < turns.0 { (score, turns) } else { (turns, score) };
            let between = key(line.get(first.2..second.0)?);
            let after = if ["", "in", "에", "만에", "턴수", "점수"].contains(&between.as_str()) {
                line[second.2..].trim().to_owned()
            } else {
                line[first.2..].trim().to_owned()
            };
            let before = line[..first.0].trim().to_owned();
            Some(Kind::Result { score: score.1.to_owned(), turns: turns.1.to_owned(), before, after })
        }
        (score @ Some((start, _, end)), None) | (score @ None, Some((start, _, end))) => {
            // What is left is too little to be a sentence: the other half, mistyped or missing.
            let rest = [&line[..start], &line[end..]].concat();
            let stands_alone =
                key(&rest).is_empty() && score.is_some() || line[end..].trim_start().starts_with(char::is_numeric);
            let score = score.map(|(_, score, _)| score.to_owned());
            (rest.chars().filter(|c| c.is_alphabetic()).count() <= 2)
                .then_some(Kind::HalfResult { score, stands_alone })
        }
        (None, None) => None,
    }
}
