//! What stands around the names of a list that was typed into a chat: notices, headings, numbers and remarks.

use super::{attendance::Attendance, line::Line};
use crate::files::{
    Remark,
    markers::Marker,
    words::{Phrase, WORDS},
};

/// A title is a few rows long at most.
pub(super) const SEARCHED_ROWS: usize = 20;
pub(super) const ABOVE_HEADER: Remark = Remark::new("above_header", "it is above the header");
const HEADING: Remark = Remark::new("heading", "it is a heading");
const TITLE: Remark = Remark::new("title", "it looks like a title");
const NOTICE: Remark = Remark::new("notice", "it looks like a notice");
const SUPERSEDED: Remark = Remark::new("superseded", "the list is posted again below");
const MAY_BE_NAME: Remark = Remark::new("may_be_name", "it could be somebody's name");
const UNMARKED: Remark = Remark::new("unmarked", "it lacks the number or the bullet that the other names have");
/// In bytes. No label before a colon is longer.
const LONGEST_LABEL: usize = 90;

/// Sets aside comments, rules and totals.
pub(super) fn set_aside_remarks(lines: &mut [Line]) {
    let count = lines.len();
    for (index, line) in lines.iter_mut().enumerate() {
        let is_rule = line.written.chars().count() > 2 && line.written.chars().all(|c| "-=_*:|~,;\t ─━ㅡ—".contains(c));
        // Sum, Mean and 계 could be somebody, except at the end of the list.
        let is_sure = || {
            let label = line.row.filled().next().map(|(_, cell)| Phrase::outside_brackets(&cell.text()).key);
            index + 1 == count || label.is_some_and(|label| label.len() > 4)
        };
        if line.written.starts_with("# ") || is_rule {
            line.set_aside(Remark::new("comment", "it is a comment"));
        } else if line.row.is_total() && is_sure() {
            line.set_aside(Remark::new("total", "it is a total"));
        }
    }
}

/// The line without the `[name] [time]` that KakaoTalk puts before a copied message.
pub(super) fn without_sender(line: &str) -> &str {
    let stamped = line.strip_prefix('[').and_then(|rest| rest.split_once("] [")?.1.split_once(']'));
    stamped.filter(|(time, _)| time.len() < 20 && time.contains(':')).map_or(line, |(_, message)| message.trim())
}

fn without_marker(text: &str) -> &str {
    Marker::of(text).filter(|marker| !marker.is_bare).map_or(text, |marker| marker.rest)
}

/// A label such as `참석:` or `대기 1.`, and what follows it.
fn labelled(text: &str) -> Option<(&str, &str)> {
    let start = &text[..text.floor_char_boundary(LONGEST_LABEL)];
    let numbered = || {
        let (label, rest) = text.split_at(start.find(|c: char| c.is_ascii_digit())?);
        let is_queue = Attendance::named(label).is_some_and(|named| named != Attendance::Coming);
        Some((label, Marker::of(rest).filter(|marker| is_queue && !marker.rest.is_empty())?.rest))
    };
    let colon = start.char_indices().find(|&(_, c)| c == ':' || c == '：');
    colon.map(|(at, c)| (&text[..at], text[at + c.len_utf8()..].trim())).or_else(numbered)
}

/// What a label says of the names after it. It may end a title, as in `3월 정모 참석:`.
pub(super) fn label_says(label: &str) -> Option<Attendance> {
    let phrase = Phrase::outside_brackets(label);
    let plain = || Attendance::of_yes_or_no(&phrase).filter(|_| phrase.words().count() == 1);
    Attendance::headed(label).or_else(plain).or_else(|| Attendance::headed(phrase.words().last()?))
}

fn heading(lines: &[Line], index: usize) -> Option<Attendance> {
    let line = &lines[index];
    let (text, is_numbered) = (without_marker(line.text()), number(line).is_some());
    if line.is_wanted || text.len() > LONGEST_LABEL * 2 {
        return None;
    }
    // Only a count may follow its colon.
    if let Some((label, rest)) = labelled(text) {
        return label_says(label).filter(|_| rest.is_empty() || is_count(rest));
    }
    let repeats_first = lines[..index.min(SEARCHED_ROWS)].iter().any(|earlier| earlier.text() == text);
    let is_set_apart = text.contains(|c: char| !c.is_alphanumeric())
        || lines.get(index + 1).is_some_and(|next| number(next) == Some(1))
        || index > 0 && lines[index - 1].row.number + 1 < line.row.number;
    let is_set_apart = is_set_apart && !text.ends_with('?');
    let could_be_name = !is_set_apart
        && (index > 2 && Attendance::named(text).is_none() && !repeats_first
            || WORDS.attendance.names_too.has(&Phrase::new(text).key));
    Attendance::headed(text)
        .filter(|&said| !line.is_wide() && !could_be_name && (!is_numbered || said == Attendance::Coming))
}

