//! A memory of the signatures that were found valid, since checking one takes longer than hashing a skill's files.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::ecdsa::VerifyingKey;
use crate::Digest;
use crate::digest::Hasher;

/// Only what cannot change is remembered: that a key made a signature over a message, or that a keyless signature is valid
/// under one exact Sigstore root. Whether its signer is trusted, expired or revoked is checked every time, as are the files.
#[derive(Debug, Default)]
pub(super) struct SignatureCache {
    pub(super) stored: BTreeSet<Digest>,
    /// Those that were asked for since the cache was loaded.
    used: Mutex<BTreeSet<Digest>>,
}

impl SignatureCache {
    pub(super) fn has_signed_digest(&self, key: &VerifyingKey, digest: &[u8], signature: &[u8]) -> bool {
        let inputs = [key.fingerprint(), Digest::of(digest), Digest::of(signature)];
        self.holds(inputs, || key.has_signed_digest(digest, signature))
    }

    /// The result of `check`, which must depend on nothing but what `inputs` are the digests of.
    pub(super) fn holds(&self, inputs: [Digest; 3], check: impl FnOnce() -> bool) -> bool {
        let mut hasher = Hasher::default();
        for part in inputs {
            hasher.update(part.as_bytes());
        }
        let fact = hasher.finish();
        let holds = self.stored.contains(&fact) || check();
        self.used().extend(holds.then_some(fact));
        holds
    }

    fn used(&self) -> MutexGuard<'_, BTreeSet<Digest>> {
        self.used.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(feature = "workspace")]
impl SignatureCache {
    pub(super) const FILE: &str = "signatures.cache";
    const MAX_ENTRIES: usize = 20_000;
    const ENTRY_BYTES: usize = 32;

    /// A file that is missing or damaged only costs time.
    pub(super) fn load(file: &std::path::Path) -> Self {
        let bytes = crate::fs::read(file, Self::MAX_ENTRIES * Self::ENTRY_BYTES).unwrap_or_default();
        Self { stored: bytes.as_chunks().0.iter().copied().map(Digest::from).collect(), ..Self::default() }
    }

    /// Writes the file if anything was learnt. When it is full, what was not asked for this time is dropped.
    pub(super) fn save(&self, file: &std::path::Path) {
        let used = self.used();
        if !used.is_subset(&self.stored) {
            let facts = used.iter().chain(self.stored.difference(&used)).take(Self::MAX_ENTRIES);
            let _ = crate::fs::write_expendable(file, &facts.flat_map(|fact| *fact.as_bytes()).collect::<Vec<_>>());
        }
    }
}
