//! Weng-Lin ratings (Bradley-Terry, full pairing) over a run of tables.

use std::collections::HashMap;

use serde::Serialize;
use skillratings::{
    MultiTeamOutcome,
    weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team},
};
use uuid::Uuid;

/// What is known of a player's strength.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = PlayerRating))]
#[non_exhaustive]
pub struct Rating {
    /// `mu - 3 * sigma`: a strength that the player very likely has at least. It starts at 0.
    pub rating: f64,
    /// The estimate of strength. It starts at 25.
    pub mu: f64,
    /// The uncertainty of `mu`. It starts at 25/3.
    pub sigma: f64,
}

/// The ratings of some players.
#[derive(Debug, Clone, Default)]
pub struct Ratings(HashMap<Uuid, WengLinRating>);

impl Ratings {
    /// Takes in one table, as each player with their place. Tables must come in the order of play.
    pub fn record(&mut self, table: &[(Uuid, u8)]) {
        let before: Vec<_> =
            table.iter().map(|(player, _)| [self.0.get(player).copied().unwrap_or_default()]).collect();
        let outcomes = table.iter().map(|&(_, place)| MultiTeamOutcome::new(place.into()));
        let teams: Vec<_> = before.iter().map(<[_; 1]>::as_slice).zip(outcomes).collect();
        let after = weng_lin_multi_team(&teams, &WengLinConfig::new());
        self.0.extend(table.iter().map(|&(player, _)| player).zip(after.into_iter().flatten()));
    }

    /// A player's rating; the starting one if they have not played.
    pub fn of(&self, player: Uuid) -> Rating {
        let WengLinRating { rating: mu, uncertainty: sigma } = self.0.get(&player).copied().unwrap_or_default();
        Rating { rating: mu - 3.0 * sigma, mu, sigma }
    }
}
