//! The npm package, which holds OpenClaw's plugin and the script that OpenClaw runs as its policy.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Launcher;
use crate::error::{Error, Result};

pub(super) const PLUGIN_ID: &str = "clawmark";
/// The script's place in the package. Users' configurations name it, so it cannot move.
const SCRIPT: [&str; 3] = ["dist", "openclaw", "cli.js"];
const INSTALL_ELSEWHERE: &str = "Install clawmark in a folder of your own: npm install --global --prefix ~/.local";

/// The folder of the package that started the command, and its script.
///
/// A place from which OpenClaw runs no policy is an error. OpenClaw would find that out only when it installs a skill,
/// and would then refuse every one.
pub(super) fn locate(launcher: &Launcher) -> Result<(&Path, PathBuf)> {
    let Launcher::Npm { package } = launcher else {
        return Err(Error::new(
            "OpenClaw's plugin comes with the npm package, and this command is not from there",
            "Install the npm package clawmark, and run the `clawmark` that it brings.",
        ));
    };
    if package.iter().any(|part| part == "_npx") {
        return Err(Error::new("this copy is in npx's cache, which does not last", INSTALL_ELSEWHERE));
    }
    let script = package.join(PathBuf::from_iter(SCRIPT));
    #[cfg(unix)]
    script.ancestors().try_for_each(require_protected)?;
    Ok((package, script))
}

/// Requires that only this user and root can change what is at `path`.
#[cfg(unix)]
fn require_protected(path: &Path) -> Result<()> {
    use std::os::unix::fs::MetadataExt;

    let refusal = |why: &str| format!("OpenClaw runs no policy from {}, since {why}", path.display());
    let metadata = path.metadata().map_err(|error| Error::because(&refusal("it cannot be read"), error))?;
    let is_sticky_folder = metadata.is_dir() && metadata.mode() & 0o1000 != 0;
    if ![0, rustix::process::getuid().as_raw()].contains(&metadata.uid()) {
        return Err(Error::new(refusal("another user owns it"), INSTALL_ELSEWHERE));
    }
    if metadata.mode() & 0o022 != 0 && !is_sticky_folder {
        let hint = format!("Use chmod go-w. Or: {INSTALL_ELSEWHERE}");
        return Err(Error::new(refusal("others can write to it"), hint));
    }
    Ok(())
}

/// Whether a setting names the script of any copy of the package.
pub(super) fn is_script(setting: &Value) -> bool {
    let path = Path::new(setting.as_str().unwrap_or_default());
    ["clawmark", "bindings-node"].iter().any(|package| path.ends_with(Path::new(package).join(SCRIPT.join("/"))))
}

/// Whether a setting names the folder of any copy of the package, even one that has been removed.
pub(super) fn is_plugin(setting: &Value) -> bool {
    let Some(folder) = setting.as_str().map(Path::new) else { return false };
    let manifest = clawmark::fs::read(folder.join("openclaw.plugin.json"), 1 << 20).unwrap_or_default();
    match serde_json::from_slice::<Value>(&manifest) {
        Ok(manifest) => manifest["id"] == PLUGIN_ID,
        Err(_) => folder.ends_with("node_modules/clawmark") || folder.ends_with("node_modules/clawmark/bindings-node"),
    }
}
