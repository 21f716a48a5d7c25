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
    pub korean_message: String,
}

pub(super) fn of(analysis: &Analysis, model: Option<Model>, rule_versions: usize) -> Vec<Caveat> {
    let mut caveats = Vec::new();
    let mut say = |code, message, korean_message| caveats.push(Caveat { code, message, korean_message });
    let games = analysis.games;
    let Some(best) = model.and_then(|model| analysis.model(model)) else {
        say(
            CaveatCode::TooFewGames,
            "A formula needs at least two games.".to_owned(),
            "공식을 구하려면 적어도 두 판이 필요합니다.".to_owned(),
        );
        return caveats;
    };
    if games < ENOUGH_GAMES {
        say(
            CaveatCode::ThinEvidence,
            format!("{games} games are thin evidence. Take the formula as a first guess."),
            format!("{games}판은 근거로 삼기에 적습니다. 이 공식은 첫 추정으로만 보세요."),
        );
    }
    if rule_versions > 1 {
        say(
            CaveatCode::MixedRules,
            format!("The games were played under {rule_versions} rule versions, which may score differently."),
            format!("규칙 버전 {rule_versions}개의 기록이 섞여 있습니다. 버전마다 점수가 다르게 나올 수 있습니다."),
        );
    }
    if analysis.par.len() == 1 {
        say(
            CaveatCode::OneTurnCount,
            "Every game has the same number of turns, so none shows what a turn is worth.".to_owned(),
            "모든 판의 턴 수가 같아서 한 턴의 가치를 알 수 없습니다.".to_owned(),
        );
    }
    if let Some(recommended) = analysis.recommended.filter(|&recommended| recommended != best.model) {
        say(
            CaveatCode::NotRecommended,
            format!("The recommended model for these games is {}.", recommended.name()),
            format!("이 기록에는 {} 모형을 추천합니다.", recommended.korean_name()),
        );
    } else if !analysis.indistinguishable.is_empty() {
        let rivals = |name: fn(Model) -> &'static str, between| {
            analysis.indistinguishable.iter().copied().map(name).collect::<Vec<_>>().join(between)
        };
        say(
            CaveatCode::ModelsIndistinguishable,
            format!("These games cannot tell {} from {}.", best.model.name(), rivals(Model::name, " or ")),
            format!(
                "이 기록만으로는 {} 모형이 {} 모형보다 낫다고 할 수 없습니다.",
                best.model.korean_name(),
                rivals(Model::korean_name, ", ")
            ),
        );
    }
    if let Some(more @ 1..) = best.games_to_narrow_b {
        let noun = if more == 1 { "game" } else { "games" };
        say(
            CaveatCode::WideInterval,
            format!("About {more} more {noun} like these would narrow b to ±5%."),
            format!("비슷한 기록이 {more}판쯤 더 모이면 b의 오차가 ±5%로 줄어듭니다."),
        );
    }
    if let Some(game) = best.influential.first().filter(|game| game.cooks_distance > SWAYING) {
        let (score, turns, distance) = (game.score, game.turns, game.cooks_distance);
        say(
            CaveatCode::InfluentialGame,
            format!("The game of {score} points in {turns} turns sways the fit: Cook's distance {distance:.2}."),
            format!("{score}점 {turns}턴 기록 하나가 결과를 크게 좌우합니다(쿡의 거리 {distance:.2})."),
        );
    }
    caveats
}
