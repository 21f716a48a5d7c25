//! Passwords, and Argon2id kept off the async threads.

use std::str::FromStr;

use argon2::{
    Algorithm, Argon2, Block, Params, Version,
    password_hash::{
        self,
        phc::{Output, PasswordHash, Salt},
    },
};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::{
    error::{Error, Result},
    texts::message,
    workers::Workers,
};

const SHORTEST: usize = 8;
const LONGEST: usize = 256;
/// A hash takes 19 MiB, and the allocator would keep a freed piece of that size. With this many blocks reserved, the
/// rest of which are never touched, the memory goes back to the system.
const RESERVED_BLOCKS: usize = 33 << 10;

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
            return Err(Error::invalid(pointer, message!("detail.password.too_short", least = SHORTEST)));
        }
        Ok(())
    }
}

pub struct Hasher(Workers);

impl Hasher {
    pub fn new(threads: usize, nice: u8) -> Self {
        Self(Workers::in_background(threads, nice))
    }

    /// A PHC string, which names its own parameters.
    pub async fn hash(&self, password: &Password) -> Result<String> {
        let mut hash = PasswordHash {
            algorithm: Algorithm::Argon2id.ident(),
            version: Some(Version::V0x13.into()),
            params: Params::DEFAULT.try_into().map_err(Error::internal)?,
            salt: Some(Salt::new(&rand::random::<[u8; 16]>()).map_err(Error::internal)?),
            hash: None,
        };
        hash.hash = Some(self.derive(password, &hash).await?);
        Ok(hash.to_string())
    }

    /// With no `hash` this takes just as long, so that the time does not tell whether an account exists.
    pub async fn verify(&self, password: &Password, hash: Option<&str>) -> Result<bool> {
        let Some(hash) = hash else { return self.hash(password).await.map(|_| false) };
        let hash = PasswordHash::new(hash).map_err(Error::internal)?;
        // `Output` compares in constant time.
        Ok(Some(self.derive(password, &hash).await?) == hash.hash)
    }

    async fn derive(&self, password: &Password, like: &PasswordHash) -> Result<Output> {
        let (password, like) = (password.clone(), like.clone());
        self.0.run(move || derive(&password, &like)).await?.map_err(Error::internal)
    }
}

/// What a password gives with the salt and the parameters of `like`.
fn derive(Password(password): &Password, like: &PasswordHash) -> password_hash::Result<Output> {
    let params = Params::try_from(like)?;
    let version = like.version.map(Version::try_from).transpose()?.unwrap_or_default();
    let mut memory = Vec::with_capacity(RESERVED_BLOCKS);
    memory.resize(params.block_count(), Block::new());
    let mut output = vec![0; params.output_len().unwrap_or(Params::DEFAULT_OUTPUT_LEN)];
    let argon2 = Argon2::new(like.algorithm.as_str().try_into()?, version, params);
    argon2.hash_password_into_with_memory(
        password.as_bytes(),
        like.salt.as_deref().unwrap_or_default(),
        &mut output,
        memory,
    )?;
    Ok(Output::new(&output)?)
}
