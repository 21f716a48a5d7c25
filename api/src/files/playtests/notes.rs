//! The designer's notation: games written one under another, with prose between them.

use super::{
    Fault, Item, Pass, RowCode,
    card_lists::{Likeness, likeness},
    draft::Draft,
    excerpt,
    field::Field,
    key,
    note_lines::{Kind, Line, is_designers, version_in_title},
    titles::is_numbering,
};
use crate::files::{
    Cell, CellError, DateStyle, FileError, MAX_ROWS, Place, Remark,
    markers::Marker,
    words::{Phrase, WORDS},
};

/// A game takes about fifteen lines, so no file within the other limits has more.
const MAX_LINES: usize = 15 * MAX_ROWS;
const MAY_BE_GAME: Remark = Remark::new("may_be_game", "it has points and turns, so it could be a game");
const STRAY_CARDS: Remark = Remark::new("stray_cards", "it lists cards, but follows no line such as `41점 18턴`");
const VERSION_IN_TITLE: Remark = Remark::new("version_in_title", "its version could be that of the games below it");
const FOREIGN_VERSION: Remark = Remark::new("foreign_version", "the version could be of something else than the rules");

/// The game whose lines are being read.
struct Game {
    line: usize,
    /// How its first line starts.
    text: String,
    draft: Draft,
    /// The line that spoiled it.
    bad_line: Option<(usize, String)>,
    /// The headings so far, the current one last.
    sections: Vec<Field>,
    memo: Vec<String>,
    /// Whether two of its lines have stood with no blank line between them.
    is_compact: bool,
}

/// A line that is not blank, among its neighbours.
struct At<'a> {
    number: usize,
    written: &'a str,
    line: Line<'a>,
    /// How many blank lines came just before.
    gap: usize,
    next: Option<&'a Line<'a>>,
}

struct Notes<'a, 'b> {
    pass: &'a mut Pass<'b>,
    version: Option<String>,
    game: Option<Game>,
    /// Whether the line before was passed over too, so that a paragraph is reported once.
    in_prose: bool,
}

/// Whether some line has points or turns in the way of notes.
pub(super) fn has_result(text: &str) -> bool {
    let is_result = |line| matches!(Line::new(line).kind, Kind::Result { .. } | Kind::HalfResult { .. });
    text.lines().take(MAX_LINES).any(is_result)
}

pub(super) fn read(text: &str, pass: &mut Pass) -> Result<(), FileError> {
    if text.lines().nth(MAX_LINES).is_some() {
        return Err(FileError::TooManyRows);
    }
    pass.fixed_columns = &["text"];
    let mut notes = Notes { pass, version: None, game: None, in_prose: false };
    let lines = (1..).zip(text.lines()).map(|(number, line)| (number, line.trim(), Line::new(line)));
    let (mut lines, mut previous) = (lines.filter(|(.., line)| line.kind != Kind::Blank).peekable(), 0);
    while let Some((number, written, line)) = lines.next() {
        notes.read(&At {
            number,
            written,
            line,
            gap: number - previous - 1,
            next: lines.peek().map(|(.., next)| next),
        })?;
        if let Some(game) = notes.game.as_mut().filter(|game| game.line < number) {
            game.is_compact |= number == previous + 1;
        }
        if let Some(game) = notes.game.as_mut().filter(|game| game.draft.has_fault()) {
            game.bad_line.get_or_insert_with(|| (number, excerpt(written)));
        }
        previous = number;
    }
    notes.close()
}

impl At<'_> {
    fn place(&self) -> Place {
        Place::new(0, self.number)
    }

    fn cards_follow(&self) -> bool {
        self.next.is_some_and(Line::lists_cards)
    }

    fn unclear(&self, what: &str) -> Fault {
        Fault::ambiguous(format!("\"{}\" {what}", excerpt(self.written)))
    }

    /// A remark may name as many cards as a list does, but a list has no number before it.
    fn likeness(&self) -> Likeness {
        match &self.line.kind {
            Kind::Labelled(_, value) => likeness(value),
            _ if Marker::of(self.line.text).is_some_and(|marker| marker.number.is_some() && !marker.is_bare) => {
                Likeness::Prose
            }
            _ => likeness(self.line.text),
        }
    }
}

