//! Second readers and signers, by the rules in the docs. They call none of the core's.

pub(crate) mod bundle;
pub(crate) mod json;
pub(crate) mod receipt;

use ed25519_dalek::{Signature, Signer, SigningKey};
use sha2::{Digest, Sha256};

/// The fixtures' key whose seed is this byte, 32 times.
pub(crate) struct Key(SigningKey);

impl Key {
    pub(crate) fn of(seed: u8) -> Self {
        Self(SigningKey::from_bytes(&[seed; 32]))
    }

    pub(crate) fn name(&self) -> String {
        format!("ed25519:{}", hex::encode(self.0.verifying_key()))
    }

    pub(crate) fn is(&self, name: Option<&str>) -> bool {
        name.is_some_and(|name| name.eq_ignore_ascii_case(&self.name()))
    }

    pub(crate) fn sign(&self, message: &str) -> String {
        format!("ed25519:{}", hex::encode(self.0.sign(message.as_bytes()).to_bytes()))
    }

    pub(crate) fn signed(&self, message: &str, signature: Option<&str>) -> bool {
        let read = |text: &str| Signature::from_slice(&hex::decode(text.get("ed25519:".len()..)?).ok()?).ok();
        signature.and_then(read).is_some_and(|signature| self.0.verify_strict(message.as_bytes(), &signature).is_ok())
    }
}

pub(crate) fn hash(bytes: impl AsRef<[u8]>) -> String {
    format!("sha256:{}", hex::encode(Sha256::digest(bytes)))
}