/// Such as `12명` or `3/8`.
fn is_count(text: &str) -> bool {
    let phrase = Phrase::new(text);
    phrase.words().all(|word| word.starts_with(char::is_numeric) || WORDS.attendance.heading_fillers.has(word))
}

/// Whether the names have a heading near the top.
pub(super) fn has_heading(lines: &[Line]) -> bool {
    (0..lines.len().min(SEARCHED_ROWS)).any(|index| heading(lines, index) == Some(Attendance::Coming))
}

/// Sets aside the headings, and the names under those of people who wait or do not come. In a list with no columns,
/// `is_typed`, a label also speaks for the names on its own line.
pub(super) fn read_sections(lines: &mut [Line], is_typed: bool) {
    let (mut section, mut has_names) = (Attendance::Coming, !is_typed);
    // The row of the last line of a block such as `Rules:`, which a blank line or a heading ends.
    let mut notice = None;
    for index in 0..lines.len() {
        if let Some(said) =
            heading(lines, index).filter(|&said| is_typed || said != Attendance::Coming || section != said)
        {
            if said == Attendance::Coming && !has_names && index < SEARCHED_ROWS {
                lines[..index].iter_mut().for_each(|line| line.set_aside(ABOVE_HEADER));
            }
            notice = None;
            (section, has_names) = (said, has_names || said == Attendance::Coming);
            lines[index].set_aside(HEADING);
            continue;
        }
        let is_next_marked = lines.get(index + 1).is_some_and(|next| Marker::of(next.text()).is_some());
        let (line, mut said) = (&mut lines[index], section);
        let heads_notice = is_next_marked && number(line).is_none() && !line.is_wanted && is_notice_label(line.text());
        let continues =
            notice == Some(line.row.number - 1) && Marker::of(line.text()).is_some() && line.text().len() > 2;
        if is_typed && (heads_notice || continues) {
            notice = Some(line.row.number);
            line.set_aside(NOTICE);
            continue;
        }
        let inline = labelled(without_marker(line.text())).filter(|_| is_typed);
        match inline.map(|(label, names)| (label_says(label), is_notice_label(label), names.to_owned())) {
            Some((Some(own), _, names)) => {
                line.set_text(&names);
                (line.is_labelled, line.is_piece, said, has_names) = (true, true, own, true);
            }
            Some((None, true, _)) => line.set_aside(NOTICE),
            _ => has_names |= number(line).is_some(),
        }
        if let Some(reason) = said.reason() {
            line.set_aside(reason);
        }
    }
}

fn is_notice_label(label: &str) -> bool {
    WORDS.entrants.notices.has(&Phrase::outside_brackets(label).key)
}

fn number(line: &Line) -> Option<u32> {
    Marker::of(line.text()).filter(|marker| !marker.is_bare)?.number
}

/// Which lines have the list's own kind of marker. None if most have none, since a name may start like one.
fn marked(lines: &[Line]) -> Option<Vec<bool>> {
    let markers: Vec<_> = lines.iter().map(|line| Marker::of(line.text()).filter(|_| line.is_open())).collect();
    let mut counted = 0;
    let is_numbered = |marker: &Option<Marker>| {
        let number = marker.and_then(|marker| marker.number.filter(|&number| !marker.is_bare || number == counted + 1));
        counted = number.unwrap_or(counted);
        number.is_some()
    };
    let numbered: Vec<bool> = markers.iter().map(is_numbered).collect();
    let bulleted = markers.iter().map(|marker| marker.is_some_and(|marker| marker.number.is_none())).collect();
    let open = |lines: &[Line]| lines.iter().filter(|line| line.is_open() && !line.is_labelled).count();
    [numbered, bulleted].into_iter().find(|marked: &Vec<bool>| {
        let (count, first) = (marked.iter().filter(|&&is| is).count(), marked.iter().position(|&is| is).unwrap_or(0));
        let last = marked.iter().rposition(|&is| is).unwrap_or(0);
        let is_alone = count == 1 && open(lines) == 1 && markers[first].is_some_and(|marker| !marker.is_bare);
        is_alone || count > 1 && count * 2 > open(&lines[first..=last])
    })
}

pub(super) fn has_markers(lines: &[Line]) -> bool {
    let named = lines.iter().filter(|line| line.is_open() && !line.texts.is_empty());
    let is_marked = |line: &&Line| Marker::of(line.text()).is_some_and(|marker| !marker.is_bare);
    named.clone().filter(is_marked).count() * 2 > named.count()
}

