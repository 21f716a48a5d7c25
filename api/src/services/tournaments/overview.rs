//! Reading tournaments, one or a list.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use herald_domain::{
    rebellion::Mode,
    tournament::{
        EntrantStatus, EntryRules, Room, Round, RoundClock, Scoring, Stage, TournamentStatus, TournamentWarning,
        Visibility,
    },
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::{EntrantView, book::Book};
use crate::{
    app::App,
    auth::{Action, Caller},
    error::Result,
    services::{Page, Paging},
    store::{Connection, tournaments::rows},
};

/// A tournament in a list.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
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

/// A tournament with its settings and entrants.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Tournament)]
pub struct TournamentView {
    #[serde(flatten)]
    pub summary: TournamentSummary,
    /// The sequence number of its last event.
    pub version: u64,
    /// Draws the lots, and the seating of each round that is given no other.
    pub seed: u32,
    pub stages: Vec<Stage>,
    pub scoring: Scoring,
    pub room: Room,
    pub entry: EntryRules,
    /// Whether the results count towards the organizer's ratings.
    pub rated: bool,
    /// Everyone, in entry order.
    pub entrants: Vec<EntrantView>,
    pub warnings: Vec<TournamentWarning>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct TournamentFilter {
    /// List everyone's public tournaments, in place of your own. Without a credential that is all there is.
    #[serde(default)]
    pub public: bool,
    /// Only tournaments that have come this far.
    #[param(inline)]
    pub status: Option<TournamentStatus>,
}

impl RoundSummary {
    pub(super) fn of(round: &Round) -> Self {
        let &Round { number, stage, clock, .. } = round;
        Self { number, stage, tables: round.tables.len(), tables_playing: round.playing().count(), clock }
    }
}

impl TournamentSummary {
    pub(super) fn of(book: &Book) -> Self {
        let (state, settings) = (&book.state, book.state.settings());
        Self {
            id: book.id,
            name: settings.name.to_string(),
            status: state.status(),
            closed: state.is_closed(),
            visibility: settings.visibility,
            mode: settings.mode,
            player_reports: settings.player_reports,
            sign_up_open: state.is_sign_up_open() && book.facts.sign_up_code.is_some(),
            active_entrants: state.count(EntrantStatus::Active),
            waiting_entrants: state.count(EntrantStatus::Waiting),
            current_round: state.rounds().last().map(RoundSummary::of),
            created_at: book.facts.created_at,
        }
    }
}

impl TournamentView {
    pub(super) fn of(book: &Book) -> Self {
        let settings = book.state.settings();
        Self {
            summary: TournamentSummary::of(book),
            version: book.version,
            seed: book.state.seed(),
            stages: settings.stages.clone(),
            scoring: settings.scoring.clone(),
            room: settings.room,
            entry: settings.entry,
            rated: settings.rated,
            entrants: book.state.entrants().into_iter().map(|entrant| EntrantView::of(book, entrant)).collect(),
            warnings: book.state.warnings().into_iter().chain(shared_names(book)).collect(),
        }
    }
}

/// Someone who has left is no longer mistaken for anyone.
pub(super) fn shared_names(book: &Book) -> Vec<TournamentWarning> {
    let (mut groups, mut group_of) = (Vec::<Vec<Uuid>>::new(), HashMap::new());
    let entrants = book.state.entrants().into_iter();
    let staying = entrants.filter(|entrant| matches!(entrant.status, EntrantStatus::Active | EntrantStatus::Waiting));
    for row in staying.filter_map(|entrant| book.roster.get(&entrant.id)) {
        let group = *group_of.entry(&row.folded_name).or_insert(groups.len());
        groups.resize_with(group_of.len(), Vec::new);
        groups[group].push(row.id);
    }
    let shared = groups.into_iter().filter(|group| group.len() > 1);
    shared.map(|entrant_ids| TournamentWarning::SharedName { entrant_ids }).collect()
}

pub(super) async fn summary(connection: &mut Connection, id: Uuid) -> Result<TournamentSummary> {
    Ok(serde_json::from_str(&rows::summary(connection, id).await?)?)
}

pub async fn get(app: &App, caller: &Caller, id: Uuid) -> Result<TournamentView> {
    Book::read(app, caller, id, |book| Ok(TournamentView::of(&book))).await
}

pub async fn list(
    app: &App,
    caller: &Caller,
    filter: TournamentFilter,
    paging: &Paging,
) -> Result<Page<TournamentSummary>> {
    let account = if filter.public || *caller == Caller::Nobody { None } else { Some(caller.account(Action::Read)?) };
    let rows =
        rows::list(&mut *app.connection().await?, account, filter.status, paging.after()?, paging.fetch()).await?;
    let summaries =
        rows.iter().map(|json| serde_json::from_str(json)).collect::<Result<Vec<TournamentSummary>, _>>()?;
    paging.page(summaries, |last| last.id)
}
