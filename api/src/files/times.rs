//! Times of day, their ranges and their zones.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, Offset, TimeDelta, TimeZone, Utc};
use chrono_tz::{OffsetName, TZ_VARIANTS, Tz};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{excerpt::excerpt, words::WORDS};

/// A longer stretch between two times is no game, so the second is an offset.
const LONGEST_RANGE: TimeDelta = TimeDelta::hours(6);

/// A zone of the IANA database, such as `Asia/Seoul`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String", into = "&'static str")]
#[schema(as = TimeZone, value_type = String)]
pub struct Zone(Tz);

impl From<Zone> for &'static str {
    fn from(zone: Zone) -> Self {
        zone.0.name()
    }
}

impl TryFrom<String> for Zone {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let zone = TZ_VARIANTS.into_iter().find(|zone| zone.name().eq_ignore_ascii_case(name.trim()));
        zone.map(Self).ok_or_else(|| format!("\"{}\" is no time zone such as Asia/Seoul", excerpt(&name)))
    }
}

impl Zone {
    /// Where the clocks went back it is the earlier moment, and where they went forward the old time is used.
    pub fn moment(self, local: NaiveDateTime) -> DateTime<Utc> {
        let before = || self.0.offset_from_utc_datetime(&(local - TimeDelta::days(1)));
        (local - self.0.offset_from_local_datetime(&local).earliest().unwrap_or_else(before).fix()).and_utc()
    }

    /// The minutes east that the zone means by an abbreviation, if it uses it in that year.
    fn meaning(self, abbreviation: &str, year: i32) -> Option<i32> {
        let seasons = [1, 7].into_iter().filter_map(|month| NaiveDate::from_ymd_opt(year, month, 1));
        let mut offsets = seasons.map(|day| self.0.offset_from_utc_date(&day));
        let own =
            offsets.find(|offset| offset.abbreviation().is_some_and(|own| own.eq_ignore_ascii_case(abbreviation)));
        own.map(|offset| offset.fix().local_minus_utc() / 60)
    }
}

/// What follows a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Suffix<'a> {
    None,
    Offset(TimeDelta),
    Abbreviation(&'a str),
    RangeOrOffset,
}

/// A time of day as it is written. Of a range, its start.
#[derive(Debug, Clone, Copy)]
pub(super) struct Clock<'a> {
    time: NaiveTime,
    suffix: Suffix<'a>,
    /// What Herald 0.1.0 made of a range such as `14:30-15:30`, and knows its stored games by.
    end_as_offset: TimeDelta,
}

