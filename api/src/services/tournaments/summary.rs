//! The few facts about a tournament that lists and pages show.

use chrono::{DateTime, Utc};
use herald_domain::{
    rebellion::Mode,
    tournament::{
        Announcement, AutopilotStep, EntrantStatus, GameKind, Round, RoundClock, Tournament, TournamentStatus,
        Visibility,
    },
};

use crate::{services::prelude::*, store::tournaments::rows, streams::Aggregate};

/// A tournament in a list.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct TournamentSummary {
    pub id: Uuid,
    pub name: String,
    pub status: TournamentStatus,
    /// Whether the organizer has closed it.
    pub closed: bool,
    pub visibility: Visibility,
    /// How results come in, wherever a stage does not say.
    pub mode: Mode,
    /// Whether players may report their own table, for an opponent to confirm.
    pub player_reports: bool,
    /// Whether a sign-up link works now.
    pub sign_up_open: bool,
    pub active_entrants: usize,
    pub waiting_entrants: usize,
    /// The latest round, once one is seated.
    pub current_round: Option<RoundSummary>,
    pub created_at: DateTime<Utc>,
    #[serde(default)]
    pub game: GameKind,
    pub starts_at: Option<DateTime<Utc>>,
    /// The IANA name of the zone that it is held in.
    pub time_zone: Option<String>,
    pub venue: Option<String>,
    /// What staff have last told everyone, unless they have withdrawn it.
    pub announcement: Option<Announcement>,
    /// In an event that runs itself: what Herald will do next, once that has a time.
    pub next_step: Option<AutopilotStep>,
    /// The season that its placings count for.
    pub season_id: Option<Uuid>,
}

/// How far a round has come.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, ToSchema)]
pub struct RoundSummary {
    pub number: u16,
    pub stage: u8,
    pub tables: usize,
    /// How many of the tables have no result yet.
    pub tables_playing: usize,
    pub clock: RoundClock,
}

impl RoundSummary {
    pub(super) fn of(round: &Round) -> Self {
        let &Round { number, stage, clock, .. } = round;
        Self { number, stage, tables: round.tables.len(), tables_playing: round.playing().count(), clock }
    }
}

impl TournamentSummary {
    pub(super) fn of(id: Uuid, created_at: DateTime<Utc>, state: &Tournament, has_sign_up_code: bool) -> Self {
        let settings = state.settings();
        Self {
            id,
            name: settings.name.to_string(),
            status: state.status(),
            closed: state.is_closed(),
            visibility: settings.visibility,
            mode: settings.mode,
            player_reports: settings.player_reports,
            sign_up_open: state.is_sign_up_open() && has_sign_up_code,
            active_entrants: state.count(EntrantStatus::Active),
            waiting_entrants: state.count(EntrantStatus::Waiting),
            current_round: state.rounds().last().map(RoundSummary::of),
            created_at,
            game: settings.game,
            starts_at: settings.starts_at,
            time_zone: settings.time_zone.clone().map(String::from),
            venue: settings.venue.clone().map(String::from),
            announcement: state.announcement().cloned(),
            next_step: state.next_step(),
            season_id: settings.season_id,
        }
    }
}

/// From the tournament's row, for a transaction that has not loaded its log.
pub async fn stored_summary(connection: &mut Connection, id: Uuid) -> Result<TournamentSummary> {
    Ok(serde_json::from_str(&rows::summary(connection, id).await?)?)
}

/// Whether `table` is in a tournament whose players may report.
pub async fn lets_players_report<A: Aggregate>(connection: &mut Connection, table: &Log<A>) -> Result<bool> {
    let Some(tournament) = table.parent() else { return Ok(false) };
    Ok(stored_summary(connection, tournament).await?.player_reports)
}
