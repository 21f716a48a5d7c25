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
    // An account in a chat has no form of its own, so only its label shows it.
    let mut words = text.rsplitn(3, [' ', ':']).skip(1);
    if let (Some(label), Some(name)) = (words.next(), words.next())
        && !label.is_ascii()
        && WORDS.entrants.contact_labels.has(&key(label))
    {
        return name.trim_end_matches(JOINTS);
    }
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
    let phrase = Phrase::new(remark);
    if remark.starts_with(' ') || remark.starts_with('-') && !text[..start].ends_with(' ') {
        // With so little before it, an English word or a given name is part of the name.
        let is_apart =
            !phrase.key.is_ascii() && name.chars().count() > 1 && !WORDS.attendance.names_too.has(&phrase.key);
        let said = Attendance::named(remark);
        let is_remark = is_apart && (said.is_some() || WORDS.entrants.remarks.has(&phrase.key));
        return if is_remark { (name, said) } else { (text, None) };
    }
    let said = Attendance::remarked(remark);
    let is_count = phrase.key.ends_with('명') && phrase.key.contains(char::is_numeric);
    if said.is_some() || is_count || WORDS.entrants.remarks.occur_in(&phrase) { (name, said) } else { (text, None) }
}

/// The name in a text, which may be empty, and why it is not to be entered.
fn name_in(text: &str, has_marker: bool) -> (&str, Option<Remark>) {
    let is_crossed = text.contains('❌');
    let text = Marker::of(text).filter(|_| has_marker).map_or(text, |marker| marker.rest);
    let is_struck =
        is_crossed || text.ends_with('~') && (text.starts_with("~~") || has_marker && text.starts_with('~'));
    let text = if is_struck { text.trim_matches(['~', '❌', ' ']) } else { text };
    let (text, said) = without_remark(text.trim_end_matches(|c| has_marker && "✅✔☑⭕💰💸\u{FE0F} ".contains(c)));
    // In `윤가람/30/서울`, a number shows that the parts are answers to a notice's questions.
    let has_answers = has_marker && text.split('/').skip(1).any(|part| part.trim().parse::<u32>().is_ok());
    let text = text.split('/').next().filter(|_| has_answers).map_or(text, str::trim_end);
    let (name, said_before) = without_remark(without_contacts(text));
    let is_slot = has_marker
        && (name.chars().all(|c| "-_.?() ".contains(c))
            || [&WORDS.entrants.nobody, &WORDS.entrants.slots].iter().any(|words| words.has(&key(name))));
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

/// Whether it is a run of at least so many Korean names, with spaces or commas between them.
pub(super) fn is_run(text: &str, fewest: usize) -> bool {
    let words = || text.split([' ', ',']).filter(|word| !word.is_empty()).take(MOST_ROWS + 1);
    words().all(is_korean_name) && words().count() >= fewest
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
    if text.starts_with('@') && text.contains(" @") {
        return text.split('@').skip(1).take(MOST_ROWS + 1).map(|name| name.trim_matches(JOINTS).to_owned()).collect();
    }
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
    // A sentence joins its last two names with a word, and ends in a full stop.
    if let Some(last) = parts.pop_if(|last| separator == Some(',') && !last.contains(',')) {
        let is_initial = last.rsplit(' ').next().is_some_and(|word| word.len() <= 3);
        let last = if is_initial { &last } else { last.strip_suffix('.').unwrap_or(&last) };
        parts.extend(last.splitn(2, " and ").map(str::to_owned));
    }
    parts
}

fn is_clan_tag(text: &str) -> bool {
    (1..=5).contains(&text.trim().len()) && !text.contains(char::is_lowercase)
}

/// Leaves a line with each of the names that it lists. Spaces part them only in a run of `fewest_spaced` or more.
pub(super) fn split(line: &mut Line, fewest_spaced: usize) {
    let text = Marker::of(line.text())
        .filter(|marker| !marker.is_bare && line.is_wide())
        .map_or(line.text(), |marker| marker.rest);
    // A cell that was quoted is one name, whatever it holds.
    let is_quoted = !line.is_piece && !line.is_wide() && text.contains([',', ';', '|', '\t', '\n']);
    let mut parts = if is_quoted { vec![text.to_owned()] } else { parts(text) };
    if let [only] = &parts[..]
        && is_run(only, fewest_spaced)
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
