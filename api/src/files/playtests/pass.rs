//! One reading of a log from its start to its end: where the formats' readers put what they find.

use super::{
    Entry, Fault, Found, Item, Options, RowCode,
    columns::Column,
    draft::Draft,
    excerpt,
    field::{FIELDS, Field},
    key,
    titles::{is_dominion, is_numbering, may_be_dominion},
};
use crate::files::{
    DateOrder, FileError, MAX_ROWS, Place, Reading, Remark,
    reading::{ColumnReading, SHOWN_COLUMNS},
};

const MAX_IGNORED_COLUMNS: usize = 50;
/// How many different headers one file may have.
const MAX_TABLES: usize = 200;
pub(super) const UNNAMED_GAME: Remark = Remark::new("unnamed_game", "it does not say that the game was Dominion");

pub(super) struct Pass<'a> {
    pub options: &'a Options,
    visit: &'a mut dyn FnMut(Entry),
    /// Good or bad.
    pub games: usize,
    /// Of the row that is being read.
    pub doubt: Option<Remark>,
    /// Each with its sheet.
    tables: Vec<(usize, Vec<Column>)>,
    /// The headers over the cells of a format whose columns cannot be chosen.
    pub fixed_columns: &'static [&'static str],
    /// The orders that suit every date so far, and whether any date needed to be told one.
    orders: Vec<DateOrder>,
    needs_order: bool,
    pub game_columns: Vec<String>,
    /// The fault of the row above, if it named another game.
    other_game: Option<Fault>,
    has_unfiltered: bool,
    /// Whether a column turned out to name games after some of its rows were read.
    pub is_filter_late: bool,
}

impl<'a> Pass<'a> {
    pub fn new(options: &'a Options, game_columns: &[String], visit: &'a mut dyn FnMut(Entry)) -> Self {
        Self {
            options,
            visit,
            games: 0,
            doubt: None,
            tables: Vec::new(),
            fixed_columns: &[],
            orders: vec![DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst],
            needs_order: false,
            game_columns: game_columns.to_vec(),
            other_game: None,
            has_unfiltered: false,
            is_filter_late: false,
        }
    }

    pub fn draft(&self, place: Place) -> Draft {
        Draft::new(self.options.dates, self.options.turns.get(place))
    }

    pub fn finish(&mut self, mut draft: Draft) -> Result<Found, Fault> {
        if let Some(orders) = draft.date_orders.take() {
            self.needs_order |= orders.len() > 1;
            self.orders.retain(|order| orders.contains(order));
        }
        self.doubt = self.doubt.take().or(draft.doubt.take());
        draft.finish()
    }

    pub fn proven_order(&self) -> Option<DateOrder> {
        if let ([only], true) = (&self.orders[..], self.needs_order) { Some(*only) } else { None }
    }

    /// Whether the caller takes the row for a game, whatever it looks like.
    pub fn is_wanted(&self, place: Place) -> bool {
        self.options.choices.take_rows.has(place)
    }

    /// The fault of a row that names another game. A column that never names Dominion may hold anything, so it is no
    /// filter.
    pub fn other_game(&mut self, header: &str, name: &str) -> Option<Fault> {
        let is_filter = self.game_columns.iter().any(|own| own == header);
        // A log often names a game only on the first of its rows.
        if name.is_empty()
            && is_filter
            && let Some(above) = self.other_game.clone()
        {
            self.doubt = Some(UNNAMED_GAME);
            return Some(above);
        }
        self.other_game.take_if(|_| is_filter);
        if is_dominion(name) {
            if !is_filter && self.game_columns.len() < MAX_TABLES {
                self.game_columns.push(header.to_owned());
                self.is_filter_late |= self.has_unfiltered;
            }
            return None;
        }
        self.has_unfiltered |= !is_filter;
        if is_filter && (is_numbering(name) || may_be_dominion(name)) {
            self.doubt = Some(UNNAMED_GAME);
            return None;
        }
        is_filter.then(|| self.other_game.insert(Fault::another_game(name)).clone())
    }

    pub fn emit(
        &mut self,
        place: Place,
        outcome: Result<Found, Fault>,
        cells: &dyn Fn() -> Vec<String>,
    ) -> Result<(), FileError> {
        self.games += usize::from(!matches!(outcome, Err(Fault { code: RowCode::NotAGame, .. })));
        if self.games > MAX_ROWS {
            return Err(FileError::TooManyRows);
        }
        self.emit_item(place, outcome.map_or_else(Item::Fault, Item::Game), cells);
        Ok(())
    }

    pub fn emit_item(&mut self, place: Place, mut item: Item, cells: &dyn Fn() -> Vec<String>) {
        if self.options.choices.skip_rows.has(place) {
            item = Item::Fault(Fault::new(RowCode::LeftOut, "The row was left out on request."));
        }
        let doubt = self.doubt.take();
        (self.visit)(Entry { place, item, doubt, cells });
    }

    pub fn add_table(&mut self, sheet: usize, columns: Vec<Column>) {
        let table = (sheet, columns);
        if self.tables.len() < MAX_TABLES && !self.tables.contains(&table) {
            self.tables.push(table);
        }
    }

    /// Takes back the last table of a sheet, whose header has a second row.
    pub fn drop_table(&mut self, sheet: usize) {
        self.tables.pop_if(|(own, _)| *own == sheet);
    }

    /// The headers that were not used, and a reading with the columns of each sheet's first table.
    pub fn columns(&self) -> Result<(Vec<String>, Reading), FileError> {
        let keys =
            |(sheet, columns): &(usize, Vec<Column>)| (*sheet, columns.iter().map(|own| key(&own.header)).collect());
        self.options.choices.columns.check_columns(&self.tables.iter().map(keys).collect::<Vec<_>>())?;
        let (mut ignored, mut reading) = (Vec::new(), Reading::default());
        for (index, (sheet, columns)) in self.tables.iter().enumerate() {
            let is_first = index == 0 || self.tables[index - 1].0 != *sheet;
            for (column, own) in (1..).zip(columns) {
                let is_unused =
                    own.field == Field::Ignore || own.field == Field::Game && !self.game_columns.contains(&own.header);
                let header = excerpt(&own.header);
                if is_unused && !header.is_empty() && ignored.len() < MAX_IGNORED_COLUMNS && !ignored.contains(&header)
                {
                    ignored.push(header.clone());
                }
                let field = if is_unused { Field::Ignore } else { own.field }.name();
                let (sheet, doubt) =
                    (Place::new(*sheet, 0).sheet, own.doubt.clone().filter(|_| own.field != Field::Game));
                reading.columns.extend((is_first && column <= SHOWN_COLUMNS).then_some(ColumnReading {
                    sheet,
                    column,
                    header,
                    field,
                    doubt,
                }));
            }
        }
        if self.fixed_columns.is_empty() {
            reading.fields = FIELDS.map(|(_, name)| name).into();
        } else {
            let fixed =
                |(column, &field)| ColumnReading { sheet: None, column, header: String::new(), field, doubt: None };
            reading.columns = (1..).zip(self.fixed_columns).map(fixed).collect();
        }
        Ok((ignored, reading))
    }
}
