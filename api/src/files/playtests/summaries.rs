//! Tells the rows that sum up a table's games from the games.

use std::collections::BTreeSet;

use super::{Fault, Found, RowCode, columns::Column, field::Field};
use crate::files::{
    Cell, Remark, Row,
    words::{Phrase, WORDS},
};

const MAY_BE_SUMMARY: Remark = Remark::new("may_be_summary", "its label could be a player's name or a summary's");

/// What the games above a row add up to.
#[derive(Default)]
pub(super) struct Summaries {
    games: i64,
    score: i64,
    turns: i64,
    /// The lowest score and the highest.
    extremes: Option<(i32, i32)>,
    /// Whether some game has only numbers, as totals without a label do.
    has_bare_game: bool,
    fewest_cells: Option<usize>,
    follows_summary: bool,
    worded_columns: BTreeSet<usize>,
    /// Labels such as `Max` that have been taken for a player.
    players: Vec<String>,
}

impl Summaries {
    pub fn judge(
        &mut self,
        row: &Row,
        columns: &[Column],
        outcome: Result<Found, Fault>,
        doubt: &mut Option<Remark>,
    ) -> Result<Found, Fault> {
        let follows_summary = std::mem::take(&mut self.follows_summary);
        let has_words = |cell: &Cell| matches!(cell, Cell::Text(text) if !text.starts_with(|c: char| c.is_numeric() || c == '-') || text.len() < 30 && !text.is_ascii() && ends_in_total(text));
        let worded = || row.filled().filter(|(_, cell)| has_words(cell));
        if let Some((index, cell)) = worded().next().filter(|(_, cell)| cell.text().len() < 60) {
            let is_free = columns
                .get(index)
                .is_some_and(|own| matches!(own.field, Field::Player | Field::Strategy | Field::Notes));
            let is_other_game = outcome.as_ref().is_err_and(|fault| fault.code == RowCode::AnotherGame);
            let may_be_name = !is_other_game && (is_free || self.games == 0 || self.worded_columns.contains(&index));
            // A label comes first, or else stands alone in a column where the games have no words.
            let is_label =
                row.filled().next().is_some_and(|(first, _)| first == index) || !may_be_name && worded().count() == 1;
            let is_note = columns.get(index).is_some_and(|own| matches!(own.field, Field::Strategy | Field::Notes));
            if is_label && !is_note && ends_in_total(&cell.text())
                || is_label && self.is_summary(row, &cell.text(), may_be_name && !follows_summary, &outcome, doubt)
            {
                self.follows_summary = true;
                return Err(Fault::not_a_game(row, "sums up other rows"));
            }
        }
        let found = self.count(row, outcome?)?;
        self.worded_columns.extend(worded().map(|(index, _)| index));
        Ok(found)
    }

    fn is_summary(
        &mut self,
        row: &Row,
        label: &str,
        may_be_name: bool,
        outcome: &Result<Found, Fault>,
        doubt: &mut Option<Remark>,
    ) -> bool {
        let (words, phrase) = (&WORDS.summaries, Phrase::outside_brackets(label));
        let label = phrase.core(&words.fillers);
        if !words.names_too.has(&label) || self.players.contains(&label) {
            return row.is_total()
                || words.totals.has(&label)
                || [&label, &phrase.key].iter().any(|key| words.statistics.has(key));
        }
        let is_extreme =
            |found: &Found| self.extremes.is_some_and(|(low, high)| [low, high].contains(&found.playtest.score));
        let is_summary =
            !may_be_name || label != phrase.key || self.games >= 2 && outcome.as_ref().is_ok_and(is_extreme);
        *doubt = doubt.take().or(may_be_name.then_some(MAY_BE_SUMMARY));
        self.players.extend((!is_summary).then_some(label));
        is_summary
    }

    /// A spreadsheet's totals often have no label, and would pass for one enormous game.
    fn count(&mut self, row: &Row, found: Found) -> Result<Found, Fault> {
        let (score, turns) = (found.playtest.score, found.playtest.turns);
        let is_bare = || row.cells.iter().all(|cell| cell.integer().is_ok());
        if (score.into(), turns.into()) == (self.score, self.turns) && is_bare() {
            if self.games >= 2
                && (!self.has_bare_game || self.fewest_cells.is_some_and(|fewest| row.filled().count() < fewest))
            {
                return Err(Fault::not_a_game(row, "is the sum of the rows above it, so it is taken for their totals"));
            }
            if self.games >= 3 {
                let message = "This is the sum of the rows above. Delete it, or give the game a note.";
                return Err(Fault::new(RowCode::Ambiguous, message));
            }
        }
        self.fewest_cells = Some(row.filled().count().min(self.fewest_cells.unwrap_or(usize::MAX)));
        self.has_bare_game = self.has_bare_game || is_bare();
        (self.games, self.score, self.turns) =
            (self.games + 1, self.score + i64::from(score), self.turns + i64::from(turns));
        self.extremes = Some(self.extremes.map_or((score, score), |(low, high)| (low.min(score), high.max(score))));
        Ok(found)
    }
}

/// Such as `March total` or `하늘 평균`.
fn ends_in_total(label: &str) -> bool {
    label.rsplit_once(' ').is_some_and(|(_, last)| last.len() > 3 && WORDS.summaries.totals.has(&super::key(last)))
}
