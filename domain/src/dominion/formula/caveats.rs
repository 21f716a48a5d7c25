//! Says in words how far an analysis can be trusted.

use serde::{Deserialize, Serialize};

use super::{Analysis, Model};

/// Fewer games than this are thin evidence.
const ENOUGH_GAMES: usize = 30;
/// The usual line above which a Cook's distance is worth a look.
const SWAYING: f64 = 0.5;

/// What a caveat is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FitCaveatCode))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CaveatCode {
    TooFewGames,
    ThinEvidence,
    MixedRules,
    OneTurnCount,
    ModelsIndistinguishable,
    /// Another model was chosen than the recommended one.
    NotRecommended,
    WideInterval,
    InfluentialGame,
}

/// A reason for doubt.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FitCaveat))]
#[non_exhaustive]
pub struct Caveat {
    pub code: CaveatCode,
    pub message: String,
}

pub(super) fn of(analysis: &Analysis, model: Option<Model>, rule_versions: usize) -> Vec<Caveat> {
    let mut caveats = Vec::new();
    let mut say = |code, message| caveats.push(Caveat { code, message });
    let games = analysis.games;
    let Some(best) = model.and_then(|model| analysis.model(model)) else {
        say(CaveatCode::TooFewGames, "A formula needs at least two games.".to_owned());
        return caveats;
    };
    if games < ENOUGH_GAMES {
        say(CaveatCode::ThinEvidence, format!("{games} games are thin evidence. Take the formula as a first guess."));
    }
    if rule_versions > 1 {
        let message =
            format!("The games were played under {rule_versions} rule versions, which may score differently.");
        say(CaveatCode::MixedRules, message);
    }
    if analysis.par.len() == 1 {
        let message = "Every game has the same number of turns, so none shows what a turn is worth.";
        say(CaveatCode::OneTurnCount, message.to_owned());
    }
    if let Some(recommended) = analysis.recommended.filter(|&recommended| recommended != best.model) {
        say(CaveatCode::NotRecommended, format!("The recommended model for these games is {}.", recommended.name()));
    } else if !analysis.indistinguishable.is_empty() {
        let rivals: Vec<_> = analysis.indistinguishable.iter().copied().map(Model::name).collect();
        let message = format!("These games cannot tell {} from {}.", best.model.name(), rivals.join(" or "));
        say(CaveatCode::ModelsIndistinguishable, message);
    }
    if let Some(more @ 1..) = best.games_to_narrow_b {
        let noun = if more == 1 { "game" } else { "games" };
        say(CaveatCode::WideInterval, format!("About {more} more {noun} like these would narrow b to ±5%."));
    }
    if let Some(game) = best.influential.first().filter(|game| game.cooks_distance > SWAYING) {
        let (score, turns, distance) = (game.score, game.turns, game.cooks_distance);
        let message =
            format!("The game of {score} points in {turns} turns sways the fit: Cook's distance {distance:.2}.");
        say(CaveatCode::InfluentialGame, message);
    }
    caveats
}
