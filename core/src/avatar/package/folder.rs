//! A package as three files in a folder.

use std::path::{Path, PathBuf};

use super::{NewPackage, PACKAGE_FILE, PackageReport, VerifiedPackage, report};
use crate::avatar::files::judge_artifact;
use crate::avatar::{Format, Inspector, limits};
use crate::fs::{self, IfExists, StagedFolder};
use crate::{Code, Error, Input, Reason};

const RUNTIME_FILE: &str = "runtime.json";
const GLB_FILE: &str = "avatar.glb";
const VRM_FILE: &str = "avatar.vrm";

/// A folder with `package.json`, `runtime.json`, and either `avatar.glb` or `avatar.vrm`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PackageFolder(PathBuf);

impl PackageFolder {
    /// Refers to the package in this folder. Nothing is read yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Verifies the package.
    pub fn verify(&self) -> Result<PackageReport, Error> {
        self.verify_with(Inspector::new())
    }

    /// Verifies the package, and reads its model as `inspector` does.
    pub fn verify_with(&self, inspector: Inspector<'_>) -> Result<PackageReport, Error> {
        fs::require_folder(&self.0)?;
        if let Some(message) = self.check_layout() {
            let hint = "A package is a folder that `clawmark avatar package` made from a model.";
            return Ok(report(Err(Reason::new(Code::PackageMalformed, message).hint(hint).into())));
        }
        let package = fs::read_past(&self.0.join(PACKAGE_FILE), limits::PACKAGE_BYTES)?;
        let runtime_manifest = fs::read_past(&self.0.join(RUNTIME_FILE), limits::RUNTIME_MANIFEST_BYTES)?;
        inspector.verify_package(
            &package,
            &self.0.join(if self.has(VRM_FILE) { VRM_FILE } else { GLB_FILE }),
            &runtime_manifest,
        )
    }

    fn check_layout(&self) -> Option<String> {
        if let Some(absent) = [PACKAGE_FILE, RUNTIME_FILE].into_iter().find(|name| !self.has(name)) {
            return Some(format!("The folder has no {absent}."));
        }
        // With both, a renderer might load the one that was not hashed.
        (self.has(GLB_FILE) == self.has(VRM_FILE))
            .then(|| format!("The folder needs one of {GLB_FILE} and {VRM_FILE}."))
    }

    fn has(&self, name: &str) -> bool {
        fs::is_file(&self.0.join(name))
    }
}

impl NewPackage<'_> {
    /// Like [`Self::describe`], and writes an accepted package to a new folder, with exactly the bytes that were
    /// checked.
    pub fn create<'i>(&self, artifact: impl Into<Input<'i>>, folder: impl AsRef<Path>) -> Result<PackageReport, Error> {
        let mut staged = StagedFolder::new(folder.as_ref(), IfExists::Fail, |_| true)?;
        staged.tree.create(GLB_FILE)?;
        let outcome = judge_artifact(artifact.into(), self.inspector, Some(&mut |bytes| staged.tree.append(bytes)))?
            .and_then(|avatar| self.around(avatar));
        if let Ok(VerifiedPackage { package, avatar }) = &outcome {
            staged.tree.rename(GLB_FILE, if avatar.format == Format::Glb { GLB_FILE } else { VRM_FILE })?;
            staged.tree.add(RUNTIME_FILE, &self.runtime_manifest_for(avatar))?;
            staged.tree.add(PACKAGE_FILE, package.to_json().as_bytes())?;
            staged.commit()?;
        }
        Ok(report(outcome))
    }
}