/// Sets aside the titles and notices around the names. Answers whether the names have markers.
pub(super) fn set_aside_notices(lines: &mut [Line]) -> bool {
    let last = lines.iter().rposition(Line::is_open).unwrap_or(0);
    let title_words = |line: &Line| WORDS.entrants.titles.found_in(&Phrase::new(line.text())).collect::<Vec<_>>();
    let is_decorated = |line: &Line| line.text().starts_with(|c: char| !c.is_ascii() && !c.is_alphanumeric());
    // What the last name has too is part of the names, as in "참가자 1".
    let (shared, all_decorated) =
        lines.get(last).map(|line| (title_words(line), is_decorated(line))).unwrap_or_default();
    let mut is_top = !has_heading(lines);
    // A short first paragraph that says when is all notice.
    let paragraph =
        lines.windows(2).take(5).position(|two| two[0].row.number + 1 < two[1].row.number).map_or(0, |last| last + 1);
    let notice_end =
        if lines[..paragraph].iter().any(|line| !line.is_wide() && tells_time(line.text())) { paragraph } else { 0 };
    for (index, line) in lines.iter_mut().enumerate().filter(|(_, line)| line.is_open()) {
        let text = line.text();
        let is_candidate = number(line).is_none() && !line.is_labelled;
        is_top &= is_candidate && index < last && Marker::of(text).is_none_or(|marker| !marker.is_bare);
        let is_title = || {
            title_words(line).iter().any(|word| !shared.contains(word))
                || index < notice_end
                || text.ends_with(':')
                || text.starts_with(['[', '<']) && text.ends_with([']', '>'])
                || is_decorated(line) && !all_decorated
                || !line.is_wide() && tells_time(text)
        };
        if is_top && is_title() {
            line.doubt = looks_like_name(text).then_some(MAY_BE_NAME);
            line.set_aside(TITLE);
        } else if is_candidate && !line.is_wide() && is_request(text) || is_top && is_request(text) {
            line.doubt = looks_like_name(text).then_some(MAY_BE_NAME);
            line.set_aside(NOTICE);
        } else {
            is_top = false;
        }
    }
    let Some(marked) = marked(lines) else { return false };
    let first = marked.iter().position(|&is| is).unwrap_or(0);
    for index in (0..lines.len()).filter(|&index| !marked[index]) {
        let follows_name =
            index > first && lines[index - 1].is_open() && lines[index - 1].row.number + 1 >= lines[index].row.number;
        let heads_run = lines.get(index + 1).is_some_and(|next| number(next) == Some(1));
        let line = &mut lines[index];
        // A table's own numbers may have gaps.
        let is_listed = Marker::of(line.text()).is_some_and(|marker| marker.number.is_some()) && index > first;
        if !line.is_open() || line.is_labelled || is_listed {
            continue;
        }
        let is_name = looks_like_name(line.text());
        if (is_name || line.is_wide()) && follows_name && !heads_run {
            line.doubt = Some(UNMARKED);
        } else {
            line.doubt = is_name.then_some(MAY_BE_NAME);
            line.set_aside(if index < first { TITLE } else { NOTICE });
        }
    }
    set_aside_reposted(lines);
    true
}

/// In a chat, each person copies the list and adds a name.
fn set_aside_reposted(lines: &mut [Line]) {
    let mut starts = (0..lines.len()).filter(|&index| lines[index].is_open() && number(&lines[index]) == Some(1));
    let (Some(first), Some(last)) = (starts.next(), starts.next_back()) else { return };
    if lines[first].text() == lines[last].text() && !without_marker(lines[first].text()).is_empty() {
        lines[first..last].iter_mut().for_each(|line| line.set_aside(SUPERSEDED));
    }
}

fn is_request(text: &str) -> bool {
    let phrase = Phrase::outside_brackets(text);
    let is_sentence = text.ends_with(['.', '!']) && !text.contains(',') && phrase.words().count() > 4;
    // Somebody may go by `감자입니다`.
    is_sentence
        || WORDS.entrants.requests.occur_in(&phrase) && !(phrase.words().count() == 1 && text.ends_with("입니다"))
}

/// Whether it has something like `3/14`, `14 March`, `14:00`, `3월` or `2시`.
fn tells_time(text: &str) -> bool {
    let characters: Vec<char> = text.chars().take(100).chain([' ']).collect();
    let names_month = || text.split([' ', ',']).take(10).any(|word| word.parse::<chrono::Month>().is_ok());
    text.contains(char::is_numeric) && names_month()
        || characters.windows(3).any(|three| {
            three[0].is_ascii_digit()
                && ("월시".contains(three[1]) || "/:".contains(three[1]) && three[2].is_ascii_digit())
        })
}

fn looks_like_name(text: &str) -> bool {
    let name = super::names::without_contacts(text);
    name.starts_with(char::is_alphabetic)
        && name.split_whitespace().count() <= 3
        && !name.contains(':')
        && !tells_time(name)
}
