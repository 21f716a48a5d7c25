//! Finds the names in a text: without their numbers, remarks and contact details, and apart from each other.

use super::{MOST_ROWS, attendance::Attendance, line::Line};
use crate::files::{
    Cell, Remark,
    delimited::Rows,
    markers::Marker,
    words::{Phrase, WORDS, key},
};

/// In bytes. A longer text is no name with details, and is refused as it is.
const LONGEST: usize = 400;
/// What may stand between a name and a detail.
const JOINTS: [char; 14] = [' ', '\t', ',', ';', '|', '/', '-', '–', ':', '(', '[', '<', '·', '☎'];
const CUT_AT_SPACES: Remark = Remark::new("cut_at_spaces", "each of its words is taken for a name");

/// Whether a cell holds more than a number, a date, a telephone number or an e-mail address.
pub(super) fn has_words(cell: &Cell) -> bool {
    matches!(cell, Cell::Text(text) if text.contains(char::is_alphabetic) && !is_address(text))
}

fn is_address(word: &str) -> bool {
    !word.contains(' ') && word.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
}

/// Where the first telephone number, e-mail address or handle starts and ends.
fn contact(text: &str) -> Option<(usize, usize)> {
    let mut before = ' ';
    text.char_indices().take_while(|_| text.len() <= LONGEST).find_map(|(at, c)| {
        let (last, rest) = (std::mem::replace(&mut before, c), &text[at..]);
        if last.is_ascii_alphanumeric() || !c.is_ascii_alphanumeric() && !matches!(c, '+' | '@') {
            return None;
        }
        let number =
            rest.split(|c: char| !c.is_ascii_digit() && !"+-.() ".contains(c)).next()?.trim_end_matches(['(', ' ']);
        let digits = number.chars().filter(char::is_ascii_digit).count();
        let is_number =
            (c.is_ascii_digit() || c == '+') && (digits >= 9 || digits >= 7 && number.matches('-').count() == 1);
        let word = rest.split(|c: char| !c.is_ascii_alphanumeric() && !"@._+-".contains(c)).next()?;
        let is_handle = c == '@' && at > 0 && JOINTS.contains(&last) && word.len() > 1;
        let length = if c.is_ascii_alphanumeric() && is_address(word) || is_handle {
            word.len()
        } else {
            number.len() * usize::from(is_number)
        };
        (length > 0).then_some((at, at + length))
    })
}

/// The name that stands before contact details, or else after them. Details alone are kept.
pub(super) fn without_contacts(text: &str) -> &str {
    let Some((start, end)) = contact(text) else { return text };
    let mut name = text[..start].trim_end_matches(JOINTS);
    let (rest, label) = name.rsplit_once(JOINTS).unwrap_or(("", ""));
    if WORDS.entrants.contact_labels.has(&key(label)) {
        name = rest.trim_end_matches(JOINTS);
    }
    if !name.contains(char::is_alphabetic) {
        name = text[end..].trim_start_matches(|c| JOINTS.contains(&c) || ")]>".contains(c));
    }
    // In `윤가람 / 서울 / 010-0000-0001`, all after the name are details.
    let name = name.split(['/', '(', '\t']).next().unwrap_or(name).trim_end();
    if name.contains(char::is_alphabetic) { name } else { text }
}

/// The text before a closing remark such as `(불참)` or `- paid`, and what that remark says.
fn without_remark(text: &str) -> (&str, Option<Attendance>) {
    let Some(start) = text.rfind(['(', '[', '（', '-', '/', ':', '→']).or_else(|| text.rfind(' ')).filter(|&at| at > 0)
    else {
        return (text, None);
    };
    let (name, remark) = (text[..start].trim_end(), &text[start..]);
    let said = Phrase::new(remark).key;
    // With only a space before it, an English word or a common given name is part of the name.
    let is_apart = !remark.starts_with(' ') || !said.is_ascii() && !WORDS.attendance.names_too.has(&said);
    match Attendance::named(remark) {
        attendance if is_apart && (attendance.is_some() || WORDS.entrants.remarks.has(&said)) => (name, attendance),
        _ => (text, None),
    }
}

