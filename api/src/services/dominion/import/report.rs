//! What an import tells its caller about each row.

use herald_domain::dominion::{Checked, PlaytestWarning};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Upload, duplicates::Print};
use crate::{
    error::{Error, Result, codes},
    files::playtests::{Fault, LogFormat, RowCode},
    services::dominion::playtests::CheckedPlaytest,
};

/// The most entries in each of a report's lists. Its counts have no limit.
const LISTED: usize = 1_000;
const PREVIEWED: usize = 100;

/// Where something is in a file.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
#[schema(as = ImportPlace)]
pub struct Place {
    /// From 1: the row of a table, the line of notes or JSON Lines, or the place in a JSON list.
    pub row: usize,
    /// The sheet of a workbook, from 1, where it is not the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<usize>,
}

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
}

/// A warning about a game that was read.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct ImportWarning {
    #[serde(flatten)]
    pub place: Place,
    #[serde(flatten)]
    pub warning: PlaytestWarning,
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
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct ImportReport {
    /// What undoes the import. Null if nothing was stored.
    pub id: Option<Uuid>,
    pub format: LogFormat,
    pub dry_run: bool,
    /// Games that were stored, or in a dry run would be.
    pub imported: usize,
    /// Games that were there already.
    pub duplicates: usize,
    pub duplicate_rows: Vec<Place>,
    pub problem_count: usize,
    /// Games that could not be read.
    pub problems: Vec<ImportProblem>,
    pub skipped_count: usize,
    /// What is no solo Dominion game: titles, totals, prose and other plays.
    pub skipped: Vec<ImportProblem>,
    pub warning_count: usize,
    pub warnings: Vec<ImportWarning>,
    /// The columns or keys that are no field of a playtest, up to 50.
    pub ignored_columns: Vec<String>,
    /// The first 100 games that were read.
    pub preview: Vec<ImportedGame>,
    /// The first problem that stops an import.
    #[serde(skip)]
    spoiled_by: Option<ImportProblem>,
}

/// Reads the file for its report, and for what each of its games is recognized by. Heavy work.
pub(super) fn survey(upload: &Upload, dry_run: bool) -> Result<(ImportReport, Vec<(Place, Print)>)> {
    let mut report = ImportReport {
        id: None,
        format: LogFormat::Csv,
        dry_run,
        imported: 0,
        duplicates: 0,
        duplicate_rows: Vec::new(),
        problem_count: 0,
        problems: Vec::new(),
        skipped_count: 0,
        skipped: Vec::new(),
        warning_count: 0,
        warnings: Vec::new(),
        ignored_columns: Vec::new(),
        preview: Vec::new(),
        spoiled_by: None,
    };
    let mut prints = Vec::new();
    let summary = upload.read(|place, outcome| {
        match outcome {
            Ok((checked, print)) => {
                report.add_game(place, checked);
                prints.push((place, print));
            }
            Err(fault) => report.add_fault(place, fault),
        }
        Ok(())
    })?;
    Ok((ImportReport { format: summary.format, ignored_columns: summary.ignored_columns, ..report }, prints))
}

impl ImportReport {
    fn add_game(&mut self, place: Place, checked: Checked) {
        self.warning_count += checked.warnings.len();
        let listed = checked.warnings.iter().take(LISTED - self.warnings.len());
        self.warnings.extend(listed.map(|warning| ImportWarning { place, warning: warning.clone() }));
        if self.preview.len() < PREVIEWED {
            self.preview.push(ImportedGame { place, duplicate: false, game: checked.into() });
        }
    }

    fn add_fault(&mut self, place: Place, Fault { code, field, message }: Fault) {
        let problem = ImportProblem { place, code, field, message };
        let (count, list) = match code {
            RowCode::NotAGame | RowCode::AnotherGame | RowCode::NotSolo => (&mut self.skipped_count, &mut self.skipped),
            // BG Stats asks for neither turns nor scores, so its exports are full of these, and cannot be mended.
            RowCode::IncompletePlay => (&mut self.problem_count, &mut self.problems),
            RowCode::MissingValue | RowCode::InvalidValue | RowCode::Ambiguous => {
                self.spoiled_by.get_or_insert_with(|| problem.clone());
                (&mut self.problem_count, &mut self.problems)
            }
        };
        *count += 1;
        if list.len() < LISTED {
            list.push(problem);
        }
    }

    pub(super) fn refuse_if_spoiled(&self) -> Result<()> {
        let Some(ImportProblem { place, field, message, .. }) = &self.spoiled_by else { return Ok(()) };
        let sheet = place.sheet.map(|sheet| format!(" of sheet {sheet}")).unwrap_or_default();
        let field = field.map(|field| format!(", `{field}`")).unwrap_or_default();
        let detail = format!(
            "Row {}{sheet}{field}: {}. Nothing was imported. Mend the rows in `problems`, or add `keep_good_rows=true`.",
            place.row,
            message.trim_end_matches('.'),
        );
        let error = Error::new(&codes::dominion::IMPORT_REFUSED, detail).with("imported", 0);
        Err(error.with("problem_count", self.problem_count).with("problems", &self.problems))
    }

    /// Fills in which games are new.
    pub(super) fn settled(mut self, games: &[(Place, Print)], known: &[bool]) -> Self {
        let duplicates = || games.iter().zip(known).filter(|&(_, &known)| known).map(|(&(place, _), _)| place);
        self.duplicates = duplicates().count();
        self.duplicate_rows = duplicates().take(LISTED).collect();
        self.imported = games.len() - self.duplicates;
        self.preview.iter_mut().zip(known).for_each(|(game, &known)| game.duplicate = known);
        self
    }
}
