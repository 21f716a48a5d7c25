//! Reading, editing, seeding and removing entrants.

use herald_domain::{text::Name, tournament::EntrantStatus};
use rand::seq::SliceRandom;

use super::{
    access::{manage, open, read},
    log::{LockedTournament, TournamentLog},
    overview::{EntrantView, TournamentView},
    players,
    season_table::SeasonTable,
};
use crate::{
    services::{patch::given, players::Roster, prelude::*},
    store::{
        credentials,
        idempotency::{Among, erase_mentions},
        tournaments::entrants as rows,
    },
    streams::Command,
    texts::message,
};

#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct EntrantFilter {
    /// Only those whose name holds this, whatever its case and spacing.
    #[param(value_type = Option<String>, min_length = 1, max_length = 100)]
    pub name: Option<Name>,
    /// Only those with this status.
    #[param(inline)]
    pub status: Option<EntrantStatus>,
}

/// What to change about an entrant. Fields that are left out stay as they are.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EntrantChange {
    pub name: Option<Name>,
    /// Erases the names that the entrant had until now, which the audit log and exports otherwise keep.
    #[serde(default)]
    pub erase_former_names: bool,
    pub checked_in: Option<bool>,
    /// 1 is the strongest. Null takes the seed away.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 4096)]
    pub seed: Option<Option<u32>>,
    /// The number of the table to stay at. Null frees the entrant.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<u16>, minimum = 1, maximum = 1024)]
    pub fixed_table: Option<Option<u16>>,
    /// Entrants who share a label are seated apart where possible.
    #[schema(max_items = 4)]
    pub keep_apart: Option<Vec<Name>>,
    /// Which of the organizer's players this is. Null makes them someone new.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Uuid>)]
    pub player_id: Option<Option<Uuid>>,
}

impl EntrantChange {
    /// The door can take a mistaken check-in back, and change nothing else.
    fn action(&self) -> Action {
        let Self { name, erase_former_names, checked_in, seed, fixed_table, keep_apart, player_id } = self;
        let others = [name.is_some(), seed.is_some(), fixed_table.is_some(), keep_apart.is_some(), player_id.is_some()];
        if checked_in.is_none() || *erase_former_names || others.contains(&true) {
            Action::Manage
        } else {
            Action::Admit
        }
    }
}

/// A new seeding: either an `order` or a rule to go `by`.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Seeding {
    /// Entrants, strongest first. Those left out have no seed.
    #[schema(max_items = 4096)]
    pub order: Option<Vec<Uuid>>,
    pub by: Option<SeedingRule>,
    /// For going by `season`: one with the tournament's owner, in place of its own.
    pub season_id: Option<Uuid>,
}

/// Seeds everyone by the organizer's ratings or at random, or those in a season's standings by these.
#[derive(Debug, Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SeedingRule {
    Rating,
    Random,
    Season,
}

pub async fn entrants(
    app: &App,
    caller: &Caller,
    id: TournamentId,
    filter: EntrantFilter,
    paging: Paging,
) -> Result<Page<EntrantView>> {
    read(app, caller, id, move |tournament| {
        let (after, part) =
            (paging.after::<u32>()?.unwrap_or(0), filter.name.as_deref().map_or(String::new(), rows::fold));
        let wanted = tournament.state.entrants().into_iter().filter(|entrant| {
            entrant.number > after
                && filter.status.is_none_or(|status| status == entrant.status)
                && tournament.rows.entrants.get(&entrant.id).is_some_and(|row| row.folded_name.contains(&part))
        });
        let views = wanted.take(paging.fetch() as usize).map(|entrant| EntrantView::of(tournament, entrant));
        paging.page(views.collect(), |last| last.number)
    })
    .await
}

pub async fn entrant(
    app: &App,
    caller: &Caller,
    (id, entrant): (TournamentId, Uuid),
) -> Result<Versioned<EntrantView>> {
    versioned(&*open(app, caller, Action::Read, id).await?, entrant)
}

fn versioned(tournament: &TournamentLog, entrant: Uuid) -> Result<Versioned<EntrantView>> {
    Ok(Versioned { version: tournament.version, value: EntrantView::find(tournament, entrant)? })
}

