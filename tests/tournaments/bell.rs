//! Tournaments of Palace Bell.

use std::time::Duration;

use chrono::TimeDelta;
use futures_util::future::join_all;
use herald_domain::deck::Class;

use super::*;
use crate::support::{assert_includes, eventually};

pub(super) fn game_path(table: &Value) -> String {
    format!("/v1/bell/games/{}", text(&table["match_id"]))
}

fn result_path(cup: &Cup, round: &Value, table: &Value) -> String {
    cup.at(&format!("/rounds/{}/tables/{}/result", round["number"], table["number"]))
}

fn number(seat: &Value) -> usize {
    text(&seat["name"])[1..].parse().unwrap()
}

/// The name with the lower number always wins more.
fn by_form(table: &Value) -> Vec<usize> {
    list(&table["seats"]).iter().map(|seat| 26 - 2 * number(seat)).collect()
}

/// Twelve play two Swiss rounds, and the best four a final.
async fn twelve(mode: &str, options: Value) -> (TestApp, Cup) {
    let league = json!({"kind": "swiss", "rounds": 2, "advance": 4, "bell_options": options});
    let stages = json!([league, {"kind": "single_table", "bell_options": options}]);
    Cup::start(12, json!({"game": "bell", "mode": mode, "stages": stages})).await
}

async fn one_table(players: usize, mode: &str, options: Value) -> (TestApp, Cup, String) {
    let stages = json!([{"kind": "single_table", "bell_options": options}]);
    let (app, cup) = Cup::start(players, json!({"game": "bell", "mode": mode, "stages": stages})).await;
    let game = game_path(&cup.seat().await["tables"][0]);
    (app, cup, game)
}

/// Each seat's phone, which has opened the game.
async fn phones(cup: &Cup, table: &Value) -> Vec<Client> {
    let mut phones = Vec::new();
    for seat in list(&table["seats"]) {
        let phone = cup.player(number(seat)).await;
        phone.get(&format!("{}/live", game_path(table))).await.expect(200);
        phones.push(phone);
    }
    phones
}

async fn first_table(cup: &Cup) -> Value {
    cup.get("/rounds/1").await["tables"][0].take()
}

async fn finished_table(cup: &Cup) -> Value {
    eventually("the result", async || Some(first_table(cup).await).filter(|table| table["status"] == "finished")).await
}

fn is_due(cards: &[Value]) -> bool {
    let points = |card: &Value| serde_json::from_value::<Class>(card.clone()).unwrap().points();
    let sum: u32 = cards.iter().map(|card| u32::from(points(card))).sum();
    !cards.is_empty() && (sum.is_multiple_of(5) || cards.ends_with(&[json!("king"), json!("jester")]))
}

/// Follows a dealt game until it is over or `enough`. Whenever the bell is due, the seats of `ringers` ring in turn.
pub(super) async fn play(
    game: &str,
    phones: &[Client],
    ringers: impl Fn(u64) -> Vec<usize>,
    enough: impl Fn(&Value) -> bool,
) -> Value {
    let (mut version, mut rung) = (json!(0), 0);
    loop {
        let view = phones[0].get(&format!("{game}/live?after={version}")).await.expect(200);
        if view["status"] == "finished" || enough(&view) {
            return view;
        }
        version = view["version"].clone();
        if let Some(contest) = view["open"]["contest"].as_u64().filter(|&it| it > rung && is_due(list(&view["table"])))
        {
            rung = contest;
            // Any sooner is a false start.
            tokio::time::sleep(Duration::from_millis(120)).await;
            for seat in ringers(contest) {
                let ring = json!({"contest": contest, "shown_at_ms": 0, "pressed_at_ms": 110 + 10 * seat});
                phones[seat].post(&format!("{game}/rings"), ring).await.expect(200);
            }
        }
    }
}

pub(super) fn paced(window_ms: u32) -> Value {
    json!({"flips": "paced", "pace_ms": 200, "ring_window_ms": window_ms, "verdict_pause_ms": 0, "countdown_ms": 0})
}

/// More cards place higher, and equal counts share a place.
fn assert_placed_by(table: &Value, won: &Value) {
    let place = |own: &Value| 1 + list(won).iter().filter(|other| other.as_u64() > own.as_u64()).count();
    let places: Vec<_> = list(won).iter().map(place).collect();
    assert_eq!((&column(&table["seats"], "cards"), column(&table["seats"], "place")), (won, json!(places)));
}

