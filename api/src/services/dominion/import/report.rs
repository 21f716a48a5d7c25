//! What an import tells its caller about each row.

use herald_domain::dominion::{Checked, PlaytestWarning};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Fate, Fates};
use crate::{
    error::{Error, Result, codes},
    files::{
        Place, Reading, Remark,
        playtests::{Fault, LogFormat, RowCode, Summary},
    },
    ids::{ImportId, PlaytestId},
    services::dominion::{fingerprint, playtests::CheckedPlaytest},
    texts::in_korean,
};

/// The most entries in each of a report's lists. Its counts have no limit.
const LISTED: usize = 1_000;
const PREVIEWED: usize = 100;

/// A row that did not become a playtest, and why.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct ImportProblem {
    #[serde(flatten)]
    pub place: Place,
    pub code: RowCode,
    /// The playtest's field that is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<&'static str>,
    pub message: String,
    /// For a value that cannot be read: the same in Korean, where Herald has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub korean_message: Option<String>,
}

/// A warning about a game that was read.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct ImportWarning {
    #[serde(flatten)]
    pub place: Place,
    #[serde(flatten)]
    pub warning: PlaytestWarning,
}

/// Why the reader is unsure of what it made of a row.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct ImportDoubt {
    #[serde(flatten)]
    pub place: Place,
    #[serde(flatten)]
    pub doubt: Remark,
}

/// A row that differs from the game that it gave before.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct EditedRow {
    #[serde(flatten)]
    pub place: Place,
    pub playtest_id: PlaytestId,
    /// The fields that differ.
    pub changes: Vec<String>,
    /// Whether it has updated its game, or in a dry run would.
    pub updated: bool,
}

/// A game as it was read.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct ImportedGame {
    #[serde(flatten)]
    pub place: Place,
    pub duplicate: bool,
    #[serde(flatten)]
    pub game: CheckedPlaytest,
}

/// What became of a file. Each list stops at 1,000 entries.
#[derive(Debug, Clone, Default, Serialize, ToSchema)]
pub struct ImportReport {
    /// What undoes the import. Null if no game was added.
    pub id: Option<ImportId>,
    pub format: LogFormat,
    pub dry_run: bool,
    /// Games that were stored, or in a dry run would be.
    pub imported: usize,
    /// Games that were there already, the `edited` ones included.
    pub duplicates: usize,
    pub duplicate_rows: Vec<Place>,
    /// Rows that differ from the games that they gave before.
    pub edited: usize,
    pub edited_rows: Vec<EditedRow>,
    /// How many of those updated their games.
    pub updated: usize,
    pub problem_count: usize,
    /// Games that could not be read.
    pub problems: Vec<ImportProblem>,
    pub skipped_count: usize,
    /// What is no solo Dominion game: titles, totals, prose and other plays.
    pub skipped: Vec<ImportProblem>,
    pub warning_count: usize,
    pub warnings: Vec<ImportWarning>,
    pub doubts: Vec<ImportDoubt>,
    /// The columns or keys that are no field of a playtest, up to 50.
    pub ignored_columns: Vec<String>,
    /// The first 100 games that were read.
    pub preview: Vec<ImportedGame>,
    /// Only in a dry run. It lists the first 1,000 rows, and up to 1,000 later ones that need a look.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reading: Option<Reading>,
}

/// What a game in a file is recognized by.
#[derive(Debug, Clone, Copy)]
pub(super) struct Signature {
    pub place: Place,
    pub fingerprint: i64,
    /// The fingerprint that it has with no time zone given.
    pub as_written: i64,
    /// The hash of its id, where it has one.
    pub key: Option<i64>,
    pub score: i32,
    pub turns: i32,
}

impl Signature {
    pub fn origin(self) -> i64 {
        self.key.unwrap_or(self.as_written)
    }
}

/// What the first reading of a file found.
#[derive(Default)]
pub(super) struct Survey {
    /// As if no game were stored.
    report: ImportReport,
    pub games: Vec<Signature>,
    /// The plays that have no turns, with the hashes of their ids.
    pub turnless: Vec<(Place, i64)>,
    /// The first problem that stops an import.
    spoiled_by: Option<ImportProblem>,
}