pub async fn change_entrant(
    app: &App,
    caller: &Caller,
    if_match: &IfMatch,
    (id, entrant): (TournamentId, Uuid),
    change: EntrantChange,
) -> Result<Versioned<EntrantView>> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        let mut details = tournament.state.entrant(entrant)?.details.clone();
        if_match.check(tournament.version)?;
        details.checked_in = change.checked_in.unwrap_or(details.checked_in);
        details.seed = change.seed.unwrap_or(details.seed);
        details.fixed_table = change.fixed_table.unwrap_or(details.fixed_table);
        details.keep_apart = change.keep_apart.clone().unwrap_or(details.keep_apart);
        tournament.state.edit_entrant(entrant, details)?;
        let name = change.name.as_deref().unwrap_or(tournament.name(entrant)).to_owned();
        if let Some(row) =
            tournament.rows.entrants.get_mut(&entrant).filter(|row| row.name != name || change.erase_former_names)
        {
            row.folded_name = rows::fold(&name);
            row.former_names.push(std::mem::replace(&mut row.name, name));
            if change.erase_former_names {
                // The audit log counts renames, so the list keeps its length.
                row.former_names.fill(row.name.clone());
                erase_mentions(tx, entrant, Among::Stream(id.into())).await?;
            }
            tournament.state.note_rename(entrant)?;
            players::link(tx, tournament, &[entrant]).await?;
        }
        match change.player_id {
            Some(player) => players::relink(tx, tournament, entrant, player).await,
            None => Ok(()),
        }
    };
    let answer = |tournament: &TournamentLog, ()| versioned(tournament, entrant);
    app.streams.change(Command { caller, action: change.action(), once: Once::NONE, id }, work, answer).await?.fresh()
}

pub async fn remove_entrant(app: &App, caller: &Caller, (id, entrant): (TournamentId, Uuid)) -> Result<()> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        tournament.state.remove_entrant(entrant)?;
        tournament.rows.entrants.remove(&entrant);
        credentials::revoke_seat_token(tx, id.into(), entrant).await?;
        erase_mentions(tx, entrant, Among::Stream(id.into())).await?;
        rows::delete(tx, id.into(), entrant).await
    };
    manage(app, caller, Once::NONE, id, work, |_, ()| Ok(())).await?.fresh()
}

pub async fn set_seeding(app: &App, caller: &Caller, id: TournamentId, seeding: Seeding) -> Result<TournamentView> {
    // Ratings are read before the lock is taken, since they may have to be worked out.
    let roster = match seeding.by {
        Some(SeedingRule::Rating) => {
            let owner = open(app, caller, Action::Manage, id).await?.access.owner;
            Some(Roster::of_owner(app, owner.unwrap_or_default()).await?)
        }
        _ => None,
    };
    let table = match (seeding.by, seeding.season_id) {
        (Some(SeedingRule::Season), season) => Some(SeasonTable::read(app, caller, id, season).await?),
        (_, Some(_)) => return Err(Error::invalid("/season_id", message!("detail.season.not_by_season"))),
        _ => None,
    };
    let work = async |_: &mut Tx, tournament: &mut LockedTournament| {
        let mut order: Vec<_> = tournament.state.entrants().iter().map(|entrant| entrant.id).collect();
        match (&seeding.order, seeding.by) {
            (Some(given), None) => order.clone_from(given),
            (None, Some(SeedingRule::Random)) => order.shuffle(&mut app.rng()),
            (None, Some(SeedingRule::Season)) => order = table.iter().flat_map(|it| it.order(tournament)).collect(),
            (None, Some(SeedingRule::Rating)) => {
                roster.iter().for_each(|it| sort_by_rating(it, tournament, &mut order))
            }
            _ => return Err(Error::invalid("/order", "Give either `order` or `by`.")),
        }
        Ok(tournament.state.set_seeding(order)?)
    };
    manage(app, caller, Once::NONE, id, work, |tournament, ()| Ok(TournamentView::of(tournament))).await?.fresh()
}

fn sort_by_rating(roster: &Roster, tournament: &TournamentLog, order: &mut [Uuid]) {
    let rating = |&id: &Uuid| roster.rating(tournament.state.settings().game, tournament.player_id(id)).rating;
    order.sort_by(|a, b| rating(b).total_cmp(&rating(a)));
}
