//! Dates as people and spreadsheets spell them.

use chrono::{DateTime, Datelike, Month, NaiveDate, NaiveTime, TimeDelta, Utc, Weekday};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;

use super::{Cell, CellError, numbers::whole};

const LONGEST: usize = 100;

/// How to read a date such as 01/02/2009.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// One way to read a date, with the order that it assumes.
type Reading = (DateTime<Utc>, Option<DateOrder>);

impl Cell<'_> {
    /// Reads a date with an optional time. Without a zone it is in UTC.
    pub fn date(&self, order: Option<DateOrder>) -> Result<Option<DateTime<Utc>>, CellError> {
        if self.is_empty() {
            return Ok(None);
        }
        let readings = self.readings();
        let chosen = readings.iter().find(|(_, assumed)| order.is_some() && *assumed == order);
        match (chosen, &readings[..]) {
            (Some((date, _)), _) => Ok(Some(*date)),
            (None, []) => Err(self.invalid("a date such as 2009-11-21")),
            (None, [(date, _), others @ ..]) => match others.iter().find(|(other, _)| other != date) {
                None => Ok(Some(*date)),
                Some((other, _)) => {
                    let (one, other) = (date.date_naive(), other.date_naive());
                    Err(self.ambiguous(&format!("may be {one} or {other}; write it in that form")))
                }
            },
        }
    }

    /// The order that this date proves, as 21/11/2009 does.
    pub fn date_order(&self) -> Option<DateOrder> {
        if let [(_, order)] = self.readings()[..] { order } else { None }
    }

    fn readings(&self) -> Vec<Reading> {
        let only = |date: Option<DateTime<Utc>>| date.map(|date| vec![(date, None)]);
        let readings = match self {
            Self::Date(date) => only(Some(date.and_utc())),
            Self::Number(number) => only(from_number(*number)),
            Self::Text(text) if text.len() <= LONGEST => {
                let standard = DateTime::parse_from_rfc3339(text).or_else(|_| DateTime::parse_from_rfc2822(text));
                only(standard.ok().map(|date| date.to_utc()))
                    .or_else(|| only(from_number(text.replace(',', ".").parse().ok()?)))
                    .or_else(|| spelled(&text.nfkc().collect::<String>().to_lowercase()))
            }
            _ => None,
        };
        readings.into_iter().flatten().filter(|(date, _)| (1900..=9999).contains(&date.year())).collect()
    }
}

/// A spreadsheet's day number, 20091121, or Unix time. For the years that matter their ranges do not overlap.
fn from_number(number: f64) -> Option<DateTime<Utc>> {
    const UNIX_DAY_ZERO: f64 = 25_569.0;
    match number {
        2e4..8e4 => DateTime::from_timestamp(whole(((number - UNIX_DAY_ZERO) * 86_400.0).round())?, 0),
        19e6..22e6 => Some(compact(&whole(number)?.to_string())?.and_time(NaiveTime::MIN).and_utc()),
        1e9..4e9 => DateTime::from_timestamp(whole(number)?, 0),
        1e12..4e12 => DateTime::from_timestamp_millis(whole(number)?),
        _ => None,
    }
}

fn compact(digits: &str) -> Option<NaiveDate> {
    NaiveDate::parse_from_str(digits, "%Y%m%d").ok().filter(|_| digits.len() == 8)
}

/// Runs of digits, runs of letters, and single marks.
fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let same = |c: char| c.is_ascii_digit() && first.is_ascii_digit() || c.is_alphabetic() && first.is_alphabetic();
        let (token, after) = rest.split_at(rest.find(|c| !same(c)).unwrap_or(rest.len()).max(first.len_utf8()));
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}

fn spelled(text: &str) -> Option<Vec<Reading>> {
    let text = text.replace("a.m.", "am").replace("p.m.", "pm");
    let mut tokens = tokens(&text);
    let half = tokens.iter().position(|token| matches!(*token, "am" | "pm" | "오전" | "오후"));
    let afternoon = half.map(|at| matches!(tokens.remove(at), "pm" | "오후"));
    let clock = tokens.windows(2).position(|two| matches!(two[1], ":" | "시"));
    let (day, time) = tokens.split_at(clock.unwrap_or(tokens.len()));
    let since_midnight = if time.is_empty() { TimeDelta::zero() } else { time_in_utc(time, afternoon)? };
    let at = |day: NaiveDate| day.and_time(NaiveTime::MIN).and_utc() + since_midnight;
    Some(days(day)?.into_iter().filter_map(|(day, order)| Some((at(day?), order))).collect())
}

