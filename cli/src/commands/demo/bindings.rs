//! The agent gets an avatar, offline, and a swap is caught.

use clawmark::Code;
use clawmark::avatar::{self, NewPackage};
use clawmark::binding::{LocalVerifier, NewBinding};
use clawmark::registry::NewVersion;

use super::Stage;
use super::bundles::Agent;
use crate::error::Result;
use crate::ui::Page;

const OWNER: &str = "owner-7";
pub(super) const PROFILE: &str = "binding.json";
pub(super) const PACKAGE: &str = "crab";

pub(super) fn play(stage: &mut Stage, agent: &Agent) -> Result<()> {
    let model = avatar::generate("tally");
    let free_for_all = NewPackage::new("tally-crab".parse()?, "1.0.0").license("CC0-1.0");
    let made = free_for_all.commercial_use(true).redistribution(true).create(&model, stage.path(PACKAGE))?;
    stage.verdict("The owner generates an avatar, and makes a package of it.", PACKAGE, &made, None, Page::package)?;
    let package = made.into_result()?;
    let runtime_manifest = package.avatar().default_runtime_manifest();

    let version = NewVersion::new("tally".parse()?, OWNER, &package.package().reference);
    let version = version.pin(&agent.as_packed, &agent.owner).create().into_result()?;
    let profile = NewBinding::of(&version).create(stage.now).into_result()?.to_json();

    let verifier = LocalVerifier::new(stage.now).running(&version, &agent.after_a_hop);
    let local = verifier.verify(profile.as_bytes(), &model, runtime_manifest.as_bytes())?;
    let caption = "An agent version binds it to the signed code. A hop later, with a new memory, it still fits.";
    stage.verdict(caption, PROFILE, &local, None, Page::local)?;

    let swapped = verifier.verify(profile.as_bytes(), &avatar::generate("impostor"), runtime_manifest.as_bytes())?;
    stage.verdict("Someone swaps the avatar.", PROFILE, &swapped, Some(&Code::PackageArtifactHash), Page::local)
}
