//! A row of a list, and what has been decided about it so far.

use herald_domain::text::Name;

use crate::files::{Cell, Remark, Row, excerpt::excerpt};

const NO_NAME: Remark = Remark::new("no_name", "it has no name");

#[derive(Debug, Clone, Default)]
pub(super) struct Line {
    pub row: Row<'static>,
    /// With its separators.
    pub written: String,
    /// Whether it is a part of its row's text, so that the row's cells say nothing of it.
    pub is_piece: bool,
    /// Whether a label such as `참석:` stood before its names.
    pub is_labelled: bool,
    /// The texts that hold its names: at first the whole line, and less with each step.
    pub texts: Vec<String>,
    pub seed: Option<u32>,
    pub group: Option<Name>,
    /// Whether the caller takes it, whatever it looks like.
    pub is_wanted: bool,
    pub doubt: Option<Remark>,
    /// Why it cannot be read. That matters only if it is not skipped.
    fault: Option<Remark>,
    set_aside: Option<Remark>,
}

impl Line {
    pub fn new(row: Row<'static>, written: Option<&str>, is_wanted: bool) -> Self {
        let written = match written.filter(|_| row.filled().nth(1).is_some()) {
            Some(written) => written.trim().to_owned(),
            None => row.filled().map(|(_, cell)| cell.text()).collect::<Vec<_>>().join("\t"),
        };
        Self { row, texts: vec![written.clone()], written, is_wanted, ..Self::default() }
    }

    pub fn piece(&self, written: &str) -> Self {
        let row = Row { sheet: self.row.sheet, number: self.row.number, ..Row::default() };
        let (written, texts) = (written.to_owned(), vec![written.to_owned()]);
        Self { row, written, texts, is_piece: true, is_wanted: self.is_wanted, ..Self::default() }
    }

    pub fn text(&self) -> &str {
        self.texts.first().map_or("", String::as_str)
    }

    pub fn set_text(&mut self, text: &str) {
        self.texts = if text.is_empty() { Vec::new() } else { vec![text.to_owned()] };
    }

    /// Whether it has several cells.
    pub fn is_wide(&self) -> bool {
        !self.is_piece && self.row.filled().nth(1).is_some()
    }

    /// Whether it is still taken for names. What the caller wants does not change how other lines are read.
    pub fn is_open(&self) -> bool {
        self.set_aside.is_none()
    }

    /// The first reason stands.
    pub fn set_aside(&mut self, reason: Remark) {
        self.set_aside.get_or_insert(reason);
    }

    pub fn skip(&self) -> Option<Remark> {
        let has_no_name = self.texts.is_empty() && self.fault.is_none();
        self.set_aside.clone().filter(|_| !self.is_wanted || has_no_name).or(has_no_name.then_some(NO_NAME))
    }

    pub fn fail(&mut self, code: &'static str, message: String) {
        self.fault.get_or_insert_with(|| Remark::quoting(code, None, message));
    }

    /// Fails if a spreadsheet has turned the name in this cell into something else.
    pub fn check_cell(&mut self, column: usize) {
        let why = match self.row.cell(column) {
            Cell::Date(_) => "the spreadsheet made it a date, so format the column as text",
            Cell::Error(_) => "the cell's formula failed",
            _ => return,
        };
        self.fail("invalid_value", no_name(&self.row.cell(column).text(), why));
    }

    pub fn names(&self) -> Result<Vec<Name>, Remark> {
        let invalid = |message| Remark::quoting("invalid_value", None, message);
        self.fault.clone().map_or_else(|| self.texts.iter().map(|text| name(text).map_err(invalid)).collect(), Err)
    }
}

pub(super) fn name(text: &str) -> Result<Name, String> {
    text.replace(['\n', '\t', '\u{A0}'], " ").parse::<Name>().map_err(|bad| no_name(text, &bad.to_string()))
}

fn no_name(text: &str, why: &str) -> String {
    format!("\"{}\" is no name: {why}", excerpt(text))
}
