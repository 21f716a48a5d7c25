//! Which field each column of a log holds, and the reading of a row by them.

use super::{
    Fault, Found, Pass,
    card_lists::{Likeness, likeness},
    excerpt,
    fields::Draft,
};
use crate::files::{
    Cell, ColumnChoices, Place, Remark, Row,
    words::{Heading, Rank, WORDS},
};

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
    /// Which game was played.
    Game,
    Ignore,
    /// What Herald works out itself, and writes into its exports and answers.
    Derived,
}

pub(super) const FIELDS: [(Field, &str); 19] = [
    (Field::Score, "score"),
    (Field::Turns, "turns"),
    (Field::Rules, "rules"),
    (Field::Kingdom, "kingdom"),
    (Field::Deck, "deck"),
    (Field::BonusPoints, "bonus_points"),
    (Field::Player, "player"),
    (Field::PlayedAt, "played_at"),
    (Field::Strategy, "strategy"),
    (Field::Ending, "ending"),
    (Field::CoinTokens, "coin_tokens"),
    (Field::AttacksSuffered, "attacks_suffered"),
    (Field::ProvincesLost, "provinces_lost"),
    (Field::CardsRemoved, "cards_removed"),
    (Field::Misplayed, "misplayed"),
    (Field::Notes, "notes"),
    (Field::Id, "id"),
    (Field::Game, "game"),
    (Field::Ignore, "ignore"),
];

