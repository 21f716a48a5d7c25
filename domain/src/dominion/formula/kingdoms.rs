//! Allows for the kingdom: each model is fitted to the score divided by the kingdom's par.

use serde::{Deserialize, Serialize};

use super::{Coefficients, Fit, Game, Intervals, Model, Sample, analysis::best, statistics::ROUNDING};

/// One model, in which the expected score is the kingdom's par times the model's value.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FitKingdomModel))]
#[non_exhaustive]
pub struct KingdomModel {
    pub model: Model,
    pub coefficients: Coefficients,
    pub intervals: Intervals,
    /// The leave-one-out error, in points.
    pub loo_rmse: f64,
}

/// Whether the kingdoms' pars explain the scores better than turns alone do.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FitByKingdom))]
#[non_exhaustive]
pub struct KingdomFit {
    /// The games whose kingdom has a par above 0. Every figure here is from them alone.
    pub games: usize,
    pub games_without_par: usize,
    /// The model that predicts best and does not reward slow play. Null under two games, as are the next three.
    pub recommended: Option<Model>,
    pub loo_rmse: Option<f64>,
    /// That of the model which is recommended for the same games without their pars.
    pub loo_rmse_turns_alone: Option<f64>,
    /// Whether the error is lower with the pars.
    pub helps: Option<bool>,
    /// Whether the two errors differ by more than chance would make them, by a paired t-test at 5%.
    pub clear: bool,
    pub models: Vec<KingdomModel>,
}

impl KingdomFit {
    /// Takes each game with its kingdom's par, if that is known.
    pub fn of(all: &[(Game, Option<f64>)]) -> Self {
        let known = all.iter().filter_map(|&(game, par)| Some((game, par.filter(|&par| par > 0.0)?)));
        let (games, pars): (Vec<Game>, Vec<f64>) = known.unzip();
        let squares =
            |fit: Fit| games.iter().zip(&pars).map(move |(&game, &par)| fit.held_out_error_in(game, par).powi(2));
        let rmse = |fit| (squares(fit).sum::<f64>() / games.len() as f64).sqrt();
        let fits = Model::ALL.iter().filter_map(|&model| Fit::in_units(model, &games, pars.iter().copied()).ok());
        let fits: Vec<_> = fits.map(|fit| (fit, rmse(fit))).collect();
        let (with, without) = (best(fits.iter().copied()), Fit::recommended(&games));
        let (loo_rmse, loo_rmse_turns_alone) = (with.map(rmse), without.map(|fit| fit.loo_rmse(&games)));
        let gap = with.zip(without).and_then(|(with, without)| {
            let gaps = squares(with).zip(&games).map(|(square, &game)| square - without.held_out_error(game).powi(2));
            gaps.collect::<Sample>().mean_interval()
        });
        let model = |&(fit, loo_rmse): &(Fit, f64)| {
            let formula = fit.formula();
            KingdomModel {
                model: formula.model,
                coefficients: formula.coefficients,
                intervals: fit.intervals(),
                loo_rmse,
            }
        };
        Self {
            games: games.len(),
            games_without_par: all.len() - games.len(),
            recommended: with.map(|fit| fit.formula().model),
            loo_rmse,
            loo_rmse_turns_alone,
            helps: loo_rmse.zip(loo_rmse_turns_alone).map(|(with, without)| with < without - ROUNDING),
            clear: gap.is_some_and(|gap| !gap.contains(0.0)),
            models: fits.iter().map(model).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(rows: &[(i32, i32, f64)]) -> Vec<(Game, Option<f64>)> {
        rows.iter().map(|&(score, turns, par)| (Game { id: None, score, turns }, Some(par))).collect()
    }

    #[test]
    fn the_error_is_that_of_fitting_again_without_each_game() {
        let all = games(&[(41, 18, 2.5), (74, 26, 3.4), (44, 25, 2.2), (60, 21, 4.0), (39, 19, 2.4)]);
        let points = |(game, par): (Game, Option<f64>)| (f64::from(game.turns), f64::from(game.score), par.unwrap());
        let square = |out: usize| {
            let others = || (0..5).filter(|&place| place != out).map(|place| points(all[place]));
            let b = others().map(|(x, y, par)| x * y / par).sum::<f64>() / others().map(|(x, ..)| x * x).sum::<f64>();
            let (turns, score, par) = points(all[out]);
            (score - b * par * turns).powi(2)
        };
        let ratio = KingdomFit::of(&all).models.into_iter().find(|it| it.model == Model::Ratio).unwrap();
        assert!((ratio.loo_rmse - ((0..5).map(square).sum::<f64>() / 5.0).sqrt()).abs() < 1e-9);
    }

    #[test]
    fn pars_help_only_where_the_scores_follow_them() {
        let verdict = |score: fn(i32, i32) -> i32| {
            let row = |place: i32| {
                (score(15 + place % 7, 2 + place % 3) + place % 2, 15 + place % 7, f64::from(2 + place % 3))
            };
            let fit = KingdomFit::of(&games(&(0..30).map(row).collect::<Vec<_>>()));
            (fit.helps, fit.clear)
        };
        assert_eq!(verdict(|turns, par| turns * par), (Some(true), true));
        assert_eq!(verdict(|turns, _| turns * 3), (Some(false), true));
    }

    #[test]
    fn a_game_without_a_usable_par_is_only_counted() {
        let mut all = games(&[(41, 18, 2.5), (50, 20, 0.0), (50, 20, -1.0)]);
        all.push((all[0].0, None));
        let fit = KingdomFit::of(&all);
        assert_eq!((fit.games, fit.games_without_par, fit.helps, fit.models.len()), (1, 3, None, 0));
    }
}
