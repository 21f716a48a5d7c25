//! Entering people, from a request or from a file.

use std::fmt;

use herald_domain::{
    rebellion::Bot,
    text::Name,
    tournament::{NewEntrant, TournamentWarning},
};
use serde::{
    Deserializer,
    de::{self, MapAccess, Visitor, value::MapAccessDeserializer},
};

use super::{
    access::read,
    log::{LockedTournament, TournamentLog},
    overview::{EntrantView, shared_names},
    players,
};
use crate::{
    files::{self, Choices, ListedEntrant, Reading, SkippedRow},
    services::{
        prelude::*,
        uploads::{reading_options, unreadable},
    },
    streams::Command,
};

/// Someone to enter: just a name, or a name with more.
#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum EntrantEntry {
    Name(Name),
    Form(EntrantForm),
}

/// Someone to enter.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EntrantForm {
    pub name: Name,
    /// 1 is the strongest.
    #[schema(minimum = 1, maximum = 4096)]
    pub seed: Option<u32>,
    #[serde(default)]
    pub checked_in: bool,
    /// The number of the table that this entrant stays at.
    #[schema(minimum = 1, maximum = 1024)]
    pub fixed_table: Option<u16>,
    /// Entrants who share a label, such as a club, are seated apart where possible.
    #[serde(default)]
    #[schema(max_items = 4)]
    pub keep_apart: Vec<Name>,
    /// Makes the entrant a bot, where every stage is played online.
    pub bot: Option<Bot>,
    /// Which of the organizer's players this is. Without it, the name decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player_id: Option<Uuid>,
}

/// People to enter.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewEntrants {
    #[schema(max_items = 4096)]
    pub entrants: Vec<EntrantEntry>,
}

/// Those who were just entered.
#[derive(Debug, Serialize, ToSchema)]
pub struct EntrantsAdded {
    pub entrants: Vec<EntrantView>,
    /// A `shared_name` for each name that the tournament now has more than once.
    pub warnings: Vec<TournamentWarning>,
}

reading_options!(ImportOptions {
    /// Answer as if the list were entered, with a `reading`, but store nothing. The ids in the answer then name nobody.
    dry_run: bool,
});

reading_options!(ListOptions {});

/// What was made of a list.
#[derive(Debug, Serialize, ToSchema)]
pub struct EntrantImport {
    #[serde(flatten)]
    pub added: EntrantsAdded,
    /// Rows that were taken for something other than an entrant, such as a title.
    pub skipped: Vec<SkippedRow>,
    /// The titles of the columns that were not used.
    pub ignored_columns: Vec<String>,
    /// Only in a dry run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reading: Option<Reading>,
}

/// A list of people, read but not entered anywhere.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = EntrantList)]
pub struct ReadList {
    /// Ready to send as a tournament's `entrants`.
    pub entrants: Vec<EntrantForm>,
    /// Rows that were taken for something other than an entrant, such as a title.
    pub skipped: Vec<SkippedRow>,
    /// The titles of the columns that were not used.
    pub ignored_columns: Vec<String>,
    pub reading: Reading,
}

impl EntrantForm {
    pub(super) fn named(name: Name) -> Self {
        Self {
            name,
            seed: None,
            checked_in: false,
            fixed_table: None,
            keep_apart: Vec::new(),
            bot: None,
            player_id: None,
        }
    }

    fn listed(row: &ListedEntrant) -> Self {
        Self { seed: row.seed, keep_apart: row.group.iter().cloned().collect(), ..Self::named(row.name.clone()) }
    }
}

impl EntrantEntry {
    pub(super) fn form(&self) -> EntrantForm {
        match self {
            Self::Name(name) => EntrantForm::named(name.clone()),
            Self::Form(form) => form.clone(),
        }
    }
}

/// Written out because serde's `untagged` would hide which field is at fault.
impl<'de> Deserialize<'de> for EntrantEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entry;

        impl<'de> Visitor<'de> for Entry {
            type Value = EntrantEntry;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name, or an object with a `name`")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<EntrantEntry, E> {
                name.parse().map(EntrantEntry::Name).map_err(E::custom)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<EntrantEntry, A::Error> {
                EntrantForm::deserialize(MapAccessDeserializer::new(map)).map(EntrantEntry::Form)
            }
        }

        deserializer.deserialize_any(Entry)
    }
}

