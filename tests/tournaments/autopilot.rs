//! Online events that run themselves.

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};

use super::{
    bell::{game_path, paced, play},
    *,
};
use crate::support::{assert_includes, eventually};

const PAUSE: TimeDelta = TimeDelta::seconds(300);
const GRACE: TimeDelta = TimeDelta::seconds(180);

/// It starts after one pause. Anyone may read it, since its owner's token does not outlast it.
async fn unattended(entrants: usize, settings: Value) -> (TestApp, Cup) {
    let autopilot = json!({"pause_seconds": PAUSE.num_seconds()});
    let mut all =
        json!({"mode": "online", "visibility": "public", "autopilot": autopilot, "starts_at": Utc::now() + PAUSE});
    all.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    Cup::start(entrants, all).await
}

async fn awaits(cup: &Cup, action: &str, round: usize) {
    eventually(&format!("{action} {round}"), async || {
        let step = cup.get("").await["next_step"].take();
        (step["action"] == action && step["round"] == round).then_some(())
    })
    .await;
}

async fn next_round(app: &TestApp, cup: &Cup, round: usize) -> Value {
    awaits(cup, "seat_round", round).await;
    app.advance(PAUSE);
    awaits(cup, "call_roll", round).await;
    cup.get(&format!("/rounds/{round}")).await
}

async fn let_grace_pass(app: &TestApp, cup: &Cup) {
    let end: DateTime<Utc> = text(&cup.get("").await["next_step"]["at"]).parse().unwrap();
    let now = app.nobody().get("/v1/time").await.expect(200)["server_ms"].as_f64().unwrap();
    let left = Duration::from_secs_f64((end.timestamp_millis() as f64 - now).max(0.0) / 1000.0);
    app.advance(TimeDelta::from_std(left).unwrap());
    eventually("the roll call", async || (cup.get("").await["next_step"]["action"] != "call_roll").then_some(())).await;
}

struct Player {
    phone: Client,
    moves_left: usize,
}

/// Everyone who is there makes each move that they can.
async fn play_on(round: &Value, players: &mut [Player]) {
    for table in list(&round["tables"]) {
        let (path, mut has_moved) = (match_path(table), true);
        while std::mem::take(&mut has_moved) {
            for seat in list(&table["seats"]) {
                let player = &mut players[text(&seat["name"])[1..].parse::<usize>().unwrap() - 1];
                let choice = player.phone.get(&path).await.expect(200)["you"]["legal_moves"][0].clone();
                if player.moves_left > 0 && !choice.is_null() {
                    // Herald may have moved for them meanwhile.
                    assert!([200, 409].contains(&player.phone.post(&format!("{path}/moves"), choice).await.status));
                    (player.moves_left, has_moved) = (player.moves_left - 1, true);
                }
            }
        }
    }
}

#[tokio::test]
async fn sixteen_of_whom_three_never_come_and_one_leaves_finish_without_staff_across_a_restart() {
    let options = json!({"sets": 1});
    let league = json!({"kind": "swiss", "rounds": 3, "advance": 4, "options": options});
    let stages = json!([league, {"kind": "single_table", "options": options}]);
    let (mut app, mut cup) = unattended(16, json!({"stages": stages, "entry": {"check_in": false}})).await;
    let (absent, leaver, mut players) = ([2, 7, 11], 5, Vec::new());
    for number in 1..=16 {
        let moves_left = if number == leaver { 2 } else { usize::MAX * usize::from(!absent.contains(&number)) };
        players.push(Player { phone: cup.player(number).await, moves_left });
    }
    let prepared = cup.get("").await["version"].take();
    cup = cup.by(&app.nobody());

    for number in 1..=4 {
        let round = next_round(&app, &cup, number).await;
        play_on(&round, &mut players).await;
        if number == 2 {
            app = app.restart().await;
            cup = cup.by(&app.nobody());
            players.iter_mut().for_each(|player| player.phone = player.phone.at(&app.url));
        }
        if cup.get("").await["next_step"]["action"] == "call_roll" {
            let_grace_pass(&app, &cup).await;
        }
        eventually("the round's end", async || {
            play_on(&round, &mut players).await;
            if cup.get(&format!("/rounds/{number}")).await["tables_playing"] == 0 {
                return Some(());
            }
            app.advance(TimeDelta::seconds(31));
            tokio::time::sleep(Duration::from_millis(600)).await;
            None
        })
        .await;
    }

    let (tournament, rounds) = (cup.get("").await, cup.get("/rounds").await);
    assert_includes(&tournament, &json!({"status": "finished", "closed": false, "next_step": null}));
    let seats_of = |number: usize| -> Value {
        let tables = list(&rounds["items"]).iter().flat_map(|round| list(&round["tables"]));
        tables
            .flat_map(|table| list(&table["seats"]))
            .filter(|seat| seat["entrant_id"] == cup.id(number))
            .cloned()
            .collect()
    };
    for number in 1..=16 {
        let (seats, status) = (seats_of(number), &tournament["entrants"][number - 1]["status"]);
        let forfeited = column(&seats, "forfeited");
        if number == leaver || absent.contains(&number) {
            assert_eq!(forfeited, if number == leaver { json!([false, true, true]) } else { json!([true, true]) });
            assert!(status == "dropped" && list(&seats).iter().all(|seat| seat["place"] != 1), "{seats}");
        } else {
            assert!(status == "active" && list(&forfeited).iter().all(|forfeited| forfeited == false), "{seats}");
        }
    }
    let log = cup.get(&format!("/events?after={prepared}&limit=200")).await;
    assert!(log["next_cursor"].is_null() && list(&log["items"]).iter().all(|it| it["actor"]["kind"] != "account"));
    assert_sound(&app);
}

