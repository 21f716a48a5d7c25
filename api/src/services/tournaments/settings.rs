//! Creating a tournament and changing its settings.

use herald_domain::{
    rebellion::Mode,
    season::Defaults,
    text::Name,
    tournament::{
        Autopilot, Description, EntryRules, GameKind, MAX_ENTRANTS, Refusal, Room, Scoring, Settings, Stage,
        Tournament, TournamentWarning, Venue, Visibility,
    },
};
use rand::RngExt;

use super::{
    access::manage,
    copy::Original,
    enter::{EntrantEntry, enter},
    log::{LockedTournament, TournamentLog},
    overview::TournamentView,
    season::{self, Admission},
};
use crate::{
    services::{patch::given, prelude::*, time_zones},
    store::tournaments::rows,
    texts::message,
};

/// A tournament to create. Only its name is required.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({
    "name": "Spring Cup",
    "entrants": ["하늘", "Bo", "Chi", "Dee", "Eun", "Finn", "Gu", "Hana", "Ian"],
    "mode": "counts",
    "stages": [{"kind": "swiss", "rounds": 3, "table_size": 4, "advance": 8}, {"kind": "knockout", "table_size": 4, "advance": 2}],
})))]
pub struct NewTournament {
    pub name: Name,
    /// `rebellion` by default. It cannot be changed later.
    pub game: Option<GameKind>,
    /// A season that you manage. The tournament then has that season's owner, staff and webhooks, and its defaults
    /// for what is left out here. A copy has its original's settings instead, and its season unless this is null.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Uuid>)]
    pub season_id: Option<Option<Uuid>>,
    /// An RFC 3339 time with its offset, such as `2030-05-04T14:00:00+09:00`.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub starts_at: Option<Time>,
    /// The IANA name of the zone that the event is held in, such as `Asia/Seoul`. Previews show the start in it.
    pub time_zone: Option<Name>,
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<String>, min_length = 1, max_length = 200)]
    pub venue: Option<Option<Venue>>,
    /// It may have several lines.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<String>, min_length = 1, max_length = 2000)]
    pub description: Option<Option<Description>>,
    /// Lets an online event run itself from `starts_at`, or else from when you seat round 1. Unless you give `entry`,
    /// it turns check-in on.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Autopilot>)]
    pub autopilot: Option<Option<Autopilot>>,
    /// Each a name, or an object with a name. More can be added later.
    #[serde(default)]
    #[schema(max_items = 4096)]
    pub entrants: Vec<EntrantEntry>,
    /// `private` by default.
    pub visibility: Option<Visibility>,
    /// `cards` by default.
    pub mode: Option<Mode>,
    /// One `single_table` by default, seated in entry order.
    #[schema(min_items = 1, max_items = 8)]
    pub stages: Option<Vec<Stage>>,
    pub scoring: Option<Scoring>,
    pub room: Option<Room>,
    pub entry: Option<EntryRules>,
    /// Whether players may report their own table, for an opponent to confirm. False by default.
    pub player_reports: Option<bool>,
    /// Whether the results count towards your ratings. True by default.
    pub rated: Option<bool>,
    /// The same seed gives the same lots and seatings. Random by default.
    #[schema(maximum = 4_294_967_295_u32)]
    pub seed: Option<u32>,
    /// A tournament that you manage. The new one gets its staff, and each setting that you leave out but the start.
    pub copy_of: Option<Uuid>,
    /// With `copy_of`, also enters its entrants, except the disqualified. Nobody is checked in.
    #[serde(default)]
    pub copy_entrants: bool,
}

/// Settings to change. Each field that is given replaces the whole of that setting, and null clears one that can be
/// empty.
#[derive(Debug, Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TournamentChange {
    pub name: Option<Name>,
    /// Joins a season that you manage and that has the same owner. Null leaves it. Neither changes other settings.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Uuid>)]
    pub season_id: Option<Option<Uuid>>,
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub starts_at: Option<Option<Time>>,
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<String>, min_length = 1, max_length = 100)]
    pub time_zone: Option<Option<Name>>,
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<String>, min_length = 1, max_length = 200)]
    pub venue: Option<Option<Venue>>,
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<String>, min_length = 1, max_length = 2000)]
    pub description: Option<Option<Description>>,
    /// Null takes over from Herald, at any moment.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Autopilot>)]
    pub autopilot: Option<Option<Autopilot>>,
    pub visibility: Option<Visibility>,
    /// Holds from the next table that is seated.
    pub mode: Option<Mode>,
    /// Stages that are over must be sent as they are.
    #[schema(min_items = 1, max_items = 8)]
    pub stages: Option<Vec<Stage>>,
    pub scoring: Option<Scoring>,
    pub room: Option<Room>,
    pub entry: Option<EntryRules>,
    pub player_reports: Option<bool>,
    pub rated: Option<bool>,
}

