//! Random secrets that are shown once and stored hashed. They have 100 bits or more, so a fast hash is enough.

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

/// A secret to copy by hand: five groups of four, in Crockford's base 32.
pub fn generate_written() -> String {
    const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    let group = |bytes: [u8; 4]| String::from_iter(bytes.map(|byte| char::from(DIGITS[usize::from(byte % 32)])));
    rand::random::<[[u8; 4]; 5]>().map(group).join("-")
}

/// It forgives letter case, what stands between the groups, and letters that look like digits.
pub fn hash_written(typed: &str) -> Vec<u8> {
    let digits: String = typed.chars().filter(|typed| typed.is_alphanumeric()).collect();
    hash(&digits.to_uppercase().replace('O', "0").replace(['I', 'L'], "1"))
}
