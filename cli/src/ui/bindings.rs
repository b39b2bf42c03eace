//! How avatars, bindings, listings and admissions look to a person.

use std::path::Path;

use clawmark::arena::{AdmissionDetails, Look, Session};
use clawmark::avatar::{
    Avatar, AvatarDetails, AvatarPermission, CommercialUsage, Modification, PackageDetails, PackageRef, ProhibitedUse,
    Terms,
};
use clawmark::binding::{LocalDetails, Profile, ProjectDetails, Tie};
use clawmark::listing::{GateDetails, ListingFields};
use clawmark::receipt::{Assurance, Provenance};
use clawmark::registry::VersionDetails;

use super::{Page, count, size};

impl Page {
    pub(crate) fn avatar(&mut self, details: &AvatarDetails) {
        let Some(avatar) = &details.avatar else { return };
        let Avatar { format, bytes, triangles, materials, animations, artifact_hash, rights, .. } = avatar;
        self.field("format", format_args!("{format}, {}", size(*bytes)));
        let counts = [(triangles, "triangle"), (materials, "material"), (animations, "animation")];
        self.field("content", counts.map(|(number, noun)| count(*number, noun)).join(", "));
        self.field("hash", artifact_hash);
        self.optional("title", rights.title.as_ref());
        let Some(terms) = &rights.terms else { return self.field("rights", "A plain GLB states none.") };
        self.optional("licence", rights.license.as_ref());
        self.field("commerce", commerce(terms.commercial_usage));
        self.field("passing on", permission(rights.redistribution));
        self.terms(terms, rights.license.as_deref());
    }

    pub(crate) fn package(&mut self, details: &PackageDetails) {
        let Some(package) = &details.package else { return };
        let rights = package.effective_rights();
        self.package_ref(&package.reference);
        self.field("runtime", package.reference.runtime_manifest_hash);
        self.field("licence", &rights.license);
        let usage = package.terms.as_ref().filter(|_| rights.commercial_use).map(|terms| terms.commercial_usage);
        self.field("commerce", usage.map_or(permission(Some(rights.commercial_use)), commerce));
        self.field("passing on", permission(Some(rights.redistribution)));
        if let Some(terms) = &package.terms {
            self.terms(terms, Some(&rights.license));
        }
    }

    /// A model's terms, apart from commerce, passing it on, and the licence that has been shown.
    fn terms(&mut self, terms: &Terms, shown_license: Option<&str>) {
        self.field(
            "may use it",
            match terms.avatar_permission {
                AvatarPermission::Everyone => "everyone",
                AvatarPermission::OnlySeparatelyLicensedPerson => "only those with a separate licence",
                _ => "its author only",
            },
        );
        self.field(
            "changing",
            match terms.modification {
                Modification::AllowModificationRedistribution => "allowed",
                Modification::AllowModification => "allowed, but not passing on the changed model",
                _ => "not allowed",
            },
        );
        self.field("credit", if terms.credit_required { "required" } else { "not required" });
        self.list("authors", &terms.authors);
        self.list(
            "not for",
            terms.prohibited_uses.iter().map(|kind| match kind {
                ProhibitedUse::PoliticalOrReligious => "political or religious content".to_owned(),
                ProhibitedUse::AntisocialOrHate => "antisocial or hateful content".to_owned(),
                other => format!("{other} content"),
            }),
        );
        for license in terms.licenses.iter().filter(|license| Some(license.as_str()) != shown_license) {
            self.field("also under", license);
        }
    }

    pub(crate) fn version(&mut self, details: &VersionDetails) {
        let Some(version) = &details.agent_version else { return };
        self.field("agent", version.agent_id());
        self.field("version", version.id());
        self.package_ref(version.package());
        self.optional("pins", version.pin().map(|pin| format!("{}, signed by {}", pin.core_hash, pin.owner_key)));
    }

    pub(crate) fn binding(&mut self, profile: Option<&Profile>) {
        let Some(profile) = profile else { return };
        let agent = profile.agent();
        self.field("agent", format_args!("{} ({})", agent.agent_id, agent.framework_id));
        self.field("version", &agent.agent_version_id);
        self.package_ref(&profile.avatar_package().reference);
        self.field("expires", profile.evidence().expires_at);
    }

