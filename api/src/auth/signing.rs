//! JSON Web Tokens. Each use has an audience of its own, so no token passes for another kind.

use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use uuid::Uuid;

use super::{Credential, hs256, invalid_token};
use crate::{
    clock::Time,
    error::{Error, Result},
    ids::{AccountId, SessionId},
};

const ISSUER: &str = "herald";

pub trait Claims: Serialize + DeserializeOwned {
    const AUDIENCE: &'static str;
}

#[derive(Serialize, Deserialize)]
pub struct AccessClaims {
    pub sub: AccountId,
    pub sid: SessionId,
}

#[derive(Serialize, Deserialize)]
pub struct RefreshClaims {
    pub sid: SessionId,
    pub generation: i64,
}

/// Shows that a device once knew an account's password.
#[derive(Serialize, Deserialize)]
pub struct DeviceClaims {
    pub sub: AccountId,
    pub device: Uuid,
}

/// Lends a credential to `GET` requests for one path.
#[derive(Serialize, Deserialize)]
pub struct TicketClaims {
    pub credential: Credential,
    pub path: String,
}

impl Claims for AccessClaims {
    const AUDIENCE: &'static str = "herald:access";
}

impl Claims for RefreshClaims {
    const AUDIENCE: &'static str = "herald:refresh";
}

impl Claims for DeviceClaims {
    const AUDIENCE: &'static str = "herald:device";
}

impl Claims for TicketClaims {
    const AUDIENCE: &'static str = "herald:ticket";
}

#[derive(Serialize, Deserialize)]
struct Envelope<C> {
    iss: String,
    aud: String,
    exp: i64,
    #[serde(flatten)]
    claims: C,
}

pub struct Signer {
    encoding: EncodingKey,
    decoding: DecodingKey,
}

impl Signer {
    pub fn new(key: &[u8]) -> anyhow::Result<Self> {
        hs256::install();
        Ok(Self { encoding: EncodingKey::from_secret(key)?, decoding: DecodingKey::from_secret(key)? })
    }

    pub fn sign<C: Claims>(&self, claims: C, expires: Time) -> Result<String> {
        let envelope = Envelope { iss: ISSUER.into(), aud: C::AUDIENCE.into(), exp: expires.timestamp(), claims };
        jsonwebtoken::encode(&Header::new(Algorithm::HS256), &envelope, &self.encoding).map_err(Error::internal)
    }

    pub fn verify<C: Claims>(&self, token: &str, now: Time) -> Result<C> {
        let mut validation = Validation::new(Algorithm::HS256);
        // The library checks `iss` and `aud` only if they are required, and `exp` only by the system's clock.
        validation.set_required_spec_claims(&["iss", "aud", "exp"]);
        validation.set_issuer(&[ISSUER]);
        validation.set_audience(&[C::AUDIENCE]);
        validation.validate_exp = false;
        match jsonwebtoken::decode::<Envelope<C>>(token, &self.decoding, &validation) {
            Ok(token) if token.claims.exp > now.timestamp() => Ok(token.claims.claims),
            _ => Err(invalid_token()),
        }
    }
}
