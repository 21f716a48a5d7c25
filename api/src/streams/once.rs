//! Makes a command safe to send twice.

use std::sync::{Arc, OnceLock};

use chrono::TimeDelta;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::transact::Streams;
use crate::{
    auth::Actor,
    error::{Error, Result, codes},
    ids::AccountId,
    store::{Tx, idempotency},
    texts::message,
};

const KEPT_FOR: TimeDelta = TimeDelta::hours(24);
const SHORTEST_GUEST_KEY: usize = 16;

/// A request's `Idempotency-Key`. The default is none.
#[derive(Debug, Clone, Default)]
pub struct Once(Option<Key>);

#[derive(Debug, Clone)]
struct Key {
    scope: Vec<u8>,
    account: Option<AccountId>,
    /// The id in the URL. An answer is erased with what it is about.
    subject: Option<Uuid>,
    /// Guests share one scope, so another may well choose the same short key.
    is_guessable: bool,
    /// Filled in when the body has been read.
    fingerprint: Arc<OnceLock<Vec<u8>>>,
}

/// A command's answer, or the one that it was given before.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Done<T> {
    Fresh(T),
    Replayed(Box<RawValue>),
}

impl<T> Done<T> {
    /// The answer to a command that had no key.
    pub fn fresh(self) -> Result<T> {
        match self {
            Self::Fresh(answer) => Ok(answer),
            Self::Replayed(_) => Err(Error::internal("a replayed answer was taken for a fresh one")),
        }
    }
}

impl Once {
    /// For a command that takes no key.
    pub const NONE: &Self = &Self(None);

    pub fn new(actor: Actor, method: &str, url: &str, key: &str, fingerprint: Arc<OnceLock<Vec<u8>>>) -> Result<Self> {
        let (path, subject) = (url.split('?').next().unwrap_or(url), first_id(url));
        let scope = Sha256::digest(serde_json::to_vec(&(actor, method, path, key))?).to_vec();
        let is_guessable = actor == Actor::Guest && key.len() < SHORTEST_GUEST_KEY;
        Ok(Self(Some(Key { scope, account: actor.account_id(), subject, is_guessable, fingerprint })))
    }

    pub fn is_keyed(&self) -> bool {
        self.0.is_some()
    }

    /// Compares payloads by `harmless` alone, for a body that holds a password.
    pub fn judged_by(&self, harmless: &str) -> Self {
        let fingerprint = Arc::new(OnceLock::from(Sha256::digest(harmless).to_vec()));
        Self(self.0.clone().map(|key| Key { fingerprint, ..key }))
    }

    pub fn reused() -> Error {
        Error::new(&codes::IDEMPOTENCY_KEY_REUSED, "This Idempotency-Key was used with another payload. Use a new key.")
    }

    /// Locks the key and runs `work`, unless the key has an answer already. What is not `erasable` holds no name.
    async fn guard<T: Serialize>(
        &self,
        tx: &mut Tx,
        erasable: bool,
        work: impl AsyncFnOnce(&mut Tx) -> Result<T>,
    ) -> Result<Done<T>> {
        let Some(key) = &self.0 else { return work(tx).await.map(Done::Fresh) };
        let fingerprint = key.fingerprint.get().map_or(&[][..], Vec::as_slice);
        let record = idempotency::claim(tx, &key.scope, key.account, fingerprint, tx.now + KEPT_FOR).await?;
        if record.fingerprint != fingerprint {
            return Err(Self::reused());
        }
        if let Some(answer) = record.answer {
            if answer == idempotency::ERASED {
                return Err(Error::new(&codes::IDEMPOTENCY_KEY_REUSED, message!("detail.once.erased")));
            }
            return Ok(Done::Replayed(RawValue::from_string(answer)?));
        }
        let answer = work(tx).await?;
        let json = serde_json::to_string(&answer)?;
        let subject = key.subject.or_else(|| first_id(&json)).filter(|_| erasable);
        idempotency::record(tx, &key.scope, subject, &json).await?;
        Ok(Done::Fresh(answer))
    }
}

fn first_id(text: &str) -> Option<Uuid> {
    text.split(|letter: char| letter != '-' && !letter.is_ascii_hexdigit()).find_map(|word| Uuid::try_parse(word).ok())
}

impl Streams {
    /// As `transact`, for a POST that stores. The answer is kept for a retry, so it must hold no secret.
    pub async fn once<T: Serialize>(
        &self,
        once: &Once,
        queue_for: Option<Uuid>,
        mut work: impl AsyncFnMut(&mut Tx) -> Result<T>,
    ) -> Result<Done<T>> {
        self.transact(queue_for, async |tx| once.guard(tx, true, &mut work).await).await
    }

    /// As `once`, for an answer with secrets. `work` runs once and returns what is safe to keep, such as ids.
    /// `finish` runs on every retry too: it checks that the caller still may, and issues the secrets.
    pub async fn once_then<K: Serialize + DeserializeOwned, T>(
        &self,
        once: &Once,
        queue_for: Option<Uuid>,
        mut work: impl AsyncFnMut(&mut Tx) -> Result<K>,
        mut finish: impl AsyncFnMut(&mut Tx, K) -> Result<T>,
    ) -> Result<T> {
        if once.0.as_ref().is_some_and(|key| key.is_guessable) {
            let detail = format!(
                "Whoever repeats this Idempotency-Key gets your seat. Use a random one of at least {SHORTEST_GUEST_KEY} characters."
            );
            return Err(Error::new(&codes::BAD_REQUEST, detail));
        }
        self.transact(queue_for, async |tx| {
            let kept = match once.guard(tx, false, &mut work).await? {
                Done::Fresh(kept) => kept,
                Done::Replayed(kept) => serde_json::from_str(kept.get())?,
            };
            finish(tx, kept).await
        })
        .await
    }
}
