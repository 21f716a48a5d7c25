//! Bots' runs: the reference cases, the answer, and the limits.

use std::num::NonZero;

use super::*;

const PLAIN: [&str; 8] = ["Smithy", "Duke", "Gardens", "Woodcutter", "Village", "Market", "Laboratory", "Moat"];

fn play(request: Value, budget: Budget) -> Result<BotReport, Invalid> {
    let run: BotRun = serde_json::from_value(request).unwrap();
    run.play(Rules::by_designer(&run.rules).unwrap(), 1, budget, &|_| {})
}

/// Big money on a plain kingdom, with these fields changed.
fn request(fields: Value) -> Value {
    let mut request = json!({"rules": "SR091122", "kingdom": PLAIN, "games": 200, "strategy": Strategy::big_money()});
    request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    request
}

fn run(fields: Value) -> BotReport {
    play(request(fields), Budget::default()).unwrap()
}

fn with(first: &[&str]) -> Vec<Card> {
    first.iter().chain(&PLAIN).take(8).map(|name| card(name)).collect()
}

fn reference_cases_hold(games: u32) {
    let cases = include_str!("../../../../tests/cases/bots.jsonl");
    assert_eq!(cases.lines().count(), 15);
    for line in cases.lines() {
        let mut case: Value = serde_json::from_str(line).unwrap();
        case["request"]["games"] = games.into();
        let report =
            json!(play(case["request"].take(), Budget { games, turns: 1 << 40, ..Budget::default() }).unwrap());
        let (name, answer) = (&case["name"], &case["answer"]);
        for figure in ["turns", "score"] {
            let of = |answer: &Value| ["mean", "sd"].map(|part| answer[figure][part].as_f64().unwrap());
            let ([mean, sd], [found, found_sd]) = (of(answer), of(&report));
            let allowed = 4.5 * sd * (1.0 / f64::from(games) + 1.0 / answer["games"].as_f64().unwrap()).sqrt() + 0.001;
            println!("{name} {figure}: {found:.3} for {mean}, within {allowed:.3}");
            assert!((found - mean).abs() <= allowed, "{name}: {figure} is {found}, not {mean} ± {allowed}");
            assert!((found_sd - sd).abs() <= 0.05 * sd + 0.05, "{name}: the sd of {figure} is {found_sd}, not {sd}");
        }
    }
}

#[test]
fn the_reference_cases_hold() {
    reference_cases_hold(10_000);
}

#[test]
#[ignore = "six million games"]
fn the_reference_cases_hold_closely() {
    reference_cases_hold(400_000);
}

#[test]
fn a_seed_gives_one_answer_on_any_number_of_threads_and_for_any_order_of_the_kingdom() {
    let mut kingdom = with(&["Witch", "Swindler", "Embargo"]);
    let on = |threads, kingdom: &[Card], seed| {
        let budget = Budget { threads: NonZero::new(threads).unwrap(), ..Budget::default() };
        play(request(json!({"games": 1500, "kingdom": kingdom, "seed": seed})), budget).unwrap()
    };
    let first = on(1, &kingdom, 7);
    kingdom.reverse();
    assert_eq!(on(3, &kingdom, 7), first);
    assert_ne!(on(1, &kingdom, 8).score, first.score);
}

#[test]
fn the_answer_adds_up_and_its_log_is_the_first_game() {
    let report = run(json!({"kingdom": with(&["Witch"])}));
    let Endings { provinces, piles, until, stopped } = report.endings;
    assert_eq!((provinces + piles, until, stopped), (200, 0, 0));
    assert_eq!(report.turns.histogram.iter().map(|it| it.games).sum::<u32>(), 200);
    assert!((report.deck[&Card::PROVINCE] * 6.0 + 3.0 - report.deck[&Card::CURSE] - report.score.mean).abs() < 1e-9);
    assert!(report.attacks_suffered > report.deck[&Card::CURSE] && report.provinces_lost > 0.0);

    let one = run(json!({"kingdom": with(&["Witch"]), "games": 1}));
    assert_eq!((&one.log, one.turns.sd), (&report.log, 0.0));
    assert_eq!(one.log.last().unwrap().turn, one.turns.max.unsigned_abs());
    assert_eq!(one.log[1].messages[0].en, "Turn 1 begins.");
    assert!(one.log.last().unwrap().messages.last().unwrap().en.ends_with("The game is over."));
}

