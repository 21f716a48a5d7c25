//! A client as the docs ask for one: it retries with the same key, renews its token, and resumes a stream from its last event.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use reqwest::Method;
use serde_json::{Value, json};
use tokio::{
    sync::SetOnce,
    time::{sleep, timeout},
};

use super::ledger::Ledger;
use crate::support::{Client, Events, PASSWORD, Reply, eventually, text};

#[derive(Clone)]
pub struct Caller {
    client: Client,
    /// An account's name and password, and its present token.
    account: Option<Arc<(Value, Mutex<String>)>>,
    urls: [String; 2],
    turn: Arc<AtomicUsize>,
    pub ledger: Arc<Ledger>,
}

impl Caller {
    pub fn new(urls: [String; 2], ledger: Arc<Ledger>) -> Self {
        Self { client: Client::new(&urls[0]), account: None, urls, turn: Arc::default(), ledger }
    }

    pub fn bearing(&self, token: &Value) -> Self {
        Self { client: self.client.bearing(text(token)), account: None, turn: Arc::default(), ..self.clone() }
    }

    pub async fn sign_up(&self, username: &str) -> Self {
        let account = json!({"username": username, "password": PASSWORD});
        self.post("/v1/accounts", &account).await.expect(201);
        self.ledger.expect(format!("accounts WHERE username = '{username}'"), 1);
        let caller =
            Self { account: Some(Arc::new((account, Mutex::default()))), turn: Arc::default(), ..self.clone() };
        caller.sign_in().await;
        caller
    }

    async fn sign_in(&self) {
        let (account, token) = &**self.account.as_ref().unwrap();
        let guest = Self { account: None, ..self.clone() };
        let tokens = Box::pin(guest.send(Method::POST, "/v1/tokens", Some(account.to_string()), None)).await;
        *token.lock().unwrap() = text(&tokens.expect(200)["access_token"]).into();
    }

    /// A token expires early when the clock steps forward.
    async fn must_retry(&self, status: u16) -> bool {
        let has_expired = status == 401 && self.account.is_some();
        if has_expired {
            self.ledger.count("tokens renewed", 1);
            self.sign_in().await;
        }
        has_expired || status == 503
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send(Method::GET, path, None, None).await
    }

    pub async fn post(&self, path: &str, body: &Value) -> Reply {
        self.write(Method::POST, path, body.to_string()).await
    }

    pub async fn write(&self, method: Method, path: &str, body: String) -> Reply {
        let reply = self.send(method, path, Some(body), Some(&uuid::Uuid::new_v4().to_string())).await;
        self.ledger.count("writes acknowledged", usize::from(reply.status < 300));
        reply
    }

    /// Tries the instances in turn until one answers with anything but 503.
    async fn send(&self, method: Method, path: &str, body: Option<String>, key: Option<&str>) -> Reply {
        eventually(path, async || {
            let client = key.iter().fold(self.next_instance(), |client, key| client.header("idempotency-key", key));
            let reply = client.try_send(method.clone(), path, body.clone().map(Into::into)).await;
            let reply = match reply {
                Ok(reply) if !self.must_retry(reply.status).await => Some(reply),
                _ => None,
            };
            self.ledger.count("requests retried", usize::from(reply.is_none()));
            reply
        })
        .await
    }

    /// Follows a stream from its start until `last`, which is set once the writers are done.
    pub async fn follow(&self, stream: &str, path: &str, last: &SetOnce<u64>) {
        let mut seen: Vec<(u64, Value)> = Vec::new();
        let after = |seen: &[(u64, Value)]| seen.last().map_or(0, |(id, _)| *id);
        let behind = |seen: &[(u64, Value)]| last.get().is_none_or(|&last| after(seen) < last);
        while behind(&seen) {
            let client = self.next_instance().header("last-event-id", &after(&seen).to_string());
            let response = client.request(Method::GET, &format!("{path}/stream")).send().await;
            if let Ok(response) = response
                && !self.must_retry(response.status().as_u16()).await
            {
                assert_eq!(response.status(), 200, "{path}/stream");
                let mut events = Events::new(response);
                // A wake-up that died with its instance would otherwise be made good only by the next heartbeat.
                while behind(&seen)
                    && let Ok(Some(event)) = timeout(Duration::from_secs(1), events.next()).await
                {
                    seen.push(event);
                }
            }
            sleep(Duration::from_millis(25)).await;
        }
        self.ledger.followed(stream, seen);
    }

    fn next_instance(&self) -> Client {
        let client = self.client.at(&self.urls[self.turn.fetch_add(1, Ordering::Relaxed) % 2]);
        self.account.iter().fold(client, |client, account| client.bearing(&account.1.lock().unwrap()))
    }
}