/// It is finished, its rows are sound, and its export imports as the same.
async fn assert_finished_and_portable(app: &TestApp, cup: &Cup) {
    assert_includes(&cup.get("").await, &json!({"status": "finished", "game": "bell"}));
    let archive = cup.get("/export").await;
    assert_eq!((list(&archive["matches"]).len(), list(&archive["tables"]).len()), (0, 7));
    let copy = Cup::of(&cup.owner, cup.owner.post("/v1/tournaments/import", archive).await.expect(201));
    for field in ["name", "rank", "points", "card_share"] {
        assert_eq!(column(&copy.standings().await, field), column(&cup.standings().await, field));
    }
    let mut games = Vec::new();
    for cup in [cup, &copy] {
        let game = game_path(&first_table(cup).await);
        let verdicts = cup.owner.get(&format!("{game}/verdicts?limit=200")).await.expect(200);
        games.push((cup.owner.get(&game).await.expect(200)["seats"].take(), verdicts));
    }
    assert_eq!(games[0], games[1]);
    assert_sound(app);
}

#[tokio::test]
async fn twelve_play_to_the_end_with_a_real_bell() {
    let (app, cup) = twelve("counts", json!({})).await;
    for _ in 0..3 {
        let round = cup.seat().await;
        for table in list(&round["tables"]) {
            let game = cup.owner.get(&game_path(table)).await.expect(200);
            let physical =
                json!({"options": {"cards": "physical"}, "open": null, "tournament_table": {"phones": false}});
            assert_includes(&game, &physical);
            assert_eq!(column(&game["seats"], "name"), column(&table["seats"], "name"));
            let cards = json!(by_form(table));
            let entered = cup.owner.put(&result_path(&cup, &round, table), json!({"cards": cards})).await.expect(200);
            assert_placed_by(&entered, &cards);
        }
    }
    assert_eq!(cup.standings().await[0]["name"], "P1");
    assert_finished_and_portable(&app, &cup).await;

    let listed =
        async |query| list(&cup.owner.get(&format!("/v1/tournaments{query}")).await.expect(200)["items"]).len();
    assert_eq!([listed("").await, listed("?game=rebellion").await, listed("?game=bell").await], [0, 0, 2]);
    assert!(cup.owner.get("/events").await.text().contains(text(&cup.created["id"])));
    assert_eq!(cup.owner.get("/v1/bell/games").await.expect(200)["items"], json!([]));
}

#[tokio::test]
async fn twelve_play_to_the_end_with_phones_as_bells() {
    let (app, cup) = twelve("cards", json!({"timing": "reaction"})).await;
    cup.patch("", json!({"player_reports": true})).await.expect(200);
    for _ in 0..3 {
        let round = cup.seat().await;
        for table in list(&round["tables"]) {
            let (game, phones) = (game_path(table), phones(&cup, table).await);
            phones[2].post(&format!("{game}/rings"), json!({"contest": 1})).await.expect(200);
            let verdict = format!("{game}/verdicts/1");
            eventually("the verdict", async || (phones[0].get(&verdict).await.status == 200).then_some(())).await;
            let called = phones[1].put(&format!("{verdict}/call"), json!({"call": "due"})).await.expect(200);
            assert_includes(&called, &json!({"first": 2, "outcome": "won"}));

            let cards = json!({"cards": by_form(table)});
            let reported = phones[0].put(&result_path(&cup, &round, table), cards).await.expect(200);
            assert_eq!(reported["status"], "in_progress");
            let (path, seen) = (format!("{game}/confirmation"), json!({"version": reported["report"]["version"]}));
            phones[0].post(&path, seen.clone()).await.problem(403, "forbidden");
            phones[3].post(&path, json!({"version": 1})).await.problem(409, "report_changed");
            assert_eq!(phones[3].post(&path, seen).await.expect(200)["status"], "finished");
        }
    }
    assert_eq!(cup.standings().await[0]["name"], "P1");
    assert_finished_and_portable(&app, &cup).await;
}

