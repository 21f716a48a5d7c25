//! The texts of the pages. `web/strings/*.json` map a key to its English and its Korean.

use std::collections::BTreeMap;

use super::{assets::Web, language::Language};
use crate::error::{Error, Result};

pub type Strings = BTreeMap<String, String>;

pub fn load(language: Language) -> Result<Strings> {
    let mut strings = Strings::new();
    for name in Web::iter().filter(|name| name.starts_with("strings/") && name.ends_with(".json")) {
        let Some(file) = Web::get(&name) else { continue };
        let texts: BTreeMap<String, [String; 2]> =
            serde_json::from_slice(&file.data).map_err(|error| Error::internal(format!("{name}: {error}")))?;
        strings.extend(texts.into_iter().map(|(key, texts)| (key, texts[language as usize].clone())));
    }
    Ok(strings)
}

/// Puts values in for `{name}`, and chooses a word for `{name|one|many}`. `assets/js/text.js` does the same.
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
    use super::fill;

    #[test]
    fn a_value_is_never_read_as_a_slot() {
        let value = |name: &str| Ok::<_, ()>(if name == "n" { "1" } else { "{n}" }.to_owned());
        assert_eq!(fill("{name} has {n} {n|card|cards}", value), Ok("{n} has 1 card".into()));
    }
}
