//! The stored data of each release opens in every later one, and reads as it did.

use std::{fs, path::PathBuf};

use chrono::{DateTime, Utc};
use herald::testing::{DominionGameEvent, SeasonEvent, Settings, StudyEvent};
use herald_domain::{bell, rebellion::MatchEvent, solo, tournament::TournamentEvent};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::{
    on,
    sample::{OWNER, Sample, interrupted_game},
    tables, texts,
};
use crate::support::{Database, TestApp, assert_includes, succeeds};

/// Wording may change between releases, and a countdown between two reads.
const NOT_PROMISED: [&str; 4] = ["message", "messages", "detail", "seconds_left"];

fn folder() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../tests/cases/released"].iter().collect()
}

#[tokio::test]
async fn every_released_dump_opens_and_reads_as_it_did() {
    let mut dumps: Vec<_> = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path()).collect();
    dumps.retain(|path| path.extension().is_some_and(|extension| extension == "zip"));
    assert!(!dumps.is_empty());
    for dump in dumps {
        let database = Database::empty().await;
        succeeds(on(&database, &["restore"]).arg(&dump));
        succeeds(&mut on(&database, &["check"]));
        assert_nothing_is_sent(&database).await;

        // Back at the time of the dump, no deadline has passed and no invitation has expired.
        let recorded: Value = serde_json::from_slice(&fs::read(dump.with_extension("json")).unwrap()).unwrap();
        let settings = Settings::default();
        settings.clock.advance(serde_json::from_value::<DateTime<Utc>>(recorded["at"].clone()).unwrap() - Utc::now());
        let app = TestApp::on(database, settings).await;
        let owner = app.nobody().sign_in(OWNER).await;
        for (path, answer) in recorded["answers"].as_object().unwrap() {
            assert_includes(&json!({path: owner.get(path).await.expect(200)}), &json!({path: answer}));
        }
    }
}

#[tokio::test]
#[ignore = "writes this version's dump, which must not change once it is released"]
async fn make_the_dump() {
    let app = TestApp::with(|settings| settings.allow_private_webhooks = true).await;
    let mut sample = Sample::make(&app.nobody()).await;
    let app = interrupted_game(&mut sample, app).await;
    sample.handovers(&app.nobody()).await;
    sample.mishaps().await;
    sample.bell_tournament().await;
    sample.par_and_balance_report().await;
    sample.deserted_event(&app).await;
    assert_has_every_kind(&app.database).await;
    assert_nothing_is_sent(&app.database).await;

    let mut lines = Vec::new();
    for path in &sample.paths {
        lines.push(format!("{}: {}", json!(path), promised(sample.owner.get(path).await.expect(200))));
    }
    let dump = folder().join(concat!(env!("CARGO_PKG_VERSION"), ".zip"));
    fs::create_dir_all(folder()).unwrap();
    let _ = fs::remove_file(&dump);
    succeeds(on(&app.database, &["backup"]).arg(&dump));
    let recorded = format!("{{\"at\": {}, \"answers\": {{\n{}\n}}}}\n", json!(Utc::now()), lines.join(",\n"));
    fs::write(dump.with_extension("json"), recorded).unwrap();
}

fn promised(answer: Value) -> Value {
    match answer {
        Value::Array(items) => items.into_iter().map(promised).collect(),
        Value::Object(fields) => {
            let kept = fields.into_iter().filter(|(name, _)| !NOT_PROMISED.contains(&name.as_str()));
            kept.map(|(name, value)| (name, promised(value))).collect::<Map<_, _>>().into()
        }
        other => other,
    }
}

async fn assert_nothing_is_sent(database: &Database) {
    assert_eq!(database.count("jobs WHERE kind = 'webhook_delivery'").await, 0);
    assert_eq!(database.count("webhooks WHERE active").await, 0);
}

async fn assert_has_every_kind(database: &Database) {
    let client = database.connect().await;
    for table in tables(&client).await {
        assert_ne!(database.count(&table).await, 0, "the sample has nothing in {table}");
    }
    for (kind, types) in [
        ("tournament", types::<TournamentEvent>()),
        ("match", types::<MatchEvent>()),
        ("bell_game", types::<bell::Event>()),
        ("solo_session", types::<solo::Event>()),
        ("dominion_game", types::<DominionGameEvent>()),
        ("study", types::<StudyEvent>()),
        ("season", types::<SeasonEvent>()),
    ] {
        let query = format!("SELECT body ->> 'type' FROM events JOIN streams ON id = stream_id WHERE kind = '{kind}'");
        let stored = texts(&client, &query).await;
        let missing: Vec<_> = types.iter().filter(|name| !stored.contains(name)).collect();
        assert!(!types.is_empty() && missing.is_empty(), "the sample has no {kind} event {missing:?}");
    }
}

/// serde lists an enum's variants when it meets an unknown one.
fn types<E: DeserializeOwned>() -> Vec<String> {
    let complaint = serde_json::from_value::<E>(json!({"type": ""})).err().unwrap().to_string();
    complaint.split('`').skip(3).step_by(2).map(String::from).collect()
}
