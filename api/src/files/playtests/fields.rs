//! The fields of a playtest: what people call them, and how a cell fills each.

use std::{ops::RangeInclusive, str::FromStr};

use chrono::{DateTime, Datelike, SubsecRound, Utc};
use herald_domain::{
    dominion::{COUNTS, Ending, Playtest, SCORES, TURNS},
    text::BadText,
};
use unicode_normalization::UnicodeNormalization;

use super::{Fault, Found, RowCode, card_lists, excerpt, sums};
use crate::files::{Cell, CellError, DateOrder};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Score,
    Turns,
    Rules,
    Kingdom,
    Deck,
    BonusPoints,
    Player,
    PlayedAt,
    Strategy,
    Ending,
    CoinTokens,
    AttacksSuffered,
    ProvincesLost,
    CardsRemoved,
    Misplayed,
    Notes,
    Id,
    /// What Herald works out itself, and writes into its exports and answers.
    Derived,
}

/// Each field's name in the API, and the keys of its other names.
const NAMES: [(Field, &str, &[&str]); 18] = [
    (
        Field::Score,
        "score",
        &[
            "scores",
            "points",
            "pts",
            "vp",
            "victorypoints",
            "finalscore",
            "totalscore",
            "점수",
            "승점",
            "점",
            "총점",
            "최종점수",
        ],
    ),
    (
        Field::Turns,
        "turns",
        &[
            "turn",
            "turncount",
            "numturns",
            "numberofturns",
            "turnstaken",
            "rounds",
            "턴",
            "턴수",
            "총턴",
            "총턴수",
            "라운드",
        ],
    ),
    (
        Field::Rules,
        "rules",
        &[
            "rule",
            "ruleset",
            "ruleversion",
            "rulesversion",
            "version",
            "ver",
            "규칙",
            "사용규칙",
            "규칙버전",
            "버전",
            "룰",
        ],
    ),
    (Field::Kingdom, "kingdom", &["kingdomcards", "board", "왕국", "왕국카드", "사용된왕국카드"]),
    (Field::Deck, "deck", &["finaldeck", "enddeck", "덱", "덱구성", "최종덱", "게임종료시덱구성"]),
    (Field::BonusPoints, "bonus_points", &["bonuspoints", "bonus", "보너스", "보너스점수"]),
    (Field::Player, "player", &["playername", "tester", "playedby", "플레이어", "테스터", "이름"]),
    (
        Field::PlayedAt,
        "played_at",
        &[
            "playedat",
            "playedon",
            "played",
            "date",
            "playdate",
            "dateplayed",
            "datetime",
            "timestamp",
            "날짜",
            "일자",
            "일시",
            "플레이날짜",
        ],
    ),
    (Field::Strategy, "strategy", &["전략"]),
    (Field::Ending, "ending", &["endcondition", "endedby", "종료", "종료조건", "종료방식"]),
    (Field::CoinTokens, "coin_tokens", &["cointokens", "동전토큰", "코인토큰"]),
    (Field::AttacksSuffered, "attacks_suffered", &["attackssuffered", "attacks", "받은공격", "공격횟수"]),
    (Field::ProvincesLost, "provinces_lost", &["provinceslost", "잃은속주", "제거된속주"]),
    (Field::CardsRemoved, "cards_removed", &["cardsremoved", "제거된카드"]),
    (Field::Misplayed, "misplayed", &["misplay", "에러플", "오류플레이"]),
    (Field::Notes, "notes", &["note", "memo", "comment", "comments", "remarks", "메모", "비고", "노트"]),
    (Field::Id, "id", &["uuid"]),
    (
        Field::Derived,
        "deck_points",
        &["deckpoints", "warnings", "loggedat", "loggedby", "studyid", "importid", "revision"],
    ),
];

/// Lower-case letters and digits, with full-width forms folded.
pub(super) fn key(text: &str) -> String {
    text.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).take(100).collect()
}

impl Field {
    /// The field with this header, which may have a unit or a translation in brackets.
    pub fn named(header: &str) -> Option<Self> {
        let find = |key: String| NAMES.iter().find(|(_, name, others)| *name == key || others.contains(&key.as_str()));
        let before_brackets = header.split(['(', '（', '[']).next().filter(|start| start.len() < header.len());
        find(key(header)).or_else(|| find(key(before_brackets?))).map(|&(field, ..)| field)
    }

    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(field, ..)| *field == self).map_or("", |(_, name, _)| name)
    }
}

impl From<CellError> for Fault {
    fn from(error: CellError) -> Self {
        let code = if matches!(error, CellError::Ambiguous(_)) { RowCode::Ambiguous } else { RowCode::InvalidValue };
        Self::new(code, error.to_string())
    }
}

/// A game whose fields are still being read. It keeps its first fault.
pub(super) struct Draft {
    score: Option<i32>,
    turns: Option<i32>,
    /// From fields of their own. The deck's list may give these two as well.
    bonus_points: Option<i32>,
    coin_tokens: Option<i32>,
    found: Found,
    fault: Option<Fault>,
    date_order: Option<DateOrder>,
}

impl Draft {
    pub fn new(date_order: Option<DateOrder>) -> Self {
        let found = Found { playtest: Playtest::new(0, 1), key: None };
        Self { score: None, turns: None, bonus_points: None, coin_tokens: None, found, fault: None, date_order }
    }

    pub fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    pub fn fail(&mut self, field: Field, fault: Fault) {
        self.fault.get_or_insert(Fault { field: Some(field.name()), ..fault });
    }

    /// Sets a field. The lists of cards grow instead, since notes spread them over lines.
    pub fn set(&mut self, field: Field, cell: &Cell) {
        if !cell.is_empty()
            && let Err(fault) = self.read(field, cell)
        {
            self.fail(field, fault);
        }
    }

