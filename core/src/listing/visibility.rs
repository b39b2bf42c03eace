//! Deciding whether anyone may download an agent version's model and runtime manifest.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::avatar::Lifecycle;

/// What a destination knows about an agent version and the avatar package that it binds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent fact")]
pub struct ModelFacts {
    /// The model's own file forbids passing it on.
    pub forbids_redistribution: bool,
    /// A moderator has blocked this version's listing.
    pub blocked: bool,
    /// Whether the version's active listing shows a preview. Null if it has no active listing.
    pub active_listing_preview: Option<bool>,
    /// The version is admitted to Arena now.
    pub admitted: bool,
    /// The package's status.
    pub package_lifecycle: Lifecycle,
    /// The latest decision of a moderator about the package was a rejection.
    pub package_rejected: bool,
    /// A moderator has blocked the listing of any version that binds the package.
    pub package_blocked: bool,
    /// Any listing of the package, even a withdrawn one, was requested without a preview.
    pub package_offered_without_preview: bool,
}

/// Whether the model is public, which takes the consent of both its owner and a moderator.
///
/// An active listing records both consents, so it decides alone. Without one, the model is public only so that Arena's
/// relays can draw it, and only if nobody has objected. An objection covers the whole package, because all the versions
/// that bind it have the same files.
pub fn is_model_public(facts: &ModelFacts) -> bool {
    if facts.forbids_redistribution || facts.blocked {
        return false;
    }
    let has_objection = facts.package_rejected || facts.package_blocked || facts.package_offered_without_preview;
    // Any owner can enter Arena, so an admission alone must not publish a model that no moderator has seen.
    let is_for_relays = facts.admitted && facts.package_lifecycle == Lifecycle::Approved && !has_objection;
    facts.active_listing_preview.unwrap_or(is_for_relays)
}

#[cfg(test)]
mod tests {
    use super::*;

    const IN_ARENA: ModelFacts = ModelFacts {
        forbids_redistribution: false,
        blocked: false,
        active_listing_preview: None,
        admitted: true,
        package_lifecycle: Lifecycle::Approved,
        package_rejected: false,
        package_blocked: false,
        package_offered_without_preview: false,
    };

    #[test]
    fn an_active_listing_decides_unless_it_is_blocked_or_the_file_forbids_it() {
        let listed =
            ModelFacts { active_listing_preview: Some(true), admitted: false, package_rejected: true, ..IN_ARENA };
        assert!(is_model_public(&listed));
        assert!(!is_model_public(&ModelFacts { active_listing_preview: Some(false), ..IN_ARENA }));
        assert!(!is_model_public(&ModelFacts { blocked: true, ..listed.clone() }));
        assert!(!is_model_public(&ModelFacts { forbids_redistribution: true, ..listed }));
    }

    #[test]
    fn without_a_listing_it_takes_an_admission_an_approval_and_no_objection() {
        assert!(is_model_public(&IN_ARENA));
        for facts in [
            ModelFacts { admitted: false, ..IN_ARENA },
            ModelFacts { package_lifecycle: Lifecycle::Verified, ..IN_ARENA },
            ModelFacts { package_rejected: true, ..IN_ARENA },
            ModelFacts { package_blocked: true, ..IN_ARENA },
            ModelFacts { package_offered_without_preview: true, ..IN_ARENA },
        ] {
            assert!(!is_model_public(&facts), "{facts:?}");
        }
    }
}
