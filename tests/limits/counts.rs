//! How many of a thing may be stored. All but the last are put straight into the database.

use serde_json::json;

use super::{create, signed_in};
use crate::support::{Receiver, Reply, TestApp, eventually, text};

/// One more passes, and the one after that does not.
async fn assert_last(send: impl AsyncFn(usize) -> Reply) {
    let last = send(0).await;
    assert!(last.status < 300, "{}", last.text());
    send(1).await.problem(409, "limit_reached");
}

/// Adds copies of a table's only row, with `changes` in which `n` counts them from 1.
async fn multiply(app: &TestApp, table: &str, copies: u32, changes: &str) {
    let copy = format!("jsonb_populate_record(one, jsonb_build_object({changes}))");
    let fill =
        format!("INSERT INTO {table} SELECT copy.* FROM {table} one, generate_series(1, {copies}) n, {copy} copy");
    app.database.execute(&fill).await;
}

/// Gives the only stream `count` members.
async fn add_members(app: &TestApp, count: u32, role: &str) {
    let fill = format!(
        "WITH new AS (INSERT INTO accounts SELECT gen_random_uuid(), n, n, '', now() FROM generate_series(1, {count}) n
         RETURNING id) INSERT INTO members SELECT streams.id, new.id, '{role}' FROM streams, new"
    );
    app.database.execute(&fill).await;
}

/// Appends to the only stream the bodies that this query gives, each with its place `n`.
async fn append(app: &TestApp, bodies: &str) {
    let fill = format!(
        "INSERT INTO events SELECT id, head + row_number() OVER (ORDER BY n), 1, (SELECT actor FROM events LIMIT 1),
         now(), body FROM streams, ({bodies}) new (n, body); UPDATE streams SET head = (SELECT max(sequence) FROM events)"
    );
    app.database.execute(&fill).await;
}

#[tokio::test]
async fn an_account_has_100_keys_and_100_webhooks() {
    let app = TestApp::with(|settings| settings.allow_private_webhooks = true).await;
    let (user, receiver) = (app.user("owner").await, Receiver::start().await);
    let cup = create(&user, "/v1/tournaments", json!({"name": "Cup"})).await;
    let (key, hook) = (json!({"name": "Key", "scopes": ["read"]}), json!({"tournament_id": cup, "url": receiver.url}));
    for (path, table, body) in [("/v1/keys", "api_keys", key), ("/v1/webhooks", "webhooks", hook)] {
        create(&user, path, body.clone()).await;
        multiply(&app, table, 98, "'id', gen_random_uuid(), 'secret_hash', n::text").await;
        assert_last(async |_| user.post(path, body.clone()).await).await;
    }
}

#[tokio::test]
async fn a_tournament_has_256_staff_2048_who_play_and_4096_on_its_list() {
    let (app, user) = signed_in().await;
    let names = |count| (0..count).map(|number| format!("P{number}")).collect::<Vec<_>>();
    let new = json!({"name": "Cup", "entrants": names(2047), "stages": [{"kind": "swiss", "rounds": 1}]});
    let cup = format!("/v1/tournaments/{}", create(&user, "/v1/tournaments", new).await);
    let enter = async |count| user.post(&format!("{cup}/entrants"), json!({"entrants": names(count)})).await;
    assert_last(async |_| enter(1).await).await;
    user.patch(&cup, json!({"entry": {"cap": 2048}})).await.expect(200);
    assert_last(async |n| enter([2048, 1][n]).await).await;

    add_members(&app, 255, "scorekeeper").await;
    tokio::join!(app.user("new0"), app.user("new1"));
    assert_last(async |n| user.put(&format!("{cup}/staff/new{n}"), json!({"role": "organizer"})).await).await;
}

#[tokio::test]
async fn a_season_has_1000_tournaments() {
    let (app, user) = signed_in().await;
    let season = create(&user, "/v1/seasons", json!({"name": "2027"})).await;
    multiply(&app, "streams", 999, "'id', gen_random_uuid(), 'head', n, 'kind', 'tournament', 'season_id', one.id")
        .await;
    assert_last(async |_| user.post("/v1/tournaments", json!({"name": "Cup", "season_id": season})).await).await;
}

#[tokio::test]
async fn a_match_has_1000_events() {
    let (app, user) = signed_in().await;
    let id = create(&user, "/v1/matches", json!({"mode": "counts", "seats": [{}, {}]})).await;
    let last_set = async |set| {
        let path = format!("/v1/matches/{id}/last-set");
        user.header("if-match", "*").put(&path, json!({"set": set, "reason": "Time"})).await
    };
    last_set(4).await.expect(200);
    append(&app, "SELECT n, body FROM events, generate_series(1, 997) n WHERE sequence = 2").await;
    assert_last(async |n| last_set(2 + n).await).await;
}

