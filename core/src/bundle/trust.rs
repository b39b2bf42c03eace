//! Which keys are trusted to sign bundles.

use super::layout::MANIFEST;
use crate::{Code, KeyList, PublicKey, Reason, Standing};

/// The owners whose agents are accepted, and the peers that may pass them on.
///
/// A key that either list revokes is rejected in both roles. The default trusts nobody.
#[derive(Debug, Clone, Default)]
pub struct Trust {
    owners: KeyList,
    peers: KeyList,
}

impl Trust {
    /// Trusts these owners and peers. An owner may always pack their own agent, without being listed as a peer.
    pub fn new(owners: impl Into<KeyList>, peers: impl Into<KeyList>) -> Self {
        Self { owners: owners.into(), peers: peers.into() }
    }

    /// The keys that may sign an agent's code, instructions and permissions.
    pub fn owners(&self) -> &KeyList {
        &self.owners
    }

    /// The keys that may pack a hop of someone else's agent.
    pub fn peers(&self) -> &KeyList {
        &self.peers
    }

    pub(super) fn check(&self, owner: PublicKey, packer: PublicKey) -> impl Iterator<Item = Reason> {
        let of_owner = self.check_owner(&owner).map(|reason| reason.at("/agent/owner_pubkey").found(owner));
        let of_packer = (packer != owner).then(|| self.check_relay(&packer)).flatten();
        let of_packer = of_packer.map(|reason| reason.at("/integrity/hop_pubkey").found(packer));
        of_owner.into_iter().chain(of_packer).map(|reason| reason.in_file(MANIFEST))
    }

    fn check_owner(&self, key: &PublicKey) -> Option<Reason> {
        if self.is_revoked(key) {
            return Some(Reason::new(Code::TrustRevokedKey, "The owner's key has been revoked."));
        }
        self.owners.standing(key).is_none().then(|| {
            let reason = Reason::new(Code::TrustUnknownOwner, "The owner is not among the trusted owners.");
            reason.hint(match self.peers.standing(key) {
                Some(_) => "The key is a trusted peer, which may pass agents on but not own them.",
                None => "Confirm the key with its owner, then add it to the trusted owners.",
            })
        })
    }

    fn check_relay(&self, key: &PublicKey) -> Option<Reason> {
        if self.is_revoked(key) {
            return Some(Reason::new(Code::TrustRevokedKey, "The key of the last packer has been revoked."));
        }
        self.peers.standing(key).is_none().then(|| {
            let reason =
                Reason::new(Code::TrustUnknownRelay, "The last packer is neither the owner nor a trusted peer.");
            reason.hint(match self.owners.standing(key) {
                Some(_) => "The key is a trusted owner, which may pack only its own agents.",
                None => "Confirm the key with that node's operator, then add it to the trusted peers.",
            })
        })
    }

    fn is_revoked(&self, key: &PublicKey) -> bool {
        [&self.owners, &self.peers].iter().any(|list| list.standing(key) == Some(Standing::Revoked))
    }
}
