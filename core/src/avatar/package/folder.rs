//! A package as three files in a folder.

use std::path::PathBuf;

use super::{PACKAGE_FILE, PackageReport, report, verify_package};
use crate::avatar::{Format, limits};
use crate::{Code, Error, Reason, fs};

pub(super) const RUNTIME_FILE: &str = "runtime.json";
pub(super) const GLB_FILE: &str = "avatar.glb";
const VRM_FILE: &str = "avatar.vrm";

/// A folder with `package.json`, `runtime.json`, and either `avatar.glb` or `avatar.vrm`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PackageFolder(PathBuf);

impl PackageFolder {
    /// Names the folder. Nothing is read yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Judges the package.
    pub fn verify(&self) -> Result<PackageReport, Error> {
        fs::require_folder(&self.0)?;
        if let Some(problem) = self.layout_problem() {
            let hint = "A package is a folder that `clawmark avatar package` made from a model.";
            return Ok(report(Err(Reason::new(Code::PackageMalformed, problem).hint(hint).into())));
        }
        let package = fs::read_past(&self.0.join(PACKAGE_FILE), limits::PACKAGE_BYTES)?;
        let runtime_manifest = fs::read_past(&self.0.join(RUNTIME_FILE), limits::RUNTIME_MANIFEST_BYTES)?;
        verify_package(&package, &self.0.join(if self.has(VRM_FILE) { VRM_FILE } else { GLB_FILE }), &runtime_manifest)
    }

    fn layout_problem(&self) -> Option<String> {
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

pub(super) fn artifact_file(format: Format) -> &'static str {
    if format == Format::Glb { GLB_FILE } else { VRM_FILE }
}
