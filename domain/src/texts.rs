//! Every sentence for a person, in English and Korean.
//!
//! A [`Message`] is a key with values, until a [`Catalogue`] renders it in one language. A catalogue's files are JSON
//! objects that map a key to its English and its Korean. In a text, `{name}` stands for a value, and `{name|one|many}`
//! for a word that depends on it.
//!
//! ```
//! use herald_domain::{message, texts::{Catalogue, Language}};
//!
//! let message = message!("happening.turn_began", turn = 3);
//! assert_eq!(Catalogue::own().render(&message, Language::English), "Turn 3 begins.");
//! assert_eq!(Catalogue::own().render(&message, Language::Korean), "3턴을 시작합니다.");
//! ```

use std::{collections::BTreeMap, fmt::Display, sync::LazyLock};

use serde::Deserialize;

/// In the order of a key's texts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ko")]
    Korean,
}

impl Language {
    pub const ALL: &[Self] = &[Self::English, Self::Korean];

    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    pub fn code(self) -> &'static str {
        ["en", "ko"][self as usize]
    }
}

/// Something to say, in no language yet. Make one with [`message!`](crate::message).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message {
    Keyed(&'static str, Vec<(&'static str, Message)>),
    /// A number, a name, or a sentence that has come as a string.
    Plain(String),
    /// What has a name in each language outside any catalogue, as a card does.
    Named([&'static str; 2]),
    /// Items, and the key of what stands between them.
    List(Vec<Message>, &'static str),
}

/// `message!("key", name = value, other)`, where each value is a [`Message`] or anything that displays.
#[macro_export]
macro_rules! message {
    ($key:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::texts::Message::Keyed($key, vec![$((stringify!($name), $crate::message!(@ $($value,)? $name))),*])
    };
    (@ $value:expr $(, $name:ident)?) => { $crate::texts::Message::from($value) };
}

/// As `message!`, for a refusal that is a string in this crate's interface, or in serde's.
macro_rules! english {
    ($($message:tt)*) => { $crate::message!($($message)*).english() };
}
pub(crate) use english;

impl<T: Display> From<T> for Message {
    fn from(value: T) -> Self {
        Self::Plain(value.to_string())
    }
}

impl Message {
    pub(crate) fn english(&self) -> String {
        Catalogue::own().render(self, Language::English)
    }

    pub(crate) fn korean(&self) -> String {
        Catalogue::own().render(self, Language::Korean)
    }
}

/// Texts by key.
#[derive(Debug, Clone, Default)]
pub struct Catalogue(BTreeMap<String, [String; 2]>);

impl Catalogue {
    /// The texts of this crate. A program adds its own to a clone.
    pub fn own() -> &'static Self {
        static OWN: LazyLock<Catalogue> = LazyLock::new(|| {
            let mut catalogue = Catalogue::default();
            for file in [
                include_str!("../data/texts/dominion.json"),
                include_str!("../data/texts/engine.json"),
                include_str!("../data/texts/refusals.json"),
            ] {
                catalogue.add(file.as_bytes()).expect("the texts are sound");
            }
            catalogue
        });
        &OWN
    }

    pub fn add(&mut self, json: &[u8]) -> serde_json::Result<()> {
        serde_json::from_slice(json).map(|mut texts| self.0.append(&mut texts))
    }

    pub fn text(&self, key: &str, language: Language) -> Option<&str> {
        Some(&self.0.get(key)?[language as usize])
    }

    pub fn texts(&self, language: Language) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(move |(key, texts)| (key.as_str(), texts[language as usize].as_str()))
    }

    /// A key or a value that is missing shows as its name.
    pub fn render(&self, message: &Message, language: Language) -> String {
        let text = |key| self.text(key, language).unwrap_or(key);
        match message {
            Message::Plain(plain) => plain.clone(),
            Message::Named(names) => names[language as usize].to_owned(),
            Message::List(items, between) => {
                items.iter().map(|item| self.render(item, language)).collect::<Vec<_>>().join(text(between))
            }
            Message::Keyed(key, values) => {
                let value = |name: &str| values.iter().find(|(given, _)| *given == name);
                let value =
                    |name: &str| value(name).map(|(_, value)| self.render(value, language)).ok_or(name.to_owned());
                fill(text(key), value).unwrap_or_else(|name| name)
            }
        }
    }

    /// Renders a refusal. It, or its value `why`, may have come as an English string, which is then traced back to the
    /// text under `refusal.` that it was made from. `None` if there is no such text.
    ///
    /// It is for Herald's own server, and may change in any release.
    #[doc(hidden)]
    pub fn translate(&self, refusal: &Message, language: Language) -> Option<String> {
        let (key, mut values) = match refusal {
            Message::Plain(sentence) => self.trace(sentence)?,
            Message::Keyed(key, values) => (*key, values.clone()),
            other => return Some(self.render(other, language)),
        };
        for (_, why) in values.iter_mut().filter(|(name, _)| *name == "why") {
            *why = self.translate(why, language)?.into();
        }
        let value = |name: &str| values.iter().find(|(given, _)| *given == name).ok_or(());
        fill(self.text(key, language)?, |name| value(name).map(|(_, value)| self.render(value, language))).ok()
    }

    /// Of the texts that fit, the one with the most words of its own.
    fn trace(&self, sentence: &str) -> Option<(&str, Vec<(&str, Message)>)> {
        let refusals = self.0.range("refusal.".to_owned().."refusal/".to_owned());
        let clause = sentence.strip_suffix('.').unwrap_or(sentence);
        let fitting = refusals.filter_map(|(key, [english, _])| Some((key.as_str(), values_in(clause, english)?)));
        let (key, values) =
            fitting.min_by_key(|(_, values)| values.iter().map(|(_, value)| value.len()).sum::<usize>())?;
        Some((key, values.into_iter().map(|(name, value)| (name, value.into())).collect()))
    }
}

