//! Each field takes its limit, and is named when it has one more.

use serde_json::{Value, json};

use super::{create, signed_in};
use crate::support::{Client, PASSWORD, Receiver, TestApp, text};

type Limit<'a> = (&'a str, i64, &'a dyn Fn(i64) -> Value);

/// Posts `base` with each field in turn at its limit, and one step beyond it.
async fn assert_limits(user: &Client, path: &str, base: Value, limits: &[Limit<'_>]) {
    for &(field, limit, value) in limits {
        let send = async |amount| {
            let mut body = base.clone();
            *field.split('/').fold(&mut body, |inner, name| &mut inner[name]) = value(amount);
            user.post(path, body).await
        };
        let (beyond, within) = (send(limit + limit.signum()).await, send(limit).await);
        assert!(within.status < 300, "{path} {field} at {limit}: {}", within.text());
        let pointer = beyond.expect(422)["pointer"].take();
        assert!(text(&pointer).starts_with(&format!("/{field}")), "{path} {field}: {}", beyond.text());
    }
}

fn number(amount: i64) -> Value {
    json!(amount)
}

fn letters(count: i64) -> Value {
    json!((0..count).map(|_| '가').collect::<String>())
}

fn names(count: i64) -> Value {
    (0..count).map(|number| format!("N{number}")).collect()
}

fn many(item: Value) -> impl Fn(i64) -> Value {
    move |count| (0..count).map(|_| item.clone()).collect()
}

#[tokio::test]
async fn accounts_and_webhooks() {
    let app = TestApp::with(|settings| settings.allow_private_webhooks = true).await;
    let (user, receiver) = (app.user("owner").await, Receiver::start().await);
    let limits: [Limit; _] = [("username", 40, &letters), ("password", 256, &letters)];
    assert_limits(&user, "/v1/accounts", json!({"username": "bo", "password": PASSWORD}), &limits).await;

    let cup = create(&user, "/v1/tournaments", json!({"name": "Cup"})).await;
    let url = |length| json!(format!("{:a<1$}", receiver.url, usize::try_from(length).unwrap()));
    let limits: [Limit; _] = [("url", 2000, &url), ("event_types", 64, &many(json!("tournament.round_seated")))];
    assert_limits(&user, "/v1/webhooks", json!({"tournament_id": cup, "url": receiver.url}), &limits).await;
}

#[tokio::test]
async fn tournaments_and_matches() {
    let (_app, user) = signed_in().await;
    let swiss = json!({"kind": "swiss", "rounds": 1});
    let stage = |field: &'static str| move |n| json!([{"kind": "swiss", "rounds": 1, field: n}]);
    let limits: [Limit; _] = [
        ("name", 100, &letters),
        ("entrants", 2048, &names),
        ("entrants", 4, &|n| json!([{"name": "Bo", "keep_apart": names(n)}])),
        ("stages", 8, &many(swiss.clone())),
        ("stages", 30, &stage("rounds")),
        ("stages", 6, &stage("table_size")),
        ("stages", 366 * 24 * 60, &stage("round_minutes")),
        ("room/tables", 1024, &number),
        ("scoring/bye_points", 1000, &number),
    ];
    assert_limits(&user, "/v1/tournaments", json!({"name": "Cup", "stages": [swiss]}), &limits).await;
    let cup = create(&user, "/v1/tournaments", json!({"name": "Cup"})).await;
    assert_limits(&user, &format!("/v1/tournaments/{cup}/close"), json!({}), &[("reason", 500, &letters)]).await;

    let limits: [Limit; _] = [("players", 2048, &number), ("minutes", 10_080, &number)];
    assert_limits(&user, "/v1/tournament-formats", json!({"players": 8, "minutes": 600}), &limits).await;
    let limits: [Limit; _] =
        [("seats", 6, &many(json!({}))), ("options/sets", 5, &number), ("options/move_seconds", 86_400, &number)];
    assert_limits(&user, "/v1/matches", json!({"seats": [{}, {}]}), &limits).await;
}

#[tokio::test]
async fn the_bell() {
    let (_app, user) = signed_in().await;
    let limits: [Limit; _] = [("options/pace_ms", 60_000, &number), ("options/cap_ms", 320, &number)];
    assert_limits(&user, "/v1/bell/games", json!({"player_name": "Bo"}), &limits).await;
    let samples = many(json!({"client_sent_ms": 0, "server_ms": 1, "client_received_ms": 2}));
    let ring = |n| json!([{"seat": 0, "pressed_at_ms": 1, "clock_samples": samples(n)}]);
    assert_limits(&user, "/v1/bell/judge", json!({"table": ["king"]}), &[("rings", 64, &ring)]).await;
}

#[tokio::test]
async fn playtests_and_studies() {
    let (_app, user) = signed_in().await;
    let deck = |count| (0..count).map(|number| (format!("N{number}"), 1)).collect();
    let limits: [Limit; _] = [
        ("score", 10_000, &number),
        ("score", -1000, &number),
        ("turns", 1000, &number),
        ("coin_tokens", 1000, &number),
        ("kingdom", 30, &names),
        ("deck", 100, &deck),
        ("deck", 1000, &|n| json!({"Gold": n})),
        ("notes", 10_000, &letters),
    ];
    assert_limits(&user, "/v1/dominion/playtests", json!({"score": 1, "turns": 1}), &limits).await;
    let (sets, cards) = (many(json!("Base")), many(json!("Moat")));
    for (path, included) in [("/v1/dominion/kingdoms", "include"), ("/v1/dominion/solo-sessions", "kingdom")] {
        let limits: [Limit; _] = [("sets", 50, &sets), ("exclude", 1000, &cards)];
        assert_limits(&user, path, json!({}), &limits).await;
        assert_eq!(user.post(path, json!({included: cards(31)})).await.expect(422)["pointer"], format!("/{included}"));
    }
    let study = create(&user, "/v1/dominion/studies", json!({"name": "Study"})).await;
    let limits: [Limit; _] = [("uses", 200, &number), ("days", 90, &number)];
    assert_limits(&user, &format!("/v1/dominion/studies/{study}/invitations"), json!({}), &limits).await;
}

#[tokio::test]
async fn solo_rules() {
    let (_app, user) = signed_in().await;
    let witch = |acts: Value| json!({"Witch": {"first": acts}});
    let limits: [Limit; _] = [
        ("changes/kingdom_piles", 30, &number),
        ("changes/pile_size", 20, &number),
        ("changes/pile_sizes/Gold", 99, &number),
        ("changes/empty_piles_to_end", 10, &number),
        ("changes/removal_from_turn", 50, &number),
        ("changes/embargo_points", 10, &number),
        ("changes/defences", 100, &|n| {
            herald_domain::dominion::Card::all().take(n.try_into().unwrap()).map(|card| json!(card)).collect()
        }),
        ("changes/opponent_plays", 5, &|n| witch(many(json!({"type": "coin_token"}))(n))),
        ("changes/opponent_plays", 40, &|n| {
            witch(json!([{"type": "embargo_marker", "skip": many(json!("Curse"))(n)}]))
        }),
        ("changes/opponent_plays", 20, &|n| witch(json!([{"type": "take_marker", "max_cost": n}]))),
        ("changes/opponent_plays", 200, &|n| witch(json!([{"type": "say", "en": letters(n)}]))),
    ];
    for (index, limit) in limits.into_iter().enumerate() {
        let base = json!({"name": format!("mine{index}"), "based_on": "SR091122"});
        assert_limits(&user, "/v1/dominion/rules", base, &[limit]).await;
    }
    assert_limits(&user, "/v1/dominion/rules", json!({"based_on": "SR091122"}), &[("name", 40, &letters)]).await;
    let session = create(&user, "/v1/dominion/solo-sessions", json!({})).await;
    let moves = format!("/v1/dominion/solo-sessions/{session}/moves");
    user.post(&moves, json!({"type": "bonus", "points": 100})).await.expect(200);
    user.post(&moves, json!({"type": "bonus", "points": 101})).await.problem(422, "illegal_solo_move");
}
