//! Trying a rule version before playing it.

use herald_domain::{
    dominion::Card,
    solo::{self, Kingdoms, MAX_GAMES, RuleChanges, Simulation},
    text::Name,
};
use rand::RngExt;

use super::{rules, start::bad_kingdom};
use crate::{services::prelude::*, texts::message};

const DEFAULT_GAMES: u32 = 2_000;

/// What to simulate.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SoloSimulationRequest {
    /// A rule version: one of the designer's, or one of yours.
    pub rules: Name,
    /// Changes to try on top of it. They are not stored.
    #[serde(default)]
    pub changes: RuleChanges,
    /// The kingdom of every game. Without one, each game draws its own from the three sets of 2009.
    #[schema(min_items = 1, max_items = 30)]
    pub kingdom: Option<Vec<Card>>,
    #[schema(minimum = 1, maximum = 10_000, default = 2000)]
    pub games: Option<u32>,
    /// The same request with the same seed gives the same answer. Without one, a seed is drawn.
    pub seed: Option<u64>,
}

pub async fn simulate(app: &App, caller: &Caller, request: SoloSimulationRequest) -> Result<Simulation> {
    let games = request.games.unwrap_or(DEFAULT_GAMES);
    if !(1..=MAX_GAMES).contains(&games) {
        return Err(Error::invalid("/games", message!("detail.solo.games", most = MAX_GAMES)));
    }
    let owner = caller.account(Action::Read).ok();
    let base = rules::named(&mut *app.connection().await?, owner, &request.rules, "/rules").await?;
    let rules = rules::changed(base.rules, &request.changes, "/changes")?;
    let seed = request.seed.unwrap_or_else(|| app.rng().random::<u32>().into());
    let work = move || {
        let kingdoms = request.kingdom.as_deref().map_or(Kingdoms::Random, Kingdoms::Always);
        solo::simulate(&rules, kingdoms, games, seed)
    };
    app.compute(work).await?.map_err(bad_kingdom)
}
