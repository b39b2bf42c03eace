//! The keys that a hub signs with.

use clawmark::{KeyList, PublicKey, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a client needs in order to verify this hub's receipts offline.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct PublishedKeys {
    /// The hub's name in its receipts. Handoffs and proofs are addressed to it.
    pub destination: String,
    /// Newest first.
    pub keys: Vec<PublishedKey>,
}

/// One of the hub's signing keys.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct PublishedKey {
    /// The public key.
    pub key: PublicKey,
    /// `current`; `retired`, whose receipts still count; or `revoked`, whose receipts do not.
    pub status: String,
    /// When it was made.
    pub created_at: Timestamp,
}

impl PublishedKeys {
    /// The keys whose receipts are valid.
    pub fn trusted(&self) -> impl Iterator<Item = PublicKey> {
        self.keys.iter().filter(|each| ["current", "retired"].contains(&each.status.as_str())).map(|each| each.key)
    }

    /// All the keys as a key list, in which the untrusted ones are revoked.
    pub fn to_list(&self) -> KeyList {
        let mut list: KeyList = self.trusted().collect();
        for PublishedKey { key, .. } in &self.keys {
            if list.standing(key).is_none() {
                list.revoke(*key, None);
            }
        }
        list
    }
}