impl Field {
    pub fn name(self) -> &'static str {
        FIELDS.iter().find(|(field, _)| *field == self).map_or("ignore", |(_, name)| name)
    }

    pub fn rank(self, heading: &Heading) -> Option<Rank> {
        let is_own_name = |key: &str| key.bytes().eq(self.name().bytes().filter(|&byte| byte != b'_'));
        let is_named = self != Self::Ignore && (is_own_name(&heading.whole.key) || is_own_name(&heading.plain.key));
        if is_named { Some(Rank::Named) } else { heading.rank(&WORDS.log[self.name()]) }
    }

    /// The field that a header names or suggests.
    fn of(heading: &Heading) -> Option<(Self, Rank)> {
        let ranked: Vec<_> = FIELDS.iter().filter_map(|&(field, _)| Some((field, field.rank(heading)?))).collect();
        let has = |field| ranked.iter().any(|&(own, _)| own == field);
        // `Notes on the score` are notes, and `Score by turn` is neither.
        let best = ranked.iter().min_by_key(|(field, rank)| (rank.is_hint(), *field != Self::Notes));
        match *best? {
            (Self::Ignore, rank) => Some((Self::Derived, rank)),
            (Self::Score, Rank::Hinted(_)) if has(Self::Turns) => None,
            best => Some(best),
        }
    }

    /// The field with this label, which must name it outright.
    pub fn named(label: &str) -> Option<Self> {
        Self::of(&Heading::new(label)).filter(|(_, rank)| !rank.is_hint()).map(|(field, _)| field)
    }

    /// The others may be spread over several columns, or are not kept.
    pub fn takes_one_value(self) -> bool {
        !matches!(self, Self::Kingdom | Self::Deck | Self::CardsRemoved | Self::Game | Self::Ignore | Self::Derived)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Column {
    pub header: String,
    pub field: Field,
    pub rank: Rank,
    pub doubt: Option<Remark>,
    /// Whether its times are in UTC, whatever zone the caller gives.
    is_utc: bool,
}

impl Column {
    fn new(header: &str, chosen: Option<Field>) -> Self {
        let heading = Heading::new(header);
        let found = chosen.map(|field| (field, Rank::Chosen)).or_else(|| Field::of(&heading));
        let (field, rank) = found.unwrap_or((Field::Ignore, Rank::Named));
        let doubt = rank.is_hint().then_some(Remark::GUESSED_COLUMN);
        let is_utc = heading.whole.words().any(|word| word == "utc") && !header.contains(['+', '-']);
        Self { header: header.to_owned(), field, rank, doubt, is_utc }
    }

    /// A program wrote a JSON key, so it is not searched for hints.
    pub fn of_key(name: &str, chosen: Option<Field>) -> Self {
        let column = Self::new(name, chosen);
        if column.rank.is_hint() { Self { field: Field::Ignore, doubt: None, ..column } } else { column }
    }

    /// The columns of a sheet with no header, which is as wide as `stand_in`.
    pub fn blank(stand_in: &Row, choices: &ColumnChoices) -> Vec<Self> {
        let mut columns = Self::under(stand_in, choices);
        columns.resize(stand_in.cells.len(), Self::new("", None));
        columns
    }

    /// The columns under a header. Of those for one field only the surest stay, except that all notes do.
    pub fn under(header: &Row, choices: &ColumnChoices) -> Vec<Self> {
        let chosen = choices.for_table(header.sheet, &header.keys(), &FIELDS);
        let headed = header.filled().last().map_or(0, |(last, _)| last + 1);
        let width = chosen
            .iter()
            .map(|&(index, _)| index + 1)
            .filter(|&end| end <= header.cells.len())
            .fold(headed, usize::max);
        let chosen_for = |index| chosen.iter().rev().find(|&&(own, _)| own == index).map(|&(_, field)| field);
        let mut columns: Vec<_> =
            (0..width).map(|index| Self::new(&header.cell(index).text(), chosen_for(index))).collect();
        for (field, _) in
            FIELDS.into_iter().filter(|(field, _)| !matches!(field, Field::Notes | Field::Game | Field::Ignore))
        {
            let best = columns.iter().filter(|own| own.field == field).map(|own| own.rank).min();
            let mut is_first = true;
            for own in columns.iter_mut().filter(|own| own.field == field) {
                let is_needed =
                    matches!(field, Field::Score | Field::Turns) || !own.rank.is_hint() || !field.takes_one_value();
                if Some(own.rank) != best || !std::mem::take(&mut is_first) && !is_needed {
                    let is_close =
                        best.is_some_and(|best| best != Rank::Chosen && best.is_hint() == own.rank.is_hint());
                    (own.field, own.doubt) = (Field::Ignore, is_close.then_some(Remark::RIVAL_COLUMN));
                }
            }
        }
        // A workbook's dates have no zone, and those of Herald's own exports are in UTC.
        if [Field::Derived, Field::Id].iter().all(|&field| columns.iter().any(|own| own.field == field)) {
            columns.iter_mut().for_each(|own| own.is_utc = true);
        }
        columns
    }
}

/// Reads a game from its cells. Of two for one field, the surer comes first.
pub(super) fn read<'c>(
    cells: impl Iterator<Item = (&'c Column, &'c Cell<'c>)>,
    mut draft: Draft,
    place: Place,
    pass: &mut Pass,
) -> Result<Found, Fault> {
    let (mut firsts, mut other_game) = ([None::<&Column>; FIELDS.len() + 1], None);
    for (column, cell) in cells {
        let field = column.field;
        if field == Field::Game {
            other_game = other_game.or(pass.other_game(&column.header, &cell.text()));
        }
        if cell.is_empty() {
            continue;
        }
        if field == Field::PlayedAt && column.is_utc {
            draft.dates.zone = None;
        }
        let first = *firsts[field as usize].get_or_insert(column);
        let is_second = !std::ptr::eq(first, column) && field.takes_one_value() && field != Field::Notes;
        if is_second {
            if first.rank == column.rank && !draft.confirm(field, cell) {
                let [one, other] = [first, column].map(|column| excerpt(&column.header));
                let message = format!("\"{one}\" and \"{other}\" both mean this, and differ. Choose one in `columns`.");
                draft.fail(field, Fault::ambiguous(message));
            }
        } else if column.rank.is_hint() && !matches!(field, Field::Score | Field::Turns) {
            // A guess must not spoil a game that can be read without it.
            let is_list = field.takes_one_value() || likeness(&cell.text()) == Likeness::Cards;
            if field != Field::Game && !(is_list && draft.try_set(field, cell)) {
                let message = format!("\"{}\" does not suit its column, and is left out", excerpt(&cell.text()));
                draft.doubt =
                    Some(Remark { code: "value_left_out", field: Some(field.name()), message: message.into() });
            }
        } else {
            draft.set(field, cell);
        }
    }
    let outcome = pass.finish(draft);
    other_game.filter(|_| !pass.is_wanted(place)).map_or(outcome, Err)
}