#[tokio::test]
async fn a_study_has_200_members_200_open_invitations_and_1000_formulas() {
    let (app, user) = signed_in().await;
    let id = create(&user, "/v1/dominion/studies", json!({"name": "Study"})).await;
    let invite = async |_| user.post(&format!("/v1/dominion/studies/{id}/invitations"), json!({"uses": 2})).await;
    let code = json!({"code": invite(0).await.expect(201)["code"]});
    multiply(&app, "invitations", 198, "'id', gen_random_uuid(), 'secret_hash', n::text").await;
    assert_last(invite).await;
    add_members(&app, 199, "tester").await;
    assert_last(async |n| app.user(&format!("new{n}")).await.post("/v1/dominion/studies/join", code.clone()).await)
        .await;

    user.post("/v1/dominion/playtests/import", json!(herald_domain::dominion::designer_games())).await.expect(200);
    user.post("/v1/dominion/formulas", json!({})).await.expect(201);
    app.database.execute("UPDATE formulas SET number = 999").await;
    assert_last(async |_| user.post("/v1/dominion/formulas", json!({})).await).await;
}

#[tokio::test]
async fn an_export_has_200_000_playtests() {
    let (app, user) = signed_in().await;
    create(&user, "/v1/dominion/playtests", json!({"score": 1, "turns": 1})).await;
    let fill = "INSERT INTO playtests (id, owner_id, logged_at, origin, fingerprint, score, turns, misplayed, dated_at,
        kingdom, record) SELECT lpad(to_hex(n), 32, '0')::uuid, owner_id, now(), 0, 0, 1, 1, false, now(), '{}', '{}'
        FROM playtests, generate_series(1, 200000) n";
    app.database.execute(&format!("SET session_replication_role = replica; {fill}")).await;
    assert_eq!(user.get("/v1/dominion/playtests/export").await.json()["code"], "export_too_large");
    assert_eq!(user.get("/v1/dominion/playtests/export?part=11").await.text().lines().count(), 2);
}

#[tokio::test]
async fn a_verdict_takes_10_overrulings_and_a_physical_game_500_contests() {
    let (app, user) = signed_in().await;
    let game = user
        .post("/v1/bell/games", json!({"player_name": "하늘", "options": {"cards": "physical", "countdown_ms": 0}}))
        .await;
    let (game, guest) = (game.expect(201), app.nobody());
    let (path, player) =
        (format!("/v1/bell/games/{}", text(&game["id"])), guest.bearing(text(&game["you"]["seat_token"])));
    guest.post(text(&game["join_path"]), json!({"name": "Bo"})).await.expect(201);
    user.post(&format!("{path}/start"), json!({})).await.expect(200);
    eventually("a verdict", async || {
        player.post(&format!("{path}/rings"), json!({"contest": 1})).await;
        (player.put(&format!("{path}/verdicts/1/call"), json!({"call": "due"})).await.status == 200).then_some(())
    })
    .await;
    let overrule = async |n: usize| {
        let body = json!({"call": (["not_due", "due"][n % 2]), "reason": "On reflection"});
        user.header("if-match", "*").post(&format!("{path}/verdicts/1/overrulings"), body).await
    };
    for n in 0..9 {
        overrule(n).await.expect(200);
    }
    assert_last(async |n| overrule(9 + n).await).await;

    let contests = |from, to| {
        format!(
            "SELECT 2 * c, body FROM generate_series({from}, {to}) c,
                 (SELECT body FROM events WHERE body ->> 'type' = 'judged' LIMIT 1) judged
             UNION ALL SELECT 2 * c + 1, json_build_object('type', 'called', 'contest', c, 'call', 'accident')
                 FROM generate_series({from}, least({to}, 499)) c"
        )
    };
    for (from, to, status) in [(2, 499, "in_progress"), (500, 500, "finished")] {
        append(&app, &contests(from, to)).await;
        assert_eq!(user.get(&path).await.expect(200)["status"], status);
    }
}

#[tokio::test]
async fn a_solo_session_has_20_000_happenings() {
    let (app, user) = signed_in().await;
    let session = create(&user, "/v1/dominion/solo-sessions", json!({})).await;
    let play = async |kind: &str, copies: usize| {
        let command = json!({"type": kind, "cards": vec!["Copper"; copies]});
        user.post(&format!("/v1/dominion/solo-sessions/{session}/moves"), command).await
    };
    play("gain", 20).await.expect(200);
    play("return", 20).await.expect(200);
    append(&app, "SELECT 2 * n + sequence, body FROM events, generate_series(1, 498) n WHERE sequence > 1").await;
    play("gain", 20).await.expect(200);
    play("return", 19).await.expect(200);
    assert_last(async |_| play("return", 1).await).await;
}
