//! What the clients were told, to hold against the database once the faults are over.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Mutex,
};

use serde_json::Value;

use crate::support::{Database, Receiver, text};

/// The id and the data of a Server-Sent Event.
type Event = (u64, Value);

#[derive(Default)]
pub struct Ledger {
    /// What follows `FROM` in a query, and how many rows it must find.
    rows: Mutex<Vec<(String, usize)>>,
    /// The events that each stream's follower was sent.
    followed: Mutex<Vec<(String, Vec<Event>)>>,
    /// The streams with a webhook, and the last event from before it.
    hooked: Mutex<Vec<(String, u64)>>,
    pub counts: Mutex<BTreeMap<&'static str, usize>>,
}

impl Ledger {
    pub fn expect(&self, rows: String, count: usize) {
        self.rows.lock().unwrap().push((rows, count));
    }

    /// Exactly one event of the stream holds all that `body` does.
    pub fn expect_event(&self, stream: &str, body: Value) {
        self.expect(format!("events WHERE stream_id = '{stream}' AND body::jsonb @> '{body}'"), 1);
    }

    pub fn followed(&self, stream: &str, events: Vec<Event>) {
        self.count("events followed", events.len());
        self.followed.lock().unwrap().push((stream.into(), events));
    }

    pub fn hooked(&self, stream: &str, after: u64) {
        self.expect(format!("webhooks WHERE stream_id = '{stream}'"), 1);
        self.hooked.lock().unwrap().push((stream.into(), after));
    }

    pub fn count(&self, what: &'static str, more: usize) {
        *self.counts.lock().unwrap().entry(what).or_default() += more;
    }

    pub fn counted(&self, what: &str) -> usize {
        self.counts.lock().unwrap().get(what).copied().unwrap_or(0)
    }

    pub async fn audit(&self, database: &Database, receiver: &Receiver) {
        let client = database.connect().await;
        let rows = self.rows.lock().unwrap().clone();
        for (rows, expected) in rows {
            let found: i64 = client.query_one(&format!("SELECT count(*) FROM {rows}"), &[]).await.unwrap().get(0);
            assert_eq!(usize::try_from(found), Ok(expected), "{rows}");
        }

        let mut logs: HashMap<String, Vec<Value>> = HashMap::new();
        for row in client.query("SELECT stream_id::text, body::text FROM events ORDER BY sequence", &[]).await.unwrap()
        {
            logs.entry(row.get(0)).or_default().push(serde_json::from_str(row.get(1)).unwrap());
        }
        for (stream, events) in self.followed.lock().unwrap().iter() {
            let ids: Vec<_> = events.iter().map(|(id, _)| *id).collect();
            assert_eq!(ids, (1..=logs[stream].len() as u64).collect::<Vec<_>>(), "the stream of {stream}");
            // A match's events are sent as its viewer may see them, and a tournament's as they are stored.
            for ((_, sent), stored) in
                events.iter().zip(&logs[stream]).filter(|((_, sent), _)| sent["actor"].is_object())
            {
                assert_eq!(&sent["event"], stored);
            }
        }
        self.audit_webhooks(&logs, receiver);
    }

    /// Each event came at least once, and always under one id, by which a receiver knows a repeat.
    fn audit_webhooks(&self, logs: &HashMap<String, Vec<Value>>, receiver: &Receiver) {
        let mut delivered = HashMap::new();
        for received in receiver.received() {
            let data = &received.json()["data"];
            let key = (text(&data["tournament_id"]).to_owned(), data["sequence"].as_u64().unwrap());
            let delivery = (received.headers["webhook-id"].clone(), data["event"].clone());
            if let Some(earlier) = delivered.insert(key, delivery.clone()) {
                assert_eq!(earlier, delivery);
                self.count("webhook deliveries repeated", 1);
            }
        }
        self.count("webhook events delivered", delivered.len());
        for (stream, after) in self.hooked.lock().unwrap().iter() {
            for (sequence, event) in (1..).zip(&logs[stream]).filter(|(sequence, _)| sequence > after) {
                let sent = delivered.remove(&(stream.clone(), sequence)).map(|(_, event)| event);
                assert_eq!(sent.as_ref(), Some(event), "the delivery of event {sequence} of {stream}");
            }
        }
        assert!(delivered.is_empty(), "these were delivered but not stored: {delivered:?}");
    }
}
