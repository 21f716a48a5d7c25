//! A list without a header of several columns: typed lines, or a table that has none.

use super::{
    MOST_ROWS,
    attendance::Attendance,
    chat,
    columns::{Column, FIELDS, Field, Layout},
    line::Line,
    names::{self, has_words},
    too_long,
};
use crate::files::{
    Choices, FileError, Remark,
    markers::Marker,
    words::{WORDS, key},
};

/// How many colons of one line may end a label.
const MOST_LABELS: usize = 10;
const UNKNOWN_HEADER: Remark = Remark::new("heading", "it looks like a header");
const SEPARATOR_IN_NAME: Remark = Remark::new("separator_in_name", "its comma or bar is taken for part of the name");

/// Where a line has its names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// It is one name, with any separator that it holds.
    Whole,
    /// It is the only line, and lists them all.
    Listing,
    /// In the one column of names.
    Column,
    /// In the columns that the caller chose, which are parts of one name.
    Parts,
    /// In one of several columns of words.
    Unclear,
}

pub(super) fn read(lines: &mut Vec<Line>, separator: Option<char>, choices: &Choices) -> Result<Layout, FileError> {
    *lines = unfolded(std::mem::take(lines))?;
    chat::set_aside_remarks(lines);
    chat::read_sections(lines, true);
    set_aside_header(lines);
    let has_markers = chat::set_aside_notices(lines);
    let (layout, shape) = find_shape(lines, has_markers, separator, choices)?;
    // Two words may be a name and a nickname, unless another line shows that names stand side by side.
    let fewest_spaced = if has_run(lines.iter()) { 2 } else { 3 };
    for line in lines {
        let has_cells = layout.is_table && !line.is_piece && line.row.cells.len() > 1;
        let mut is_listing =
            line.is_labelled || shape == Shape::Listing || !has_cells && names::is_run(line.text(), fewest_spaced);
        match shape {
            _ if !has_cells => {
                let first = line.row.filled().next().map(|(index, _)| index);
                first.into_iter().for_each(|index| line.check_cell(index));
            }
            Shape::Whole | Shape::Listing => {
                is_listing = names::are_several(line.text());
                line.doubt = Some(SEPARATOR_IN_NAME).filter(|_| wordy(line).len() > 1 && line.is_open());
            }
            Shape::Column => layout.fill(line),
            Shape::Parts => join_parts(line, &layout, separator),
            Shape::Unclear => take_only_words(line),
        }
        if is_listing {
            names::split(line, fewest_spaced);
        } else {
            // A number in a cell of its own is not in the name's text.
            let has_marker = has_markers && (!has_cells || line.written.starts_with(line.text()));
            names::tidy(line, has_marker);
        }
    }
    Ok(layout)
}

fn find_shape(
    lines: &[Line],
    has_markers: bool,
    separator: Option<char>,
    choices: &Choices,
) -> Result<(Layout, Shape), FileError> {
    let open: Vec<&Line> = lines.iter().filter(|line| line.is_open()).collect();
    let wide = || open.iter().filter(|line| line.is_wide());
    let width = wide().map(|line| line.row.cells.len()).max().unwrap_or(1);
    let (sheet, keys) = (lines[0].row.sheet, vec![String::new(); width]);
    let chosen = choices.columns.for_table(sheet, &keys, &FIELDS);
    choices.columns.check_columns(&[(sheet, keys)])?;

    let is_one_line = open.len() == 1 && !has_markers;
    if width == 1 || is_one_line && chosen.is_empty() {
        let layout = Layout { columns: vec![Column { field: Field::Name, ..Column::default() }], is_table: false };
        return Ok((layout, if is_one_line { Shape::Listing } else { Shape::Whole }));
    }
    let mut layout = Layout { columns: vec![Column::default(); width], is_table: true };
    wide().flat_map(|line| wordy(line)).for_each(|index| layout.columns[index].field = Field::Name);
    layout.choose(&chosen);
    let shape = match layout.holding(Field::Name).count() {
        0 | 1 => Shape::Column,
        _ if chosen.iter().any(|&(_, field)| field == Field::Name) => Shape::Parts,
        _ if holds_separator(&open, separator) => Shape::Whole,
        _ => Shape::Unclear,
    };
    for column in layout.columns.iter_mut().filter(|own| own.field == Field::Name && shape == Shape::Unclear) {
        column.field = Field::Ignore;
    }
    Ok((layout, shape))
}

fn join_parts(line: &mut Line, layout: &Layout, separator: Option<char>) {
    layout.fill(line);
    let cells = layout.holding(Field::Name).map(|(index, _)| line.row.cell(index)).filter(|cell| !cell.is_empty());
    let joint = match separator {
        Some(',') => ", ",
        Some('|') => " | ",
        _ => " ",
    };
    line.set_text(&cells.map(|cell| cell.text()).collect::<Vec<_>>().join(joint));
}

fn take_only_words(line: &mut Line) {
    match wordy(line)[..] {
        [] => line.texts.clear(),
        [only] => line.texts = vec![line.row.cell(only).text().into_owned()],
        _ => {
            let fix = "put one name in each row, head its column Name or 이름, or name the column in `columns`";
            line.fail("ambiguous", format!("it is unclear which part of \"{}\" is the name; {fix}", line.row.quoted()));
        }
    }
}

