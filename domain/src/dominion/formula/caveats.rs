//! Says in words how far an analysis can be trusted.

use serde::{Deserialize, Serialize};

use super::{Analysis, Model};
use crate::{message, texts::Message};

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
    pub korean_message: String,
}

pub(super) fn of(analysis: &Analysis, model: Option<Model>, rule_versions: usize) -> Vec<Caveat> {
    let mut caveats = Vec::new();
    let mut say = |code, it: Message| caveats.push(Caveat { code, message: it.english(), korean_message: it.korean() });
    let games = analysis.games;
    let Some(best) = model.and_then(|model| analysis.model(model)) else {
        say(CaveatCode::TooFewGames, message!("caveat.too_few_games"));
        return caveats;
    };
    if games < ENOUGH_GAMES {
        say(CaveatCode::ThinEvidence, message!("caveat.thin_evidence", games));
    }
    if rule_versions > 1 {
        say(CaveatCode::MixedRules, message!("caveat.mixed_rules", rule_versions));
    }
    if analysis.par.len() == 1 {
        say(CaveatCode::OneTurnCount, message!("caveat.one_turn_count"));
    }
    if let Some(recommended) = analysis.recommended.filter(|&recommended| recommended != best.model) {
        say(CaveatCode::NotRecommended, message!("caveat.not_recommended", model = recommended.label()));
    } else if !analysis.indistinguishable.is_empty() {
        let rivals = Message::List(analysis.indistinguishable.iter().map(|it| it.label()).collect(), "between.rivals");
        say(
            CaveatCode::ModelsIndistinguishable,
            message!("caveat.indistinguishable", model = best.model.label(), rivals),
        );
    }
    if let Some(more @ 1..) = best.games_to_narrow_b {
        say(CaveatCode::WideInterval, message!("caveat.wide_interval", more));
    }
    if let Some(game) = best.influential.first().filter(|game| game.cooks_distance > SWAYING) {
        let (score, turns, distance) = (game.score, game.turns, format!("{:.2}", game.cooks_distance));
        say(CaveatCode::InfluentialGame, message!("caveat.influential_game", score, turns, distance));
    }
    caveats
}