/// The name in a text, which may be empty, and why it is not to be entered.
fn name_in(text: &str, has_marker: bool) -> (&str, Option<Remark>) {
    let is_struck = text.contains('❌') || text.ends_with("~~") && text.matches("~~").count() == 2;
    let text = Marker::of(text).filter(|_| has_marker).map_or(text, |marker| marker.rest);
    let (text, said) = without_remark(if is_struck { text.trim_matches(['~', '❌', ' ']) } else { text });
    let (name, said_before) = without_remark(without_contacts(text));
    let is_slot = has_marker && (name.chars().all(|c| "-_.?() ".contains(c)) || WORDS.entrants.nobody.has(&key(name)));
    let reason = said.or(said_before).or(is_struck.then_some(Attendance::Absent)).and_then(Attendance::reason);
    (if is_slot { "" } else { name }, reason)
}

/// Leaves a line with the one name that it has.
pub(super) fn tidy(line: &mut Line, has_marker: bool) {
    let text = line.text().to_owned();
    let (name, reason) = name_in(&text, has_marker);
    line.set_text(name);
    reason.into_iter().for_each(|reason| line.set_aside(reason));
}

fn is_korean_name(word: &str) -> bool {
    word.chars().count() == 3 && word.chars().all(|c| ('가'..='힣').contains(&c))
}

/// Whether a line among single names has several.
pub(super) fn are_several(text: &str) -> bool {
    let parts = parts(Marker::of(text).map_or(text, |marker| marker.rest));
    parts.len() > 2 || parts.len() == 2 && parts.iter().all(|part| is_korean_name(part))
}

/// The text between the separators of the first kind that it has.
fn parts(text: &str) -> Vec<String> {
    let is_tagged = text.matches('|').count() == 1 && text.split('|').next().is_some_and(is_clan_tag);
    let separator =
        ['\t', ';', ',', '，', '、', '|', '/', '·'].into_iter().find(|&c| text.contains(c) && !(c == '|' && is_tagged));
    let Some(Ok((row, _))) = separator.and_then(|separator| Rows::split_at(separator, text).next()) else {
        return vec![text.to_owned()];
    };
    let mut parts: Vec<String> = Vec::new();
    for (_, cell) in row.filled() {
        let part = cell.text();
        let is_open = |last: &str| last.matches('(').count() > last.matches(')').count();
        match parts.last_mut() {
            Some(last) if WORDS.entrants.suffixes.has(&key(&part)) || is_open(last) => *last += &format!(", {part}"),
            Some(last) if contact(&part) == Some((0, part.len())) && contact(last).is_none() => {}
            Some(_) => parts.push(part.strip_prefix("and ").unwrap_or(&part).to_owned()),
            None => parts.push(part.into_owned()),
        }
    }
    parts
}

fn is_clan_tag(text: &str) -> bool {
    (1..=5).contains(&text.trim().len()) && !text.contains(char::is_lowercase)
}

/// Leaves a line with each of the names that it lists.
pub(super) fn split(line: &mut Line) {
    let text = Marker::of(line.text())
        .filter(|marker| !marker.is_bare && line.is_wide())
        .map_or(line.text(), |marker| marker.rest);
    // A cell that was quoted is one name, whatever it holds.
    let is_quoted = !line.is_piece && !line.is_wide() && text.contains([',', ';', '|', '\t', '\n']);
    let mut parts = if is_quoted { vec![text.to_owned()] } else { parts(text) };
    if let [only] = &parts[..]
        && only.split_whitespace().nth(2).is_some()
        && only.split_whitespace().take(MOST_ROWS + 1).all(is_korean_name)
    {
        parts = only.split_whitespace().take(MOST_ROWS + 1).map(str::to_owned).collect();
        line.doubt = Some(CUT_AT_SPACES);
    }
    let has_markers = parts.iter().all(|part| Marker::of(part).is_some_and(|marker| !marker.is_bare));
    let named = parts.iter().map(|part| name_in(part, has_markers)).filter(|(name, _)| !name.is_empty());
    let (coming, others): (Vec<_>, Vec<_>) = named.partition(|(_, reason)| reason.is_none());
    let reason = others.first().and_then(|(_, reason)| reason.clone());
    line.texts = if coming.is_empty() { &others } else { &coming }.iter().map(|&(name, _)| name.to_owned()).collect();
    match reason {
        Some(reason) if coming.is_empty() => line.set_aside(reason),
        Some(_) => {
            line.doubt = Some(Remark::new("partly_absent", "some of its names are marked as not coming, and left out"))
        }
        None => {}
    }
}