impl Notes<'_, '_> {
    fn read(&mut self, at: &At) -> Result<(), FileError> {
        let (line, cards_follow, is_wanted) = (&at.line, at.cards_follow(), self.pass.is_wanted(at.place()));
        let is_result = matches!(&line.kind, Kind::Result { before, after, .. } if stands_alone(before, after));
        let is_heading = is_result || matches!(line.kind, Kind::Version(_));
        let in_memo = self.game.as_ref().is_some_and(|game| game.sections.last() == Some(&Field::Notes))
            && (at.gap == 0 || line.has_bullet && !is_heading);
        let was_in_prose = std::mem::take(&mut self.in_prose) && at.gap == 0;
        match (&line.kind, &mut self.game) {
            (Kind::Result { score, turns, before, after }, _) if is_wanted => {
                self.open(at, score, turns, before, after)
            }
            _ if in_memo && line.has_bullet && !cards_follow && is_result => {
                self.refuse(at, at.unclear("may be a game or a part of the memo. Put a blank line before a game."))
            }
            (_, Some(game)) if in_memo && line.has_bullet && !cards_follow => {
                game.memo.push(line.text.to_owned());
                Ok(())
            }
            (Kind::Version(version), _) => self.set_version(at, version, was_in_prose),
            (Kind::Result { .. }, _)
                if at.written.strip_prefix('-') == Some(line.text)
                    && line.text.starts_with(char::is_numeric)
                    && (is_result || cards_follow) =>
            {
                self.refuse(at, at.unclear("may start with a bullet or a minus. Write `- 3점` or `점수: -3점`."))
            }
            (Kind::Result { score, turns, before, after }, _)
                if is_result
                    || cards_follow
                        && !(in_memo && line.has_bullet)
                        && !(was_in_prose && is_sentence(line.text, after)) =>
            {
                self.open(at, score, turns, before, after)
            }
            (Kind::Labelled(field, value), Some(game)) if !in_memo || line.lists_cards() || !line.has_bullet => {
                if game.label_at(at, *field, value) { Ok(()) } else { self.pass_over(at, was_in_prose) }
            }
            (_, Some(game)) if in_memo => {
                game.memo.push(line.text.to_owned());
                Ok(())
            }
            (Kind::Result { before, after, .. }, _)
                if before.is_empty() && !was_in_prose && !is_sentence(line.text, after) =>
            {
                self.refuse(at, at.unclear("may be a game or prose. Put a game's remark in brackets or under `메모`."))
            }
            (Kind::HalfResult { score, stands_alone }, _) if cards_follow || *stands_alone && !was_in_prose => {
                self.start(at)?.draft.set_text(Field::Score, score.as_deref().unwrap_or_default());
                Ok(())
            }
            (Kind::Other | Kind::HalfResult { .. }, Some(game))
                if at.gap == 0 || at.gap == 1 && at.likeness() == Likeness::Cards && game.awaits(at) =>
            {
                game.continue_with(at);
                Ok(())
            }
            _ => self.pass_over(at, was_in_prose),
        }
    }

    /// Other posts have versions too. One that is not the designer's must stand apart, and once the designer's are in
    /// use, right above a game.
    fn set_version(&mut self, at: &At, version: &str, was_in_prose: bool) -> Result<(), FileError> {
        let game_follows = at.next.is_some_and(|next| matches!(next.kind, Kind::Result { .. }));
        let is_ours = match self.version.as_deref().is_some_and(is_designers) {
            true => game_follows && !was_in_prose,
            false => game_follows || !was_in_prose,
        };
        self.close()?;
        self.pass.doubt = (!is_designers(version)).then_some(FOREIGN_VERSION);
        if !(is_designers(version) || is_ours || self.pass.is_wanted(at.place())) {
            return self.skip(at, "names a version of something else");
        }
        if !self.pass.options.choices.skip_rows.has(at.place()) {
            self.version = Some(version.to_owned());
        }
        self.pass.emit_item(at.place(), Item::Version(version.to_owned()), &|| vec![excerpt(at.written)]);
        Ok(())
    }

    fn pass_over(&mut self, at: &At, was_in_prose: bool) -> Result<(), FileError> {
        self.close()?;
        if let Kind::Result { .. } = at.line.kind {
            self.pass.doubt = Some(MAY_BE_GAME);
            return self.skip(at, "mentions a result inside a sentence, so it is no game");
        }
        if let Some(version) =
            version_in_title(at.line.text).filter(|&version| self.version.as_deref() != Some(version))
        {
            if self.pass.is_wanted(at.place()) {
                return self.set_version(at, version, false);
            }
            self.pass.doubt = Some(VERSION_IN_TITLE);
            return self.skip(at, "mentions a rule version, and is not taken to set it");
        }
        if (at.line.lists_cards() || at.line.kind == Kind::Other) && at.likeness() == Likeness::Cards {
            self.pass.doubt = Some(STRAY_CARDS);
            return self.skip(at, "lists cards that belong to no game");
        }
        self.in_prose = true;
        if was_in_prose { Ok(()) } else { self.skip(at, "starts a paragraph that is no game and sets no rule version") }
    }