#[test]
fn every_condition_of_a_buy_holds() {
    let bought = |entry: Value| {
        let buy = json!([entry, {"card": "Province"}, {"card": "Gold"}, {"card": "Silver"}]);
        let report = run(json!({"strategy": {"buy": buy}, "opponent": "none"}));
        report.deck.get(&card("Moat")).copied().unwrap_or(0.0)
    };
    assert_eq!(bought(json!({"card": "Moat", "max_owned": 3})), 3.0);
    assert_eq!(bought(json!({"card": "Moat", "turn_at_most": 2})), 2.0);
    assert_eq!(bought(json!({"card": "Moat", "turn_at_least": 2, "turn_at_most": 2})), 1.0);
    assert_eq!(bought(json!({"card": "Moat", "provinces_left_at_least": 9})), 0.0);
    assert_eq!(bought(json!({"card": "Moat", "provinces_left_at_most": 1})), 8.0);
    assert_eq!(bought(json!({"card": "Moat", "owning": {"card": "Gold", "at_least": 1}})), 8.0);
    assert_eq!(bought(json!({"card": "Moat", "owning": {"card": "Duchy", "at_least": 1}})), 0.0);
}

#[test]
fn a_game_that_nothing_ends_stops_at_the_last_turn() {
    let report = run(json!({"strategy": {"buy": []}, "opponent": "none", "games": 3}));
    assert_eq!((report.turns.min, report.turns.max, report.endings.stopped), (1000, 1000, 3));
    assert_eq!(report.log.len(), 101);
}

#[test]
fn rulings_that_feed_a_turn_for_ever_run_out() {
    let more = |card| json!({"first": vec![json!({"type": "gain", "card": card, "outside_supply": true}); 5]});
    for name in ["Laboratory", "Cellar", "Throne Room", "Mining Village"] {
        let report = run(json!({
            "kingdom": with(&["Cellar", "Throne Room", "Mining Village", "Laboratory"]),
            "changes": {"you_play": {name: more("Laboratory"), "Laboratory": more(name)}},
            "strategy": {"buy": [{"card": name}, {"card": "Laboratory"}]}, "opponent": "none", "games": 1,
        }));
        assert!((1000.0..1100.0).contains(&report.deck.values().sum::<f64>()), "{name}: {:?}", report.deck);
        assert_eq!(report.endings.stopped, 1);
    }
}

#[test]
fn a_bad_request_is_refused_with_its_place_and_cause() {
    let platinum =
        json!({"you_play": {"Moat": {"first": [{"type": "gain", "card": "Platinum", "outside_supply": true}]}}});
    for (fields, pointer, cause) in [
        (json!({"games": 0}), "/games", "0 is not from 1 to 100000"),
        (json!({"games": 100_001}), "/games", "100001 is not from 1 to 100000"),
        (json!({"games": 100_000, "strategy": {"buy": []}, "opponent": "none"}), "/games", "about 20000 or fewer"),
        (json!({"kingdom": with(&["Witch", "Goons"])}), "/kingdom/1", "does not play Goons"),
        (json!({"kingdom": with(&["Sentry"])}), "/kingdom/0", "does not play Sentry"),
        (json!({"kingdom": with(&["Gold"])}), "/kingdom", "Gold is listed twice or is not a kingdom pile"),
        (json!({"kingdom": with(&["Duke"])}), "/kingdom", "Duke is listed twice"),
        (json!({"kingdom": ["Smithy"]}), "/kingdom", "8 kingdom piles, not 1"),
        (json!({"changes": {"pile_size": 0}}), "/changes/pile_size", "0 is not from 1 to 20"),
        (json!({"changes": platinum}), "/rules", "does not play Platinum"),
        (json!({"until": {"provinces": 0}}), "/until/provinces", "0 is not from 1 to 20"),
        (json!({"strategy": {"buy": vec![json!({"card": "Gold"}); 41]}}), "/strategy/buy", "at most 40"),
        (json!({"strategy": {"buy": [], "play_order": ["Gold"]}}), "/strategy/play_order/0", "not an Action"),
    ] {
        let refused = play(request(fields), Budget::default()).unwrap_err();
        assert!(refused.pointer == pointer && refused.cause.contains(cause), "{refused:?}");
        let korean = crate::texts::Language::Korean;
        assert!(crate::texts::Catalogue::own().translate(&refused.cause.into(), korean).is_some());
    }
}

#[test]
fn a_run_warns_of_a_text_that_it_cannot_follow_and_of_a_card_that_the_game_lacks() {
    let designers = ["Spy", "Thief", "Pirate Ship", "Minion", "Masquerade", "Embargo"];
    assert_eq!(run(json!({"kingdom": with(&designers)})).warnings, []);

    let said = json!({"die": [{"on": [1, 2], "acts": [{"type": "say", "en": "Sing."}]}]});
    let report = run(json!({
        "changes": {"you_play": {"Moat": said, "Witch": said}},
        "strategy": {"buy": [{"card": "Wharf"}, {"card": "Province"}, {"card": "Gold"}, {"card": "Silver"}]},
    }));
    let warnings: Vec<_> = report.warnings.iter().map(|warning| (warning.code, warning.card.name())).collect();
    assert_eq!(warnings, [(WarningCode::SayIgnored, "Moat"), (WarningCode::CardNotInSupply, "Wharf")]);
    assert!(report.warnings[0].message.contains("\"Sing.\""));
    assert_eq!(report.score, run(json!({})).score);
}
