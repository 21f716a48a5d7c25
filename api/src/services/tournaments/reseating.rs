//! Seating the last round again, and showing first who would move.

use std::collections::HashMap;

use herald_domain::{
    text::Reason,
    tournament::{Round, Seating, TableSeating, Tournament},
};
use rand::RngExt;
use sha2::{Digest, Sha256};

use super::{
    access::{manage, open},
    games,
    log::{LockedTournament, TournamentLog},
    round_view::{RoundPreview, RoundView},
    rounds::draw,
};
use crate::{services::prelude::*, texts::message};

const PLAN_LENGTH: usize = 16;

/// How to seat the last round again.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = RoundReseating)]
pub struct Reseating {
    /// Random by default.
    #[schema(maximum = 4_294_967_295_u32)]
    pub seed: Option<u32>,
    /// Make the round's cut again from today's results and entrants.
    #[serde(default)]
    pub recut: bool,
    /// A preview's `plan`, sent with its `seed`. Any other seating than the one previewed is then refused.
    #[schema(max_length = 16)]
    pub plan: Option<String>,
    pub reason: Option<Reason>,
}

/// The last round as it would be seated again.
#[derive(Debug, Serialize, ToSchema)]
pub struct ReseatingPreview {
    #[serde(flatten)]
    pub round: RoundPreview,
    /// Names this very seating.
    pub plan: String,
    /// Everyone whose table or seat would change, in entry order.
    pub moves: Vec<SeatMove>,
}

/// One entrant's change of place.
#[derive(Debug, Serialize, ToSchema)]
pub struct SeatMove {
    pub entrant_id: Uuid,
    pub name: String,
    /// Null for someone who is not in the round now.
    pub from: Option<RoundPlace>,
    /// Null for someone who would be left out.
    pub to: Option<RoundPlace>,
}

/// A seat at a table. Both are null for a bye.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct RoundPlace {
    pub table: Option<u16>,
    pub seat: Option<u8>,
}

/// Where everyone in a round is.
struct Places(HashMap<Uuid, RoundPlace>);

impl Places {
    fn of<'a>(tables: impl Iterator<Item = &'a TableSeating>, byes: &[Uuid]) -> Self {
        let mut places: HashMap<_, _> = byes.iter().map(|&id| (id, RoundPlace::default())).collect();
        for table in tables {
            let place = |(&id, seat)| (id, RoundPlace { table: Some(table.number), seat: Some(seat) });
            places.extend(table.entrants.iter().zip(0..=u8::MAX).map(place));
        }
        Self(places)
    }

    fn in_round(round: &Round) -> Self {
        Self::of(round.tables.iter().map(|table| &table.seating), &round.byes)
    }

    fn plan(&self) -> Result<String> {
        let mut places: Vec<_> = self.0.iter().collect();
        places.sort_unstable_by_key(|(id, _)| **id);
        let digest = Sha256::digest(serde_json::to_vec(&places)?);
        Ok(digest.iter().take(PLAN_LENGTH / 2).map(|byte| format!("{byte:02x}")).collect())
    }
}

impl Reseating {
    fn choice(&self, app: &App) -> Result<(u32, bool)> {
        if self.plan.as_ref().is_some_and(|plan| plan.len() > PLAN_LENGTH) {
            return Err(Error::invalid("/plan", message!("detail.tournament.plan")));
        }
        Ok((self.seed.unwrap_or_else(|| app.rng().random()), self.recut))
    }
}

impl ReseatingPreview {
    fn of(tournament: &TournamentLog, seating: &Seating) -> Result<Self> {
        let before = Places::in_round(tournament.state.round(seating.round)?);
        let after = Places::of(seating.tables.iter(), &seating.byes);
        let moves = tournament.state.entrants().into_iter().filter_map(|entrant| {
            let [from, to] = [&before, &after].map(|places| places.0.get(&entrant.id).copied());
            (from != to).then(|| SeatMove {
                entrant_id: entrant.id,
                name: tournament.name(entrant.id).into(),
                from,
                to,
            })
        });
        Ok(Self { round: RoundPreview::of(tournament, seating), moves: moves.collect(), plan: after.plan()? })
    }
}

pub async fn preview_reseating(
    app: &App,
    caller: &Caller,
    (id, number): (TournamentId, u16),
    reseating: Reseating,
) -> Result<ReseatingPreview> {
    reseating_of(app, &open(app, caller, Action::Manage, id).await?, number, reseating).await
}

/// As `preview_reseating`, for a caller who manages the tournament.
pub async fn reseating_of(
    app: &App,
    tournament: &Reading<Tournament>,
    number: u16,
    reseating: Reseating,
) -> Result<ReseatingPreview> {
    let how = reseating.choice(app)?;
    let begun = games::begun_so_far(&mut *app.connection().await?, &tournament.state, number).await?;
    let log = std::sync::Arc::clone(&tournament.log);
    app.lanes.play.run(move || ReseatingPreview::of(&log, &log.state.preview_reseating(number, &begun, how)?)).await?
}

pub async fn reseat_round(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, number): (TournamentId, u16),
    reseating: Reseating,
) -> Result<Done<RoundView>> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        let (how, reason) = (reseating.choice(app)?, reseating.reason.clone());
        let begun = games::begun(tx, &tournament.state, number).await?;
        draw(app, tx, caller, tournament, move |state| state.reseat_round(number, &begun, how, reason, new_id)).await?;
        match &reseating.plan {
            Some(plan) if *plan != Places::in_round(tournament.state.round(number)?).plan()? => {
                Err(Error::new(&codes::tournaments::PREVIEW_OUTDATED, message!("detail.tournament.outdated")))
            }
            _ => Ok(()),
        }
    };
    manage(app, caller, once, id, work, |tournament, ()| RoundView::of(tournament, number, app.now())).await
}
