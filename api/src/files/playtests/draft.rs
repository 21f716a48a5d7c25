//! A game whose fields are being read, and how a cell fills each.

use std::ops::RangeInclusive;

use chrono::{DateTime, Datelike, SubsecRound, Utc};
use herald_domain::{
    dominion::{COUNTS, Ending, Playtest, SCORES, TURNS},
    text::Name,
};

use super::{
    Fault, Found, RowCode, card_lists, excerpt,
    field::Field,
    key, sums,
    values::{text, within},
};
use crate::files::{Cell, CellError, DateOrder, DateStyle, Remark};

impl From<CellError> for Fault {
    fn from(error: CellError) -> Self {
        let code = if matches!(error, CellError::Ambiguous(_)) { RowCode::Ambiguous } else { RowCode::InvalidValue };
        Self::new(code, error.to_string())
    }
}

/// It keeps its first fault.
#[derive(Clone)]
pub(super) struct Draft {
    score: Option<i32>,
    turns: Option<i32>,
    /// Whether the caller gave the turns, so that the file's do not count.
    has_given_turns: bool,
    /// From fields of their own. The deck's list may give these two as well.
    bonus_points: Option<i32>,
    coin_tokens: Option<i32>,
    found: Found,
    fault: Option<Fault>,
    /// Whether its format lets a play go without a score or turns.
    pub may_be_incomplete: bool,
    pub dates: DateStyle,
    /// The orders in which its date can be read, where that matters.
    pub date_orders: Option<Vec<DateOrder>>,
    pub doubt: Option<Remark>,
}

impl Draft {
    pub fn new(dates: DateStyle, given_turns: Option<i64>) -> Self {
        let mut draft = Self {
            score: None,
            turns: None,
            has_given_turns: false,
            bonus_points: None,
            coin_tokens: None,
            found: Found { playtest: Playtest::new(0, 1), key: None, time_as_written: None },
            fault: None,
            may_be_incomplete: false,
            dates,
            date_orders: None,
            doubt: None,
        };
        draft.set(Field::Turns, &given_turns.into());
        Self { has_given_turns: given_turns.is_some(), ..draft }
    }

    /// Whether the list of cards under a heading is still empty. With no heading, the kingdom comes first.
    pub fn lacks_cards(&self, heading: Option<&Field>) -> bool {
        let game = &self.found.playtest;
        if heading == Some(&Field::Deck) { game.deck.is_empty() } else { game.kingdom.is_empty() }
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

    /// Sets a field if the cell suits it, and answers whether it did.
    pub fn try_set(&mut self, field: Field, cell: &Cell) -> bool {
        let before = self.found.clone();
        cell.is_empty() || self.read(field, cell).inspect_err(|_| self.found = before).is_ok()
    }

    /// Sets a field that is set already, and answers whether that changed nothing.
    pub fn confirm(&mut self, field: Field, cell: &Cell) -> bool {
        let values =
            |draft: &Self| (draft.score, draft.turns, draft.bonus_points, draft.coin_tokens, draft.found.clone());
        let before = values(self);
        self.set(field, cell);
        values(self) == before
    }

    pub fn set_text(&mut self, field: Field, text: &str) {
        self.set(field, &text.into());
    }

    fn read(&mut self, field: Field, cell: &Cell) -> Result<(), Fault> {
        let written = cell.text();
        let game = &mut self.found.playtest;
        match field {
            Field::Id => self.found.key = written.parse().ok(),
            Field::Derived | Field::Game | Field::Ignore => {}
            Field::Turns if self.has_given_turns => {}
            _ if matches!(cell, Cell::Error(_)) => return Err(Fault::invalid("The cell holds a spreadsheet error.")),
            Field::Rules => game.rules = Some(line(rule_version(&written))?),
            Field::Player => game.player = Some(line(&written)?),
            Field::Strategy => game.strategy = Some(line(&written)?),
            Field::Notes => match &game.notes {
                Some(earlier) if **earlier == *written => {}
                Some(earlier) => game.notes = Some(text(&format!("{earlier}\n{written}"))?),
                None => game.notes = Some(text(&written)?),
            },
            _ if ["-", "–", "—", "n/a", "없음"].iter().any(|blank| written.eq_ignore_ascii_case(blank)) => {}
            Field::Score => self.score = points(cell)?,
            Field::Turns => self.turns = number(cell, TURNS)?,
            Field::BonusPoints => self.bonus_points = points(cell)?,
            Field::CoinTokens => self.coin_tokens = number(cell, COUNTS)?,
            Field::AttacksSuffered => game.attacks_suffered = number(cell, COUNTS)?,
            Field::ProvincesLost => game.provinces_lost = number(cell, COUNTS)?,
            Field::PlayedAt => {
                let starts_with_year = written.bytes().take(4).all(|byte| byte.is_ascii_digit());
                self.date_orders =
                    (self.dates.order.is_none() && !starts_with_year).then(|| cell.date_orders()).flatten();
                let date = cell.date(self.dates)?;
                game.played_at = date.map(|date| moment(date.at)).transpose()?;
                self.found.time_as_written = date.map(|date| date.as_written.trunc_subsecs(0));
            }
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
            let code = if self.may_be_incomplete { RowCode::IncompletePlay } else { RowCode::MissingValue };
            let is_spoiled = self.fault.as_ref().is_some_and(|fault| fault.field == Some(field.name()));
            if value.is_none() && !is_spoiled {
                // An app's export is full of such plays, so what else is wrong with one must not stop an import.
                self.fault.take_if(|fault| self.may_be_incomplete && fault.code != code);
                self.fail(field, Fault::new(code, format!("The game has no {}.", field.name())));
            }
        }
        let Playtest { bonus_points, coin_tokens, .. } = self.found.playtest;
        self.found.playtest.bonus_points =
            self.agreed(Field::BonusPoints, self.bonus_points, Some(bonus_points)).unwrap_or(0);
        self.found.playtest.coin_tokens = self.agreed(Field::CoinTokens, self.coin_tokens, coin_tokens);
        self.found.playtest.score = self.score.unwrap_or_default();
        self.found.playtest.turns = self.turns.unwrap_or_default();
        let key = self.found.key;
        self.fault.map_or(Ok(self.found), |fault| Err(Fault { key, ..fault }))
    }
}

/// A spreadsheet's cell may wrap a name.
fn line(written: &str) -> Result<Name, Fault> {
    text(&written.replace(['\n', '\t'], " "))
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