#[tokio::test]
async fn twelve_play_to_the_end_online() {
    let (app, cup) = twelve("online", paced(200)).await;
    for number in 1..=3 {
        let round = cup.seat().await;
        // A whole game takes half a minute, so after the first round time is called.
        let enough = |view: &Value| number > 1 && view["next_contest"].as_u64() > Some(8);
        let cup = &cup;
        let playing = list(&round["tables"]).iter().map(|table| async move {
            let phones = phones(cup, table).await;
            play(&game_path(table), &phones, |contest| vec![usize::try_from(contest % 4).unwrap()], enough).await
        });
        let views = join_all(playing).await;
        if number == 1 {
            assert!(views.iter().all(|view| view["seats"][0]["pile"] == 0));
        } else {
            cup.post(&format!("/rounds/{number}/clock"), json!({"action": "call_time"})).await.expect(200);
        }
        let ended = async || Some(cup.get(&format!("/rounds/{number}")).await).filter(|it| it["tables_playing"] == 0);
        for table in list(&eventually("the round's end", ended).await["tables"]) {
            let record = cup.owner.get(&format!("{}/record", game_path(table))).await.expect(200);
            let refereed = cup.owner.post("/v1/bell/replay", record).await.expect(200);
            assert_placed_by(table, &column(&refereed["seats"], "won"));
        }
    }
    assert!(list(&cup.standings().await).iter().any(|line| line["card_share"].as_f64() > Some(0.0)));
    assert_finished_and_portable(&app, &cup).await;
}

#[tokio::test]
async fn a_result_is_checked_and_corrected_by_its_round_and_table_in_either_game() {
    for (game, impossible) in [("bell", "impossible_bell_record"), ("rebellion", "impossible_record")] {
        let (_app, cup) = Cup::start(3, json!({"game": game})).await;
        let round = cup.seat().await;
        let (table, path) = (&round["tables"][0], cup.at("/rounds/1/tables/1/result"));
        for body in [json!({"cards": [40, 30, 6]}), json!({"cards": [9, 8]}), json!({"places": [1, 1, 2]})] {
            cup.owner.put(&path, body).await.problem(422, impossible);
        }
        cup.owner
            .put(&cup.at("/rounds/1/tables/2/result"), json!({"cards": [1, 2, 3]}))
            .await
            .problem(404, "not_found");
        let first = json!({"cards": [21, 18, 15]});
        let entered = cup.owner.put(&path, first.clone()).await.expect(200);
        assert_eq!(cup.owner.put(&path, first).await.expect(200), entered);

        let seen = cup.owner.get(&if game == "bell" { game_path(table) } else { match_path(table) }).await;
        let (staff, places) = (cup.owner.header("if-match", seen.header("etag")), json!([2, null, 1]));
        let correction = json!({"places": places, "reason": "The slip was misread"});
        cup.owner.put(&path, correction.clone()).await.problem(428, "precondition_required");
        staff.put(&path, json!({"places": places})).await.problem(422, "missing_field");
        let seats = staff.put(&path, correction).await.expect(200)["seats"].take();
        assert_eq!(
            (column(&seats, "place"), column(&seats, "forfeited")),
            (json!([2, 3, 1]), json!([false, true, false]))
        );
        staff.put(&path, json!({"places": [1, 2, 3], "reason": "Late"})).await.problem(412, "precondition_failed");
        assert_eq!(cup.audited("table_corrected").await.len(), 1);
    }
}

#[tokio::test]
async fn a_bell_tournament_has_tables_of_two_to_five_and_no_bots() {
    let (_app, cup) = Cup::start(11, json!({"game": "bell", "stages": [swiss(1, 5)]})).await;
    assert_eq!(sizes(&cup.seat().await), [4, 4, 3]);
    let six: Vec<_> = names(6);
    for (settings, pointer) in [
        (json!({"game": "bell", "entrants": six}), "/entrants"),
        (json!({"game": "bell", "stages": [swiss(1, 6)]}), "/stages/0/table_size"),
        (json!({"game": "bell", "mode": "online", "entrants": [{"name": "Bot", "bot": "strong"}]}), "/entrants/0/bot"),
        (json!({"stages": [{"kind": "single_table", "bell_options": {}}]}), "/stages/0/bell_options"),
        (
            json!({"game": "bell", "stages": [{"kind": "single_table", "bell_options": {"pace_ms": 1}}]}),
            "/stages/0/bell_options/pace_ms",
        ),
    ] {
        let mut body = settings;
        body["name"] = "Cup".into();
        assert_eq!(cup.owner.post("/v1/tournaments", body).await.problem(422, "invalid_field")["pointer"], pointer);
    }
    let question = json!({"players": 6, "minutes": 60, "game": "bell"});
    assert_eq!(cup.owner.post("/v1/tournament-formats", question).await.expect(200)["tables"], 2);
}

