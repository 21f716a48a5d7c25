//! Statistics over stored matches.

use herald_domain::rebellion::{MAX_PLAYERS, MIN_PLAYERS, Mode, Statistics, Totals};

use crate::{services::prelude::*, store::matches::Among, texts::message};

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct StatisticsFilter {
    /// This tournament's matches, in place of yours.
    pub tournament_id: Option<Uuid>,
    /// With `true`, everyone's public matches in place of yours.
    pub public: Option<bool>,
    /// Only tables of this size.
    #[param(minimum = 2, maximum = 6)]
    pub players: Option<u8>,
    /// Only matches in this mode.
    #[param(inline)]
    pub mode: Option<Mode>,
    /// Only matches with a bot, or only those without.
    pub bots: Option<bool>,
}

pub async fn statistics(app: &App, caller: &Caller, filter: StatisticsFilter) -> Result<Statistics> {
    if filter.players.is_some_and(|players| !(MIN_PLAYERS..=MAX_PLAYERS).contains(&players)) {
        return Err(Error::new(&codes::INVALID_PARAMETER, message!("detail.match.seats")).with("parameter", "players"));
    }
    let connection = &mut *app.connection().await?;
    let among = match filter.tournament_id {
        Some(id) => {
            Among::Tournament(streams::access(connection, caller, Action::Read, Kind::Tournament, id).await?.root)
        }
        None if filter.public == Some(true) => Among::Public,
        None => Among::Account(caller.account(Action::Read)?),
    };
    let mut totals = Totals::default();
    store::matches::tallies(connection, among, filter.mode, filter.players, filter.bots, |tally| totals.add(tally))
        .await?;
    Ok(totals.statistics())
}
