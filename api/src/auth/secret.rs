//! Random secrets that are shown once and stored hashed. They have 192 bits, so a fast hash is enough.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use sha2::{Digest, Sha256};

pub const SEAT_PREFIX: &str = "hs_";
pub const KEY_PREFIX: &str = "hk_";

pub fn generate(prefix: &str) -> String {
    format!("{prefix}{}", BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 24]>()))
}

pub fn hash(secret: &str) -> Vec<u8> {
    Sha256::digest(secret).to_vec()
}