#[tokio::test]
async fn who_drops_is_placed_last_and_who_never_came_after_them() {
    let (app, cup, game) = one_table(4, "counts", json!({})).await;
    cup.tell(1, "drop", json!({})).await.expect(200);
    cup.tell(3, "drop", json!({})).await.expect(200);
    cup.tell(3, "admit", json!({})).await.expect(200);
    cup.post("/rounds/1/no-shows", json!({"entrant_id": cup.id(2)})).await.expect(200);
    let path = cup.at("/rounds/1/tables/1/result");
    cup.owner.put(&path, json!({"cards": [30, 1, 12, 12]})).await.problem(422, "impossible_bell_record");
    let table = cup.owner.put(&path, json!({"cards": [30, 0, 12, 12]})).await.expect(200);
    assert_eq!(column(&table["seats"], "place"), json!([3, 4, 1, 1]));
    assert_eq!(cup.owner.get(&game).await.expect(200)["winners"], json!([2, 3]));
    assert_sound(&app);
}

#[tokio::test]
async fn a_dealt_game_waits_for_its_players_and_a_pass_opens_only_its_own_seat() {
    let stages = json!([{"kind": "swiss", "rounds": 1, "table_size": 3}]);
    let (app, cup) = Cup::start(6, json!({"game": "bell", "mode": "online", "stages": stages})).await;
    let round = cup.seat_as(&[&[1, 2, 3], &[4, 5, 6]]).await;
    let (game, other) = (game_path(&round["tables"][0]), game_path(&round["tables"][1]));
    let live = async |phone: &Client| phone.get(&format!("{game}/live")).await.expect(200)["status"].take();
    let (first, stranger) = (cup.player(1).await, cup.player(4).await);
    assert_eq!([live(&first).await, live(&stranger).await], ["lobby", "lobby"]);
    stranger.post(&format!("{game}/rings"), json!({"contest": 1})).await.problem(403, "forbidden");
    first.post(&format!("{game}/start"), json!({})).await.problem(403, "forbidden");
    cup.owner.delete(&game).await.problem(409, "match_in_tournament");
    cup.owner.post(&format!("{game}/bots"), json!({})).await.problem(409, "match_in_tournament");
    cup.owner.post(&format!("{game}/players/{}/token", cup.id(1)), json!({})).await.problem(409, "match_in_tournament");

    cup.post("/rounds/1/swaps", json!({"entrant_ids": [cup.id(2), cup.id(4)]})).await.expect(200);
    cup.post("/rounds/1/no-shows", json!({"entrant_id": cup.id(3)})).await.expect(200);
    let seated = async || {
        let view = stranger.get(&format!("{game}/live")).await;
        (view.status == 200).then(|| view.json()).filter(|view| view["status"] == "in_progress")
    };
    assert_eq!(column(&eventually("the start", seated).await["seats"], "name"), json!(["P1", "P4", "P3"]));
    cup.player(3).await.post(&format!("{game}/rings"), json!({"contest": 1})).await.problem(409, "bell_game_over");
    cup.post("/rounds/1/swaps", json!({"entrant_ids": [cup.id(1), cup.id(5)]})).await.problem(409, "bell_game_started");

    cup.post("/rounds/1/undo", json!({})).await.problem(409, "already_played");
    cup.post("/rounds/1/undo", json!({"discard_results": true, "reason": "Again"})).await.expect(200);
    for game in [game.clone(), other] {
        assert_eq!(cup.owner.get(&game).await.expect(200)["status"], "abandoned");
    }
    assert_sound(&app);
}

#[tokio::test]
async fn time_called_waits_for_the_open_contest_even_across_a_restart() {
    let (app, cup, game) = one_table(2, "online", paced(60_000)).await;
    let phones = phones(&cup, &first_table(&cup).await).await;
    play(&game, &phones, |_| Vec::new(), |view| view["open"].is_object()).await;
    let called = cup.post("/rounds/1/clock", json!({"action": "call_time"})).await.expect(200);
    assert_eq!(called["tables_playing"], 1);

    let app = app.restart().await;
    let cup = cup.by(&cup.owner.at(&app.url));
    app.advance(TimeDelta::seconds(70));
    assert_placed_by(&finished_table(&cup).await, &json!([0, 0]));
    let ended = json!({"status": "finished", "last_verdict": {"contest": 1, "outcome": "void"}});
    assert_includes(&cup.owner.get(&game).await.expect(200), &ended);
}

