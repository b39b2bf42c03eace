//! Avatars and their packages.

use std::path::Path;

use base64ct::{Base64, Encoding};
use clawmark::avatar::{self, Avatar, NewPackage, PackageFolder};

use super::operations;
use crate::arguments::{Arguments, Artifact, Text};
use crate::failure::Result;
use crate::reply::Reply;
use crate::results::PackageView;

operations! {
    inspect_avatar(artifact);
    generate_avatar(seed);
    new_package(artifact, id, version, out, runtime_manifest, license, commercial_use, redistribution);
    verify_package(folder);
    verify_package_files(package, artifact, runtime_manifest);
}

fn inspect_avatar(call: &Arguments<'_>) -> Result<Reply> {
    let Artifact(artifact) = call.required("artifact")?;
    call.reply(&call.blame("artifact", avatar::inspect(artifact))?)
}

fn generate_avatar(call: &Arguments<'_>) -> Result<Reply> {
    call.reply(&Base64::encode_string(&avatar::generate(call.required("seed")?)))
}

fn new_package(call: &Arguments<'_>) -> Result<Reply> {
    let Artifact(artifact) = call.required("artifact")?;
    let own_manifest: Option<Text<'_>> = call.optional("runtime_manifest")?;
    let package = NewPackage::new(call.required("id")?, call.required("version")?);
    let package = own_manifest.iter().fold(package, |package, Text(bytes)| package.runtime_manifest(bytes));
    let package = call.apply("license", package, NewPackage::license)?;
    let package = call.apply("commercial_use", package, NewPackage::commercial_use)?;
    let package = call.apply("redistribution", package, NewPackage::redistribution)?;
    let report = match call.optional::<&Path>("out")? {
        Some(folder) => call.blame_path(&["artifact", "out"], package.create(artifact, folder))?,
        None => call.blame("artifact", package.describe(artifact))?,
    };
    let made_manifest =
        report.details().avatar.as_ref().filter(|_| own_manifest.is_none()).map(Avatar::default_runtime_manifest);
    call.reply(&PackageView::report(&report, made_manifest))
}

fn verify_package(call: &Arguments<'_>) -> Result<Reply> {
    let report = call.blame("folder", PackageFolder::new(call.required::<&Path>("folder")?).verify())?;
    call.reply(&PackageView::report(&report, None))
}

fn verify_package_files(call: &Arguments<'_>) -> Result<Reply> {
    let (Text(package), Artifact(artifact)) = (call.required("package")?, call.required("artifact")?);
    let Text(runtime_manifest) = call.required("runtime_manifest")?;
    let report = call.blame("artifact", avatar::verify_package(&package, artifact, &runtime_manifest))?;
    call.reply(&PackageView::report(&report, None))
}
