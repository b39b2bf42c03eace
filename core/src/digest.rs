//! SHA-256 digests.

use schemars::JsonSchema;
use serde::Serialize;
use serde_with::{DeserializeFromStr, SerializeDisplay};
use sha2::{Digest as _, Sha256};

use crate::prefixed_hex::hex_form;

/// A SHA-256 digest, written `sha256:<hex>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr, JsonSchema)]
#[schemars(with = "String", description = "A SHA-256 digest.", extend("pattern" = "^sha256:[0-9a-fA-F]{64}$"))]
pub struct Digest([u8; 32]);

impl Digest {
    /// The digest of some bytes.
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// SHA-256 of `label`, a zero byte, and the RFC 8785 form of `content`.
    pub(crate) fn labelled(label: &str, content: &impl Serialize) -> Self {
        let canonical = serde_json_canonicalizer::to_string(content).expect("keys are strings and numbers are finite");
        Self::of([label, &canonical].join("\0"))
    }

    /// The raw digest.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl From<[u8; 32]> for Digest {
    fn from(raw: [u8; 32]) -> Self {
        Self(raw)
    }
}

hex_form!(Digest, "sha256:", 64, str::eq);

/// Computes a digest incrementally.
#[derive(Default, Clone)]
pub(crate) struct Hasher(Sha256);

impl Hasher {
    pub(crate) fn update(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.update(bytes);
    }

    pub(crate) fn finish(self) -> Digest {
        Digest(self.0.finalize().into())
    }
}
