use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use super::*;
use crate::dominion::{Card, KingdomRequest, designer_games};

fn games(pairs: &[(i32, i32)]) -> Vec<Game> {
    pairs.iter().map(|&(score, turns)| Game { id: None, score, turns }).collect()
}

fn designers() -> Vec<Game> {
    designer_games().iter().map(Game::from).collect()
}

#[track_caller]
fn near(value: f64, expected: f64, within: f64) {
    assert!((value - expected).abs() <= within, "{value} is not {expected}");
}

/// A game whose score is `truth`'s par with normal noise: 8 points, or 15% under `power`.
fn draw(truth: Formula, rng: &mut ChaCha8Rng) -> Game {
    let (turns, noise): (i32, f64) = (rng.random_range(14..=34), rng.sample(StandardNormal));
    let par = truth.par(turns);
    let score = if truth.model == Model::Power { par * (0.15 * noise).exp() } else { par + 8.0 * noise };
    Game { id: None, score: format!("{score:.0}").parse().unwrap(), turns }
}

fn truth(model: Model) -> Formula {
    let (a, b) = match model {
        Model::Constant => (Some(50.0), None),
        Model::Ratio => (None, Some(2.2)),
        Model::Linear => (Some(25.0), Some(1.2)),
        Model::Power => (Some(6.0), Some(0.7)),
    };
    Formula { model, coefficients: Coefficients { a, b } }
}

#[test]
fn the_designers_games_give_the_reference_figures() {
    let analysis = Analysis::of(&designers(), 3, 8);
    assert_eq!(analysis.recommended, Some(Model::Ratio));
    for (model, a, b, loo_rmse) in [
        (Model::Constant, Some(49.875), None, 12.6418),
        (Model::Ratio, None, Some([2.175_610, 1.870_341, 2.480_878]), 9.3454),
        (Model::Linear, Some(3.908_517), Some([2.009_464, -0.036_928, 4.055_855]), 10.1780),
        (Model::Power, Some(3.041_079), Some([0.890_716, 0.065_300, 1.716_132]), 9.8668),
    ] {
        let report = analysis.model(model).unwrap();
        near(report.loo_rmse, loo_rmse, 5e-5);
        assert_eq!((report.coefficients.a.is_some(), report.coefficients.b.is_some()), (a.is_some(), b.is_some()));
        near(report.coefficients.a.unwrap_or(0.0), a.unwrap_or(0.0), 5e-7);
        if let Some([b, low, high]) = b {
            near(report.coefficients.b.unwrap(), b, 5e-7);
            near(report.intervals.b.unwrap().low, low, 5e-7);
            near(report.intervals.b.unwrap().high, high, 5e-7);
        }
    }
    let duke_game = &analysis.model(Model::Ratio).unwrap().influential[0];
    assert_eq!(duke_game.score, 74);
    near(duke_game.cooks_distance, 0.94, 0.005);
    near(duke_game.without.b.unwrap(), 2.050_703, 5e-7);
}

#[test]
fn the_designers_games_are_called_thin_evidence() {
    use CaveatCode::*;
    let analysis = Analysis::of(&designers(), 3, 0);
    let codes: Vec<_> = analysis.caveats.iter().map(|caveat| caveat.code).collect();
    assert_eq!(codes, [ThinEvidence, MixedRules, ModelsIndistinguishable, WideInterval, InfluentialGame]);
    assert_eq!(analysis.model(Model::Ratio).unwrap().games_to_narrow_b, Some(38));
    assert_eq!(analysis.formula.unwrap().words, "A game's rating is the score divided by the turns. Par is 2.176.");
    assert_eq!((analysis.par.len(), analysis.par[0].turns, analysis.par[0].beaten_by), (13, 18, 40.0));
}

