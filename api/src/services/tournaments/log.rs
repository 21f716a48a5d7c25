//! A tournament's log with its entrants' names, and the rows and the deadline that follow from it.

use std::collections::{BTreeSet, HashMap, HashSet};

use herald_domain::tournament::{EntrantStatus, Round, Table, Tournament, TournamentEvent, TournamentStatus};

use super::{
    compare::{self, table_numbers},
    summary::TournamentSummary,
};
use crate::{
    services::{prelude::*, seasons::SeasonEvent},
    store::{
        jobs::{self, AutopilotDue, Job, RoundDeadline},
        seasons, streams,
        tournaments::{
            entrants::{self, EntrantRow},
            rows::{self, Listing},
            seats::{self, SeatRow},
        },
    },
    streams::{Aggregate, Change, Locked, check::differences},
};

pub type TournamentLog = Log<Tournament>;
pub type LockedTournament = Locked<Tournament>;

/// What stays out of the log, so that it can be erased.
#[derive(Clone, Default)]
pub struct TournamentRows {
    pub entrants: HashMap<Uuid, EntrantRow>,
    pub sign_up_code: Option<String>,
}

#[derive(Clone)]
pub struct Projected {
    summary: TournamentSummary,
    deadline: Option<Time>,
    autopilot: Option<Time>,
}

impl TournamentLog {
    pub fn name(&self, entrant: Uuid) -> &str {
        self.rows.entrants.get(&entrant).map_or("", |row| &row.name)
    }

    pub fn player_id(&self, entrant: Uuid) -> Uuid {
        self.rows.entrants.get(&entrant).map_or(entrant, |row| row.player_id)
    }

    /// The table that plays a match or a game, with its round.
    pub fn find_table(&self, id: Uuid) -> Option<(&Round, &Table)> {
        let mut rounds = self.state.rounds().iter().rev();
        rounds.find_map(|round| Some((round, round.tables.iter().find(|table| table.seating.match_id == id)?)))
    }

    pub fn summary(&self) -> TournamentSummary {
        TournamentSummary::of(self.id, self.created_at, &self.state, self.rows.sign_up_code.is_some())
    }
}

impl Aggregate for Tournament {
    const KIND: Kind = Kind::Tournament;
    type Id = TournamentId;
    type Event = TournamentEvent;
    type Rows = TournamentRows;
    type Summary = Projected;

    fn start(first: &TournamentEvent, _: Time) -> Result<Self> {
        Ok(Self::replay([first.clone()])?)
    }

    fn apply(&mut self, event: &TournamentEvent, _: Time) -> Result<()> {
        Ok(self.apply(event.clone())?)
    }

    fn take_events(&mut self) -> Vec<TournamentEvent> {
        self.take_events()
    }

    async fn load_rows(
        connection: &mut Connection,
        log: &mut TournamentLog,
        since: Option<&[TournamentEvent]>,
    ) -> Result<bool> {
        use TournamentEvent as E;
        let (mut touched, mut has_new_code) = (Vec::new(), since.is_none());
        for event in since.unwrap_or_default() {
            match event {
                E::EntrantsAdded { entrants, .. } => touched.extend(entrants.iter().map(|entrant| entrant.id)),
                E::EntrantRenamed { entrant_id, .. } | E::EntrantRelinked { entrant_id, .. } => {
                    touched.push(*entrant_id)
                }
                E::EntrantRemoved { entrant_id, .. } => _ = log.rows.entrants.remove(entrant_id),
                E::SignUpChanged { .. } => has_new_code = true,
                _ => {}
            }
        }
        if has_new_code {
            log.rows.sign_up_code = rows::sign_up_code(connection, log.id).await?;
        }
        let read = match since {
            None => entrants::all(connection, log.id).await?,
            Some(_) if touched.is_empty() => return Ok(has_new_code),
            Some(_) => entrants::some(connection, log.id, &touched).await?,
        };
        log.rows.entrants.extend(read.into_iter().map(|row| (row.id, row)));
        Ok(true)
    }

    fn summarize(log: &TournamentLog) -> Projected {
        Projected {
            summary: log.summary(),
            deadline: log.state.next_deadline().map(|(at, _)| at),
            autopilot: log.state.autopilot_due(),
        }
    }

