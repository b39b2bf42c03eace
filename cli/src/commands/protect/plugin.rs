//! The guard's plugins for OpenClaw and Hermes. They depend on no package, so an update of the framework leaves them working.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clawmark::Digest;
use clawmark::fs::{self, IfExists};
use clawmark::workspace::{Framework, GuardSite};

use crate::error::{Error, Result};

macro_rules! files {
    ($folder:expr; $($name:literal)*) => { &[$(($name, include_str!(concat!($folder, $name)))),*] };
}

const OPENCLAW: &[(&str, &str)] = files!("../../../guards/openclaw/";
    "calls.js" "catalog.js" "guard.js" "host.js" "index.js" "notices.js" "openclaw.plugin.json" "package.json" "runs.js" "turns.js" "typed.js"
);
const HERMES: &[(&str, &str)] = files!(env!("HERMES_GUARD");
    "__init__.py" "_host.py" "_lookup.py" "_notices.py" "_ruling.py" "_skills.py" "_tools.py" "_turns.py" "plugin.yaml"
);

pub(super) struct Plugin {
    pub(super) folder: PathBuf,
    files: Vec<(&'static str, String)>,
}

impl Plugin {
    pub(super) fn new(framework: Framework, folder: &Path, command: &[String]) -> Self {
        let sources = sources(framework);
        let digests: BTreeMap<_, _> = sources.iter().map(|(name, text)| (name, Digest::of(text))).collect();
        let settings = (
            GuardSite::PLUGIN_SETTINGS,
            format!("{:#}\n", serde_json::json!({ "command": command, "files": digests })),
        );
        let files = sources.iter().map(|(name, text)| (*name, (*text).to_owned())).chain([settings]).collect();
        Self { folder: folder.to_owned(), files }
    }

    fn outdated(&self) -> impl Iterator<Item = (PathBuf, &String)> {
        let files = self.files.iter().map(|(name, text)| (self.folder.join(name), text));
        files.filter(|(file, text)| !fs::read(file, text.len()).is_ok_and(|bytes| bytes == text.as_bytes()))
    }

    pub(super) fn is_current(&self) -> bool {
        self.outdated().next().is_none()
    }

    /// The files are private because OpenClaw loads no plugin that others can write to.
    pub(super) fn install(&self) -> Result<()> {
        self.outdated().try_for_each(|(file, text)| Ok(fs::write_private(file, text, IfExists::Replace)?))
    }
}

fn sources(framework: Framework) -> &'static [(&'static str, &'static str)] {
    if framework == Framework::Hermes { HERMES } else { OPENCLAW }
}

/// Returns whether there was a plugin in `folder`. A file that someone else has put there stays.
pub(super) fn remove(framework: Framework, folder: &Path) -> Result<bool> {
    let names = sources(framework).iter().map(|(name, _)| *name).chain([GuardSite::PLUGIN_SETTINGS]);
    let files: Vec<_> = names.map(|name| folder.join(name)).filter(|file| !fs::is_absent(file)).collect();
    for file in &files {
        std::fs::remove_file(file).map_err(|cause| Error::because("cannot remove it", cause).in_file(file))?;
    }
    let _ = std::fs::remove_dir_all(folder.join("__pycache__"));
    let _ = std::fs::remove_dir(folder);
    Ok(!files.is_empty())
}
