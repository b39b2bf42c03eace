//! `arena.avatar.package.v1`: an avatar, its runtime manifest, and the rights in them.
//!
//! RFC-0007 names the package and does not define it. This definition is Clawmark's.

#[cfg(feature = "fs")]
mod folder;
mod new;
mod reference;

use schemars::JsonSchema;
use serde::Serialize;

#[cfg(feature = "fs")]
pub use folder::PackageFolder;
pub use new::NewPackage;
pub use reference::PackageRef;

use super::{Avatar, Files, Format, Rights, Terms, limits};
use crate::document::Document;
use crate::json::{self, Fields, Object, read_all};
use crate::report::Findings;
use crate::text::Encoding;
use crate::vocabulary::vocabulary;
use crate::{Code, Error, Input, Reason, Report, scan};

const SCHEMA_VERSION: &str = "arena.avatar.package.v1";
const PACKAGE_FILE: &str = "package.json";
const PACKAGE: Document = Document {
    name: "package",
    file: Some(PACKAGE_FILE),
    encoding: Encoding::Edited,
    max_bytes: limits::PACKAGE_BYTES,
    max_depth: json::MAX_DEPTH,
    malformed: Code::PackageMalformed,
    too_large: Code::PackageMalformed,
};

vocabulary! {
    /// How far a package has come.
    pub enum Lifecycle {
        /// Made, and not yet checked.
        Draft = "draft",
        /// Its files are sound and have the hashes that it states. That is no approval.
        Verified = "verified",
        /// A destination has also approved it for commerce.
        Approved = "approved",
        /// Withdrawn for good.
        Revoked = "revoked",
    }
}

impl Lifecycle {
    /// Only `verified` and `approved` pass. `whose` begins the sentence.
    pub(crate) fn check(&self, whose: &str) -> Option<Reason> {
        match self {
            Self::Verified | Self::Approved => None,
            Self::Revoked => Some(Reason::new(Code::PackageRevoked, format!("{whose} has the package as revoked."))),
            Self::Draft | Self::Unknown(_) => {
                let reason =
                    Reason::new(Code::PackageNotVerified, format!("{whose} does not have the package as verified."));
                Some(reason.expected("verified or approved").found(crate::document::shown(&self.as_str().into())))
            }
        }
    }
}

/// A package's `package.json`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Package {
    #[schemars(extend("const" = SCHEMA_VERSION))]
    schema_version: &'static str,
    /// Its id, version and two hashes.
    #[serde(flatten)]
    pub reference: PackageRef,
    /// Which kind of model the artifact is.
    pub artifact_format: Format,
    /// The maker's word. Only a destination's registry can say `approved`.
    pub lifecycle_status: Lifecycle,
    /// What its maker declares that others may do with it.
    pub rights: Rights,
    /// The terms of its model, if that is a VRM. Where they are stricter than `rights`, they win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terms: Option<Terms>,
}

impl Package {
    /// The text of `package.json`.
    pub fn to_json(&self) -> String {
        Object::of(self).to_pretty()
    }

    /// The declared rights, less what the declared licence or the model's terms withhold.
    #[doc(hidden)]
    pub fn effective_rights(&self) -> Rights {
        self.rights.within(self.terms.as_ref())
    }

    fn read(root: &Fields<'_, '_>) -> Option<Self> {
        read_all!(Self {
            schema_version: root.fixed("schemaVersion", SCHEMA_VERSION),
            reference: PackageRef::read(root),
            artifact_format: root.required("artifactFormat"),
            lifecycle_status: root.required("lifecycleStatus"),
            rights: root.block("rights", Rights::read),
            terms: root.optional_block("terms", Terms::read),
        })
    }

    /// A package that is well formed, and holds nothing that a reason may not repeat.
    fn from_document(document: &Object) -> Result<Self, Findings> {
        let mut findings = scan::scan(document);
        let package = findings.absorb(PACKAGE.fields(document, Self::read));
        findings.conclude(package)
    }

    /// All that remains once the hashes are known to hold.
    fn check_against(self, avatar: Avatar) -> Result<VerifiedPackage, Findings> {
        let mut findings = Findings::default();
        // A draft is what verifying is for.
        if self.lifecycle_status != Lifecycle::Draft {
            findings.extend_at("/lifecycleStatus", self.lifecycle_status.check(PACKAGE_FILE));
        }
        let message = "`artifactFormat` is not the avatar's format.";
        let mislabelled = Reason::unless_equal(Code::PackageMalformed, message, &avatar.format, &self.artifact_format);
        findings.extend_at("/artifactFormat", mislabelled);
        // A stored package can never change, so a linked licence narrows it through `terms` and does not void it.
        findings.extend(self.rights.check_within(avatar.rights.field_terms.as_ref()));
        if let Some((declared, stated)) = self.terms.as_ref().zip(avatar.rights.terms.as_ref())
            && !declared.include(stated)
        {
            let message = "The package's `terms` leave out a restriction that the avatar's own file states.";
            findings.push(Reason::new(Code::PackageRightsConflict, message).at("/terms"));
        }
        let terms = self.terms.clone().or_else(|| avatar.rights.terms.clone());
        let package = Self { lifecycle_status: Lifecycle::Verified, terms, ..self };
        findings.into_proof(|| VerifiedPackage { package, avatar })
    }
}

/// Proof that a package's avatar is sound, both hashes hold, and its rights are within the file's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct VerifiedPackage {
    package: Package,
    avatar: Avatar,
}

impl VerifiedPackage {
    /// The package. Its lifecycle is `verified` and it has its model's terms, whatever its document claimed.
    pub fn package(&self) -> &Package {
        &self.package
    }

    /// The model.
    pub fn avatar(&self) -> &Avatar {
        &self.avatar
    }
}

/// The verdict on a package.
pub type PackageReport = Report<VerifiedPackage, PackageDetails>;

/// What verifying a package found out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Package")]
#[non_exhaustive]
pub struct PackageDetails {
    /// The package, if it is accepted.
    pub package: Option<Package>,
    /// Its model, if it is accepted.
    pub avatar: Option<Avatar>,
}

/// Judges a package from its three parts. [`PackageFolder::verify`] finds them in a folder.
pub fn verify_package<'i>(
    package: &[u8],
    artifact: impl Into<Input<'i>>,
    runtime_manifest: &[u8],
) -> Result<PackageReport, Error> {
    let files = Files::read(artifact.into(), runtime_manifest)?;
    Ok(report(PACKAGE.read(package, |document| {
        let package = Package::from_document(&document)?;
        let avatar = files.check(&package.reference, "")?;
        package.check_against(avatar)
    })))
}

fn report(outcome: Result<VerifiedPackage, Findings>) -> PackageReport {
    let (package, avatar) = outcome.as_ref().ok().map(|proof| (proof.package.clone(), proof.avatar.clone())).unzip();
    Report::new(outcome, PackageDetails { package, avatar })
}