impl<'a> Clock<'a> {
    /// `tokens` start at the hour. `half` is what an `오후` or the like before it said.
    pub fn read(tokens: &[&'a str], half: Option<bool>, is_iso: bool) -> Option<Self> {
        let (start, rest) = Face::read(tokens, half)?;
        let end = match rest {
            ["~" | "-" | "–" | "—" | "〜" | "to" | "부터", after @ ..] => Face::read(after, None),
            _ => None,
        };
        let as_offset = suffix(rest);
        let clock = |start: Face, suffix, end_as_offset| Some(Self { time: start.time()?, suffix, end_as_offset });
        let Some((end, after)) = end else { return clock(start, as_offset?, TimeDelta::zero()) };

        let offset = match suffix(&rest[..rest.len().min(4)]) {
            Some(Suffix::Offset(offset)) => offset,
            _ => TimeDelta::zero(),
        };
        let is_a_zones = end.has_two_digits && end.hour <= 12 && end.minute % 30 == 0 && as_offset.is_some();
        let length = (end.time()? - start.time()?).num_minutes().rem_euclid(24 * 60);
        if is_a_zones || as_offset.is_some() && (is_iso || start.has_seconds) {
            let may_be_range = !is_iso && !start.has_seconds && (1..=LONGEST_RANGE.num_minutes()).contains(&length);
            return clock(start, if may_be_range { Suffix::RangeOrOffset } else { as_offset? }, TimeDelta::zero());
        }
        // In `11:30-1:00 PM`, the start is in the other half of the day.
        let half = start.afternoon.or(end.afternoon.map(|afternoon| afternoon != (start.hour % 12 > end.hour % 12)));
        clock(Face { afternoon: half, ..start }, suffix(after.strip_prefix(&["까지"]).unwrap_or(after))?, offset)
    }

    /// The moment on a day, and the same as it reads with no zone given. Else why it has two meanings.
    pub fn on(self, day: NaiveDate, zone: Option<Zone>) -> Result<[DateTime<Utc>; 2], String> {
        let local = day.and_time(self.time);
        let east = match self.suffix {
            Suffix::None => {
                return Ok([
                    zone.map_or(local.and_utc(), |zone| zone.moment(local)),
                    local.and_utc() - self.end_as_offset,
                ]);
            }
            Suffix::Offset(east) => east,
            Suffix::Abbreviation(name) if WORDS.regions.contains_key(name) => {
                return Ok([Zone::try_from(WORDS.regions[name].clone())?.moment(local); 2]);
            }

            Suffix::Abbreviation(name) => {
                let only = || WORDS.zones.get(name).filter(|zones| zones.len() == 1).map(|zones| zones[0]);
                let minutes = zone.and_then(|zone| zone.meaning(name, day.year())).or_else(only).ok_or_else(|| {
                    let name = name.to_uppercase();
                    format!("has {name}, which stands for several zones; write an offset, or give that `time_zone`")
                })?;
                TimeDelta::minutes(minutes.into())
            }
            Suffix::RangeOrOffset => {
                return Err("may end in a range of time or in an offset from UTC; write a range with `~`, or `UTC` \
                            before an offset"
                    .to_owned());
            }
        };
        Ok([local.and_utc() - east; 2])
    }
}

/// Whether a token says which half of the day, and if so whether the second.
pub(super) fn half_of_day(token: &str) -> Option<bool> {
    matches!(token, "am" | "pm" | "오전" | "오후" | "저녁").then(|| !matches!(token, "am" | "오전"))
}

/// The digits of one time.
#[derive(Debug, Clone, Copy)]
struct Face {
    hour: u32,
    minute: u32,
    second: u32,
    nanos: u32,
    afternoon: Option<bool>,
    has_two_digits: bool,
    has_seconds: bool,
}

impl Face {
    fn read<'t, 'a>(tokens: &'t [&'a str], half: Option<bool>) -> Option<(Self, &'t [&'a str])> {
        let take_half = |tokens: &'t [&'a str]| match tokens.first().and_then(|token| half_of_day(token)) {
            Some(afternoon) => (Some(afternoon), &tokens[1..]),
            None => (None, tokens),
        };
        let (before, tokens) = take_half(tokens);
        let (hour, minute, second, rest) = match *tokens {
            [h, ":", m, ":", s, ref rest @ ..] | [h, "시", m, "분", s, "초", ref rest @ ..] => (h, m, Some(s), rest),
            [h, ":", m, ref rest @ ..] | [h, "시", m, "분", ref rest @ ..] => (h, m, None, rest),
            [h, "시", "반", ref rest @ ..] => (h, "30", None, rest),
            [h, "시", ref rest @ ..] => (h, "0", None, rest),
            [h, "am" | "pm", ..] => (h, "0", None, &tokens[1..]),
            _ => return None,
        };
        let (nanos, rest) = match *rest {
            ["." | ",", fraction, ref rest @ ..] => (format!("{fraction:0<9.9}").parse().ok()?, rest),
            _ => (0, rest),
        };
        let (after, rest) = take_half(rest);
        let face = Self {
            hour: hour.parse().ok()?,
            minute: minute.parse().ok()?,
            second: second.unwrap_or("0").parse().ok()?,
            nanos,
            afternoon: half.or(before).or(after),
            has_two_digits: hour.len() == 2,
            has_seconds: second.is_some(),
        };
        Some((face, rest))
    }

    fn time(self) -> Option<NaiveTime> {
        let hour = match (self.hour, self.afternoon) {
            (hour @ 1..=12, Some(afternoon)) => hour % 12 + if afternoon { 12 } else { 0 },
            (13.., Some(false)) => return None,
            (hour, _) => hour,
        };
        NaiveTime::from_hms_nano_opt(hour, self.minute, self.second, self.nanos)
    }
}

fn suffix<'a>(tokens: &[&'a str]) -> Option<Suffix<'a>> {
    let (sign, hours, minutes) = match *tokens {
        [] => return Some(Suffix::None),
        ["(", ref inside @ .., ")"] => return suffix(inside),
        // A browser spells the zone out after its offset, and some programs abbreviate it there.
        [.., ")"] => return suffix(&tokens[..tokens.iter().position(|&token| token == "(").filter(|&at| at > 0)?]),
        ["z" | "utc" | "gmt"] => return Some(Suffix::Offset(TimeDelta::zero())),
        ["z" | "utc" | "gmt", ref rest @ ..] => return suffix(rest),
        [name] => {
            return (WORDS.zones.contains_key(name) || WORDS.regions.contains_key(name))
                .then_some(Suffix::Abbreviation(name));
        }
        ["+" | "-", .., name] if WORDS.zones.contains_key(name) || name == "utc" => {
            return suffix(&tokens[..tokens.len() - 1]).filter(|_| tokens.len() == 3);
        }
        [sign @ ("+" | "-"), hours, ":", minutes] => (sign, hours, minutes),
        [sign @ ("+" | "-"), digits] if digits.len() == 4 => (sign, digits.get(..2)?, digits.get(2..)?),
        [sign @ ("+" | "-"), hours] => (sign, hours, "0"),
        _ => return None,
    };
    let east = NaiveTime::from_hms_opt(hours.parse().ok()?, minutes.parse().ok()?, 0)? - NaiveTime::MIN;
    Some(Suffix::Offset(if sign == "-" { -east } else { east }))
}