/// The values with which `text` gives `clause`, whose first letter may have been made a capital.
fn values_in<'t, 'c>(clause: &'c str, text: &'t str) -> Option<Vec<(&'t str, &'c str)>> {
    let mut pieces = text.split('{');
    let start = pieces.next()?;
    let (found, mut rest) = clause.split_at_checked(start.len())?;
    let (mut values, mut pieces) = (found.eq_ignore_ascii_case(start).then(Vec::new)?, pieces.peekable());
    while let Some(piece) = pieces.next() {
        let (name, words) = piece.split_once('}')?;
        let value;
        (value, rest) = if pieces.peek().is_some() { rest.split_once(words)? } else { (rest.strip_suffix(words)?, "") };
        values.push((name, value));
    }
    rest.is_empty().then_some(values)
}

/// Puts values in for `{name}`, and chooses a word for `{name|one|many}`.
pub fn fill<E>(text: &str, mut value: impl FnMut(&str) -> Result<String, E>) -> Result<String, E> {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, (slot, after))) = rest.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?))) {
        filled.push_str(before);
        match slot.split('|').collect::<Vec<_>>()[..] {
            [name, one, many] => filled.push_str(if value(name)? == "1" { one } else { many }),
            _ => filled.push_str(&value(slot)?),
        }
        rest = after;
    }
    Ok(filled + rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_never_read_as_a_slot() {
        let value = |name: &str| Ok::<_, ()>(if name == "n" { "1" } else { "{n}" }.to_owned());
        assert_eq!(fill("{name} has {n} {n|card|cards}", value), Ok("{n} has 1 card".into()));
    }

    #[test]
    fn every_refusal_is_traced_back_to_its_own_text() {
        let catalogue = Catalogue::own();
        for (key, [english, korean]) in catalogue.0.iter().filter(|(key, _)| key.starts_with("refusal.")) {
            let filled = |text| fill(text, |name| Ok::<_, ()>(name.to_uppercase())).unwrap();
            assert_eq!(catalogue.translate(&filled(english).into(), Language::Korean), Some(filled(korean)), "{key}");
        }
        assert_eq!(catalogue.translate(&"no such sentence".into(), Language::Korean), None);
    }
}
