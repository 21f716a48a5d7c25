//! A whole tournament as one JSON document, and back.

use chrono::Datelike;
use herald_domain::{
    text::Name,
    tournament::{EntrantStatus, MAX_ENTRANTS, Tournament, TournamentEvent, TournamentStatus},
};
use rand::RngExt;

use super::{
    compare::outcomes_agree,
    games::{DefaultGameLog, game_of},
    log::LockedTournament,
    overview::TournamentView,
    players, settings,
};
use crate::{
    services::{games::ArchivedTable, prelude::*},
    store::{
        log::{self, Logged},
        tournaments::rows,
    },
    texts::message,
};

const FORMAT: &str = "herald-tournament";
const VERSION: u32 = 1;
/// The random bits of a version 7 UUID that come after its time, so that changing them keeps ids in order.
const RANDOM_BITS: u128 = (1 << 62) - 1;

/// A tournament with its log, its names and the logs of its matches. It holds no secret.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TournamentArchive {
    /// Always `herald-tournament`.
    #[serde(deserialize_with = "our_format")]
    pub format: String,
    /// The version of this layout. Every later Herald reads version 1.
    #[serde(deserialize_with = "known_version")]
    #[schema(minimum = 1, maximum = 1)]
    pub version: u32,
    pub id: Uuid,
    /// In entry order.
    pub entrants: Vec<ArchivedEntrant>,
    #[schema(inline)]
    pub events: Vec<Logged<TournamentEvent>>,
    /// The tables of a tournament of the default game, those of undone rounds too.
    #[schema(value_type = Vec<DefaultGameLog>)]
    pub matches: Vec<ArchivedTable>,
    /// The same for any other game. Left out where there are none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<ArchivedTable>,
}

impl TournamentArchive {
    /// The list that holds the logs, and its pointer.
    fn logs(&self) -> (&[ArchivedTable], &'static str) {
        if self.tables.is_empty() { (&self.matches, "/matches") } else { (&self.tables, "/tables") }
    }
}

/// An entrant's names.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ArchivedEntrant {
    pub id: Uuid,
    pub name: Name,
    /// Oldest first.
    pub former_names: Vec<Name>,
}

/// Checked while reading, so that a newer file is refused for its version and not for some field that it added.
fn known_version<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let refusal =
        || serde::de::Error::custom(format!("this Herald reads version {VERSION}; upgrade it for a newer file"));
    Some(u32::deserialize(deserializer)?).filter(|&version| version == VERSION).ok_or_else(refusal)
}

fn our_format<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let refusal = || serde::de::Error::custom(format!("this is not a `{FORMAT}` file"));
    Some(String::deserialize(deserializer)?).filter(|format| format == FORMAT).ok_or_else(refusal)
}

/// An archive as a file to save.
pub struct ArchiveFile {
    pub tournament_name: String,
    pub json: Vec<u8>,
}

pub async fn export(app: &App, caller: &Caller, id: TournamentId) -> Result<ArchiveFile> {
    let load = app.snapshot(async |connection| {
        let stream = streams::access(connection, caller, Action::Manage, Kind::Tournament, id.into()).await?;
        let tournament = streams::load::<Tournament>(connection, &stream).await?;
        let mut events = log::read(connection, id.into()).await?;
        let mut matches = game_of(&tournament.state).export(connection, &match_ids(&mut events)).await?;
        matches.sort_by_key(|log| log.id);
        Ok((tournament, events, matches))
    });
    let (tournament, events, matches) = load.await?;
    app.compute(move || {
        let parse = |name: &String| name.parse().map_err(Error::internal);
        let rows =
            tournament.state.entrants().into_iter().filter_map(|entrant| tournament.rows.entrants.get(&entrant.id));
        let entrants = rows.map(|row| {
            let former_names = row.former_names.iter().map(parse).collect::<Result<_>>()?;
            Ok(ArchivedEntrant { id: row.id, name: parse(&row.name)?, former_names })
        });
        let entrants = entrants.collect::<Result<_>>()?;
        let is_default = tournament.state.settings().game.is_default();
        let (matches, tables) = if is_default { (matches, Vec::new()) } else { (Vec::new(), matches) };
        let archive = TournamentArchive {
            format: FORMAT.into(),
            version: VERSION,
            id: id.into(),
            entrants,
            events,
            matches,
            tables,
        };
        Ok(ArchiveFile {
            tournament_name: tournament.state.settings().name.to_string(),
            json: serde_json::to_vec(&archive)?,
        })
    })
    .await?
}

