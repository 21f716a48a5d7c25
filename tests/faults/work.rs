//! What the clients do while things break. Each notes in the ledger what it was told is stored.

use rand::{RngExt, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use reqwest::Method;
use serde_json::json;
use tokio::sync::SetOnce;

use super::caller::Caller;
use crate::support::text;

const ROUNDS: usize = 3;
const ROWS: usize = 30;

/// A new organizer runs a whole tournament, with a webhook and a follower.
pub async fn tournament(guest: &Caller, number: usize, rng: &mut ChaCha8Rng, receiver: &str) {
    let (organizer, ledger) = (guest.sign_up(&format!("organizer{number}")).await, &guest.ledger);
    let entrants: Vec<_> = (1..=12).map(|n| format!("P{n}")).collect();
    let stages = json!([{"kind": "swiss", "rounds": ROUNDS, "table_size": 3, "round_minutes": 600}]);
    let new = json!({"name": format!("Cup {number}"), "mode": "counts", "entrants": entrants, "stages": stages});
    let cup = organizer.post("/v1/tournaments", &new).await.expect(201);
    let (id, last) = (text(&cup["id"]), SetOnce::new());
    let path = format!("/v1/tournaments/{id}");
    ledger.expect(format!("tournaments WHERE name = 'Cup {number}'"), 1);
    ledger.expect(format!("matches JOIN streams USING (id) WHERE root_id = '{id}'"), ROUNDS * 4);
    organizer.post("/v1/webhooks", &json!({"tournament_id": id, "url": receiver})).await.expect(201);
    ledger.hooked(id, cup["version"].as_u64().unwrap());

    let run = async {
        for round in 1..=ROUNDS {
            // With no number, only the key keeps a retry from being a second press.
            let seated = organizer.post(&format!("{path}/rounds"), &json!({})).await.expect(201);
            ledger.expect_event(id, json!({"type": "round_seated", "seating": {"round": round}}));
            let penalty = json!({"entrant_id": cup["entrants"][round]["id"], "points": 1, "reason": "Late"});
            organizer.post(&format!("{path}/penalties"), &penalty).await.expect(201);
            ledger.expect_event(id, json!({"type": "penalty_given", "penalty": {"entrant_id": penalty["entrant_id"]}}));

            let reports =
                seated["tables"].as_array().unwrap().iter().map(|table| {
                    let (table, cards) = (text(&table["match_id"]), [(); 3].map(|()| rng.random_range(12..18)));
                    ledger.expect_event(table, json!({"type": "entered", "entry": {"result": {"cards": cards}}}));
                    ledger.expect_event(id, json!({"type": "table_finished", "table": {"match_id": table}}));
                    let (organizer, body) = (&organizer, json!({"cards": cards}).to_string());
                    async move {
                        organizer.write(Method::PUT, &format!("/v1/matches/{table}/result"), body).await.expect(200)
                    }
                });
            futures_util::future::join_all(reports).await;
        }
        let finished = organizer.get(&path).await.expect(200);
        assert_eq!(finished["status"], "finished");
        last.set(finished["version"].as_u64().unwrap()).unwrap();
    };
    tokio::join!(run, organizer.follow(id, &path, &last));
    ledger.count("tournaments", 1);
}

/// Two people and a bot play an online match, with a follower.
pub async fn online_match(guest: &Caller, number: usize, rng: &mut ChaCha8Rng) {
    let (host, ledger, name) = (guest.sign_up(&format!("host{number}")).await, &guest.ledger, format!("Seat {number}"));
    let new = json!({"seats": [{"name": name}, {}, {"bot": "random"}], "options": {"sets": 2, "move_seconds": 86_400}});
    let created = host.post("/v1/matches", &new).await.expect(201);
    let (id, last) = (text(&created["id"]), SetOnce::new());
    let path = format!("/v1/matches/{id}");
    ledger.expect(format!("matches WHERE names::text LIKE '%\"{name}\"%'"), 1);

    let play = async {
        let mut players = [0, 1].map(|seat| guest.bearing(&created["join_links"][seat]["seat_token"]));
        for seat in [0, 1].into_iter().cycle() {
            let mut reply = players[seat].get(&path).await;
            if let Some(choice) = reply.json()["you"]["legal_moves"].as_array().and_then(|moves| moves.choose(rng)) {
                reply = players[seat].post(&format!("{path}/moves"), choice).await;
                if reply.status == 200 && !choice["round"].is_null() {
                    let (set, round, card) = (&choice["set"], &choice["round"], &choice["card"]);
                    ledger.expect_event(
                        id,
                        json!({"type": "sealed", "seat": seat, "set": set, "round": round, "card": card}),
                    );
                }
            }
            // An attempt that was given up on can run after its retry, and so end the tokens that the retry gave.
            if reply.status == 401 {
                let link = host.post(&format!("{path}/seats/{seat}/token"), &json!({})).await;
                players[seat] = guest.bearing(&link.expect(201)["seat_token"]);
                ledger.count("seat tokens replaced", 1);
            } else if reply.expect(200)["status"] == "finished" {
                last.set(reply.json()["version"].as_u64().unwrap()).unwrap();
                break;
            }
        }
    };
    tokio::join!(play, host.follow(id, &path, &last));
    ledger.count("online matches", 1);
}

/// A designer opens a study, and imports and logs games into it. Duplicates are kept, so that one would show.
pub async fn study(guest: &Caller, number: usize, rng: &mut ChaCha8Rng) {
    let (designer, ledger) = (guest.sign_up(&format!("designer{number}")).await, &guest.ledger);
    let study = designer.post("/v1/dominion/studies", &json!({"name": format!("Study {number}")})).await.expect(201);
    let id = text(&study["id"]);
    ledger.expect(format!("studies WHERE name = 'Study {number}'"), 1);
    for file in 0..10 {
        let rows: String = (0..ROWS).map(|_| format!("{},20,file {file}\n", rng.random_range(20..60))).collect();
        let import = format!("/v1/dominion/playtests/import?study_id={id}&keep_duplicates=true");
        designer.write(Method::POST, &import, format!("score,turns,player\n{rows}")).await.expect(200);
        ledger.expect(format!("playtests WHERE study_id = '{id}' AND player = 'file {file}'"), ROWS);
        ledger.count("imports", 1);

        let game = json!({"score": 41, "turns": 18, "player": format!("game {file}")});
        designer.post(&format!("/v1/dominion/playtests?study_id={id}"), &game).await.expect(201);
        ledger.expect(format!("playtests WHERE study_id = '{id}' AND player = 'game {file}'"), 1);
    }
}
