//! Seeding a tournament by a season's standings, and entering the season's best.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use herald_domain::tournament::MAX_ENTRANTS;

use super::{
    access::{manage, open},
    enter::{EntrantForm, EntrantsAdded, enter},
    log::{LockedTournament, TournamentLog},
};
use crate::{
    services::{
        prelude::*,
        seasons::{self, SeasonStanding},
    },
    texts::message,
};

/// Which of a season's players to enter.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Qualifiers {
    /// The lowest rank that qualifies. All who share it do.
    #[schema(minimum = 1, maximum = 2048)]
    pub best: u16,
    /// A season with the tournament's owner. Without it, the tournament's own.
    pub season_id: Option<Uuid>,
}

/// A season's standings, as they were just before a command.
pub(super) struct SeasonTable(Arc<[SeasonStanding]>);

impl SeasonTable {
    /// For a caller who manages the tournament, and may read the season.
    pub async fn read(app: &App, caller: &Caller, id: TournamentId, season: Option<Uuid>) -> Result<Self> {
        let (tournament, refuse) =
            (open(app, caller, Action::Manage, id).await?, |why| Error::invalid("/season_id", why));
        let season = season.or(tournament.state.settings().season_id);
        let season = season.ok_or_else(|| refuse(message!("detail.season.none")))?;
        let season = seasons::open(app, caller, Action::Read, season.into()).await?;
        if season.access.owner != tournament.access.owner {
            return Err(refuse(message!("detail.season.other_owner")));
        }
        let lines = season.compute(seasons::lines).await?;
        if lines.is_empty() { Err(refuse(message!("detail.season.no_results"))) } else { Ok(Self(lines)) }
    }

    /// Those of the tournament's entrants who are in the table, from its top.
    pub fn order(&self, tournament: &TournamentLog) -> Vec<Uuid> {
        let entrants: HashMap<_, _> = tournament.rows.entrants.values().map(|row| (row.player_id, row.id)).collect();
        self.0.iter().filter_map(|item| entrants.get(&item.line.player_id).copied()).collect()
    }

    /// Someone who has only ever been disqualified has a rank, but has not earned a place.
    fn newcomers(&self, tournament: &TournamentLog, best: u16) -> Result<Vec<EntrantForm>> {
        let entered: HashSet<_> = tournament.rows.entrants.values().map(|row| row.player_id).collect();
        let form = |item: &SeasonStanding| {
            let name = item.name.parse().map_err(Error::internal)?;
            Ok(EntrantForm { player_id: Some(item.line.player_id), ..EntrantForm::named(name) })
        };
        (self.0.iter().take_while(|item| item.line.rank <= u32::from(best)))
            .filter(|item| item.line.events.iter().any(|result| result.place.is_some()))
            .filter(|item| !entered.contains(&item.line.player_id))
            .map(form)
            .collect()
    }
}

pub async fn enter_qualifiers(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: TournamentId,
    Qualifiers { best, season_id }: Qualifiers,
) -> Result<Done<EntrantsAdded>> {
    if !(1..=MAX_ENTRANTS).contains(&usize::from(best)) {
        return Err(Error::invalid("/best", message!("detail.season.best", most = MAX_ENTRANTS)));
    }
    let table = SeasonTable::read(app, caller, id, season_id).await?;
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        let forms = table.newcomers(tournament, best)?;
        let ids = enter(tx, tournament, forms).await?;
        if tournament.state.rounds().is_empty() && !ids.is_empty() {
            let order = table.order(tournament);
            tournament.state.set_seeding(order)?;
        }
        Ok(ids)
    };
    manage(app, caller, once, id, work, EntrantsAdded::of).await
}
