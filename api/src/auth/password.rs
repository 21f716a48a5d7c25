//! Passwords, and Argon2id kept off the async threads.

use std::{str::FromStr, sync::Arc};

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use serde::Deserialize;
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result, codes};

const SHORTEST: usize = 8;
const LONGEST: usize = 256;
/// How many hashes may wait for their turn.
const QUEUE: usize = 128;

/// A password as typed. It is NFC-normalized, so that Korean typed on any system matches, and never trimmed.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Password(String);

impl TryFrom<String> for Password {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        let password: String = typed.nfc().take(LONGEST + 1).collect();
        if password.chars().count() > LONGEST {
            Err(format!("a password has at most {LONGEST} characters"))
        } else if password.contains('\0') {
            Err("a password may not hold the NUL character".into())
        } else {
            Ok(Self(password))
        }
    }
}

impl FromStr for Password {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        typed.to_owned().try_into()
    }
}

impl Password {
    /// For a password that is being chosen, in the field at `pointer`.
    pub fn check_length(&self, pointer: &str) -> Result<()> {
        if self.0.chars().count() < SHORTEST {
            return Err(Error::invalid(pointer, format!("A password needs at least {SHORTEST} characters.")));
        }
        Ok(())
    }
}

pub struct Hasher {
    places: Semaphore,
    workers: Arc<Semaphore>,
}

impl Hasher {
    pub fn new(workers: usize) -> Self {
        Self { places: Semaphore::new(QUEUE), workers: Arc::new(Semaphore::new(workers)) }
    }

    pub async fn hash(&self, password: &Password) -> Result<String> {
        let Password(password) = password.clone();
        let hash = self.run(move || Argon2::default().hash_password(password.as_bytes())).await?;
        Ok(hash.map_err(Error::internal)?.to_string())
    }

    /// With no `hash` this takes just as long, so that the time does not tell whether an account exists.
    pub async fn verify(&self, password: &Password, hash: Option<&str>) -> Result<bool> {
        let Some(hash) = hash else { return self.hash(password).await.map(|_| false) };
        let hash = PasswordHash::new(hash).map_err(Error::internal)?;
        let Password(password) = password.clone();
        self.run(move || Argon2::default().verify_password(password.as_bytes(), &hash).is_ok()).await
    }

    async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let _place = self.places.try_acquire().map_err(|_| {
            Error::new(&codes::RATE_LIMITED, "Too many people are signing in at once. Try again shortly.")
                .retry_after(2)
        })?;
        let worker = Arc::clone(&self.workers).acquire_owned().await.map_err(Error::internal)?;
        let work = move || {
            let _worker = worker;
            work()
        };
        tokio::task::spawn_blocking(work).await.map_err(Error::internal)
    }
}