#[test]
fn the_closed_form_equals_fitting_again_without_each_game() {
    let all = designers();
    for &model in Model::ALL {
        let fit = Fit::new(model, &all).unwrap();
        for (index, &game) in all.iter().enumerate() {
            let mut others = all.clone();
            others.remove(index);
            let refitted = Fit::new(model, &others).unwrap().formula();
            near(fit.held_out_error(game), f64::from(game.score) - refitted.par(game.turns), 1e-9);
            near(fit.without(game).a.unwrap_or(0.0), refitted.coefficients.a.unwrap_or(0.0), 1e-9);
            near(fit.without(game).b.unwrap_or(0.0), refitted.coefficients.b.unwrap_or(0.0), 1e-9);
        }
    }
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    const RUNS: u32 = 4_000;
    let mut rng = ChaCha8Rng::seed_from_u64(2009);
    for (model, count) in Model::ALL.iter().copied().flat_map(|model| [(model, 8), (model, 60)]) {
        let truth = truth(model);
        let mut hits = [None::<u32>; 4];
        for _ in 0..RUNS {
            let games: Vec<_> = (0..count).map(|_| draw(truth, &mut rng)).collect();
            let (fit, next) = (Fit::new(model, &games).unwrap(), draw(truth, &mut rng));
            let covered = [
                fit.intervals().a.zip(truth.coefficients.a),
                fit.intervals().b.zip(truth.coefficients.b),
                Some((fit.confidence_band(20), truth.par(20))),
                Some((fit.prediction_band(next.turns), next.score.into())),
            ];
            for (hits, covered) in hits.iter_mut().zip(covered) {
                *hits = covered.map(|(interval, value)| hits.unwrap_or(0) + u32::from(interval.contains(value)));
            }
        }
        let rates: Vec<_> = hits.iter().flatten().map(|&hits| f64::from(hits) / f64::from(RUNS)).collect();
        println!("{model:?}, {count} games: {rates:?}");
        assert!(rates.iter().all(|rate| (0.93..=0.97).contains(rate)), "{model:?}, {count} games: {rates:?}");
    }
}

#[test]
fn many_games_tell_the_models_apart_and_need_no_more() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let games: Vec<_> = (0..5_000).map(|_| draw(truth(Model::Linear), &mut rng)).collect();
    let analysis = Analysis::of(&games, 1, 0);
    assert!([Some(Model::Linear), Some(Model::Power)].contains(&analysis.recommended));
    assert!(!analysis.indistinguishable.iter().any(|model| [Model::Constant, Model::Ratio].contains(model)));
    assert_eq!(analysis.model(Model::Linear).unwrap().games_to_narrow_b, Some(0));
}

#[test]
fn a_model_that_rewards_slow_play_is_shown_but_not_recommended() {
    let analysis = Analysis::of(&games(&[(60, 15), (51, 20), (40, 25), (31, 30)]), 1, 0);
    assert!(analysis.model(Model::Linear).unwrap().rewards_slow_play);
    assert_eq!(analysis.recommended, Some(Model::Constant));
}

#[test]
fn of_models_that_fit_perfectly_the_simplest_is_recommended() {
    assert_eq!(Analysis::of(&games(&[(30, 10), (60, 20), (90, 30)]), 1, 0).recommended, Some(Model::Ratio));
    assert_eq!(Analysis::of(&games(&[(7, 10), (7, 20), (7, 30)]), 1, 0).recommended, Some(Model::Constant));
}

#[test]
fn each_model_that_is_left_out_has_its_reason() {
    use Unsupported::*;
    let reasons = |pairs| Analysis::of(&games(pairs), 1, 0).left_out.iter().map(|out| out.reason).collect::<Vec<_>>();
    assert_eq!(reasons(&[]), [TooFewGames; 4]);
    assert_eq!(reasons(&[(41, 18)]), [TooFewGames; 4]);
    assert_eq!(reasons(&[(41, 18), (50, 20)]), [TooFewGames; 2]);
    assert_eq!(reasons(&[(41, 18), (50, 18), (45, 18)]), [OneTurnCount; 2]);
    assert_eq!(reasons(&[(41, 25), (50, 18), (45, 18)]), [RestsOnOneGame; 2]);
    assert_eq!(reasons(&[(0, 25), (50, 18), (45, 19)]), [ScoreNotPositive]);
    assert_eq!(reasons(&[(1, 998), (100, 999), (10_000, 1_000)]), [TooSteep]);
}