#[tokio::test]
async fn a_bell_event_starts_with_those_who_checked_in_and_ends_though_all_have_left() {
    let (app, cup) = unattended(5, json!({"game": "bell", "stages": [swiss(3, 2)]})).await;
    let mut phones = Vec::new();
    for number in 1..=5 {
        phones.push(cup.player(number).await);
    }
    let (cup, ids) = (cup.by(&app.nobody()), column(&cup.created["entrants"], "id"));
    let phone = |seat: &Value| &phones[list(&ids).iter().position(|id| *id == seat["entrant_id"]).unwrap()];
    for number in 1..=4 {
        cup.by(&phones[number - 1]).tell(number, "check-in", json!({})).await.expect(200);
    }
    let round = next_round(&app, &cup, 1).await;
    assert_eq!(seated(&round), names(4));

    // Both come to one table. At the other, one drops and the other never comes.
    let [met, missed] = list(&round["tables"]) else { panic!("{round}") };
    for seat in list(&met["seats"]) {
        phone(seat).get(&format!("{}/live", game_path(met))).await.expect(200);
    }
    let dropper = &missed["seats"][0];
    phone(dropper)
        .post(&cup.at(&format!("/entrants/{}/drop", text(&dropper["entrant_id"]))), json!({}))
        .await
        .expect(200);
    let_grace_pass(&app, &cup).await;
    assert_eq!(column(&cup.get("/rounds/1").await["tables"], "status"), json!(["in_progress", "abandoned"]));

    // A latecomer needs no staff, and the round's clock ends a game that nobody plays.
    cup.by(&phones[4]).tell(5, "check-in", json!({})).await.expect(200);
    app.advance(TimeDelta::minutes(31));
    assert_eq!(seated(&next_round(&app, &cup, 2).await).len(), 4);
    let_grace_pass(&app, &cup).await;
    assert_eq!(seated(&next_round(&app, &cup, 3).await).len(), 3);
    let_grace_pass(&app, &cup).await;
    assert_includes(&cup.get("").await, &json!({"status": "finished", "active_entrants": 0}));
    assert_sound(&app);
}

#[tokio::test]
async fn a_bell_player_who_leaves_in_the_lead_does_not_win() {
    let mut options = paced(300);
    options["pace_ms"] = 1500.into();
    let stages = json!([{"kind": "single_table", "bell_options": options}]);
    let (app, cup) = unattended(2, json!({"game": "bell", "stages": stages, "entry": {}})).await;
    let (phones, cup) = ([cup.player(1).await, cup.player(2).await], cup.by(&app.nobody()));
    let game = game_path(&next_round(&app, &cup, 1).await["tables"][0]);
    phones[1].get(&format!("{game}/live")).await.expect(200);
    let has_won = |view: &Value| view["seats"][1]["won"].as_u64() > Some(0);
    play(&game, &phones, |_| vec![1], has_won).await;
    loop {
        let version = phones[0].get(&game).await.expect(200)["version"].take();
        assert_eq!(phones[0].get(&format!("{game}/live?after={version}")).await.expect(200)["status"], "in_progress");
        if phones[0].get(&game).await.expect(200)["tournament_table"]["seats"][1]["away"] == true {
            break;
        }
    }
    app.advance(TimeDelta::minutes(34));
    eventually("the end", async || (cup.get("").await["status"] == "finished").then_some(())).await;

    let seats = cup.get("/rounds/1").await["tables"][0]["seats"].take();
    assert_eq!((column(&seats, "name"), column(&seats, "place")), (json!(["P1", "P2"]), json!([1, 2])));
    assert!(seats[1]["cards"].as_u64() > seats[0]["cards"].as_u64(), "{seats}");
    assert_sound(&app);
}

#[tokio::test]
async fn with_too_few_left_it_closes() {
    let (app, cup) = unattended(2, json!({"stages": [swiss(5, 2)], "entry": {}})).await;
    let cup = cup.by(&app.nobody());
    for round in 1..=2 {
        next_round(&app, &cup, round).await;
        let_grace_pass(&app, &cup).await;
    }
    awaits(&cup, "seat_round", 3).await;
    app.advance(PAUSE);
    eventually("the closing", async || (cup.get("").await["closed"] == true).then_some(())).await;
}

#[tokio::test]
async fn the_organizer_takes_over_and_an_outage_costs_nobody_their_table() {
    let (app, cup) = unattended(4, json!({"stages": [swiss(2, 4)], "entry": {}})).await;
    cup.patch("", json!({"mode": "counts"})).await.problem(422, "invalid_field");
    next_round(&app, &cup, 1).await;
    let planned = cup.get("").await["next_step"].take();
    app.advance(GRACE + TimeDelta::minutes(1));
    eventually("a new grace period", async || (cup.get("").await["next_step"] != planned).then_some(())).await;
    assert_includes(
        &cup.get("").await,
        &json!({"next_step": {"action": "call_roll"}, "current_round": {"tables_playing": 1}}),
    );

    let copy = cup.owner.post("/v1/tournaments/import", cup.get("/export").await).await.expect(201);
    let taken = cup.patch("", json!({"autopilot": null})).await.expect(200);
    for tournament in [copy, taken] {
        assert_includes(&tournament, &json!({"autopilot": null, "next_step": null}));
    }
    assert_eq!(app.database.count("jobs WHERE kind = 'autopilot_due'").await, 0);

    cup.patch("", json!({"autopilot": {}})).await.expect(200);
    awaits(&cup, "call_roll", 1).await;
    assert_eq!(cup.post("/rounds/1/undo", json!({})).await.expect(200)["autopilot"], Value::Null);
}
