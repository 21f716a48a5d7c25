//! The numbers and bullets that start the lines of a list.

/// The first character of each run of numbers in circles, the number that it stands for, and the run's length.
const CIRCLED: [(char, u32, u32); 7] =
    [('①', 1, 20), ('⑴', 1, 20), ('❶', 1, 10), ('➀', 1, 10), ('➊', 1, 10), ('㉑', 21, 15), ('🔟', 10, 1)];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Marker<'a> {
    /// None for a bullet.
    pub number: Option<u32>,
    /// Whether only a space or a separator follows the number, as it does in a name such as `50 Cent`.
    pub is_bare: bool,
    pub rest: &'a str,
}

impl<'a> Marker<'a> {
    /// Reads `1.`, `1)`, `(1)`, `#1`, `Q1.`, `1번`, `1 -`, `1️⃣`, `①`, a bare `1`, or a bullet, which may be an emoji.
    pub fn of(line: &'a str) -> Option<Self> {
        let marker = |number, is_bare, rest: &'a str| Some(Self { number, is_bare, rest: rest.trim() });
        if let Some((number, rest)) = pictured(line) {
            return marker(Some(number), false, rest.trim_start_matches(['.', ')']));
        }
        let opened = line.strip_prefix(['(', '[', '#', 'Q']);
        let start = opened.unwrap_or(line);
        let rest = start.trim_start_matches(|c| digit(c).is_some());
        let digits = start[..start.len() - rest.len()].chars().filter_map(digit);
        if (1..=4).contains(&digits.clone().count()) {
            let number = Some(digits.fold(0, |number, digit| number * 10 + digit));
            let closed = rest.trim_start_matches(' ').strip_prefix(['.', ')', ']', ':', '-', '번', '、', '．', '）']);
            return match closed {
                Some(after) if after.starts_with(|c: char| c.is_ascii_digit()) => None,
                Some(after) => marker(number, false, after.trim_start_matches(['.', ')'])),
                None if rest.is_empty() || rest.starts_with([' ', '\t', ',', ';', '|']) => {
                    marker(number, !line.starts_with('#'), rest.trim_start_matches([' ', '\t', ',', ';', '|']))
                }
                None => None,
            };
        }
        let rest = line.trim_start_matches(|c: char| !c.is_ascii() && !c.is_alphanumeric() && !c.is_whitespace());
        let rest =
            if rest.len() < line.len() { rest } else { line.strip_prefix(['-', '*', '+', '>', 'ㄴ', 'ㅇ', 'ㆍ'])? };
        let is_bullet = rest.is_empty() || rest.starts_with(char::is_whitespace) || line.starts_with(['•', '·', '-']);
        marker(None, false, rest).filter(|_| is_bullet)
    }
}

fn digit(c: char) -> Option<u32> {
    c.to_digit(10).or_else(|| u32::from(c).checked_sub('０'.into()).filter(|&digit| digit < 10))
}

/// A number in a circle, or in keycaps.
fn pictured(line: &str) -> Option<(u32, &str)> {
    let first = line.chars().next()?;
    for (start, number, length) in CIRCLED {
        if let Some(step) = u32::from(first).checked_sub(start.into()).filter(|&step| step < length) {
            return Some((number + step, &line[first.len_utf8()..]));
        }
    }
    let keycap = |text| {
        let mut characters = str::chars(text);
        let digit = characters.next()?.to_digit(10)?;
        Some((digit, characters.as_str().trim_start_matches('\u{FE0F}').strip_prefix('\u{20E3}')?))
    };
    let (digit, rest) = keycap(line)?;
    Some(keycap(rest).map_or((digit, rest), |(second, rest)| (digit * 10 + second, rest)))
}