    pub fn set_text(&mut self, field: Field, text: &str) {
        self.set(field, &text.into());
    }

    fn read(&mut self, field: Field, cell: &Cell) -> Result<(), Fault> {
        let written = cell.text();
        let game = &mut self.found.playtest;
        match field {
            Field::Id => self.found.key = written.parse().ok(),
            Field::Derived => {}
            _ if matches!(cell, Cell::Error(_)) => return Err(Fault::invalid("The cell holds a spreadsheet error.")),
            Field::Rules => game.rules = Some(text(rule_version(&written))?),
            Field::Player => game.player = Some(text(&written)?),
            Field::Strategy => game.strategy = Some(text(&written)?),
            Field::Notes => game.notes = Some(text(&written)?),
            _ if ["-", "–", "—", "n/a", "없음"].iter().any(|blank| written.eq_ignore_ascii_case(blank)) => {}
            Field::Score => self.score = points(cell)?,
            Field::Turns => self.turns = number(cell, TURNS)?,
            Field::BonusPoints => self.bonus_points = points(cell)?,
            Field::CoinTokens => self.coin_tokens = number(cell, COUNTS)?,
            Field::AttacksSuffered => game.attacks_suffered = number(cell, COUNTS)?,
            Field::ProvincesLost => game.provinces_lost = number(cell, COUNTS)?,
            Field::PlayedAt => game.played_at = cell.date(self.date_order)?.map(moment).transpose()?,
            Field::Ending => game.ending = Some(ending(&written)?),
            Field::Misplayed => game.misplayed = cell.boolean()?.unwrap_or(false),
            Field::Kingdom => card_lists::add_piles(&mut game.kingdom, &written)?,
            Field::Deck => card_lists::add_to_deck(game, &written)?,
            Field::CardsRemoved => {
                for (name, copies) in card_lists::counted(&written)? {
                    card_lists::add_copies(&mut game.cards_removed, name, copies)?;
                }
            }
        }
        Ok(())
    }

    fn agreed(&mut self, field: Field, own: Option<i32>, in_deck: Option<i32>) -> Option<i32> {
        let [given, listed] = [own, in_deck].map(|value| value.filter(|&value| value != 0));
        if let Some((given, listed)) = given.zip(listed).filter(|(given, listed)| given != listed) {
            self.fail(field, Fault::ambiguous(format!("This is {given}, but the deck's list says {listed}.")));
        }
        listed.or(own).or(in_deck)
    }

    pub fn finish(mut self) -> Result<Found, Fault> {
        for (field, value) in [(Field::Score, self.score), (Field::Turns, self.turns)] {
            if value.is_none() {
                self.fail(field, Fault::new(RowCode::MissingValue, format!("The game has no {}.", field.name())));
            }
        }
        let Playtest { bonus_points, coin_tokens, .. } = self.found.playtest;
        self.found.playtest.bonus_points =
            self.agreed(Field::BonusPoints, self.bonus_points, Some(bonus_points)).unwrap_or(0);
        self.found.playtest.coin_tokens = self.agreed(Field::CoinTokens, self.coin_tokens, coin_tokens);
        self.found.playtest.score = self.score.unwrap_or_default();
        self.found.playtest.turns = self.turns.unwrap_or_default();
        self.fault.map_or(Ok(self.found), Err)
    }
}

pub(super) fn text<T: FromStr<Err = BadText>>(written: &str) -> Result<T, Fault> {
    written.parse().map_err(|error| Fault::invalid(format!("In \"{}\", {error}.", excerpt(written))))
}

pub(super) fn within(value: i64, range: RangeInclusive<i32>) -> Result<i32, Fault> {
    let accepted = i32::try_from(value).ok().filter(|value| range.contains(value));
    accepted.ok_or_else(|| Fault::invalid(format!("{value} is not between {} and {}.", range.start(), range.end())))
}

fn number(cell: &Cell, range: RangeInclusive<i32>) -> Result<Option<i32>, Fault> {
    cell.integer()?.map(|value| within(value, range)).transpose()
}

/// A number or a sum. `41-18` is no sum here: it might be a score and its turns.
fn points(cell: &Cell) -> Result<Option<i32>, Fault> {
    match Some(cell.text()).filter(|text| text.contains('+')).and_then(|text| sums::evaluate(&text)) {
        Some(sum) => within(sum, SCORES).map(Some),
        None => number(cell, SCORES),
    }
}

fn moment(time: DateTime<Utc>) -> Result<DateTime<Utc>, Fault> {
    let rounded = time.trunc_subsecs(0);
    (1900..=9999)
        .contains(&rounded.year())
        .then_some(rounded)
        .ok_or_else(|| Fault::invalid("The year is not 1900 to 9999."))
}

/// `Ver.SR091121b` is the version `SR091121b`.
fn rule_version(written: &str) -> &str {
    let rest = written.get(..3).filter(|start| start.eq_ignore_ascii_case("ver")).map(|_| &written[3..]);
    let version = rest.map(|rest| rest.trim_start_matches(['.', ' ']));
    version.filter(|version| herald_domain::dominion::designer_rules(version).is_some()).unwrap_or(written)
}

fn ending(written: &str) -> Result<Ending, Fault> {
    match key(written).as_str() {
        "provinces" | "province" | "속주" | "속주소진" => Ok(Ending::Provinces),
        "piles" | "pile" | "3piles" | "threepiles" | "더미" | "3더미" | "세더미" | "더미소진" => {
            Ok(Ending::Piles)
        }
        _ => Err(Fault::invalid(format!("\"{}\" is neither `provinces` nor `piles`.", excerpt(written)))),
    }
}
