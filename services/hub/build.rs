//! Takes the 3D preview's script from its npm package, so that the hub can serve it. Without it a hub shows no previews.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use sha2::{Digest, Sha256};

const PACKAGE: &str = "@google/model-viewer";
const VERSION: &str = "4.4.0";
const SCRIPT: &str = "dist/model-viewer.min.js";
const SHA256: &str = "18b2e711035aa4705ee281530a55dc2338ff05eed3d70ae16d54105282a75ed5";
/// Names a copy of the script, for a build without npm or a network. Empty, it leaves the preview out.
const VARIABLE: &str = "CLAWMARK_MODEL_VIEWER";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed={VARIABLE}");
    println!("cargo::rustc-env=MODEL_VIEWER_VERSION={VERSION}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let script = match env::var_os(VARIABLE) {
        Some(file) if file.is_empty() => Vec::new(),
        Some(file) => pinned(fs::read(file)?)?,
        None => match install(&out.join("npm")) {
            Ok(script) => pinned(script)?,
            Err(cause) => {
                println!("cargo::warning=this hub will show no 3D previews, since npm did not give {PACKAGE}: {cause}");
                println!(
                    "cargo::warning=fix that and run `cargo clean -p clawmark-hub`, or name its {SCRIPT} in {VARIABLE}"
                );
                Vec::new()
            }
        },
    };
    Ok(fs::write(out.join("model-viewer.js"), script)?)
}

/// Runs none of the package's scripts.
fn install(folder: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.args(["install", "--ignore-scripts", "--legacy-peer-deps", "--no-save", "--no-audit", "--prefer-offline"]);
    npm.args(["--fetch-retries=1", "--fetch-timeout=60000", &format!("{PACKAGE}@{VERSION}"), "--prefix"]).arg(folder);
    let done = npm.output()?;
    if !done.status.success() {
        return Err(String::from_utf8_lossy(&done.stderr).lines().next().unwrap_or("it failed").into());
    }
    let script = fs::read(folder.join("node_modules").join(PACKAGE).join(SCRIPT))?;
    fs::remove_dir_all(folder)?;
    Ok(script)
}

fn pinned(script: Vec<u8>) -> Result<Vec<u8>, String> {
    let is_it = hex::encode(Sha256::digest(&script)) == SHA256;
    is_it.then_some(script).ok_or_else(|| format!("that is not {SCRIPT} of {PACKAGE} {VERSION}"))
}
