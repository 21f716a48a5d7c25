//! Reading tournaments, one or a list.

use std::collections::HashMap;

use herald_domain::{
    rebellion::Bot,
    tournament::{
        Autopilot, Entrant, EntrantDetails, EntrantStatus, EntryRules, GameKind, Room, Scoring, Stage,
        TournamentStatus, TournamentWarning,
    },
};

use super::{
    access::{open, read, shared_json},
    log::TournamentLog,
    summary::TournamentSummary,
};
use crate::{services::prelude::*, shared_body::SharedBody, store::tournaments::rows};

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
    pub description: Option<String>,
    /// Null unless the event runs itself.
    pub autopilot: Option<Autopilot>,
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

/// Someone in a tournament.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Entrant)]
pub struct EntrantView {
    pub id: Uuid,
    pub name: String,
    /// The place in entry order, from 1. It never changes, and tells namesakes apart.
    pub number: u32,
    pub status: EntrantStatus,
    #[serde(flatten)]
    pub details: EntrantDetails,
    pub bot: Option<Bot>,
    /// The same person across the organizer's tournaments.
    pub player_id: Uuid,
    /// Whether Herald took them for an earlier player because of their name alone.
    pub linked_by_name: bool,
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
    /// Only tournaments of this game: `rebellion` unless given.
    #[serde(default = "default_game")]
    #[param(inline)]
    pub game: Option<GameKind>,
}

/// A released client asks for no game, and knows only this one. Pages ask for every game.
fn default_game() -> Option<GameKind> {
    Some(GameKind::default())
}

impl EntrantView {
    pub(super) fn of(tournament: &TournamentLog, entrant: &Entrant) -> Self {
        let &Entrant { id, number, status, bot, .. } = entrant;
        Self {
            id,
            name: tournament.name(id).to_owned(),
            number,
            status,
            details: entrant.details.clone(),
            bot,
            player_id: tournament.player_id(id),
            linked_by_name: tournament.rows.entrants.get(&id).is_some_and(|row| row.linked_by_name),
        }
    }

    pub fn find(tournament: &TournamentLog, id: Uuid) -> Result<Self> {
        Ok(Self::of(tournament, tournament.state.entrant(id)?))
    }
}

impl TournamentView {
    pub(super) fn of(tournament: &TournamentLog) -> Self {
        let settings = tournament.state.settings();
        Self {
            summary: tournament.summary(),
            version: tournament.version,
            seed: tournament.state.seed(),
            description: settings.description.clone().map(String::from),
            autopilot: settings.autopilot,
            stages: settings.stages.clone(),
            scoring: settings.scoring.clone(),
            room: settings.room,
            entry: settings.entry,
            rated: settings.rated,
            entrants: tournament
                .state
                .entrants()
                .into_iter()
                .map(|entrant| EntrantView::of(tournament, entrant))
                .collect(),
            warnings: tournament.state.warnings().into_iter().chain(shared_names(tournament)).collect(),
        }
    }
}

/// Someone who has left is no longer mistaken for anyone.
pub(super) fn shared_names(tournament: &TournamentLog) -> Vec<TournamentWarning> {
    let (mut groups, mut group_of) = (Vec::<Vec<Uuid>>::new(), HashMap::new());
    let entrants = tournament.state.entrants().into_iter();
    let staying = entrants.filter(|entrant| matches!(entrant.status, EntrantStatus::Active | EntrantStatus::Waiting));
    for row in staying.filter_map(|entrant| tournament.rows.entrants.get(&entrant.id)) {
        let group = *group_of.entry(&row.folded_name).or_insert(groups.len());
        groups.resize_with(group_of.len(), Vec::new);
        groups[group].push(row.id);
    }
    let shared = groups.into_iter().filter(|group| group.len() > 1);
    shared.map(|entrant_ids| TournamentWarning::SharedName { entrant_ids }).collect()
}

pub async fn get(app: &App, caller: &Caller, id: TournamentId) -> Result<TournamentView> {
    read(app, caller, id, |tournament| Ok(TournamentView::of(tournament))).await
}

/// As `get`, written as JSON.
pub async fn get_json(app: &App, caller: &Caller, id: TournamentId) -> Result<Versioned<SharedBody>> {
    let tournament = open(app, caller, Action::Read, id).await?;
    shared_json(app, &tournament, "tournament".into(), None, |tournament| Ok(TournamentView::of(tournament))).await
}

pub async fn list(
    app: &App,
    caller: &Caller,
    filter: TournamentFilter,
    paging: &Paging,
) -> Result<Page<TournamentSummary>> {
    let account = if filter.public || *caller == Caller::Nobody { None } else { Some(caller.account(Action::Read)?) };
    let rows =
        rows::list(&mut *app.connection().await?, account, filter.status, filter.game, paging.after()?, paging.fetch())
            .await?;
    let summaries =
        rows.iter().map(|json| serde_json::from_str(json)).collect::<Result<Vec<TournamentSummary>, _>>()?;
    paging.page(summaries, |last| last.id)
}