    /// The states that a profile gives itself, which checking and verifying do not confirm.
    pub(crate) fn claims(&mut self, profile: Option<&Profile>) {
        let Some(claimed) = profile.map(Profile::destinations) else { return };
        let states = [
            claimed.local_mite_claw.as_ref().map(|state| format!("local {state}")),
            claimed.marketplace.as_ref().map(|state| format!("marketplace {state}")),
            claimed.arena_global.as_ref().map(|state| format!("Arena {state}")),
        ];
        self.list("it claims", states.into_iter().flatten());
    }

    pub(crate) fn local(&mut self, details: &LocalDetails) {
        self.binding(details.binding.as_ref());
        self.optional("code", details.core_hash);
        if details.tie == Some(Tie::Profile) {
            self.notice("unproven", "Only the profile says whose avatar this is. Pass --agent-version to check that.");
        }
        let LocalDetails { local_mite_claw, home, office3d, .. } = details;
        self.field("local", format_args!("{local_mite_claw}; Home {home}; 3D Office {office3d}"));
    }

    pub(crate) fn projection(&mut self, details: &ProjectDetails) {
        self.optional("marketplace", details.marketplace.as_ref());
        if let Some(fields) = details.binding.as_ref().and_then(Profile::marketplace_listing) {
            self.listing_fields(fields);
        }
        self.provenance(details.receipt.as_ref());
    }

    pub(crate) fn listing_fields(&mut self, fields: &ListingFields) {
        self.optional("listing", fields.listing_id.as_ref());
        self.optional("gate", fields.gate_hash);
        self.optional("manifest", fields.manifest_digest);
        self.list("because", fields.reason_codes.iter().flatten());
    }

    pub(crate) fn gate(&mut self, details: &GateDetails) {
        self.field("state", details.state);
        if let Some(decision) = &details.decision {
            self.field("listing", decision.listing_id());
            self.field("gate", decision.gate_hash());
            self.field("manifest", decision.manifest_digest());
        }
    }

    pub(crate) fn admission(&mut self, details: &AdmissionDetails) {
        self.field("arena", &details.arena_global);
        if let Some(admission) = &details.admission {
            self.field("agent", admission.agent_id());
            self.field("version", admission.agent_version_id());
            self.package_ref(admission.avatar_package());
        }
        self.provenance(details.receipt.as_ref());
    }

    pub(crate) fn session(&mut self, session: &Session) {
        match &session.look {
            Look::Avatar(package) => {
                self.headline(true, "avatar", &session.agent_id);
                self.package_ref(package);
            }
            Look::Default => self.headline(session.reasons.is_empty(), "default look", &session.agent_id),
        }
        self.reasons(&session.reasons);
    }

    pub(crate) fn provenance(&mut self, provenance: Option<&Provenance>) {
        match provenance.map(|provenance| (provenance.assurance, &provenance.seal)) {
            Some((Assurance::Authenticated, Some(seal))) => {
                self.field(
                    "receipt",
                    format_args!("authenticated: from {}, until {}", seal.destination, seal.expires_at),
                );
            }
            Some((_, Some(_))) => {
                self.notice("receipt", "only well formed. Pass --destination-key to learn who signed it.");
            }
            Some((_, None)) => {
                self.notice("receipt", "only well formed. It is not signed, so anyone could have written it.");
            }
            None => {}
        }
    }

    pub(crate) fn ownership(&mut self, ownership: &clawmark_client::hub::wire::Ownership) {
        self.headline(true, "claimed", &ownership.agent.agt_id);
        self.optional("owner", ownership.owner.as_ref().map(|owner| format!("{} ({})", owner.name, owner.id)));
    }

    pub(crate) fn written(&mut self, file: Option<&Path>) {
        self.optional("written to", file.map(Path::display));
    }

    fn package_ref(&mut self, package: &PackageRef) {
        self.field("package", format_args!("{} {}", package.package_id, package.package_version));
        self.field("avatar", package.artifact_hash);
    }
}

fn commerce(usage: CommercialUsage) -> &'static str {
    match usage {
        CommercialUsage::Corporation => "allowed, for people and companies",
        CommercialUsage::PersonalProfit => "personal profit only, not for companies",
        _ => "not allowed",
    }
}

fn permission(allowed: Option<bool>) -> &'static str {
    match allowed {
        Some(true) => "allowed",
        Some(false) => "not allowed",
        None => "see the licence",
    }
}
