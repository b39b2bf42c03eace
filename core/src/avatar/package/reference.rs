//! How every other document names a package.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::json::{Fields, read_all};
use crate::{Code, Digest, Id, Reason};

/// Identifies one version of an avatar package, with the hashes of its files.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PackageRef {
    /// The package's id, which is the same for every version.
    pub package_id: Id,
    /// The package's version. The files of a version never change.
    pub package_version: String,
    /// The hash of the model file.
    pub artifact_hash: Digest,
    /// The hash of the runtime manifest.
    pub runtime_manifest_hash: Digest,
}

impl PackageRef {
    /// A reference from its parts, as a registry stores them.
    pub fn new(id: Id, version: impl Into<String>, artifact_hash: Digest, runtime_manifest_hash: Digest) -> Self {
        Self { package_id: id, package_version: version.into(), artifact_hash, runtime_manifest_hash }
    }

    pub(crate) fn read(block: &Fields<'_, '_>) -> Option<Self> {
        read_all!(Self {
            package_id: block.required("packageId"),
            package_version: block.non_blank("packageVersion"),
            artifact_hash: block.required("artifactHash"),
            runtime_manifest_hash: block.required("runtimeManifestHash"),
        })
    }

    /// The id and version as one string. An id has no spaces, so two strings are equal only if both parts are.
    pub(crate) fn name(&self) -> String {
        format!("{} {}", self.package_id, self.package_version)
    }

    /// `whereabouts` says where `hash` comes from, as in "The avatar in the registry".
    pub(crate) fn check_artifact(&self, hash: Digest, whereabouts: &str) -> Option<Reason> {
        let message = format!("The avatar {whereabouts} is not the one that was bound.");
        Reason::unless_equal(Code::PackageArtifactHash, &message, &self.artifact_hash, &hash)
    }

    pub(crate) fn check_runtime_manifest(&self, hash: Digest, whereabouts: &str) -> Option<Reason> {
        let message = format!("The runtime manifest {whereabouts} is not the one that was bound.");
        Reason::unless_equal(Code::PackageRuntimeManifestHash, &message, &self.runtime_manifest_hash, &hash)
    }

    /// Compares whichever of two hashes are known. Reasons point into a profile.
    pub(crate) fn check_hashes(&self, hashes: [Option<Digest>; 2], whereabouts: &str) -> impl Iterator<Item = Reason> {
        let [artifact, runtime_manifest] = hashes;
        let artifact = artifact.and_then(|hash| self.check_artifact(hash, whereabouts));
        let runtime_manifest = runtime_manifest.and_then(|hash| self.check_runtime_manifest(hash, whereabouts));
        let artifact = artifact.map(|reason| reason.at("/avatarPackage/artifactHash"));
        artifact.into_iter().chain(runtime_manifest.map(|reason| reason.at("/avatarPackage/runtimeManifestHash")))
    }

    pub(crate) fn hashes(&self) -> [Option<Digest>; 2] {
        [Some(self.artifact_hash), Some(self.runtime_manifest_hash)]
    }
}