    fn skip(&mut self, at: &At, why: &str) -> Result<(), FileError> {
        self.in_prose = true;
        let fault = Fault::new(RowCode::NotAGame, format!("\"{}\" {why}.", excerpt(at.written)));
        self.pass.emit(at.place(), Err(fault), &|| vec![excerpt(at.written)])
    }

    fn start(&mut self, at: &At) -> Result<&mut Game, FileError> {
        self.close()?;
        let (mut draft, text) = (self.pass.draft(at.place()), excerpt(at.written));
        draft.set_text(Field::Rules, self.version.as_deref().unwrap_or_default());
        Ok(self.game.insert(Game {
            line: at.number,
            text,
            draft,
            bad_line: None,
            sections: Vec::new(),
            memo: Vec::new(),
            is_compact: false,
        }))
    }

    fn open(&mut self, at: &At, score: &str, turns: &str, before: &str, after: &str) -> Result<(), FileError> {
        let game = self.start(at)?;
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
    fn refuse(&mut self, at: &At, fault: Fault) -> Result<(), FileError> {
        self.start(at)?.draft.fail(Field::Score, fault);
        Ok(())
    }

    fn close(&mut self) -> Result<(), FileError> {
        let Some(mut game) = self.game.take() else { return Ok(()) };
        game.draft.set_text(Field::Notes, &game.memo.join("\n"));
        let is_left_out = self.pass.options.choices.skip_rows.has(Place::new(0, game.line));
        let (line, text) = game.bad_line.filter(|_| !is_left_out).unwrap_or((game.line, game.text));
        let outcome = self.pass.finish(game.draft);
        self.pass.emit(Place::new(0, line), outcome, &|| vec![text.clone()])
    }
}

impl Game {
    /// Whether a list of cards after a blank line is still the game's, and does not start a remark.
    fn awaits(&self, at: &At) -> bool {
        let is_first_deck = at.line.text.contains(char::is_numeric) && !self.sections.contains(&Field::Deck);
        !self.is_compact || is_first_deck || self.draft.lacks_cards(self.sections.last())
    }

    /// False if the line stands apart from the game and does not suit its label, as in a block of rules.
    fn label_at(&mut self, at: &At, field: Field, value: &str) -> bool {
        let list_follows = || at.next.is_some_and(|next| next.lists_cards() || likeness(next.text) == Likeness::Cards);
        let is_ours = match field {
            _ if at.gap == 0 => true,
            Field::Notes => true,
            Field::Kingdom | Field::Deck if value.is_empty() => list_follows(),
            Field::Kingdom | Field::Deck => at.likeness() != Likeness::Prose,
            _ => self.draft.clone().try_set(field, &value.into()),
        };
        if is_ours {
            self.label(field, value);
        }
        is_ours
    }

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
    fn continue_with(&mut self, at: &At) {
        let (text, in_deck) = (at.line.text, self.sections.last() == Some(&Field::Deck));
        let has_numbers = text.contains(char::is_numeric);
        match at.likeness() {
            Likeness::Cards if !in_deck && !has_numbers => self.label(Field::Kingdom, text),
            Likeness::Cards => self.label(Field::Deck, text),
            Likeness::Names if in_deck && has_numbers => self.label(Field::Deck, text),
            _ => self.memo.push(text.to_owned()),
        }
    }
}

/// Whether the words around a result leave no doubt that it is a game's: a number or a date, and a bracketed remark.
fn stands_alone(before: &str, after: &str) -> bool {
    let before = before.trim_matches(|c: char| !c.is_alphanumeric());
    (is_numbering(before) || is_date(before)) && (key(after).is_empty() || after.starts_with(['(', '[', '-', ':']))
}

/// Whether a result is part of a sentence or a sum, by what comes after it.
fn is_sentence(line: &str, after: &str) -> bool {
    let has_particle =
        after.starts_with(char::is_alphabetic) && line.strip_suffix(after).is_some_and(|start| !start.ends_with(' '));
    let phrase = Phrase::new(after);
    has_particle
        || after.starts_with(['=', '→'])
        || after.ends_with('.')
        || phrase.words().count() > 2
        || WORDS.notes.prose.occur_in(&phrase)
}

fn is_date(words: &str) -> bool {
    let numbers = words.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    numbers >= 3 && !matches!(Cell::from(words).date(DateStyle::default()), Err(CellError::Invalid(_)))
}
