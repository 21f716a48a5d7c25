//! What a caller says about a file, to overrule the reader's guesses. Each is one parameter of a query.

use std::str::FromStr;

use serde::Deserialize;

use super::{FileError, Place, excerpt::excerpt, words::key};

/// The most characters in one parameter. Several must fit in a request's head, and each row is looked up in them.
const LONGEST: usize = 3_000;

#[derive(Debug, Clone, Default)]
pub struct Choices {
    /// By name, or by number from 1.
    pub sheet: Option<String>,
    pub columns: ColumnChoices,
    pub skip_rows: RowChoices,
    pub take_rows: RowChoices,
}

/// One entry of a list such as `4,2!7`: the sheet that it is limited to, and the rest.
fn entries(list: &str) -> Result<Vec<(Option<usize>, &str)>, String> {
    if list.chars().count() > LONGEST {
        return Err(format!("it is longer than {LONGEST} characters"));
    }
    let entries = list.split(',').map(str::trim).filter(|entry| !entry.is_empty()).map(|entry| {
        let limited = entry.split_once('!').and_then(|(sheet, rest)| Some((Some(sheet.parse().ok()?), rest)));
        limited.unwrap_or((None, entry))
    });
    Ok(entries.collect())
}

fn number<T: FromStr>(text: &str, entry: &str, form: &str) -> Result<T, String> {
    text.trim().parse().map_err(|_| format!("\"{}\" is not {form}", excerpt(entry)))
}

/// Rows, such as `4,7-9,2!5`.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct RowChoices(Vec<(Option<usize>, usize, usize)>);

impl TryFrom<String> for RowChoices {
    type Error = String;

    fn try_from(list: String) -> Result<Self, String> {
        let range = |(sheet, entry): (_, &str)| {
            let (first, last) = entry.split_once('-').unwrap_or((entry, entry));
            let row = |text| number::<usize>(text, entry, "a row such as 4 or a range such as 7-9");
            let (first, last) = (row(first)?, row(last)?);
            Ok((sheet, first.min(last), first.max(last)))
        };
        entries(&list)?.into_iter().map(range).collect::<Result<_, _>>().map(Self)
    }
}

impl RowChoices {
    pub fn has(&self, place: Place) -> bool {
        self.0.iter().any(|&(sheet, first, last)| (first..=last).contains(&place.row) && place.is_on(sheet))
    }
}

/// A number for each of some rows, such as `4:18,7:21`.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct RowNumbers(Vec<(Option<usize>, usize, i64)>);

impl TryFrom<String> for RowNumbers {
    type Error = String;

    fn try_from(list: String) -> Result<Self, String> {
        const FORM: &str = "a row and a number, such as 4:18";
        let pair = |(sheet, entry): (_, &str)| {
            let (row, value) = entry.split_once(':').unwrap_or((entry, ""));
            Ok((sheet, number(row, entry, FORM)?, number(value, entry, FORM)?))
        };
        entries(&list)?.into_iter().map(pair).collect::<Result<_, _>>().map(Self)
    }
}

impl RowNumbers {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, place: Place) -> Option<i64> {
        self.0.iter().find(|&&(sheet, row, _)| row == place.row && place.is_on(sheet)).map(|&(.., value)| value)
    }
}

/// A field for each of some columns, such as `2:score,C:turns,Weather:ignore`.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct ColumnChoices(Vec<ColumnChoice>);

#[derive(Debug, Clone)]
struct ColumnChoice {
    sheet: Option<usize>,
    /// Its header, its number or its letter.
    column: String,
    field: String,
}

impl TryFrom<String> for ColumnChoices {
    type Error = String;

    fn try_from(list: String) -> Result<Self, String> {
        let choice = |(sheet, entry): (_, &str)| {
            let (column, field) = entry
                .rsplit_once(':')
                .ok_or_else(|| format!("\"{}\" is not a column and a field, such as 2:name", excerpt(entry)))?;
            Ok(ColumnChoice { sheet, column: column.trim().to_owned(), field: field.trim().to_lowercase() })
        };
        entries(&list)?.into_iter().map(choice).collect::<Result<_, _>>().map(Self)
    }
}

impl ColumnChoice {
    /// The index that a number or a letter stands for.
    fn position(&self) -> Option<usize> {
        let lettered = || match *self.column.as_bytes() {
            [one @ b'A'..=b'Z'] => Some(usize::from(one - b'@')),
            [one @ b'A'..=b'Z', two @ b'A'..=b'Z'] => Some(usize::from(one - b'@') * 26 + usize::from(two - b'@')),
            _ => None,
        };
        self.column.parse::<usize>().ok().or_else(lettered)?.checked_sub(1)
    }

    fn index(&self, headers: &[String]) -> Option<usize> {
        let wanted = key(&self.column);
        let by_header = || headers.iter().position(|header| *header == wanted && !wanted.is_empty());
        self.column.parse::<usize>().map_or_else(|_| by_header().or_else(|| self.position()), |_| self.position())
    }
}

impl ColumnChoices {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a choice names its column by one of these keys, which makes their row a header.
    pub(super) fn names_a_header(&self, keys: &[String]) -> bool {
        let mut named = self.0.iter().filter(|choice| choice.position().is_none()).map(|choice| key(&choice.column));
        named.any(|name| !name.is_empty() && keys.contains(&name))
    }

    pub(super) fn check_fields<F>(&self, fields: &[(F, &str)]) -> Result<(), FileError> {
        let Some(unknown) = self.0.iter().find(|choice| fields.iter().all(|(_, name)| *name != choice.field)) else {
            return Ok(());
        };
        let names = fields.iter().map(|&(_, name)| name).collect::<Vec<_>>().join(", ");
        let cause = format!("\"{}\" is none of {names}", excerpt(&unknown.field));
        Err(FileError::BadChoice { parameter: "columns", cause })
    }

    /// Refuses a choice that fits none of the tables that were read, each given by its sheet and its headers' keys.
    pub(super) fn check_columns(&self, tables: &[(usize, Vec<String>)]) -> Result<(), FileError> {
        let fits = |choice: &ColumnChoice, (sheet, headers): &(usize, Vec<String>)| {
            choice.sheet.is_none_or(|own| own == sheet + 1)
                && choice.index(headers).is_some_and(|at| at < headers.len())
        };
        match self.0.iter().find(|choice| !tables.iter().any(|table| fits(choice, table))) {
            None => Ok(()),
            Some(choice) => {
                let cause = format!("the file has no column \"{}\"", excerpt(&choice.column));
                Err(FileError::BadChoice { parameter: "columns", cause })
            }
        }
    }

    /// The chosen fields by their columns' indices, for a table on a sheet from 0 whose headers have these keys.
    pub(super) fn for_table<F: Copy>(&self, sheet: usize, headers: &[String], fields: &[(F, &str)]) -> Vec<(usize, F)> {
        let chosen = self.0.iter().filter(|choice| choice.sheet.is_none_or(|own| own == sheet + 1));
        let resolve = |choice: &ColumnChoice| {
            let index = choice.index(headers).filter(|&index| index < super::MAX_COLUMNS)?;
            Some((index, fields.iter().find(|(_, name)| *name == choice.field)?.0))
        };
        chosen.filter_map(resolve).collect()
    }
}
