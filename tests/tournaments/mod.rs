//! Tournaments, from sign-up to export.

mod autopilot;
mod bell;
mod claims;
mod copies;
mod crowds;
mod desk;
mod entrants;
mod exports;
mod hall;
mod handover;
mod helpers;
mod model;
mod notices;
mod on_the_day;
mod players;
mod ratings;
mod seasons;
mod staff;
mod whole_events;

use serde_json::{Value, json};

use crate::support::{Client, Reply, TestApp, herald, succeeds, text};

/// A tournament in the hands of its owner. Its entrants are called P1, P2 and so on.
#[derive(Clone)]
struct Cup {
    owner: Client,
    path: String,
    /// The answer to creating it.
    created: Value,
}

fn names(count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("P{number}")).collect()
}

fn swiss(rounds: u8, table_size: u8) -> Value {
    json!({"kind": "swiss", "rounds": rounds, "table_size": table_size})
}

#[track_caller]
fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not an array"))
}

/// One field of each item.
fn column(items: &Value, field: &str) -> Value {
    list(items).iter().map(|item| item[field].clone()).collect()
}

fn match_path(table: &Value) -> String {
    format!("/v1/matches/{}", text(&table["match_id"]))
}

/// The names at each table of a round, by seat.
fn seating(round: &Value) -> Value {
    list(&round["tables"]).iter().map(|table| column(&table["seats"], "name")).collect()
}

/// The names of everyone with a seat, in alphabetical order.
fn seated(round: &Value) -> Vec<String> {
    let seats = list(&round["tables"]).iter().flat_map(|table| list(&table["seats"]));
    let mut names: Vec<_> = seats.map(|seat| text(&seat["name"]).to_owned()).collect();
    names.sort();
    names
}

fn sizes(round: &Value) -> Vec<usize> {
    list(&round["tables"]).iter().map(|table| list(&table["seats"]).len()).collect()
}

/// Every stored row follows from the logs.
fn assert_sound(app: &TestApp) {
    succeeds(herald().arg("check").env("DATABASE_URL", &app.database.url));
}

impl Cup {
    async fn start(entrants: usize, settings: Value) -> (TestApp, Self) {
        let app = TestApp::start().await;
        let cup = Self::create(&app.user("owner").await, entrants, settings).await;
        (app, cup)
    }

    /// In `counts` mode and with a fixed seed, unless `settings` says otherwise.
    async fn create(owner: &Client, entrants: usize, settings: Value) -> Self {
        let mut body = json!({"name": "Cup", "entrants": names(entrants), "mode": "counts", "seed": 1});
        body.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
        Self::of(owner, owner.post("/v1/tournaments", body).await.expect(201))
    }

    fn of(owner: &Client, created: Value) -> Self {
        Self { owner: owner.clone(), path: format!("/v1/tournaments/{}", text(&created["id"])), created }
    }

    /// The same tournament in someone else's hands.
    fn by(&self, client: &Client) -> Self {
        Self { owner: client.clone(), ..self.clone() }
    }

    fn at(&self, rest: &str) -> String {
        format!("{}{rest}", self.path)
    }

    /// The id of the entrant who was created with this number.
    fn id(&self, number: usize) -> &str {
        text(&self.created["entrants"][number - 1]["id"])
    }

    async fn get(&self, rest: &str) -> Value {
        self.owner.get(&self.at(rest)).await.expect(200)
    }

    async fn post(&self, rest: &str, body: Value) -> Reply {
        self.owner.post(&self.at(rest), body).await
    }

    async fn patch(&self, rest: &str, body: Value) -> Reply {
        self.owner.patch(&self.at(rest), body).await
    }

    /// Drops, admits, disqualifies or checks in an entrant.
    async fn tell(&self, entrant: usize, action: &str, body: Value) -> Reply {
        self.post(&format!("/entrants/{}/{action}", self.id(entrant)), body).await
    }

    /// A client with a new seat token for an entrant.
    async fn player(&self, entrant: usize) -> Client {
        self.owner.bearing(text(&self.tell(entrant, "token", json!({})).await.expect(201)["seat_token"]))
    }

    async fn seat(&self) -> Value {
        self.post("/rounds", json!({})).await.expect(201)
    }

    async fn seat_as(&self, tables: &[&[usize]]) -> Value {
        let tables: Vec<Vec<_>> = tables.iter().map(|table| table.iter().map(|&n| self.id(n)).collect()).collect();
        self.post("/rounds", json!({"tables": tables})).await.expect(201)
    }

    async fn send_result(&self, table: &Value, cards: &[u8]) -> Reply {
        self.owner.put(&format!("{}/result", match_path(table)), json!({"cards": cards})).await
    }

    async fn report(&self, table: &Value, cards: &[u8]) {
        self.send_result(table, cards).await.expect(200);
    }

    async fn correct(&self, table: &Value, cards: &[u8]) {
        let seen = self.owner.get(&match_path(table)).await;
        let body = json!({"cards": cards, "reason": "The slip was misread"});
        let path = format!("{}/result", match_path(table));
        self.owner.header("if-match", seen.header("etag")).put(&path, body).await.expect(200);
    }

    /// Reports a table at which the name with the lower number always does better.
    async fn report_by_form(&self, table: &Value) {
        let numbers: Vec<u32> =
            list(&table["seats"]).iter().map(|seat| text(&seat["name"])[1..].parse().unwrap()).collect();
        let cards = |own: &u32| 21 - 3 * numbers.iter().map(|other| u8::from(other < own)).sum::<u8>();
        self.report(table, &numbers.iter().map(cards).collect::<Vec<_>>()).await;
    }

    async fn finish(&self, round: &Value) {
        for table in list(&round["tables"]) {
            self.report_by_form(table).await;
        }
    }

    async fn play(&self) -> Value {
        let round = self.seat().await;
        self.finish(&round).await;
        round
    }

    async fn standings(&self) -> Value {
        self.get("/standings").await["items"].take()
    }

    async fn line(&self, name: &str) -> Value {
        list(&self.standings().await).iter().find(|line| line["name"] == name).unwrap().clone()
    }

    /// The audit entries for one type of event.
    async fn audited(&self, kind: &str) -> Vec<Value> {
        let log = self.get("/audit?limit=200").await;
        list(&log["items"]).iter().filter(|entry| entry["event"]["type"] == kind).cloned().collect()
    }
}
