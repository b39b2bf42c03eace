//! Tokens: made at random, kept as hashes, and compared in constant time.

use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use clawmark::Digest;
use subtle::ConstantTimeEq;

use crate::{Error, ResultExt};

/// Fresh random bytes.
pub fn entropy<const N: usize>() -> Result<[u8; N], Error> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).or_cannot("get random bytes").map(|()| bytes)
}

/// Makes a token: `prefix`, followed by 256 random bits in hex.
pub fn generate(prefix: &str) -> Result<String, Error> {
    Ok(prefix.to_owned() + &hex::encode(entropy::<32>()?))
}

/// Whether `token` is the one that has this hash.
pub fn matches(token: &str, hash: Digest) -> bool {
    Digest::of(token).as_bytes().ct_eq(hash.as_bytes()).into()
}

/// The token of an `Authorization: Bearer` header.
pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}