fn has_run<'a>(mut lines: impl Iterator<Item = &'a Line>) -> bool {
    lines.any(|line| line.is_open() && names::is_run(line.text(), 3))
}

fn wordy(line: &Line) -> Vec<usize> {
    line.row.filled().filter(|(_, cell)| has_words(cell)).map(|(index, _)| index).collect()
}

/// Whether the separator is no separator, as in `Hank, Jr.` or `NM | Quill`.
fn holds_separator(lines: &[&Line], separator: Option<char>) -> bool {
    let cut = || lines.iter().filter(|line| line.is_wide() && wordy(line).len() > 1);
    match separator {
        // A long line of names that was wrapped.
        Some(',') if lines[0].written.ends_with(',') && has_run(lines.iter().copied()) => true,
        Some(',') => {
            let is_suffixed = |line: &&Line| WORDS.entrants.suffixes.has(&key(&line.row.cell(1).text()));
            let is_numbered = |line: &&Line| Marker::of(line.text()).is_some_and(|marker| !marker.is_bare);
            let is_rare = cut().count() * 2 <= lines.len() && lines.iter().any(|line| line.row.cells.len() <= 1);
            cut().all(|line| is_suffixed(line) || is_rare && (line.written.contains(", ") || is_numbered(line)))
        }
        Some('|') => cut().all(|line| line.row.cells.len() == 2),
        _ => false,
    }
}

/// A first row of words alone is a header if it has words above a column of numbers or addresses.
fn set_aside_header(lines: &mut [Line]) {
    let Some(first) = lines.iter().position(|line| line.is_open() && line.is_wide()) else { return };
    let (header, below) = (&lines[first], &lines[first + 1..]);
    let has_none =
        |index: usize| below.iter().all(|line| !line.row.cell(index).is_empty() && !has_words(line.row.cell(index)));
    if !below.is_empty()
        && wordy(header).len() == header.row.filled().count()
        && wordy(header).into_iter().any(has_none)
    {
        lines[..=first].iter_mut().for_each(|line| line.set_aside(UNKNOWN_HEADER));
    }
}

/// Cuts a line such as `1.윤가람 2.한도담 대기: 오미르` into those that it would have been.
fn unfolded(lines: Vec<Line>) -> Result<Vec<Line>, FileError> {
    let mut unfolded = Vec::new();
    for line in lines {
        let text = chat::without_sender(&line.written);
        let cuts = cuts(text);
        if unfolded.len() + cuts.len() > MOST_ROWS {
            return Err(too_long(line.row.number));
        }
        if cuts.is_empty() && text.len() == line.written.len() {
            unfolded.push(line);
            continue;
        }
        let ends = cuts.iter().copied().chain([text.len()]);
        let pieces = std::iter::once(0).chain(cuts.iter().copied()).zip(ends).map(|(start, end)| &text[start..end]);
        unfolded.extend(pieces.map(|piece| line.piece(piece.trim().trim_end_matches([',', ';', '|', '/', ' ']))));
    }
    Ok(unfolded)
}

/// Where a number that counts on, or the label of a section, starts inside the text.
fn cuts(text: &str) -> Vec<usize> {
    let (mut cuts, mut counted, mut counts_on) = (Vec::new(), None, false);
    // Where the last two words start, the later one first.
    let (mut words, mut before, mut colons) = ([0, 0], ' ', 0);
    let is_label =
        |start: usize, end: usize| start > 0 && end - start < 40 && chat::label_says(&text[start..end]).is_some();
    for (at, c) in text.char_indices() {
        let is_gap = |c: char| c.is_whitespace() || ",;|/".contains(c);
        let starts_word = is_gap(before) && !is_gap(c);
        let is_circled = !c.is_ascii() && (c.is_numeric() || c == '🔟');
        let marker =
            (starts_word && (c.is_ascii_digit() || c == '(') || is_circled).then(|| Marker::of(&text[at..])).flatten();
        let is_closed = |marker: &Marker| {
            let mark = &text[at..text.len() - marker.rest.len()];
            let is_aside = mark.starts_with('(') && at > 0 && counted.is_none();
            !(marker.is_bare || mark.contains(['-', ':', '번']) || is_aside)
        };
        let number = marker.filter(is_closed).and_then(|marker| marker.number);
        let continues = number.is_some() && number == counted.map(|counted| counted + 1);
        if continues || number == Some(1) || number.is_some() && at == 0 {
            if !continues && is_label(words[0], at) && cuts.last().is_none_or(|&last| last < words[0]) {
                cuts.push(words[0]);
            }
            cuts.extend((at > 0).then_some(at));
            (counted, counts_on) = (number, counts_on || continues);
        } else if c == ':'
            && colons < MOST_LABELS
            && (colons > 0 || counted.is_some())
            && cuts.last().is_none_or(|&last| last < words[0])
            && is_label(words[0], at)
        {
            // A label may have two words, as `Not going` has.
            let is_long =
                words[1] > cuts.last().copied().unwrap_or(0) && Attendance::named(&text[words[1]..at]).is_some();
            cuts.push(words[usize::from(is_long)]);
            counts_on = true;
        }
        colons += usize::from(c == ':');
        if cuts.len() > MOST_ROWS {
            break;
        }
        (words, before) = (if starts_word { [at, words[0]] } else { words }, c);
    }
    cuts.retain(|_| counts_on);
    cuts.sort_unstable();
    cuts
}