fn days(tokens: &[&str]) -> Option<Vec<(Option<NaiveDate>, Option<DateOrder>)>> {
    let (mut numbers, mut named) = (Vec::new(), None);
    for &token in tokens {
        match token {
            _ if token.starts_with(|c: char| c.is_ascii_digit()) => numbers.push(token),
            "-" | "/" | "." | "," | "(" | ")" | "'" | "t" | "at" | "of" | "st" | "nd" | "rd" | "th" => {}
            "년" | "월" | "화" | "수" | "목" | "금" | "토" | "일" | "年" | "月" | "日" => {}
            _ if token.ends_with("요일") || token.parse::<Weekday>().is_ok() => {}
            _ if named.is_some() => return None,
            _ => named = Some(token.replace("sept", "sep").parse::<Month>().or_else(|_| token.parse()).ok()?),
        }
    }
    let date = |year: &str, month: &str, day: &str| {
        let year = match (year.len(), year.parse::<i32>().ok()?) {
            (4, year) => year,
            (2, year) => year + if year < 70 { 2000 } else { 1900 },
            _ => return None,
        };
        NaiveDate::from_ymd_opt(year, month.parse().ok()?, day.parse().ok()?)
    };
    let month = named.map(|month| month.number_from_month().to_string());
    Some(match (&numbers[..], month) {
        ([digits], None) => vec![(compact(digits), None)],
        ([year, day], Some(month)) if year.len() == 4 => vec![(date(year, &month, day), None)],
        ([day, year], Some(month)) => vec![(date(year, &month, day), None)],
        ([a, b, c], None) if tokens.contains(&"년") => vec![(date(a, b, c), None)],
        ([a, b, c], None) => vec![
            (date(a, b, c), None),
            (date(c, b, a), Some(DateOrder::DayFirst)),
            (date(c, a, b), Some(DateOrder::MonthFirst)),
        ],
        _ => return None,
    })
}

/// How long after the day's midnight in UTC a time is.
fn time_in_utc(tokens: &[&str], afternoon: Option<bool>) -> Option<TimeDelta> {
    let (hour, minute, second, rest) = match *tokens {
        [h, ":", m, ":", s, ref rest @ ..] | [h, "시", m, "분", s, "초", ref rest @ ..] => (h, m, s, rest),
        [h, ":", m, ref rest @ ..] | [h, "시", m, "분", ref rest @ ..] => (h, m, "0", rest),
        [h, "시", ref rest @ ..] => (h, "0", "0", rest),
        _ => return None,
    };
    let (nanos, zone) = match *rest {
        ["." | ",", fraction, ref zone @ ..] => (format!("{fraction:0<9.9}").parse().ok()?, zone),
        _ => (0, rest),
    };
    let hour = match (hour.parse::<u32>().ok()?, afternoon) {
        (hour @ 1..=12, Some(afternoon)) => hour % 12 + if afternoon { 12 } else { 0 },
        (13.., Some(false)) => return None,
        (hour, _) => hour,
    };
    let time = NaiveTime::from_hms_nano_opt(hour, minute.parse().ok()?, second.parse().ok()?, nanos)?;
    Some(time - NaiveTime::MIN - offset(zone)?)
}

fn offset(zone: &[&str]) -> Option<TimeDelta> {
    let (sign, hours, minutes) = match *zone {
        [] => return Some(TimeDelta::zero()),
        ["z" | "utc" | "gmt", ref rest @ ..] => return offset(rest),
        ["kst" | "jst"] => ("+", "9", "0"),
        [sign @ ("+" | "-"), hours, ":", minutes] => (sign, hours, minutes),
        [sign @ ("+" | "-"), digits] if digits.len() == 4 => (sign, digits.get(..2)?, digits.get(2..)?),
        [sign @ ("+" | "-"), hours] => (sign, hours, "0"),
        _ => return None,
    };
    let east = NaiveTime::from_hms_opt(hours.parse().ok()?, minutes.parse().ok()?, 0)? - NaiveTime::MIN;
    Some(if sign == "-" { -east } else { east })
}
