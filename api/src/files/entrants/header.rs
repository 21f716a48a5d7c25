//! A list with a header: a spreadsheet, or the export of a form or a ticket shop.

use std::cmp::Reverse;

use super::{
    attendance::Attendance,
    chat::{self, ABOVE_HEADER, SEARCHED_ROWS},
    columns::{Column, FIELDS, Field, Layout},
    line::Line,
    names,
};
use crate::files::{
    Cell, Choices, FileError, Remark, Row,
    words::{Heading, Phrase, Rank, WORDS, key},
};

/// How many of a column's cells show what it holds.
const SAMPLE_ROWS: usize = 200;
const GUESSED_STATUS: Remark = Remark::new("guessed_status", "some of its cells say that somebody does not come");
const REPEATED_HEADER: Remark = Remark::new("heading", "it repeats the header");

/// What a header asks for. Of the kinds of name, the first that holds names is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Name,
    GivenName,
    Question,
    /// The name of the account that answered a form.
    AccountName,
    Person,
    Nickname,
    Mention,
    Account,
    FamilyName,
    Other(u8),
}

/// A header that suits several kinds equally is of the first here.
const KINDS: [(Kind, Field, &str); 12] = [
    (Kind::Question, Field::Name, "name_question"),
    (Kind::GivenName, Field::Name, "given_name"),
    (Kind::FamilyName, Field::FamilyName, "family_name"),
    (Kind::Name, Field::Name, "name"),
    (Kind::Person, Field::Name, "person"),
    (Kind::Nickname, Field::Name, "nickname"),
    (Kind::Account, Field::Name, "account"),
    (Kind::Other(0), Field::Seed, "seed"),
    (Kind::Other(1), Field::Group, "group"),
    (Kind::Other(2), Field::Cancelled, "cancelled"),
    (Kind::Mention, Field::Name, "name_mention"),
    (Kind::Other(3), Field::Status, "status"),
];

#[derive(Debug, Clone, Copy)]
struct Candidate {
    index: usize,
    kind: Kind,
    field: Field,
    is_hint: bool,
}

impl Candidate {
    fn of(index: usize, header: &str) -> Option<Self> {
        // Exporters number a header that comes twice, as `Name2` or `Name.1`.
        let unnumbered = Heading::new(header.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'));
        let heading = Heading::new(header);
        let is_anothers = WORDS.entrants.other_names.occur_in(&heading.plain);
        let ranked = KINDS.iter().filter_map(|&(kind, field, words)| {
            let rank = if kind == Kind::Name { &unnumbered } else { &heading }.rank(&WORDS.list[words])?;
            let is_hint = matches!(rank, Rank::Hinted(_));
            (!(is_hint && is_anothers && kind <= Kind::FamilyName)).then_some(Self { index, kind, field, is_hint })
        });
        ranked.min_by_key(|candidate| candidate.is_hint)
    }
}

fn candidates(row: &Row) -> Vec<Candidate> {
    row.filled().filter_map(|(at, cell)| Candidate::of(at, &cell.text())).collect()
}

pub(super) struct Header {
    /// Its index among the lines.
    index: usize,
    candidates: Vec<Candidate>,
}

impl Header {
    /// The row near the top that names the most columns, one of them the names' unless it surely heads a table.
    pub fn find(lines: &[Line], choices: &Choices) -> Option<Self> {
        let rows = lines.iter().enumerate().take(SEARCHED_ROWS).filter(|(_, line)| line.is_wide());
        let headers = rows.filter_map(|(index, Line { row, written, .. })| {
            let candidates = candidates(row);
            let below = &lines[index + 1..];
            let heads_table = below.iter().filter(|line| line.is_wide()).count() * 2 > below.len()
                && row.filled().all(|(_, cell)| names::has_words(cell) || key(&cell.text()).is_empty());
            let is_notice = WORDS.entrants.requests.occur_in(&Phrase::new(written));
            let heads_names = |own: &Candidate| {
                own.field == Field::Name
                    && (heads_table || !own.is_hint && !is_notice || below.is_empty() && candidates.len() > 1)
            };
            let is_chosen = choices.columns.names_a_header(&row.keys());
            let sure = candidates.iter().filter(|candidate| !candidate.is_hint).count();
            let merit = (is_chosen, sure + candidates.len());
            (is_chosen || candidates.iter().any(heads_names) || heads_table && sure > 1)
                .then_some((merit, Self { index, candidates }))
        });
        headers.min_by_key(|&(merit, _)| Reverse(merit)).map(|(_, header)| header)
    }

