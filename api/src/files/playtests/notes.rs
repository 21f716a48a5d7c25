//! The designer's notation: games written one under another, with prose between them.

use herald_domain::dominion::Card;

use super::{
    Fault, Reading, RowCode, card_lists, excerpt,
    fields::{Draft, Field, key},
    note_lines::{Kind, Line},
};
use crate::files::{Cell, CellError, FileError, MAX_ROWS};

/// A game takes about fifteen lines, so no file within the other limits has more.
const MAX_LINES: usize = 15 * MAX_ROWS;

/// The game whose lines are being read.
struct Game {
    line: usize,
    draft: Draft,
    /// The line that spoiled it.
    bad_line: Option<usize>,
    /// The headings so far, the current one last.
    sections: Vec<Field>,
    memo: Vec<String>,
}

struct Notes<'a, 'b> {
    reading: &'a mut Reading<'b>,
    version: Option<String>,
    game: Option<Game>,
    /// Whether a blank line came just before.
    after_gap: bool,
    /// Whether the line before was passed over too, so that a paragraph is reported once.
    in_prose: bool,
}

pub(super) fn read(text: &str, reading: &mut Reading) -> Result<(), FileError> {
    if text.lines().nth(MAX_LINES).is_some() {
        return Err(FileError::TooManyRows);
    }
    let mut notes = Notes { reading, version: None, game: None, after_gap: false, in_prose: false };
    let mut lines = (1..).zip(text.lines()).map(|(number, line)| (number, line, Line::new(line)));
    let mut next_filled = || lines.find(|(.., line)| line.kind != Kind::Blank);
    let (mut current, mut previous) = (next_filled(), 0);
    while let Some((number, written, line)) = current {
        current = next_filled();
        notes.after_gap = number > previous + 1;
        notes.read(number, written.trim(), &line, current.as_ref().is_some_and(|(.., next)| next.lists_cards()))?;
        if let Some(game) = notes.game.as_mut().filter(|game| game.draft.has_fault()) {
            game.bad_line.get_or_insert(number);
        }
        previous = number;
    }
    notes.close()
}

impl Notes<'_, '_> {
    fn read(&mut self, number: usize, written: &str, line: &Line, cards_follow: bool) -> Result<(), FileError> {
        let is_result = matches!(&line.kind, Kind::Result { before, after, .. } if stands_alone(before, after));
        let is_heading = is_result || matches!(line.kind, Kind::Version(_));
        let in_memo = self.game.as_ref().is_some_and(|game| game.sections.last() == Some(&Field::Notes))
            && (!self.after_gap || line.has_bullet && !is_heading);
        let was_in_prose = std::mem::take(&mut self.in_prose) && !self.after_gap;
        let unclear = |what: &str| Fault::ambiguous(format!("\"{}\" {what}", excerpt(written)));
        match (&line.kind, &mut self.game) {
            _ if in_memo && line.has_bullet && !cards_follow && is_result => {
                self.refuse(number, unclear("may be a game or a part of the memo. Put a blank line before a game."))?;
            }
            (_, Some(game)) if in_memo && line.has_bullet && !cards_follow => game.memo.push(line.text.to_owned()),
            (Kind::Version(version), _) => {
                self.close()?;
                self.version = Some(version.clone());
            }
            (Kind::Result { .. }, _)
                if written.strip_prefix('-') == Some(line.text) && line.text.starts_with(char::is_numeric) =>
            {
                self.refuse(number, unclear("may start with a bullet or a minus. Write `- 3점` or `점수: -3점`."))?;
            }
            (Kind::Result { score, turns, before, after }, _)
                if is_result || cards_follow && !(in_memo && line.has_bullet) =>
            {
                self.open(number, score, turns, before, after)?;
            }
            (Kind::Labelled(field, value), Some(game)) if !in_memo || line.lists_cards() || !line.has_bullet => {
                game.label(*field, value);
            }
            (_, Some(game)) if in_memo => game.memo.push(line.text.to_owned()),
            (Kind::Result { before, .. }, _) if before.is_empty() => {
                self.refuse(
                    number,
                    unclear("may be a game or prose. Put a game's remark in brackets or under `메모`."),
                )?;
            }
            (Kind::HalfResult, _) => {
                let message = format!("\"{}\" needs both points and turns, as in `41점 18턴`.", excerpt(written));
                self.refuse(number, Fault::new(RowCode::MissingValue, message))?;
            }
            (Kind::Labelled(Field::Kingdom | Field::Deck, _) | Kind::Other, None) if names_cards(line) => {
                self.refuse(number, unclear("lists cards, but follows no line such as `41점 18턴`."))?;
            }
            (Kind::Other, Some(game)) if !self.after_gap || names_cards(line) => game.continue_with(line),
            _ => {
                self.close()?;
                self.in_prose = true;
                let why = match line.kind {
                    Kind::Result { .. } => "mentions a result inside a sentence, so it is no game",
                    _ if was_in_prose => return Ok(()),
                    _ => "starts a paragraph that is no game and sets no rule version",
                };
                self.reading
                    .emit(number, Err(Fault::new(RowCode::NotAGame, format!("\"{}\" {why}.", excerpt(written)))))?;
            }
        }
        Ok(())
    }

