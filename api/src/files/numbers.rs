//! Whole numbers as people and spreadsheets spell them.

use unicode_normalization::UnicodeNormalization;

use super::{Cell, CellError};

const UNITS: [&str; 15] =
    ["points", "point", "pts", "pt", "vp", "turns", "turn", "점", "턴", "장", "개", "회", "번", "명", "위"];
const LONGEST: usize = 64;

impl Cell<'_> {
    /// Reads `41`, `41.0`, `41,0`, `4.1E+01`, `1,234`, `1 234`, `−3`, `(3)`, `41점`, `41 pts` and full-width digits.
    pub fn integer(&self) -> Result<Option<i64>, CellError> {
        let number = match self {
            Self::Empty => return Ok(None),
            Self::Number(number) => Some(*number),
            Self::Text(text) if text.len() <= LONGEST => match text.parse() {
                Ok(plain) => return Ok(Some(plain)),
                Err(_) => self.spelled(text)?,
            },
            _ => None,
        };
        number.and_then(whole).map(Some).ok_or_else(|| self.invalid("a whole number"))
    }

    fn spelled(&self, text: &str) -> Result<Option<f64>, CellError> {
        let text = text.nfkc().collect::<String>().to_lowercase().replace(['−', '–'], "-");
        let text = text.trim_start_matches('\'');
        let text = UNITS.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(text).trim();
        let bracketed = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
        let (sign, text) = match bracketed.or_else(|| text.strip_prefix('-')) {
            Some(text) => (-1.0, text.trim()),
            None => (1.0, text.strip_prefix('+').unwrap_or(text)),
        };
        let (digits, exponent) = text.split_once('e').unwrap_or((text, "0"));
        let (integer, fraction) =
            match digits.rfind(['.', ',']).map(|at| (&digits[..at], &digits[at..=at], &digits[at + 1..])) {
                Some((before, mark, _)) if before.contains(mark) => (digits, ""),
                Some((before, mark, after)) if is_first_group(before) && is_group(after) && !text.contains('e') => {
                    if mark == "." || after == "000" {
                        return Err(self.ambiguous("may have a decimal or a thousands separator; write it without one"));
                    }
                    (digits, "")
                }
                Some((before, _, after)) => (before, after),
                None => (digits, ""),
            };
        let groups: Vec<&str> = integer.split(['.', ',', ' ', '\'', '’']).collect();
        let sound = match groups[..] {
            [only] => only.bytes().all(|byte| byte.is_ascii_digit()),
            _ => is_first_group(groups[0]) && groups[1..].iter().all(|group| is_group(group)),
        };
        let number = format!("{}.{fraction}e{exponent}", groups.concat()).parse::<f64>();
        Ok(number.ok().filter(|_| sound).map(|number| sign * number))
    }
}

fn is_first_group(text: &str) -> bool {
    (1..=3).contains(&text.len()) && !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_group(text: &str) -> bool {
    text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The number as an integer, if it is one but for a formula's rounding error.
pub(super) fn whole(number: f64) -> Option<i64> {
    let exact = number.abs() < 1e15 && (number - number.round()).abs() < 1e-9;
    #[expect(clippy::cast_possible_truncation, reason = "it is whole and in range")]
    exact.then_some(number.round() as i64)
}