impl Survey {
    pub fn add_game(&mut self, checked: Checked, signature: Signature) {
        let (report, place) = (&mut self.report, signature.place);
        report.warning_count += checked.warnings.len();
        let listed = checked.warnings.iter().take(LISTED - report.warnings.len());
        report.warnings.extend(listed.map(|warning| ImportWarning { place, warning: warning.clone() }));
        if report.preview.len() < PREVIEWED {
            report.preview.push(ImportedGame { place, duplicate: false, game: checked.into() });
        }
        self.games.push(signature);
    }

    pub fn add_fault(&mut self, place: Place, Fault { code, field, message, key }: Fault) {
        let (report, problem) = (&mut self.report, ImportProblem { place, code, field, message, korean_message: None });
        // An app that asks for neither turns nor scores has exports full of incomplete plays.
        if code == RowCode::IncompletePlay {
            self.turnless.extend(key.filter(|_| field == Some("turns")).map(|key| (place, fingerprint::of_key(key))));
        } else if code.is_problem() {
            self.spoiled_by.get_or_insert_with(|| problem.clone());
        }
        let (count, list) = match code.is_problem() {
            true => (&mut report.problem_count, &mut report.problems),
            false => (&mut report.skipped_count, &mut report.skipped),
        };
        *count += 1;
        if list.len() < LISTED {
            let is_unreadable = matches!(code, RowCode::InvalidValue | RowCode::Ambiguous);
            let korean_message = is_unreadable.then(|| in_korean(&problem.message)).flatten();
            list.push(ImportProblem { korean_message, ..problem });
        }
    }

    pub fn add_doubt(&mut self, place: Place, doubt: Option<Remark>) {
        let doubts = &mut self.report.doubts;
        doubts.extend(doubt.filter(|_| doubts.len() < LISTED).map(|doubt| ImportDoubt { place, doubt }));
    }

    pub fn close(&mut self, summary: Summary) {
        (self.report.format, self.report.ignored_columns) = (summary.format, summary.ignored_columns);
    }

    pub fn refuse_if_spoiled(&self) -> Result<()> {
        let Some(ImportProblem { place, field, message, .. }) = &self.spoiled_by else { return Ok(()) };
        let sheet = place.sheet.map(|sheet| format!(" of sheet {sheet}")).unwrap_or_default();
        let field = field.map(|field| format!(", `{field}`")).unwrap_or_default();
        let detail = format!(
            "Row {}{sheet}{field}: {}. Nothing was imported. Mend the rows in `problems`, or add `keep_good_rows=true`.",
            place.row,
            message.trim_end_matches('.'),
        );
        let error = Error::new(&codes::dominion::IMPORT_REFUSED, detail).with("imported", 0);
        Err(error.with("problem_count", self.report.problem_count).with("problems", &self.report.problems))
    }

    /// The plays without turns whose games are stored, in the file's order.
    pub fn completed(&self, fates: &Fates) -> impl Iterator<Item = Place> {
        self.turnless.iter().zip(&fates.completed).filter(|&(_, &is_stored)| is_stored).map(|(&(place, _), _)| place)
    }

    pub fn report(&self, fates: &Fates) -> ImportReport {
        let mut report = self.report.clone();
        for (game, fate) in report.preview.iter_mut().zip(&fates.games) {
            game.duplicate = !matches!(fate, Fate::New);
        }
        let mut duplicates: Vec<Place> = self.completed(fates).collect();
        report.problem_count -= duplicates.len();
        report.problems.retain(|problem| duplicates.binary_search(&problem.place).is_err());
        for (&Signature { place, .. }, fate) in self.games.iter().zip(&fates.games) {
            match fate {
                Fate::New => report.imported += 1,
                Fate::Duplicate | Fate::Edited(_) => duplicates.push(place),
            }
            if let Fate::Edited(edit) = fate {
                report.edited += 1;
                report.updated += usize::from(edit.updates);
                let row = || EditedRow {
                    place,
                    playtest_id: edit.stored.id,
                    changes: edit.changes.clone(),
                    updated: edit.updates,
                };
                report.edited_rows.extend((report.edited <= LISTED).then(row));
            }
        }
        report.duplicates = duplicates.len();
        duplicates.sort_unstable();
        duplicates.truncate(LISTED);
        ImportReport { duplicate_rows: duplicates, ..report }
    }
}
