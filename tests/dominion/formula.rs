use herald_domain::dominion::designer_games;
use serde_json::json;

use super::{FORMULA, IMPORT, assert_near, each, log, log_designer_games};
use crate::support::{TestApp, assert_includes};

const FIT: &str = "/v1/dominion/fit";

#[tokio::test]
async fn the_designers_games_recommend_ratio_whether_stored_or_sent() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    let stored = log_designer_games(&designer).await;
    log(&designer, json!({"score": 200, "turns": 20, "misplayed": true})).await;

    let fitted = designer.get(FORMULA).await.expect(200);
    let sent = app.nobody().post(FIT, json!({"games": designer_games()})).await.expect(200);
    assert_includes(&fitted, &sent);
    assert_includes(&sent, &json!({"games": 8, "recommended": "ratio", "formula": {"spreadsheet": "=A2/B2"}}));
    assert_eq!(each(&sent["models"], "model"), json!(["constant", "ratio", "linear", "power"]));
    assert!(
        each(&sent["caveats"], "code").as_array().unwrap().starts_with(&[json!("thin_evidence"), json!("mixed_rules")])
    );
    let ratio = &fitted["models"][1];
    assert_near(&ratio["coefficients"]["b"], 2.175_610, 5e-7);
    assert_near(&ratio["intervals"]["b"]["low"], 1.870_341, 5e-7);
    assert_near(&ratio["loo_rmse"], 9.3454, 5e-5);
    assert_near(&ratio["influential"][0]["cooks_distance"], 0.94, 0.005);
    assert_eq!(ratio["influential"][0]["id"], stored[3]["id"]);
    assert_eq!(each(&ratio["residuals"], "score"), json!([60, 39, 44, 74, 52, 45, 41, 44]));

    assert_eq!(designer.get(&format!("{FORMULA}?misplayed=include")).await.expect(200)["games"], 9);
    let narrowed = designer.get(&format!("{FORMULA}?rules=SR091121a&residuals=1")).await.expect(200);
    assert_eq!((&narrowed["games"], each(&narrowed["models"][0]["residuals"], "index")), (&json!(4), json!([3])));
}

#[tokio::test]
async fn degenerate_games_get_an_answer_from_every_route() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    for (player, games, models) in [
        ("none", vec![], 0),
        ("one", vec![(41, 18)], 0),
        ("equal", vec![(41, 18), (50, 18), (45, 18)], 2),
        ("zero", vec![(0, 18), (0, 20), (0, 22)], 3),
        ("negative", vec![(-1000, 1), (10_000, 1000), (-5, 22)], 3),
        ("wild", vec![(1, 1), (10_000, 2), (1, 1000)], 4),
    ] {
        for (score, turns) in games {
            log(&designer, json!({"score": score, "turns": turns, "player": player, "rules": "a", "kingdom": [format!("{score}")]})).await;
        }
        let get = async |route: &str| designer.get(&format!("{FORMULA}{route}player={player}")).await;
        let answer = get("?").await.expect(200);
        assert_eq!(
            [&answer["models"], &answer["left_out"]].map(|list| list.as_array().unwrap().len()),
            [models, 4 - models]
        );
        // JSON has no NaN: it would be written as null.
        assert!(each(&answer["models"], "loo_rmse").as_array().unwrap().iter().all(|error| error.is_number()));
        assert_eq!(get("/comparison?first=a&second=b&").await.expect(200)["verdict"], "too_few_games");
        get("/cards?").await.expect(200);
        for plot in ["/games.svg?", "/residuals.svg?"] {
            let svg = get(plot).await.text();
            assert!(svg.starts_with("<svg") && !svg.contains("NaN") && !svg.contains("inf"), "{player}: {svg}");
        }
    }
    let refused = designer.get(&format!("{FORMULA}/cards?player=zero&model=power")).await;
    assert_eq!(refused.problem(422, "model_unsupported")["reason"], "score_not_positive");
}

#[tokio::test]
async fn games_that_are_sent_are_bounded() {
    let app = TestApp::start().await;
    let bad = app.nobody().post(FIT, json!({"games": [{"score": 1, "turns": 1}, {"score": 1, "turns": 0}]})).await;
    assert_eq!(bad.problem(422, "invalid_field")["pointer"], "/games/1/turns");
    app.nobody().post(FIT, json!({"games": [], "residuals": 10_001})).await.problem(422, "invalid_field");
    app.nobody().upload(FIT, vec![b' '; (4 << 20) + 1]).await.problem(413, "body_too_large");
}

#[tokio::test]
async fn a_kinder_rule_version_and_a_strong_card_both_show() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    let mut table = "score,turns,rules,kingdom\n".to_owned();
    let other_piles = ["Moat", "Pawn", "Mine", "Duke", "Haven", "Wharf", "Spy"];
    for (game, other_pile) in (0..60).zip(other_piles.iter().cycle()) {
        let (turns, is_kind, has_witch) = (15 + game % 11, game % 2 == 0, game % 3 == 0);
        let score = 2 * turns + 8 * i32::from(is_kind) + 12 * i32::from(has_witch) + game % 5;
        table += &format!(
            "{score},{turns},{},{other_pile}{}\n",
            ["old", "new"][usize::from(is_kind)],
            [" ", "/Witch"][usize::from(has_witch)]
        );
    }
    designer.upload(IMPORT, table).await.expect(200);

    let comparison = designer.get(&format!("{FORMULA}/comparison?first=old&second=NEW&model=linear")).await.expect(200);
    assert_includes(
        &comparison,
        &json!({"verdict": "second_rates_higher", "first": {"games": 30}, "second": {"games": 30}}),
    );
    assert_near(&comparison["difference"], 8.0, 0.5);
    designer.get(&format!("{FORMULA}/comparison?first=old")).await.problem(422, "invalid_parameter");

    let effects = designer.get(&format!("{FORMULA}/cards?model=linear")).await.expect(200);
    assert_includes(&effects["cards"][0], &json!({"card": "Witch", "rank": 1, "games": 20}));
    assert_near(&effects["cards"][0]["raw_effect"], 12.0, 0.5);
}

#[tokio::test]
async fn plots_show_each_game_and_each_curve() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    log_designer_games(&designer).await;
    let count = |svg: &str| ["<circle", "<polyline", "<polygon"].map(|element| svg.matches(element).count());

    let games = designer.get(&format!("{FORMULA}/games.svg")).await;
    assert_eq!((games.header("content-type"), count(&games.text())), ("image/svg+xml", [8, 4, 1]));
    let residuals = designer.get(&format!("{FORMULA}/residuals.svg?model=power&lang=ko&theme=dark")).await.text();
    assert!(count(&residuals) == [8, 1, 1] && residuals.contains("잔차 (8판)"));

    let narrow = designer.get(&format!("{FORMULA}/games.svg?width=300")).await.text();
    assert!(narrow.contains(r#"viewBox="0 0 300 "#) && count(&narrow) == [8, 4, 1]);
    designer.get(&format!("{FORMULA}/games.svg?width=299")).await.problem(422, "invalid_parameter");
}

#[tokio::test]
async fn fitting_reads_no_record() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    log_designer_games(&designer).await;
    app.database.execute("ALTER TABLE playtests RENAME record TO hidden").await;
    for route in ["", "/cards", "/games.svg"] {
        designer.get(&format!("{FORMULA}{route}")).await.expect(200);
    }
}
