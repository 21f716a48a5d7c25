//! Penalties in points.

use herald_domain::{
    text::Reason,
    tournament::{Penalty, Points},
};

use super::{
    access::{manage, read},
    log::LockedTournament,
};
use crate::services::prelude::*;

/// Points to take from an entrant.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPenalty {
    pub entrant_id: Uuid,
    pub points: Points,
    /// The round that it counts in; the entrant's latest by default.
    #[schema(minimum = 1, maximum = 300)]
    pub round: Option<u16>,
    pub reason: Reason,
}

pub async fn give_penalty(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: TournamentId,
    new: NewPenalty,
) -> Result<Done<Penalty>> {
    let work = async |_: &mut Tx, tournament: &mut LockedTournament| {
        Ok(tournament.state.give_penalty(new.entrant_id, new.round, new.points, new.reason.clone())?)
    };
    manage(app, caller, once, id, work, |_, penalty| Ok(penalty)).await
}

pub async fn revoke_penalty(app: &App, caller: &Caller, (id, number): (TournamentId, u32)) -> Result<()> {
    let work = async |_: &mut Tx, tournament: &mut LockedTournament| Ok(tournament.state.revoke_penalty(number)?);
    manage(app, caller, Once::NONE, id, work, |_, ()| Ok(())).await?.fresh()
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PenaltyFilter {
    /// Only the penalties that count in this round.
    #[param(maximum = 65535)]
    pub round: Option<u16>,
}

pub async fn penalties(
    app: &App,
    caller: &Caller,
    id: TournamentId,
    round: Option<u16>,
    paging: Paging,
) -> Result<Page<Penalty>> {
    let wanted = move |penalty: &&Penalty| round.is_none_or(|round| round == penalty.round);
    read(app, caller, id, move |tournament| paging.slice(tournament.state.penalties().iter().filter(wanted).cloned()))
        .await
}
