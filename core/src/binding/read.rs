//! Parses a profile, or reports every rule that it breaks.
//!
//! Each rule reads only the fields that it needs, so an error in one field does not hide an error in another.

use super::destinations::{ARENA_GLOBAL, HOME, LOCAL_MITE_CLAW, MARKETPLACE, OFFICE_3D};
use super::profile::{Authority, Parts};
use super::{Agent, AvatarPackage, Destinations, Evidence, MAX_BYTES, Ownership, Profile, SCHEMA_VERSION};
use crate::avatar::{Lifecycle, PackageRef};
use crate::document::{Document, code_of_form, read_fields, shown};
use crate::json::{self, FieldError, Fields, FromJson, Object, Value, read_all};
use crate::listing::{self, ListingFields, Marketplace};
use crate::report::Findings;
use crate::text::Encoding;
use crate::{Code, Reason, Timestamp, scan};

pub(super) const LISTING: &str = "marketplaceListing";
pub(super) const PROFILE: Document = Document {
    name: "profile",
    file: None,
    encoding: Encoding::Edited,
    max_bytes: MAX_BYTES,
    max_depth: json::MAX_DEPTH,
    malformed: Code::BindingMalformed,
    too_large: Code::BindingTooLarge,
};

/// Checks the profile's form. With `now`, it also checks expiry and the package's lifecycle.
///
/// The profile is returned whenever its fields could be read, so that further checks can add their reasons. A profile
/// with forbidden content is not returned, because those reasons might quote it.
pub(super) fn read(document: Object, now: Option<Timestamp>, findings: &mut Findings) -> Option<Profile> {
    // Check the version first, because an unknown version may have different rules.
    findings.record(check_schema_version(&document))?;

    let marketplace = document.given_within("destinations", MARKETPLACE);
    let marketplace = marketplace.and_then(|word| findings.record(Marketplace::claimed(word, document.get(LISTING))));
    let parts = findings.record(read_fields(&document, |root| parts(root, marketplace), code_of));
    findings.extend(check_profile_version(&document));
    findings.extend(check_authority(&document));
    findings.extend(check_times(&document, now));
    findings.extend(now.and_then(|_| check_lifecycle(&document)));
    findings.extend(scan::scan(&document));

    parts.filter(|_| !findings.has(&Code::BindingForbiddenContent)).map(|parts| Profile::new(parts, document))
}

fn code_of(error: &FieldError<'_>) -> Code {
    match error.pointer.as_str() {
        "/agent" | "/agent/agentId" | "/agent/agentVersionId" if error.is_missing() => Code::BindingUnbound,
        _ => code_of_form(error),
    }
}

fn parts(root: &Fields<'_, '_>, marketplace: Option<Marketplace>) -> Option<Parts> {
    read_all!(Parts {
        schema_version: root.fixed("schemaVersion", SCHEMA_VERSION),
        binding_id: root.required("bindingId"),
        agent: root.block("agent", agent),
        avatar_package: root.block("avatarPackage", avatar_package),
        ownership: root.block("ownership", ownership),
        destinations: root.block("destinations", |block| destinations(block, marketplace)),
        authority: root.block("authority", authority),
        evidence: root.block("evidence", evidence),
        marketplace_listing: root.optional_block(LISTING, ListingFields::read),
    })
}

fn agent(block: &Fields<'_, '_>) -> Option<Agent> {
    read_all!(Agent {
        agent_id: block.required("agentId"),
        agent_version_id: block.required("agentVersionId"),
        version: block.optional("version"),
        framework_id: block.non_blank("frameworkId"),
        external_agent_id: block.optional("externalAgentId"),
        adapter_id: block.optional("adapterId"),
        adapter_version: block.optional("adapterVersion"),
    })
}

fn avatar_package(block: &Fields<'_, '_>) -> Option<AvatarPackage> {
    read_all!(AvatarPackage {
        reference: PackageRef::read(block),
        lifecycle_status: block.required("lifecycleStatus"),
        compatibility_profile: block.non_blank("compatibilityProfile"),
    })
}

fn ownership(block: &Fields<'_, '_>) -> Option<Ownership> {
    read_all!(Ownership {
        owner_subject_ref: block.non_blank("ownerSubjectRef"),
        binding_evidence_ref: block.optional("bindingEvidenceRef"),
    })
}