/// Ids are kept, unless one is in use here or was not made by a Herald: then the tournament and its matches get new ones.
pub async fn import(
    app: &App,
    caller: &Caller,
    once: &Once,
    read: impl FnOnce() -> Result<TournamentArchive> + Send + 'static,
) -> Result<Done<TournamentView>> {
    let owner = caller.account(Action::Manage)?;
    let (archive, match_ids) = app.compute(move || read().and_then(check)).await??;
    app.once(once, async |tx| {
        quotas::take(app, tx, Quota::Tournaments, owner.into(), 1).await?;
        // Lists go by id, so one from the future would stay on top of them.
        let is_odd = archive.id.get_version_num() != 7 || archive.id > new_id::<Uuid>();
        let is_copy = is_odd || rows::any_taken(tx, &[&match_ids[..], &[archive.id]].concat()).await?;
        let mask = if is_copy { rand::rng().random::<u128>() & RANDOM_BITS } else { 0 };
        let rename =
            |id: Uuid| if match_ids.binary_search(&id).is_ok() { Uuid::from_u128(id.as_u128() ^ mask) } else { id };
        let mut events = archive.events.clone();
        let named = events.iter_mut().flat_map(|logged| logged.event.tables_mut());
        named.for_each(|table| table.match_id = rename(table.match_id));

        let id = if is_copy { new_id() } else { archive.id };
        let (mut state, events) = app.compute(move || replay(&events).map(|state| (state, events))).await??;
        // A file may name anyone's season.
        state.leave_season()?;
        let mut tournament = settings::begin(tx, id.into(), owner, state).await?;
        store::streams::expect_imported(tx, id, events.len()).await?;
        events.into_iter().for_each(|logged| tournament.record(logged.actor, logged.at, logged.event));
        name_entrants(tx, &mut tournament, &archive.entrants).await?;
        let (logs, pointer) = archive.logs();
        if !outcomes_agree(&tournament.state, &game_of(&tournament.state).import(tx, id, logs, &rename).await?) {
            return Err(unusable(pointer, "A match does not give the seats and result that the events record."));
        }
        if tournament.state.status() != TournamentStatus::Finished {
            // Passes do not come along, so nobody could come to a table.
            tournament.state.stop_autopilot()?;
        }
        let tournament = streams::save(tx, Actor::Herald, tournament.log).await?;
        store::streams::mark_imported(tx, id).await.map(|()| TournamentView::of(&tournament))
    })
    .await
}

/// Every match that the log names, in the order of their ids.
fn match_ids(events: &mut [Logged<TournamentEvent>]) -> Vec<Uuid> {
    let mut ids: Vec<_> = events.iter_mut().flat_map(|logged| logged.event.tables_mut()).map(|t| t.match_id).collect();
    ids.sort_unstable();
    ids.dedup();
    ids
}

fn check(mut archive: TournamentArchive) -> Result<(TournamentArchive, Vec<Uuid>)> {
    let named = match_ids(&mut archive.events);
    let mut held: Vec<_> = archive.matches.iter().chain(&archive.tables).map(|log| log.id).collect();
    held.sort_unstable();
    if named != held {
        return Err(unusable(archive.logs().1, "The matches are not exactly those that the events name."));
    }
    let is_match = |id: &Uuid| named.binary_search(id).is_ok();
    if is_match(&archive.id) || archive.entrants.iter().any(|entrant| is_match(&entrant.id)) {
        return Err(unusable("/id", "The tournament, its matches and its entrants each need an id of their own."));
    }
    let is_astray = |(logged, sequence): (&Logged<_>, u64)| {
        logged.sequence != sequence || !(1970..9999).contains(&logged.at.year())
    };
    match archive.events.iter().zip(1..).position(is_astray) {
        Some(index) => Err(unusable(format!("/events/{index}"), "Events are numbered in turn and have real times.")),
        None => Ok((archive, named)),
    }
}

fn replay(events: &[Logged<TournamentEvent>]) -> Result<Tournament> {
    let refused =
        |index: usize| move |refusal| unusable(format!("/events/{index}"), format!("This event cannot be: {refusal}."));
    let mut state = Tournament::replay(events.first().map(|logged| logged.event.clone())).map_err(refused(0))?;
    for (index, logged) in events.iter().enumerate().skip(1) {
        state.apply(logged.event.clone()).map_err(refused(index))?;
    }
    if state.count(EntrantStatus::Active) > MAX_ENTRANTS {
        return Err(unusable("/events", message!("detail.tournament.entrants", most = MAX_ENTRANTS)));
    }
    Ok(state)
}

async fn name_entrants(tx: &mut Tx, tournament: &mut LockedTournament, entrants: &[ArchivedEntrant]) -> Result<()> {
    let ids: Vec<_> = tournament.state.entrants().iter().map(|entrant| entrant.id).collect();
    if !entrants.iter().map(|entrant| &entrant.id).eq(&ids) {
        return Err(unusable("/entrants", "The entrants are not exactly those that the events leave, in entry order."));
    }
    for entrant in entrants {
        let mut row = players::newcomer(tournament.id, entrant.id, entrant.name.to_string());
        row.former_names = entrant.former_names.iter().map(Name::to_string).collect();
        tournament.rows.entrants.insert(entrant.id, row);
    }
    players::link(tx, tournament, &ids).await
}

fn unusable(pointer: impl Into<String>, detail: impl Into<crate::texts::Message>) -> Error {
    Error::new(&codes::tournaments::UNUSABLE_ARCHIVE, detail).at(pointer)
}
