//! Dates as people and spreadsheets spell them.

use chrono::{DateTime, Datelike, Month, NaiveDate, NaiveDateTime, NaiveTime, Utc, Weekday};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;

use super::{
    Cell, CellError, Zone,
    numbers::whole,
    times::{Clock, half_of_day},
};

const LONGEST: usize = 100;

/// How to read a date such as 01/02/2009 or 09.11.21.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "they are the API's words")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
    YearFirst,
}

/// What a date itself may leave open.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DateStyle {
    pub order: Option<DateOrder>,
    /// For a time with no zone of its own. None is UTC.
    pub zone: Option<Zone>,
}

/// A date that was read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    pub at: DateTime<Utc>,
    /// The same with no zone given, which is how a game is known again in whatever zone its file is read.
    pub as_written: DateTime<Utc>,
}

impl From<DateTime<Utc>> for Moment {
    fn from(at: DateTime<Utc>) -> Self {
        Self { at, as_written: at }
    }
}

/// One way to read a date, with the order that it assumes.
type Meaning = (Moment, Option<DateOrder>);

impl Cell<'_> {
    /// Reads a date with an optional time. A date alone is midnight in UTC, whatever the zone.
    pub fn date(&self, style: DateStyle) -> Result<Option<Moment>, CellError> {
        if self.is_empty() {
            return Ok(None);
        }
        let meanings = self.meanings(style.zone).map_err(|why| self.ambiguous(&why))?;
        let chosen = meanings.iter().find(|(_, assumed)| style.order.is_some() && *assumed == style.order);
        match (chosen, &meanings[..]) {
            (Some((date, _)), _) => Ok(Some(*date)),
            (None, []) => Err(self.invalid("a date such as 2009-11-21")),
            (None, [(date, _), others @ ..]) => match others.iter().find(|(other, _)| other != date) {
                None => Ok(Some(*date)),
                Some((other, _)) => {
                    let (one, other) = (date.as_written.date_naive(), other.as_written.date_naive());
                    Err(self
                        .ambiguous(&format!("may be {one} or {other}; write it in that form, or give `date_order`")))
                }
            },
        }
    }

    /// The orders in which this is a date, as 21/11/2009 is only with the day first. None if it needs no order.
    pub fn date_orders(&self) -> Option<Vec<DateOrder>> {
        let meanings = self.meanings(None).ok().filter(|meanings| !meanings.is_empty())?;
        meanings.into_iter().map(|(_, order)| order).collect()
    }

    fn meanings(&self, zone: Option<Zone>) -> Result<Vec<Meaning>, String> {
        let only = |moment: Moment| Ok(vec![(moment, None)]);
        let meanings = match self {
            Self::Date(date) => Some(only(local(*date, zone))),
            Self::Number(number) => from_number(*number, zone).map(only),
            Self::Text(text) if text.len() <= LONGEST => {
                let standard = DateTime::parse_from_rfc3339(text).or_else(|_| DateTime::parse_from_rfc2822(text));
                (standard.ok().map(|date| Moment::from(date.to_utc())))
                    .or_else(|| from_number(text.replace(',', ".").parse().ok()?, zone))
                    .map(only)
                    .or_else(|| spelled(&text.nfkc().collect::<String>().to_lowercase(), zone))
            }
            _ => None,
        };
        let in_range = |(date, _): &Meaning| (1900..=9999).contains(&date.at.year());
        Ok(meanings.transpose()?.into_iter().flatten().filter(in_range).collect())
    }
}

/// In a spreadsheet, midnight is a date with no time.
fn local(date: NaiveDateTime, zone: Option<Zone>) -> Moment {
    let zone = zone.filter(|_| date.time() != NaiveTime::MIN);
    Moment { at: zone.map_or(date.and_utc(), |zone| zone.moment(date)), as_written: date.and_utc() }
}

/// A spreadsheet's day number, 20091121, or Unix time. For the years that matter their ranges do not overlap.
fn from_number(number: f64, zone: Option<Zone>) -> Option<Moment> {
    const UNIX_DAY_ZERO: f64 = 25_569.0;
    Some(match number {
        2e4..8e4 => {
            local(DateTime::from_timestamp(whole(((number - UNIX_DAY_ZERO) * 86_400.0).round())?, 0)?.naive_utc(), zone)
        }
        19e6..22e6 => midnight(compact(&whole(number)?.to_string())?),
        1e9..4e9 => DateTime::from_timestamp(whole(number)?, 0)?.into(),
        1e12..4e12 => DateTime::from_timestamp_millis(whole(number)?)?.into(),
        _ => return None,
    })
}

fn midnight(day: NaiveDate) -> Moment {
    day.and_time(NaiveTime::MIN).and_utc().into()
}

fn compact(digits: &str) -> Option<NaiveDate> {
    NaiveDate::parse_from_str(digits, "%Y%m%d").ok().filter(|_| digits.len() == 8)
}

/// Runs of digits, runs of letters, and single marks.
pub(super) fn tokens(text: &str) -> Vec<&str> {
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

/// None if it is no date, and an error if its time has two meanings.
fn spelled(text: &str, zone: Option<Zone>) -> Option<Result<Vec<Meaning>, String>> {
    let text = text.replace("a.m.", "am").replace("p.m.", "pm").replace("부터", " 부터 ").replace("까지", " 까지 ");
    let tokens = tokens(&text);
    let is_hour = |token: &str| token.len() <= 2 && token.starts_with(|c: char| c.is_ascii_digit());
    let hour = tokens.windows(2).position(|two| matches!(two[1], ":" | "시"));
    let hour = hour.or_else(|| tokens.windows(2).position(|two| is_hour(two[0]) && matches!(two[1], "am" | "pm")));
    let (day, time) = tokens.split_at(hour.unwrap_or(tokens.len()));
    let half = day.last().and_then(|token| half_of_day(token));
    let day = &day[..day.len() - usize::from(half.is_some())];
    let clock = if time.is_empty() { None } else { Some(Clock::read(time, half, day.last() == Some(&"t"))?) };
    let meaning = |(day, order)| match clock {
        None => Ok((midnight(day), order)),
        Some(clock) => clock.on(day, zone).map(|[at, as_written]| (Moment { at, as_written }, order)),
    };
    Some(days(day)?.into_iter().filter_map(|(day, order)| Some((day?, order))).map(meaning).collect())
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
        ([a, b, c], None) if a.len() == 4 || tokens.contains(&"년") => vec![(date(a, b, c), None)],
        ([a, b, c], None) => vec![
            (date(a, b, c), Some(DateOrder::YearFirst)),
            (date(c, b, a), Some(DateOrder::DayFirst)),
            (date(c, a, b), Some(DateOrder::MonthFirst)),
        ],
        _ => return None,
    })
}
