//! Turns serde's complaints into errors that name the field and the fix.

use serde::de::IgnoredAny;
use serde_path_to_error::{Path, Segment};

use crate::{
    error::{Error, codes},
    texts::message,
};

/// How much of a complaint is repeated, since it may quote a huge value.
const LONGEST: usize = 400;

pub fn malformed(error: &serde_json::Error) -> Error {
    Error::new(&codes::MALFORMED_JSON, format!("The body is not JSON: {error}."))
}

pub fn of_json(body: &str, error: &serde_path_to_error::Error<serde_json::Error>) -> Error {
    if let Err(broken) = serde_json::from_str::<IgnoredAny>(body) {
        return malformed(&broken);
    }
    let complaint = error.inner().to_string();
    let complaint = complaint.rsplit_once(" at line ").map_or(complaint.as_str(), |(complaint, _)| complaint);
    let pointer = pointer(error.path());
    if let Some((name, hint)) = unknown_field(complaint) {
        // serde's path ends in the unknown name, except inside a tagged enum.
        let step = format!("/{}", escape(name));
        let pointer = if pointer.ends_with(&step) { pointer } else { pointer + &step };
        return Error::new(&codes::UNKNOWN_FIELD, format!("There is no field `{}`. {hint}", cut(name)))
            .at(cut(&pointer));
    }
    if let Some(name) = missing_field(complaint) {
        return Error::new(&codes::MISSING_FIELD, format!("`{name}` is required.")).at(format!("{pointer}/{name}"));
    }
    let (place, why) = (cut(&pointer), in_plain_words(complaint));
    let detail = if place.is_empty() {
        message!("detail.in_body", why)
    } else {
        message!("detail.in_field", place = &place, why)
    };
    Error::invalid(place, detail)
}

pub fn of_query(error: &serde_path_to_error::Error<serde::de::value::Error>) -> Error {
    let complaint = error.inner().to_string();
    let (name, detail) = if let Some((name, hint)) = unknown_field(&complaint) {
        (cut(name), format!("There is no parameter `{}`. {hint}", cut(name)).into())
    } else if let Some(name) = missing_field(&complaint) {
        (name.to_owned(), format!("`{name}` is required.").into())
    } else {
        (
            error.path().to_string(),
            message!("detail.in_field", place = format!("`{}`", error.path()), why = in_plain_words(&complaint)),
        )
    };
    Error::new(&codes::INVALID_PARAMETER, detail).with("parameter", name)
}

fn missing_field(complaint: &str) -> Option<&str> {
    complaint.strip_prefix("missing field `")?.strip_suffix('`')
}

/// The unknown name, and a sentence that offers the nearest known one or all of them.
fn unknown_field(complaint: &str) -> Option<(&str, String)> {
    let rest = complaint.strip_prefix("unknown field `")?;
    let Some((name, expected)) = rest.rsplit_once("`, expected ") else {
        return Some((rest.strip_suffix("`, there are no fields")?, "None is taken here.".into()));
    };
    let typed = cut(name).to_lowercase();
    let known = expected.split('`').skip(1).step_by(2);
    let nearest = known.map(|known| (strsim::jaro_winkler(&typed, known), known)).max_by(|a, b| a.0.total_cmp(&b.0));
    Some(match nearest {
        Some((likeness, known)) if likeness > 0.75 => (name, format!("Did you mean `{known}`?")),
        _ => (name, format!("Expected {expected}.")),
    })
}

/// Replaces the names of Rust's types, which mean nothing to a client.
fn in_plain_words(complaint: &str) -> String {
    let Some((found, expected)) = complaint.rsplit_once(", expected ") else { return cut(complaint) };
    let expected = match expected {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" | "u64" | "usize" => "a whole number that is neither negative nor huge",
        "i8" | "i16" | "i32" | "i64" => "a whole number that is not huge",
        "f32" | "f64" => "a number",
        "a sequence" => "an array",
        other if other == "a map" || other.starts_with("struct ") || other.contains("enum ") => "an object",
        other => other,
    };
    format!("{}, expected {expected}", cut(found))
}

fn pointer(path: &Path) -> String {
    let step = |segment: &Segment| match segment {
        Segment::Seq { index } => format!("/{index}"),
        Segment::Map { key } | Segment::Enum { variant: key } => format!("/{}", escape(key)),
        Segment::Unknown => String::new(),
    };
    path.iter().map(step).collect()
}

fn escape(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}

fn cut(text: &str) -> String {
    text.chars().take(LONGEST).collect()
}
