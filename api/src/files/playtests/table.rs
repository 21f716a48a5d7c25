//! A log with a row for each game.

use super::{
    Fault, Found, Pass,
    columns::Column,
    excerpt,
    field::Field,
    headers::{Headers, is_plain_header},
    key,
    pass::UNNAMED_GAME,
    row::read_row,
    summaries::Summaries,
    titles::is_dominion,
};
use crate::files::{Document, FileError, Row, reading::shown};

/// Answers whether some table had the score and the turns.
pub(super) fn read(document: &Document, headers: &Headers, pass: &mut Pass) -> Result<bool, FileError> {
    let (mut table, mut is_log) = (None::<Table>, false);
    // A sheet with no header, for which the caller may yet choose columns.
    let (mut sheet, mut unheaded) = (None, None::<Row>);
    let names_dominion: Vec<bool> = document.sheets(|_| true).iter().map(|sheet| is_dominion(&sheet.name)).collect();
    let read = document.rows(&mut |row| {
        let is_other_sheet = names_dominion.contains(&true) && !names_dominion[row.sheet];
        if sheet.replace(row.sheet) != Some(row.sheet) {
            unheaded.take().inspect(|header| Table::show_blank(header, pass));
            unheaded = headers.stand_in(row.sheet);
            table = unheaded.as_ref().and_then(|header| Table::without_header(header, pass));
            unheaded.take_if(|_| table.is_some());
        }
        // A row of units, such as `points, turns`, looks like a second header.
        let follows_header = table.as_ref().is_some_and(|table| table.first_row == row.number);
        let stacked = table.as_mut().and_then(|table| table.header.take()?.over(&row));
        if let Some(header) = stacked.filter(is_plain_header) {
            pass.drop_table(row.sheet);
            table = Some(Table { header: None, ..Table::new(&header, pass) });
        } else if !follows_header && (headers.is_guessed(&row) || is_plain_header(&row)) {
            (table, unheaded) = (Some(Table::new(&row, pass)), None);
        } else {
            let outcome = match &mut table {
                None => Err(Fault::not_a_game(&row, "stands under no header")),
                Some(table) => table.game(&row, pass),
            };
            pass.doubt = pass.doubt.take().or(is_other_sheet.then_some(UNNAMED_GAME).filter(|_| outcome.is_ok()));
            pass.emit(row.place(), outcome, &|| shown(&row.cells))?;
        }
        let has_turns = |table: &Table| table.has(Field::Turns) || !pass.options.turns.is_empty();
        is_log = is_log || table.as_ref().is_some_and(|table| table.has(Field::Score) && has_turns(table));
        Ok(())
    });
    unheaded.inspect(|header| Table::show_blank(header, pass));
    match read {
        // Prose is no table, and its quotation marks need not pair up.
        Err(FileError::Row { .. }) if headers.are_missing() && !is_log => Ok(false),
        read => read.map(|()| is_log),
    }
}

struct Table {
    /// The number of the row after the header.
    first_row: usize,
    columns: Vec<Column>,
    /// Until the next row has been seen, which may be its second.
    header: Option<Row<'static>>,
    /// Whether a cell past the last column shows a separator too many.
    has_header: bool,
    summaries: Summaries,
}

impl Table {
    fn new(header: &Row, pass: &mut Pass) -> Self {
        let columns = Column::under(header, &pass.options.choices.columns);
        pass.add_table(header.sheet, columns.clone());
        Self {
            first_row: header.number + 1,
            header: Some(header.clone().into_owned()),
            columns,
            has_header: true,
            summaries: Summaries::default(),
        }
    }

    /// The table of a sheet that has no header, if the caller has chosen its score.
    fn without_header(stand_in: &Row, pass: &mut Pass) -> Option<Self> {
        let columns = Column::blank(stand_in, &pass.options.choices.columns);
        let table = Self { first_row: 0, header: None, columns, has_header: false, summaries: Summaries::default() };
        table.has(Field::Score).then(|| pass.add_table(stand_in.sheet, table.columns.clone())).map(|()| table)
    }

    fn show_blank(stand_in: &Row, pass: &mut Pass) {
        pass.add_table(stand_in.sheet, Column::blank(stand_in, &pass.options.choices.columns));
    }

    fn has(&self, field: Field) -> bool {
        self.columns.iter().any(|column| column.field == field)
    }

    fn game(&mut self, row: &Row, pass: &mut Pass) -> Result<Found, Fault> {
        let mut draft = pass.draft(row.place());
        draft.may_be_incomplete = !self.has(Field::Turns);
        let outcome = read_row(self.columns.iter().zip(&row.cells), draft, row.place(), pass);
        if pass.is_wanted(row.place()) {
            return outcome;
        }
        let is_merged =
            |field| row.merged.iter().any(|&index| self.columns.get(index).is_some_and(|own| own.field == field));
        if is_merged(Field::Score) && is_merged(Field::Turns) {
            return Err(Fault::not_a_game(row, "is merged with the row above"));
        }
        let outcome = self.summaries.judge(row, &self.columns, outcome, &mut pass.doubt);
        let found = outcome.map_err(|fault| {
            if fault.code.is_problem() && is_remark(row) { Fault::not_a_game(row, "is a remark") } else { fault }
        })?;
        match row.filled().find(|&(index, _)| index >= self.columns.len() && self.has_header) {
            None => Ok(found),
            Some((_, cell)) => Err(Fault::ambiguous(format!(
                "\"{}\" stands beyond the last column. Quote a cell that holds the separator, or add a header.",
                excerpt(&cell.text())
            ))),
        }
    }
}

/// A line of words between the games, a row of units, or the rule under a Markdown header.
fn is_remark(row: &Row) -> bool {
    let filled: Vec<_> =
        row.filled().filter(|(index, _)| !row.merged.contains(index)).map(|(_, cell)| cell.text()).collect();
    let is_unit = |text: &str| key(text).is_empty() || Field::named(text).is_some();
    let has_digits = |text: &str| text.chars().any(char::is_numeric);
    match &filled[..] {
        // With digits in it, it may be a game that was written with the wrong separator.
        [only] => !has_digits(only) || only.starts_with(['#', '*', '※']),
        _ => filled.iter().all(|text| !has_digits(text) && (is_unit(text) || text.starts_with(['(', '[']))),
    }
}
