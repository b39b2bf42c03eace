//! The places where a binding can be shown. Each destination's state is independent of the others.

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
    /// Whether the client has exactly the files that the profile binds.
    pub enum LocalState {
        /// The files have not been verified locally.
        Unbound = "unbound",
        /// The model and the runtime manifest have been verified locally.
        Bound = "bound",
    }
}

vocabulary! {
    /// Whether a local place may show the avatar.
    pub enum Readiness {
        /// The destination shows its default look.
        NotReady = "not-ready",
        /// The files have been verified locally, so the avatar may be shown.
        Ready = "ready",
    }
}

vocabulary! {
    /// The state of a handoff to Arena.
    pub enum ArenaState {
        /// No handoff was made.
        NotSubmitted = "not-submitted",
        /// A handoff was made, and has not been decided yet.
        Submitted = "submitted",
        /// The destination admitted the binding.
        Admitted = "admitted",
        /// The destination rejected the binding.
        Rejected = "rejected",
    }
}

/// The states that a profile claims. Anyone can write them, so act only on the result of a verification.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Destinations {
    /// The state at the local client.
    pub local_mite_claw: Option<LocalState>,
    /// The state at the client's Home.
    pub home: Option<Readiness>,
    /// The state at the client's 3D Office.
    pub office3d: Option<Readiness>,
    /// The state at the marketplace.
    pub marketplace: Option<Marketplace>,
    /// The state at Arena.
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