impl EntrantsAdded {
    pub(super) fn of(tournament: &TournamentLog, ids: Vec<Uuid>) -> Result<Self> {
        let entrants = ids.into_iter().map(|id| EntrantView::find(tournament, id)).collect::<Result<_>>()?;
        Ok(Self { entrants, warnings: shared_names(tournament) })
    }
}

/// Enters people in order and stores their names.
pub(super) async fn enter(
    tx: &mut Tx,
    tournament: &mut LockedTournament,
    forms: Vec<EntrantForm>,
) -> Result<Vec<Uuid>> {
    let given: Vec<_> = forms.iter().map(|form| form.player_id).collect();
    let ids = list(tournament, forms)?;
    players::link_new(tx, tournament, &ids, &given).await?;
    Ok(ids)
}

fn list(tournament: &mut TournamentLog, forms: Vec<EntrantForm>) -> Result<Vec<Uuid>> {
    let (mut new, mut ids) = (Vec::new(), Vec::new());
    for EntrantForm { name, seed, checked_in, fixed_table, keep_apart, bot, .. } in forms {
        let id = new_id();
        let mut entrant = NewEntrant::with_id(id);
        let details = &mut entrant.details;
        (details.checked_in, details.seed, details.fixed_table) = (checked_in, seed, fixed_table);
        (details.keep_apart, entrant.bot) = (keep_apart, bot);
        new.push(entrant);
        tournament.rows.entrants.insert(id, players::newcomer(tournament.id, id, name.into()));
        ids.push(id);
    }
    tournament.state.add_entrants(new)?;
    Ok(ids)
}

pub async fn add_entrants(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: TournamentId,
    new: NewEntrants,
) -> Result<Done<EntrantsAdded>> {
    let forms = || new.entrants.iter().map(EntrantEntry::form).collect();
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| enter(tx, tournament, forms()).await;
    app.streams.change(Command { caller, action: Action::Admit, once, id }, work, EntrantsAdded::of).await
}

pub async fn read_list(app: &App, caller: &Caller, options: &ListOptions, file: Vec<u8>) -> Result<ReadList> {
    caller.account(Action::Manage)?;
    read_file(app, options.choices(), file).await
}

async fn read_file(app: &App, choices: Choices, file: Vec<u8>) -> Result<ReadList> {
    let read = app.compute(move || files::read_entrants(file, &choices)).await?;
    let read = read.map_err(|error| unreadable(error, &codes::BODY_TOO_LARGE))?;
    let entrants = read.entrants.iter().map(EntrantForm::listed).collect();
    Ok(ReadList { entrants, skipped: read.skipped, ignored_columns: read.ignored_columns, reading: read.reading })
}

pub async fn import_entrants(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: TournamentId,
    options: &ImportOptions,
    file: Vec<u8>,
) -> Result<Done<EntrantImport>> {
    streams::access(&mut *app.connection().await?, caller, Action::Admit, Kind::Tournament, id.into()).await?;
    let ReadList { entrants: forms, skipped, ignored_columns, reading } =
        read_file(app, options.choices(), file).await?;
    let report = |added| EntrantImport {
        added,
        skipped: skipped.clone(),
        ignored_columns: ignored_columns.clone(),
        reading: None,
    };
    if options.dry_run {
        let added = read(app, caller, id, |tournament| {
            let mut tournament = tournament.clone();
            let ids = list(&mut tournament, forms)?;
            EntrantsAdded::of(&tournament, ids)
        });
        return Ok(Done::Fresh(EntrantImport { reading: Some(reading), ..report(added.await?) }));
    }
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| enter(tx, tournament, forms.clone()).await;
    let command = Command { caller, action: Action::Admit, once, id };
    app.streams.change(command, work, |tournament, ids| EntrantsAdded::of(tournament, ids).map(report)).await
}