    fn start(&mut self, line: usize) -> Result<&mut Game, FileError> {
        self.close()?;
        let mut draft = Draft::new(self.reading.date_order);
        draft.set_text(Field::Rules, self.version.as_deref().unwrap_or_default());
        Ok(self.game.insert(Game { line, draft, bad_line: None, sections: Vec::new(), memo: Vec::new() }))
    }

    fn open(&mut self, line: usize, score: &str, turns: &str, before: &str, after: &str) -> Result<(), FileError> {
        let game = self.start(line)?;
        game.draft.set_text(Field::Score, score);
        game.draft.set_text(Field::Turns, turns);
        let [before, after] = [before, after].map(|words| words.trim_matches(|c: char| !c.is_alphanumeric()));
        if is_date(before) {
            game.draft.set_text(Field::PlayedAt, before);
        } else if !is_numbering(before) {
            game.memo.push(before.to_owned());
        }
        game.memo.extend((!after.is_empty()).then(|| after.to_owned()));
        Ok(())
    }

    /// Starts a game that is spoiled already, so that the lines under it go with it and not with the game before.
    fn refuse(&mut self, line: usize, fault: Fault) -> Result<(), FileError> {
        self.start(line)?.draft.fail(Field::Score, fault);
        Ok(())
    }

    fn close(&mut self) -> Result<(), FileError> {
        let Some(mut game) = self.game.take() else { return Ok(()) };
        game.draft.set_text(Field::Notes, &game.memo.join("\n"));
        self.reading.emit(game.bad_line.unwrap_or(game.line), game.draft.finish())
    }
}

impl Game {
    fn label(&mut self, field: Field, value: &str) {
        if field != Field::Notes && self.sections.last() != Some(&field) && self.sections.contains(&field) {
            let message =
                format!("The game of line {} has this already. Is a line such as `41점 18턴` missing?", self.line);
            self.draft.fail(field, Fault::ambiguous(message));
        }
        if self.sections.last() != Some(&field) {
            self.sections.retain(|&earlier| earlier != field);
            self.sections.push(field);
        }
        match field {
            Field::Notes => self.memo.extend((!value.is_empty()).then(|| value.to_owned())),
            _ => self.draft.set_text(field, value),
        }
    }

    /// A line with no label is a deck if it counts cards, a kingdom if it only names them, and else a remark.
    fn continue_with(&mut self, line: &Line) {
        let has_numbers = line.text.contains(char::is_numeric);
        let in_deck = self.sections.last() == Some(&Field::Deck);
        match (names_cards(line), in_deck) {
            (true, false) if !has_numbers => self.label(Field::Kingdom, line.text),
            (true, _) => self.label(Field::Deck, line.text),
            (false, true) if has_numbers => self.label(Field::Deck, line.text),
            (false, _) => self.memo.push(line.text.to_owned()),
        }
    }
}

/// Whether at least half of the line's entries are cards, with or without numbers.
fn names_cards(line: &Line) -> bool {
    let list = if let Kind::Labelled(_, value) = &line.kind { value } else { line.text };
    let is_card = |entry: &str| {
        Card::named(entry).is_some()
            || card_lists::counted(entry).is_ok_and(|list| list.iter().any(|(name, _)| Card::named(name).is_some()))
    };
    let cards: Vec<bool> = card_lists::entries(list).take(20).map(is_card).collect();
    !cards.is_empty() && 2 * cards.iter().filter(|&&is_card| is_card).count() >= cards.len()
}

/// Whether the words around a result leave no doubt that it is a game's: a number or a date, and a bracketed remark.
fn stands_alone(before: &str, after: &str) -> bool {
    let before = before.trim_matches(|c: char| !c.is_alphanumeric());
    (is_numbering(before) || is_date(before)) && (key(after).is_empty() || after.starts_with(['(', '[', '-', ':']))
}

/// `1.`, `게임 2`, `3판`, `결과:` or nothing.
fn is_numbering(words: &str) -> bool {
    let letters: String = key(words).chars().filter(|c| !c.is_numeric()).collect();
    ["", "게임", "판", "회", "회차", "번", "차", "결과", "점수", "game", "result", "score"].contains(&letters.as_str())
}

fn is_date(words: &str) -> bool {
    let numbers = words.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    numbers >= 3 && !matches!(Cell::from(words).date(None), Err(CellError::Invalid(_)))
}