    pub fn read(mut self, lines: &mut Vec<Line>, is_text: bool, choices: &Choices) -> Result<Layout, FileError> {
        let mut header = lines.remove(self.index).row;
        let stacked = lines.get(self.index).and_then(|lower| Some((header.over(&lower.row)?, candidates(&lower.row))));
        if let Some((stacked, _)) = stacked.filter(|(_, own)| own.iter().any(|candidate| !candidate.is_hint)) {
            lines.remove(self.index);
            (self.candidates, header) = (candidates(&stacked), stacked);
        }
        let (above, below) = lines.split_at_mut(self.index);
        above.iter_mut().for_each(|line| line.set_aside(ABOVE_HEADER));
        chat::set_aside_remarks(below);
        chat::read_sections(below, false);

        let width =
            below.iter().map(|line| line.row.cells.len()).filter(|_| !is_text).fold(header.cells.len(), usize::max);
        let column = |index| Column { header: header.cell(index).text().into_owned(), ..Column::default() };
        let mut layout = Layout { columns: (0..width).map(column).collect(), is_table: true };
        self.assign(&mut layout, below);
        let mut keys = header.keys();
        keys.resize(width, String::new());
        layout.choose(&choices.columns.for_table(header.sheet, &keys, &FIELDS));
        choices.columns.check_columns(&[(header.sheet, keys)])?;

        for line in &mut *lines {
            // A separator too many shifts the cells, or cuts a name in two.
            if is_text && line.row.filled().any(|(at, _)| at >= header.cells.len()) {
                let fix = "has more cells than the header; put a name that holds a separator in quotation marks";
                line.fail("ambiguous", format!("\"{}\" {fix}", line.row.quoted()));
            }
            if line.row.filled().eq(header.filled()) {
                line.set_aside(REPEATED_HEADER);
            }
            layout.fill(line);
        }
        let has_markers = chat::has_markers(lines);
        lines.iter_mut().for_each(|line| names::tidy(line, has_markers));
        Ok(layout)
    }

    fn assign(&mut self, layout: &mut Layout, lines: &[Line]) {
        let sample = || lines.iter().filter(|line| line.is_open()).take(SAMPLE_ROWS);
        let cells = |index| sample().map(move |line| line.row.cell(index)).filter(|cell| !cell.is_empty());
        for own in self.candidates.iter_mut().filter(|own| own.kind == Kind::Name && own.index >= 2) {
            let before = &layout.columns[own.index - 2..own.index];
            if before.iter().all(|column| WORDS.entrants.before_account.has(&key(&column.header))) {
                own.kind = Kind::AccountName;
            }
        }
        // A form may number those who answer it, as `참여자1`.
        let is_counted = |cell: &Cell, index: usize| {
            key(&cell.text()).trim_end_matches(char::is_numeric) == key(&layout.columns[index].header)
        };
        let holds_names = |own: &Candidate| {
            cells(own.index).filter(|cell| is_name(cell) && !is_counted(cell, own.index)).count() * 2
                > cells(own.index).count()
        };
        self.candidates
            .sort_by_cached_key(|own| (own.field == Field::Name && !holds_names(own), own.kind, own.is_hint));
        let has_given = self.candidates.iter().any(|own| own.kind == Kind::GivenName);

        let mut firsts: Vec<Candidate> = Vec::new();
        for (order, own) in self.candidates.iter().enumerate() {
            let first = firsts.iter().find(|first| first.field == own.field);
            let header = &layout.columns[own.index].header;
            let is_used = match (own.field, first) {
                (Field::Status, _) => {
                    lines.iter().any(|line| Attendance::answered(&line.row.cell(own.index).text(), header).is_some())
                }
                (Field::Cancelled, _) | (_, None) => true,
                (Field::Name, Some(first)) => {
                    (own.kind == first.kind || own.kind.max(first.kind) <= Kind::AccountName)
                        && lines.iter().any(|line| {
                            line.is_open()
                                && is_name(line.row.cell(own.index))
                                && layout.source(line, Field::Name).is_none()
                        })
                }
                (_, Some(first)) => key(header) == key(&layout.columns[first.index].header),
            };
            let is_rival = first.is_some_and(|first| {
                let differs = |line: &Line| {
                    is_name(line.row.cell(own.index)) && line.row.cell(own.index) != line.row.cell(first.index)
                };
                first.kind == own.kind && own.field != Field::Status && sample().any(differs)
            });
            let column = &mut layout.columns[own.index];
            column.has_given_names = own.kind == Kind::GivenName
                || !has_given && matches!(&*Heading::new(&column.header).plain.key, "name" | "이름");
            if is_used {
                (column.field, column.order) = (own.field, order);
                let is_unsure = own.is_hint && own.kind > Kind::Question && own.kind != Kind::FamilyName;
                column.doubt = (is_unsure || own.kind == Kind::Account).then_some(Remark::GUESSED_COLUMN);
                firsts.push(*own);
            } else if is_rival {
                column.doubt = Some(Remark::RIVAL_COLUMN);
            }
        }
        // An organizer notes a cancellation in whatever column is at hand.
        for (index, column) in layout.columns.iter_mut().enumerate().filter(|(_, own)| own.field == Field::Ignore) {
            let is_named = self.candidates.iter().any(|own| own.index == index && own.field != Field::Status);
            let header = Phrase::new(&column.header);
            let is_noted = |line: &Line| Attendance::noted(&line.row.cell(index).text(), &header).is_some();
            if !is_named && lines.iter().any(|line| line.is_open() && is_noted(line)) {
                (column.field, column.doubt, column.is_free_text) = (Field::Status, Some(GUESSED_STATUS), true);
            }
        }
        if !layout.holding(Field::Name).any(|(_, column)| column.has_given_names) {
            layout
                .columns
                .iter_mut()
                .filter(|own| own.field == Field::FamilyName)
                .for_each(|own| own.field = Field::Ignore);
        }
    }
}

/// Not an address, an account that the form has masked, or `anonymous`.
fn is_name(cell: &Cell) -> bool {
    names::has_words(cell) && !cell.text().contains("**") && !WORDS.entrants.nobody.has(&key(&cell.text()))
}