#[test]
fn extreme_games_never_give_nan_or_infinity() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let piles = [Card::COPPER, Card::SILVER, Card::GOLD];
    for _ in 0..5_000 {
        let count = rng.random_range(0..7);
        let mut pick = |values: &[i32]| values[rng.random_range(0..values.len())];
        let pairs: Vec<_> =
            (0..count).map(|_| (pick(&[-1_000, 0, 1, 1, 2, 10_000, 10_000]), pick(&[1, 2, 998, 999, 1_000]))).collect();
        let games = games(&pairs);
        let mut analysis = Analysis::of(&games, 1, 10);
        analysis.par.truncate(3);
        let mut shown = format!("{analysis:?}");
        for formula in Model::ALL.iter().map(|&model| Fit::new(model, &games).ok().map(|fit| fit.formula())) {
            let (first, second) = games.split_at(count / 2);
            let with_piles = games.iter().enumerate().map(|(index, &game)| (game, &piles[index % 4..]));
            shown += &format!("{:?}{:?}", Comparison::of(formula, first, second), CardEffects::of(formula, with_piles));
        }
        assert!(!shown.replace("influential", "").contains("inf") && !shown.contains("NaN"), "{pairs:?}: {shown}");
    }
}

#[test]
fn spreadsheet_formulas_bracket_negative_numbers() {
    let formula = Formula { model: Model::Linear, coefficients: Coefficients { a: Some(80.5), b: Some(-1.25) } };
    let wording = formula.wording();
    assert_eq!([wording.spreadsheet, wording.spreadsheet_par], ["=A2-(-1.25)*B2", "=80.5+(-1.25)*B2"]);
    assert!(wording.words.contains("plus 1.25 points"));
}

#[test]
fn two_groups_are_compared_by_welchs_interval() {
    let formula = Some(truth(Model::Constant));
    let (first, second) = (games(&[(40, 20), (42, 20), (44, 20)]), games(&[(50, 20), (56, 20), (53, 20), (61, 20)]));
    let comparison = Comparison::of(formula, &first, &second);
    assert_eq!((comparison.difference, comparison.verdict), (Some(13.0), Verdict::SecondRatesHigher));
    near(comparison.interval.unwrap().low, 5.910979, 1e-5);
    assert_eq!(Comparison::of(formula, &first, &first).verdict, Verdict::NoClearDifference);
    assert_eq!(Comparison::of(formula, &first[..1], &second).verdict, Verdict::TooFewGames);
}

#[test]
fn a_real_effect_is_found_and_a_card_seen_twice_tops_no_list() {
    let [witch, goons] = ["Witch", "Goons"].map(|name| Card::named(name).unwrap());
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let mut played = vec![(Game { id: None, score: 150, turns: 20 }, vec![goons]); 2];
    for seed in 0..1_000 {
        let (mut game, kingdom) =
            (draw(truth(Model::Constant), &mut rng), KingdomRequest::default().draw(seed).unwrap());
        game.score += if kingdom.contains(&witch) { 10 } else { 0 };
        played.push((game, kingdom));
    }
    let effects = CardEffects::of(Some(truth(Model::Constant)), played.iter().map(|(game, piles)| (*game, &piles[..])));
    let (first, last) = (&effects.cards[0], effects.cards.last().unwrap());
    assert_eq!((first.card, first.rank, last.card, last.rank), (witch, Some(1), goons, None));
    assert!(first.raw_interval.contains(10.0) && first.effect > 0.7 * first.raw_effect);
    assert!(last.effect < 0.1 * last.raw_effect);
}