    async fn project(tx: &mut Tx, changes: &[Change<'_, Self>]) -> Result<()> {
        for change @ &Change { log, before, after, .. } in changes {
            let SeatChanges { cleared_rounds, rows } = SeatChanges::of(change);
            seats::delete_rounds(tx, log.id, &cleared_rounds).await?;
            rows::queue_update(tx, log.id, listing(log, &after.summary)?)?;
            seats::queue_save(tx, log.id, &rows);
            if before.is_none_or(|before| before.summary.visibility != after.summary.visibility) {
                streams::set_visibility(tx, log.id, after.summary.visibility).await?;
            }
            reschedule(tx, RoundDeadline { id: log.id.into() }, before.and_then(|it| it.deadline), after.deadline)
                .await?;
            reschedule(tx, AutopilotDue { id: log.id.into() }, before.and_then(|it| it.autopilot), after.autopilot)
                .await?;
            tell_season(tx, change)?;
        }
        Ok(())
    }

    async fn compare(connection: &mut Connection, log: &TournamentLog, stream: &Resource) -> Result<Vec<String>> {
        let (Projected { summary, deadline, autopilot }, TournamentLog { id, state, rows, .. }) =
            (Self::summarize(log), log);
        // It fails if the row is missing.
        let (stored, mut listing) = (rows::summary(connection, *id).await?, listing(log, &summary)?);
        // An earlier release stored it without the fields that have a default.
        let completed = serde_json::from_str::<TournamentSummary>(&stored).and_then(|it| serde_json::to_string(&it));
        if completed.is_ok_and(|completed| completed == listing.summary) {
            listing.summary = stored;
        }
        let columns = store::check::tournament_columns(connection, *id, listing).await?;
        let seats: HashSet<_> = state.rounds().iter().flat_map(|round| round_rows(state, round)).collect();
        let entrants: HashSet<_> = state.entrants().iter().map(|entrant| entrant.id).collect();
        let mut found = differences([
            ("seats differ", HashSet::from_iter(seats::all(connection, *id).await?) == seats),
            ("visibility differs", stream.visibility == summary.visibility),
            ("entrants differ", entrants == rows.entrants.keys().copied().collect()),
            ("matches differ", compare::tables_agree(connection, state).await?),
            (
                "deadline differs",
                deadline.is_none() || jobs::exists(connection, RoundDeadline { id: (*id).into() }).await?,
            ),
            (
                "next step differs",
                autopilot.is_none() || jobs::exists(connection, AutopilotDue { id: (*id).into() }).await?,
            ),
            ("season differs", seasons::season_of(connection, *id).await? == summary.season_id),
            ("staff differ", compare::staff_agree(connection, stream).await?),
        ]);
        found.extend(columns.iter().map(|column| format!("its column {column} differs from its log")));
        Ok(found)
    }

    /// Names are not in the log, and who has access is left for the owner to set right.
    async fn prepare_repair(tx: &mut Tx, log: &TournamentLog) -> Result<()> {
        store::check::reset_tournament(tx, log.id).await?;
        seasons::set_season(tx, log.id, log.state.settings().season_id).await?;
        for (id, (round, table)) in table_numbers(&log.state) {
            store::check::place_match(tx, id, round, table).await?;
        }
        Ok(())
    }
}

async fn reschedule<J: Job>(tx: &mut Tx, job: J, before: Option<Time>, after: Option<Time>) -> Result<()> {
    match after {
        due if due == before => Ok(()),
        Some(at) => jobs::schedule(tx, &[job], at.max(tx.now)).await,
        None => jobs::cancel(tx, job).await,
    }
}

/// A season caches its tournaments' final placings and names, and reads them again after an event of its own.
fn tell_season(tx: &mut Tx, change: &Change<'_, Tournament>) -> Result<()> {
    use TournamentEvent as E;
    let (tournament_id, before, after) = (change.log.id, change.before.map(|it| &it.summary), &change.after.summary);
    let (from, to) = (before.and_then(|summary| summary.season_id), after.season_id);
    let has_placings = before.into_iter().chain([after]).any(|summary| summary.status == TournamentStatus::Finished);
    let leaves_placings =
        |event: &E| matches!(event, E::Announced { .. } | E::SeatTokenIssued { .. } | E::StaffChanged { .. });
    let news = if from != to {
        vec![
            (from, SeasonEvent::TournamentRemoved { tournament_id }),
            (to, SeasonEvent::TournamentAdded { tournament_id }),
        ]
    } else if has_placings && !change.events.iter().all(|logged| leaves_placings(&logged.event)) {
        vec![(to, SeasonEvent::ResultsChanged { tournament_id })]
    } else {
        Vec::new()
    };
    let actor = change.events.first().map_or(Actor::Herald, |logged| logged.actor);
    for (season, event) in news.into_iter().filter_map(|(season, event)| Some((season?, event))) {
        store::log::append_afterwards(tx, season, actor, &event)?;
    }
    Ok(())
}

/// Standings are worked out when somebody asks. Only the final ones are kept, for seasons and players' histories.
fn listing(log: &TournamentLog, summary: &TournamentSummary) -> Result<Listing> {
    let standings = if summary.status == TournamentStatus::Finished { log.state.standings() } else { Vec::new() };
    let (ranking, ranks) = standings.iter().map(|line| (line.entrant_id, i64::from(line.rank))).unzip();
    let (name, status, rated) = (summary.name.clone(), summary.status, log.state.settings().rated);
    let disqualified = standings.iter().filter(|line| line.status == EntrantStatus::Disqualified);
    let disqualified = disqualified.map(|line| line.entrant_id).collect();
    let (game, summary) = (summary.game, serde_json::to_string(summary)?);
    Ok(Listing { name, game, status, rated, summary, ranking, ranks, disqualified })
}

/// A result touches only its table's rows, so it costs the same in a hall of any size.
struct SeatChanges {
    cleared_rounds: Vec<u16>,
    rows: Vec<SeatRow>,
}

impl SeatChanges {
    fn of(change: &Change<'_, Tournament>) -> Self {
        use TournamentEvent as E;
        let (state, mut rounds, mut tables) = (&change.log.state, BTreeSet::new(), BTreeSet::new());
        if change.before.is_none() {
            rounds.extend(state.rounds().iter().map(|round| round.number));
        }
        for logged in change.events {
            match &logged.event {
                E::RoundSeated { seating, .. } | E::RoundReseated { seating, .. } => rounds.insert(seating.round),
                E::RoundUndone { round, .. } | E::SeatsChanged { round, .. } => rounds.insert(*round),
                E::TableFinished { round, table, .. }
                | E::TableCorrected { round, table, .. }
                | E::TableAbandoned { round, table, .. } => tables.insert((*round, table.number)),
                _ => false,
            };
        }
        let whole = rounds.iter().flat_map(|&number| state.round(number)).flat_map(|round| round_rows(state, round));
        let single = tables
            .into_iter()
            .filter(|(round, _)| !rounds.contains(round))
            .filter_map(|(round, number)| Some(table_rows(state, round, state.round(round).ok()?.table(number).ok()?)));
        Self { rows: whole.chain(single.flatten()).collect(), cleared_rounds: rounds.into_iter().collect() }
    }
}

fn round_rows<'a>(state: &'a Tournament, round: &'a Round) -> impl Iterator<Item = SeatRow> + 'a {
    let byes = round.byes.iter().map(|&entrant| bye_row(state, round.number, entrant));
    byes.chain(round.tables.iter().flat_map(|table| table_rows(state, round.number, table)))
}

fn table_rows<'a>(state: &'a Tournament, round: u16, table: &'a Table) -> impl Iterator<Item = SeatRow> + 'a {
    table.seating.entrants.iter().zip(0..=u8::MAX).map(move |(&entrant, seat)| SeatRow {
        match_id: Some(table.seating.match_id),
        table: Some(table.seating.number.into()),
        seat: Some(seat.into()),
        place: table.played(seat.into()).map(|finish| finish.place.into()),
        ..bye_row(state, round, entrant)
    })
}

fn bye_row(state: &Tournament, round: u16, entrant_id: Uuid) -> SeatRow {
    let by_bot = state.entrant(entrant_id).is_ok_and(|entrant| entrant.bot.is_some());
    SeatRow { entrant_id, round: round.into(), by_bot, ..SeatRow::default() }
}