fn destinations(block: &Fields<'_, '_>, marketplace: Option<Marketplace>) -> Option<Destinations> {
    read_all!(Destinations {
        local_mite_claw: block.optional(LOCAL_MITE_CLAW),
        home: block.optional(HOME),
        office3d: block.optional(OFFICE_3D),
        marketplace: Some(marketplace),
        arena_global: block.optional(ARENA_GLOBAL),
    })
}

const DISCLAIMERS: [(&str, &str); 3] = [
    ("avatar", Authority::NONE.avatar),
    ("marketplace", Authority::NONE.marketplace),
    ("gameplay", Authority::NONE.gameplay),
];

/// Checks only that the three fields are present. [`check_authority`] checks their values.
fn authority(block: &Fields<'_, '_>) -> Option<Authority> {
    let present =
        DISCLAIMERS.map(|(key, word)| block.required_as(key, word, |value| (*value != Value::Null).then_some(())));
    present.iter().all(Option::is_some).then_some(Authority::NONE)
}

fn evidence(block: &Fields<'_, '_>) -> Option<Evidence> {
    read_all!(Evidence {
        profile_version: block.required("profileVersion"),
        verified_at: block.required("verifiedAt"),
        expires_at: block.required("expiresAt"),
        reason_codes: block
            .list("reasonCodes")
            .map(|items| items.into_iter().filter_map(|ReasonCode(code)| code).collect()),
    })
}

/// An item of `reasonCodes`. The RFC calls them structured but gives no example, so text and objects are both accepted.
struct ReasonCode(Option<Code>);

impl FromJson for ReasonCode {
    const EXPECTED: &'static str = "text or an object";

    fn from_json(value: &Value) -> Option<Self> {
        matches!(value, Value::String(_) | Value::Object(_)).then(|| Self(listing::code_of_item(value)))
    }
}

fn check_schema_version(document: &Object) -> Result<(), Reason> {
    match document.given("schemaVersion") {
        Some(version) if version.as_str() != Some(SCHEMA_VERSION) => {
            let reason =
                Reason::new(Code::BindingUnsupportedVersion, "`schemaVersion` is not one that this release reads.");
            Err(reason.at("/schemaVersion").expected(SCHEMA_VERSION).found(shown(version)))
        }
        _ => Ok(()),
    }
}

fn check_profile_version(document: &Object) -> Option<Reason> {
    let version = document.given_within("evidence", "profileVersion")?;
    (version.as_str()?.split('.').next() != Some("1")).then(|| {
        let reason =
            Reason::new(Code::BindingUnsupportedVersion, "`evidence.profileVersion` does not have major version 1.");
        reason.at("/evidence/profileVersion").found(shown(version))
    })
}

fn check_authority(document: &Object) -> impl Iterator<Item = Reason> {
    DISCLAIMERS.into_iter().filter_map(|(key, word)| {
        let claim = document.given_within("authority", key).filter(|claim| claim.as_str() != Some(word))?;
        let reason = Reason::new(
            Code::BindingClaimsAuthority,
            format!("`authority.{key}` claims an authority that a profile cannot have."),
        );
        Some(reason.at(format!("/authority/{key}")).expected(word).found(shown(claim)))
    })
}

fn check_times(document: &Object, now: Option<Timestamp>) -> impl Iterator<Item = Reason> {
    let time = |key| document.given_within("evidence", key).and_then(Timestamp::from_json);
    let (verified_at, expires_at) = (time("verifiedAt"), time("expiresAt"));
    let backwards = verified_at.zip(expires_at).filter(|(start, end)| start >= end).map(|_| {
        Reason::new(Code::BindingInvalidField, "`evidence.verifiedAt` is not before `expiresAt`.")
            .at("/evidence/verifiedAt")
    });
    let expired = expires_at.zip(now).filter(|(end, now)| now >= end).map(|(end, _)| {
        Reason::new(Code::BindingExpired, format!("The evidence expired at {end}.")).at("/evidence/expiresAt")
    });
    let early = verified_at.zip(now).filter(|(start, now)| start.is_ahead_of(*now)).map(|(start, now)| {
        let message = format!("The evidence dates from {start}, which is ahead of the current time, {now}.");
        Reason::new(Code::BindingNotYetValid, message).at("/evidence/verifiedAt")
    });
    backwards.into_iter().chain(expired).chain(early)
}

fn check_lifecycle(document: &Object) -> Option<Reason> {
    let lifecycle = Lifecycle::from_json(document.given_within("avatarPackage", "lifecycleStatus")?)?;
    Some(lifecycle.check("The profile")?.at("/avatarPackage/lifecycleStatus"))
}
