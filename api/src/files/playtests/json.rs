//! Playtests as JSON: a list, an object that holds one, or an object on each line.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::{
    Fault, LogFormat, Pass, bgstats,
    columns::Column,
    excerpt,
    field::{FIELDS, Field},
    key,
    raw_json::{Members, cell, items},
    row::read_row,
};
use crate::files::{Cell, FileError, MAX_COLUMNS, Place, reading::shown};

/// What the list of games may be called in an object that wraps it.
const LISTS: [&str; 6] = ["playtests", "games", "items", "data", "records", "results"];

fn is_comment(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with("//")
}

/// The text from the end of its leading comments.
fn body(text: &str) -> &str {
    &text[text.split_inclusive('\n').take_while(|line| is_comment(line)).map(str::len).sum()..]
}

/// Notes and titles may start with a bracket too, as in `[도미니언] 테플`, so the second mark decides.
pub(super) fn is_json(text: &str) -> bool {
    let mut marks = body(text).chars().filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), _) | (Some('['), Some('{' | '[' | ']') | None))
}

pub(super) fn read(text: &str, pass: &mut Pass) -> Result<LogFormat, FileError> {
    let mut keys = Keys::default();
    let format = read_games(text, pass, &mut keys)?;
    if format != LogFormat::BgStats {
        pass.add_table(0, keys.columns);
    }
    Ok(format)
}

fn read_games(text: &str, pass: &mut Pass, keys: &mut Keys) -> Result<LogFormat, FileError> {
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !is_comment(line));
    let is_object = |(_, line): (usize, &str)| !line.starts_with(' ') && serde_json::from_str::<Members>(line).is_ok();
    let starts_with_object = body(text).trim_start().starts_with('{');
    if starts_with_object && lines().nth(1).is_some() && lines().take(2).any(is_object) {
        for (number, line) in lines() {
            keys.read(line.trim_end().trim_end_matches(','), number, pass)?;
        }
        return Ok(LogFormat::JsonLines);
    }

    let comments = text[..text.len() - body(text).len()].lines().count();
    let (mut format, mut number) = (LogFormat::Json, 0);
    for value in serde_json::Deserializer::from_str(body(text)).into_iter::<&RawValue>() {
        let value = value.map_err(|error| FileError::Row {
            row: error.line() + comments,
            cause: format!("this is not valid JSON: {error}"),
        })?;
        let members = serde_json::from_str(value.get()).unwrap_or(Members(Vec::new()));
        if members.list("plays").is_some() && members.list("games").is_some() {
            bgstats::read(&members, pass)?;
            format = LogFormat::BgStats;
            continue;
        }
        let is_game = members.0.iter().any(|(name, _)| Field::named(name) == Some(Field::Score));
        let wrapped = LISTS.iter().find_map(|name| members.list(name)).filter(|_| !is_game);
        let list = if value.get().starts_with('[') { Some(value) } else { wrapped };
        for item in list.map_or_else(|| Ok(vec![value]), items)? {
            number += 1;
            keys.read(item.get(), number, pass)?;
        }
    }
    Ok(format)
}

/// The objects' keys as the columns of a table, in the order in which they first come.
#[derive(Default)]
struct Keys {
    columns: Vec<Column>,
    indices: HashMap<String, usize>,
}

impl Keys {
    fn index(&mut self, name: &str, pass: &Pass) -> Option<usize> {
        if !self.indices.contains_key(name) && self.columns.len() < MAX_COLUMNS {
            let mut keys = vec![String::new(); self.columns.len()];
            keys.push(key(name));
            let chosen = pass.options.choices.columns.for_table(0, &keys, &FIELDS);
            let chosen = chosen.into_iter().find(|&(index, _)| index == self.columns.len());
            self.indices.insert(name.to_owned(), self.columns.len());
            self.columns.push(Column::of_key(name, chosen.map(|(_, field)| field)));
        }
        self.indices.get(name).copied()
    }

    fn read(&mut self, text: &str, number: usize, pass: &mut Pass) -> Result<(), FileError> {
        let place = Place::new(0, number);
        let members = match serde_json::from_str(text) {
            Ok(Members(members)) => members,
            Err(error) => {
                let fault = Fault::invalid(format!("\"{}\" is not a JSON object: {error}.", excerpt(text)));
                return pass.emit(place, Err(fault), &|| vec![excerpt(text)]);
            }
        };
        let (mut draft, mut cells) = (pass.draft(place), Vec::new());
        for (name, value) in &members {
            let Some(index) = self.index(name, pass) else { continue };
            let field = self.columns[index].field;
            match cell(value) {
                Ok(_) if field.takes_one_value() && value.get().len() > 2 && value.get().starts_with(['[', '{']) => {
                    draft.fail(field, Fault::invalid("A single value is expected, not a list or an object."));
                }
                Ok(cell) => cells.push((index, cell)),
                Err(fault) if field.takes_one_value() => draft.fail(field, fault),
                Err(_) => {}
            }
        }
        cells.sort_by_key(|&(index, _)| self.columns[index].rank);
        let outcome = read_row(cells.iter().map(|(index, cell)| (&self.columns[*index], cell)), draft, place, pass);
        pass.emit(place, outcome, &|| {
            let cell =
                |column| cells.iter().find(|(index, _)| *index == column).map_or(Cell::Empty, |(_, cell)| cell.clone());
            shown(&(0..self.columns.len()).map(cell).collect::<Vec<_>>())
        })
    }
}