impl TournamentChange {
    fn over(self, mut settings: Settings) -> Result<Settings> {
        time_zones::check("/time_zone", self.time_zone.iter().flatten().next())?;
        settings.season_id = self.season_id.unwrap_or(settings.season_id);
        settings.starts_at = self.starts_at.unwrap_or(settings.starts_at);
        settings.time_zone = self.time_zone.unwrap_or(settings.time_zone);
        settings.venue = self.venue.unwrap_or(settings.venue);
        settings.description = self.description.unwrap_or(settings.description);
        settings.autopilot = self.autopilot.unwrap_or(settings.autopilot);
        settings.name = self.name.unwrap_or(settings.name);
        settings.visibility = self.visibility.unwrap_or(settings.visibility);
        settings.mode = self.mode.unwrap_or(settings.mode);
        settings.stages = self.stages.unwrap_or(settings.stages);
        settings.scoring = self.scoring.unwrap_or(settings.scoring);
        settings.room = self.room.unwrap_or(settings.room);
        settings.entry = self.entry.unwrap_or(settings.entry);
        settings.player_reports = self.player_reports.unwrap_or(settings.player_reports);
        settings.rated = self.rated.unwrap_or(settings.rated);
        Ok(settings)
    }
}

pub async fn create(app: &App, caller: &Caller, once: &Once, new: NewTournament) -> Result<Done<TournamentView>> {
    let account = caller.account(Action::Manage)?;
    let NewTournament {
        name,
        entrants,
        visibility,
        mode,
        stages,
        scoring,
        room,
        entry,
        player_reports,
        rated,
        seed,
        ..
    } = new;
    let chosen = TournamentChange {
        name: None,
        starts_at: Some(new.starts_at),
        season_id: None,
        time_zone: new.time_zone.map(Some),
        venue: new.venue,
        description: new.description,
        autopilot: new.autopilot,
        visibility,
        mode,
        stages,
        scoring,
        room,
        entry,
        player_reports,
        rated,
    };
    let original = Original::read(app, caller, new.copy_of, new.copy_entrants).await?;
    let seed = seed.unwrap_or_else(|| app.rng().random());
    app.once(once, async |tx| {
        let season_id = match (new.season_id, &original) {
            (None, Some(original)) => original.season(tx, caller).await?,
            (given, _) => given.flatten(),
        };
        let Admission { owner, defaults } = match season_id {
            Some(season) => season::admit(tx, caller, season).await?,
            None => Admission { owner: account, defaults: Defaults::default() },
        };
        let mut settings = match &original {
            Some(original) => original.settings(name.clone(), new.game)?,
            None => defaults.settings(name.clone(), new.game, mode),
        };
        settings.season_id = season_id;
        settings.entry.check_in |= new.autopilot.flatten().is_some();
        let state = Tournament::create(chosen.clone().over(settings)?, seed)?;
        let EntryRules { cap, check_in, .. } = state.settings().entry;
        if cap.is_none() && entrants.len() > MAX_ENTRANTS {
            return Err(Error::invalid("/entrants", message!("detail.tournament.entrants", most = MAX_ENTRANTS)));
        }
        quotas::take(app, tx, Quota::Tournaments, owner.into(), 1).await?;
        let mut tournament = begin(tx, new_id(), owner, state).await?;
        if let Some(original) = &original {
            original.fill(tx, account, &mut tournament).await?;
        }
        enter(tx, &mut tournament, entrants.iter().map(EntrantEntry::form).collect()).await?;
        // With check-in, fewer may turn up than are listed.
        if let (&[TournamentWarning::TableTooSmall { entrants, seats }], false) =
            (&*tournament.state.warnings(), check_in)
        {
            let cause = Refusal::TableTooSmall { entrants, seats };
            return Err(Error::invalid("/entrants", format!("{cause} in `stages`.")));
        }
        Ok(TournamentView::of(&*streams::save(tx, caller.actor(), tournament.log).await?))
    })
    .await
}

/// Makes the rows of a tournament that has no stored event yet. Its season, if it has one, must have admitted it.
pub(super) async fn begin(
    tx: &mut Tx,
    id: TournamentId,
    owner: AccountId,
    state: Tournament,
) -> Result<LockedTournament> {
    let log = TournamentLog::new(id.into(), id.into(), tx.now, state);
    streams::create(tx, &log, Some(owner), Visibility::Private).await?;
    rows::insert(tx, id.into()).await?;
    if let season @ Some(_) = log.state.settings().season_id {
        store::seasons::set_season(tx, id.into(), season).await?;
    }
    Ok(LockedTournament {
        log,
        access: streams::lock(tx, &Caller::Herald, Action::Manage, Kind::Tournament, id.into()).await?,
    })
}

pub async fn change(
    app: &App,
    caller: &Caller,
    if_match: &IfMatch,
    id: TournamentId,
    change: TournamentChange,
) -> Result<TournamentView> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        if_match.check(tournament.version)?;
        let settings = change.clone().over(tournament.state.settings().clone())?;
        if settings.season_id != tournament.state.settings().season_id {
            season::transfer(tx, caller, tournament, settings.season_id).await?;
        }
        Ok(tournament.state.change_settings(settings)?)
    };
    manage(app, caller, Once::NONE, id, work, |tournament, ()| Ok(TournamentView::of(tournament))).await?.fresh()
}
