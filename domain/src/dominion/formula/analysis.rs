//! Fits every model and recommends one.

use serde::Serialize;

use super::{
    Caveat, Fit, Game, KingdomFit, Model, ModelReport, Par, Unsupported, Wording, caveats,
    statistics::{ROUNDING, Sample},
};

/// A model that the games cannot support.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FitLeftOut))]
#[non_exhaustive]
pub struct LeftOut {
    pub model: Model,
    pub reason: Unsupported,
    pub message: String,
}

/// What some games say about points and turns.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FitAnalysis))]
#[non_exhaustive]
pub struct Analysis {
    /// How many games were fitted.
    pub games: usize,
    /// The model with the lowest leave-one-out error that does not reward slow play. Null under two games.
    pub recommended: Option<Model>,
    /// The recommended model's formula.
    pub formula: Option<Wording>,
    /// The models that these games cannot tell from the recommended one.
    pub indistinguishable: Vec<Model>,
    /// Why the answer should not be trusted too far.
    pub caveats: Vec<Caveat>,
    pub models: Vec<ModelReport>,
    pub left_out: Vec<LeftOut>,
    /// The recommended model's score to beat, from the shortest game's turns to the longest's.
    pub par: Vec<Par>,
    /// Only with `allow_for_kingdom`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_kingdom: Option<KingdomFit>,
    /// How many games in Herald were given up that the filter would have chosen. Many of them mean that the fit sees
    /// only the games that went well. Only for stored playtests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given_up: Option<u64>,
}

impl Fit {
    /// The fit that [`Analysis`] recommends. Of two that predict equally well, it is the simpler.
    pub fn recommended(games: &[Game]) -> Option<Self> {
        best(
            Model::ALL
                .iter()
                .copied()
                .filter_map(|model| Self::new(model, games).ok())
                .map(|fit| (fit, fit.loo_rmse(games))),
        )
    }
}

pub(super) fn best(fits: impl Iterator<Item = (Fit, f64)>) -> Option<Fit> {
    let fair = fits.filter(|(fit, _)| !fit.formula().rewards_slow_play());
    fair.reduce(|best, next| if next.1 < best.1 - ROUNDING { next } else { best }).map(|(fit, _)| fit)
}

/// A paired t-test on the squared errors with which two models predict each held-out game.
fn predict_alike(one: &Fit, other: &Fit, games: &[Game]) -> bool {
    let gap = |&game: &Game| one.held_out_error(game).powi(2) - other.held_out_error(game).powi(2);
    games.iter().map(gap).collect::<Sample>().mean_interval().is_none_or(|interval| interval.contains(0.0))
}

impl Analysis {
    /// Fits `games`, which were played under so many `rule_versions`, and lists the last `residuals` of them.
    pub fn of(games: &[Game], rule_versions: usize, residuals: usize) -> Self {
        let (mut fits, mut left_out) = (Vec::new(), Vec::new());
        for &model in Model::ALL {
            match Fit::new(model, games) {
                Ok(fit) => fits.push(fit),
                Err(reason) => left_out.push(LeftOut { model, reason, message: reason.to_string() }),
            }
        }
        let models: Vec<_> = fits.iter().map(|fit| fit.report(games, residuals)).collect();
        let best = best(fits.iter().copied().zip(models.iter().map(|report| report.loo_rmse)));
        let recommended = best.map(|fit| fit.formula().model);
        let rivals = fits.iter().filter(|fit| Some(fit.formula().model) != recommended);
        let alike = rivals.filter(|rival| best.is_some_and(|best| predict_alike(&best, rival, games)));
        let mut analysis = Self {
            games: games.len(),
            recommended,
            formula: best.map(|fit| fit.formula().wording()),
            indistinguishable: alike.map(|fit| fit.formula().model).collect(),
            caveats: Vec::new(),
            models,
            left_out,
            par: best.map(|fit| fit.par_table(games)).unwrap_or_default(),
            by_kingdom: None,
            given_up: None,
        };
        analysis.caveats = caveats::of(&analysis, recommended, rule_versions);
        analysis
    }

    /// The caveats for someone who uses `model`, which need not be the recommended one.
    pub fn caveats_of(&self, model: Model, rule_versions: usize) -> Vec<Caveat> {
        caveats::of(self, Some(model), rule_versions)
    }

    pub fn model(&self, model: Model) -> Option<&ModelReport> {
        self.models.iter().find(|report| report.model == model)
    }
}
