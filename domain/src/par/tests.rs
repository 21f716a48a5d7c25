//! Searches on small budgets. `benches/par.rs` runs them in full.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use super::*;
use crate::{
    dominion::{Card, formula::Model},
    engine::{Bot, Setup, Strategy},
    solo::Rules,
};

const DUKES: [&str; 8] = ["Smithy", "Duke", "Gardens", "Woodcutter", "Village", "Market", "Laboratory", "Moat"];

fn rules(changes: serde_json::Value) -> Rules {
    Rules::by_designer("SR091121b").unwrap().clone().changed(serde_json::from_value(changes).unwrap()).unwrap()
}

fn dukes(rules: &Rules) -> Setup {
    Setup::new(rules, &DUKES.map(|name| Card::named(name).unwrap())).unwrap()
}

fn stored<T: Serialize + DeserializeOwned>(checkpoint: &T) -> T {
    serde_json::from_str(&serde_json::to_string(checkpoint).unwrap()).unwrap()
}

fn finish(setup: &Setup, mut search: Search, between: fn(&Search) -> Search) -> Search {
    while !search.is_done() {
        let before = search.progress();
        search.step(setup);
        assert!(search.progress() >= before && search.found().is_some());
        search = between(&search);
    }
    search
}

fn report(versions: &[Rules], budget: u64, between: fn(Survey) -> Survey) -> BalanceReport {
    let mut survey = Survey::new(versions, 5, budget);
    loop {
        let before = survey.progress(versions);
        match survey.step(versions).unwrap() {
            Some(report) => return report,
            None => assert!((before..=1.0).contains(&survey.progress(versions))),
        }
        survey = between(survey);
    }
}

#[test]
fn a_short_search_finds_the_dukes_and_its_figure_holds_on_other_games() {
    let setup = dukes(&rules(json!({})));
    let search = finish(&setup, Search::new(1, 4_000_000), Search::clone);
    let (found, mut score, mut turns) = (search.found().unwrap(), 0, 0);
    assert!(found.par > 2.85 && search.spent() <= 4_000_000, "{search:?}");
    assert!(found.strategy.buy.iter().any(|buy| buy.card.name() == "Duke"));
    let bot = Bot::new(&setup, &found.strategy).unwrap();
    bot.play(99, 0..10_000, |game| (score, turns) = (score + game.score, turns + game.turns));
    let (again, interval) = (f64::from(score) / f64::from(turns), found.interval.unwrap());
    assert!((again - found.par).abs() < interval.high - interval.low, "{again} for {found:?}");
}

#[test]
fn a_search_depends_on_its_seed_and_not_on_being_stored() {
    let setup = dukes(&rules(json!({})));
    let whole = finish(&setup, Search::new(1, 1_500_000), Search::clone);
    assert_eq!(finish(&setup, Search::new(1, 1_500_000), stored), whole);
    assert_ne!(finish(&setup, Search::new(2, 1_500_000), Search::clone).found(), whole.found());
}

#[test]
fn free_turns_make_a_search_stall_and_dear_ones_make_it_rush() {
    let setup = dukes(&rules(json!({})));
    let turns_at = |cost| {
        let known = ideas::extremes(&setup, &Strategy::big_money());
        finish(&setup, Search::at_turn_cost(1, 700_000, cost, known), Search::clone).found().unwrap().turns
    };
    let (stalling, rushing) = (turns_at(0.0), turns_at(20.0));
    assert!(stalling > 28.0 && rushing < 18.0, "{stalling} and {rushing}");
}

#[test]
fn any_budget_and_any_rules_come_to_an_end_with_plain_numbers() {
    let gains = |card| json!({"first": vec![json!({"type": "gain", "card": card, "outside_supply": true}); 5]});
    for changes in [
        json!({"pile_size": 1, "empty_piles_to_end": 1, "removal_from_turn": 1}),
        json!({"pile_size": 20, "empty_piles_to_end": 10, "you_play": {"Laboratory": gains("Laboratory")}}),
        json!({"interactive": {"Moat": true}, "opponent_plays": {"Moat": gains("Curse")}}),
    ] {
        for budget in [0, 50_000] {
            let search = finish(&dukes(&rules(changes.clone())), Search::new(3, budget), stored);
            assert!(search.found().unwrap().par.is_finite() && search.spent() < 6_000_000, "{search:?}");
        }
    }
}

#[test]
fn a_report_answers_the_three_questions_for_two_versions() {
    let report = report(&[rules(json!({})), rules(json!({"pile_size": 5}))], 6_000_000, |survey| survey);
    let (first, smaller) = (&report.versions[0], report.difference.unwrap());
    assert_eq!((report.kingdoms, &first.example_kingdom), (12, &report.versions[1].example_kingdom));
    assert!(smaller.turns.unwrap().high < 0.0 && smaller.score.unwrap().high < 0.0);

    let linear = &first.models.iter().find(|it| it.model == Model::Linear).unwrap().winners;
    let turns: Vec<_> = linear.iter().map(|winners| winners.turns.unwrap().value).collect();
    assert!(turns.is_sorted_by(|one, next| one + 1e-9 >= *next) && turns[0] > turns[50] + 2.0, "{turns:?}");
    assert!(linear[10].verdict == Manner::Fair && linear[50].verdict == Manner::Rushing);
    assert_eq!(first.models[0].winners[0].turns, linear[0].turns, "`constant` is `linear` with b = 0");

    assert_eq!(first.cards.iter().map(|card| card.kingdoms).sum::<usize>(), 12 * 8);
    assert!(first.cards.len() >= 72 && first.cards.iter().all(|card| card.bought_in <= card.kingdoms));
    assert!(first.games.attack_cost.unwrap().value > 0.0 && first.games.provinces_lost.unwrap().low > 0.5);
}

#[test]
fn a_version_does_not_differ_from_itself_even_if_the_survey_is_stored() {
    let versions = [rules(json!({})), rules(json!({}))];
    let whole = report(&versions, 200_000, |survey| survey);
    assert_eq!(report(&versions, 200_000, |survey| stored(&survey)), whole);
    let par = whole.difference.unwrap().par.unwrap();
    assert_eq!((par.low, par.high), (0.0, 0.0));
}

#[test]
fn rules_that_the_engine_cannot_play_are_refused_before_any_game() {
    let platinum = json!({"first": [{"type": "gain", "card": "Platinum", "outside_supply": true}]});
    let versions = [rules(json!({"you_play": {"Moat": platinum}}))];
    let refused = Survey::new(&versions, 1, TURNS_IN_A_MINUTE * 20).check(&versions);
    assert!(refused.unwrap_err().cause.contains("Platinum"));
}