#[tokio::test]
async fn an_overruling_that_changes_places_is_a_correction() {
    let (app, cup, game) = one_table(2, "online", paced(600)).await;
    let phones = phones(&cup, &first_table(&cup).await).await;
    let is_raced = |view: &Value| {
        view["last_verdict"]["outcome"] == "won" && list(&view["last_verdict"]["evidence"]["rings"]).len() == 2
    };
    let raced = play(&game, &phones, |_| vec![0, 1], is_raced).await["last_verdict"].take();
    cup.post("/rounds/1/clock", json!({"action": "call_time"})).await.expect(200);
    let before = finished_table(&cup).await;

    let overruling = json!({"first": 1 - raced["first"].as_u64().unwrap(), "reason": "The video shows it"});
    let path = format!("{game}/verdicts/{}/overrulings", raced["contest"]);
    phones[1].header("if-match", "\"1\"").post(&path, overruling.clone()).await.problem(403, "forbidden");
    assert!(cup.owner.header("if-match", "\"1\"").post(&path, overruling).await.status < 300);
    let after = first_table(&cup).await;
    assert_ne!(after["seats"], before["seats"]);
    assert_placed_by(&after, &column(&cup.owner.get(&game).await.expect(200)["seats"], "won"));
    assert_eq!(cup.audited("table_corrected").await[0]["event"]["reason"], "The video shows it");
    assert_sound(&app);
}

#[tokio::test]
async fn an_imported_game_is_refereed_again() {
    let (_app, cup, _) = one_table(2, "cards", json!({})).await;
    cup.owner.put(&cup.at("/rounds/1/tables/1/result"), json!({"cards": [20, 25]})).await.expect(200);
    let archive = cup.get("/export").await;
    let judged =
        json!({"type": "judged", "ranking": {"first": 9, "close_call": false, "dead_heat": false, "rings": []}});
    for (pointer, value, code) in [
        ("/tables/0/events/3/event/result/cards", json!([25, 20]), "unusable_archive"),
        ("/tables/0/events/3/event/result/cards", json!([30, 30]), "impossible_record"),
        ("/tables/0/events/3/event", judged, "impossible_record"),
        ("/tables/0/events/3/event", json!({"type": "flipped", "card": "king"}), "impossible_record"),
        ("/tables/0/events/1/event", json!({"type": "started"}), "impossible_record"),
        ("/tables/0/events/1/event/players", json!([]), "impossible_record"),
        ("/tables/0/events/2/event", json!({"type": "unheard_of"}), "impossible_record"),
    ] {
        let mut changed = archive.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        cup.owner.post("/v1/tournaments/import", changed).await.problem(422, code);
    }
    assert_eq!(list(&cup.owner.get("/v1/tournaments?game=bell").await.expect(200)["items"]).len(), 1);
}

#[tokio::test]
async fn each_game_has_its_own_ratings() {
    let (_app, rebellion) = Cup::start(2, json!({})).await;
    rebellion.play().await;
    let owner = &rebellion.owner;
    let before = owner.get("/v1/players").await.expect(200);
    let bell = Cup::create(owner, 3, json!({"game": "bell"})).await;
    bell.seat().await;
    owner.put(&bell.at("/rounds/1/tables/1/result"), json!({"cards": [1, 2, 3]})).await.expect(200);

    assert_eq!(owner.get("/v1/players").await.expect(200), before);
    let rated = owner.get("/v1/players?game=bell").await.expect(200)["items"].take();
    assert_eq!((column(&rated, "name"), &rated[2]["id"]), (json!(["P3", "P2", "P1"]), &before["items"][0]["id"]));
    for (query, cup) in [("", &rebellion), ("?game=bell", &bell)] {
        let history = owner.get(&format!("/v1/players/{}/history{query}", text(&rated[2]["id"]))).await.expect(200);
        assert_eq!(column(&history["items"], "tournament_id"), json!([cup.created["id"]]));
    }
}
