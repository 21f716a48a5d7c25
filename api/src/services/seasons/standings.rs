//! A season's table. It is worked out when somebody asks, once for each version.

use std::{collections::HashMap, sync::Arc};

use herald_domain::season::Standing;

use super::{log::SeasonLog, overview::open};
use crate::{
    services::{players::usual_name, prelude::*},
    shared_body::SharedBody,
};

/// A season's table, from its finished tournaments.
#[derive(Debug, Serialize, ToSchema)]
pub struct SeasonStandings {
    pub items: Vec<SeasonStanding>,
    /// Null unless `limit` or `cursor` asked for a page and another follows.
    #[schema(required = true)]
    pub next_cursor: Option<String>,
}

/// One player in a season's table.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct SeasonStanding {
    /// The name that they have entered this season's tournaments under most.
    pub name: String,
    #[serde(flatten)]
    pub line: Standing,
}

pub fn lines(SeasonLog { state, rows, memo, .. }: &SeasonLog) -> Result<Arc<[SeasonStanding]>> {
    memo.get((), || {
        let mut uses = HashMap::<Uuid, Vec<(&str, bool)>>::new();
        for (placing, (name, by_hand)) in
            rows.values().flat_map(|tournament| tournament.placings.iter().zip(&tournament.names))
        {
            if let Some(player) = placing.player_id {
                uses.entry(player).or_default().push((name, *by_hand));
            }
        }
        let named = |line: Standing| {
            let name = usual_name(uses.get(&line.player_id).into_iter().flatten().copied());
            SeasonStanding { name: name.to_owned(), line }
        };
        let placings = rows.iter().map(|(&id, tournament)| (id, tournament.placings.as_slice()));
        Ok(state.settings.standings(placings).into_iter().map(named).collect())
    })
}

/// The whole `SeasonStandings` as JSON.
pub async fn standings(app: &App, caller: &Caller, id: SeasonId) -> Result<Versioned<SharedBody>> {
    let season = open(app, caller, Action::Read, id).await?;
    let write = |season: &SeasonLog| {
        Ok(serde_json::to_vec(&SeasonStandings { items: lines(season)?.to_vec(), next_cursor: None })?.into())
    };
    let value = app.streams.view(&season, "standings".into(), None, async || season.compute(write).await).await?;
    Ok(Versioned { version: season.version, value })
}

pub async fn standings_page(
    app: &App,
    caller: &Caller,
    id: SeasonId,
    paging: &Paging,
) -> Result<Versioned<SeasonStandings>> {
    let season = open(app, caller, Action::Read, id).await?;
    let lines = season.compute(lines).await?;
    let Page { items, next_cursor } = paging.slice(lines.iter())?;
    let value = SeasonStandings { items: items.into_iter().cloned().collect(), next_cursor };
    Ok(Versioned { version: season.version, value })
}
