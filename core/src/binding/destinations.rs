//! Where a binding can be shown. No destination's state ever follows from another's.

use schemars::JsonSchema;
use serde::Serialize;

use crate::listing::Marketplace;
use crate::vocabulary::vocabulary;

pub(super) const LOCAL_MITE_CLAW: &str = "localMiteClaw";
pub(super) const HOME: &str = "home";
pub(super) const OFFICE_3D: &str = "office3d";
pub(super) const MARKETPLACE: &str = "marketplace";
pub(super) const ARENA_GLOBAL: &str = "arenaGlobal";

vocabulary! {
    /// Whether the client holds the very files that the profile binds.
    pub enum LocalState {
        /// The local verifier has not said so.
        Unbound = "unbound",
        /// It has hashed both.
        Bound = "bound",
    }
}

vocabulary! {
    /// Whether a local place may show the avatar.
    pub enum Readiness {
        /// It shows its default look.
        NotReady = "not-ready",
        /// The local verifier has hashed both files.
        Ready = "ready",
    }
}

vocabulary! {
    /// How far a handoff to Arena has come.
    pub enum ArenaState {
        /// None was made.
        NotSubmitted = "not-submitted",
        /// One was made, and not yet decided.
        Submitted = "submitted",
        /// The destination's registry agreed.
        Admitted = "admitted",
        /// It did not.
        Rejected = "rejected",
    }
}

/// The states that a profile claims. Anyone can write them, so act only on an operation's proof.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Destinations {
    /// The local client.
    pub local_mite_claw: Option<LocalState>,
    /// Its Home.
    pub home: Option<Readiness>,
    /// Its 3D Office.
    pub office3d: Option<Readiness>,
    /// The marketplace.
    pub marketplace: Option<Marketplace>,
    /// Arena.
    pub arena_global: Option<ArenaState>,
}

impl Destinations {
    /// Nothing has been verified, listed or submitted.
    pub(super) const INITIAL: Self = Self {
        local_mite_claw: Some(LocalState::Unbound),
        home: Some(Readiness::NotReady),
        office3d: Some(Readiness::NotReady),
        marketplace: Some(Marketplace::NotListed),
        arena_global: Some(ArenaState::NotSubmitted),
    };
}
