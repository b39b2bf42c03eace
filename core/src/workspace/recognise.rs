//! Telling which framework a folder belongs to.

use std::path::Path;

use crate::workspace::Framework;
use crate::workspace::identity::Identity;
use crate::{Error, fs};

/// A folder's framework: the one that the caller names, else that of an earlier export or restore, else a guess from
/// its file names.
pub(super) fn recognise(folder: &Path, said: Option<Framework>, known: Option<&Identity>) -> Result<Framework, Error> {
    if let Some(other) = said.filter(|said| !Framework::EXPORTED.contains(said)) {
        let message = format!("an agent of {} cannot be exported", other.title());
        return Err(Error::invalid(message, "Export an agent of OpenClaw or Hermes."));
    }
    if let Some(identity) = known {
        return Ok(said.unwrap_or(identity.framework));
    }
    let signs = |framework: Framework| {
        framework.layout().signs.iter().filter(|name| !fs::is_absent(&folder.join(name))).count()
    };
    let likely: Vec<Framework> = Framework::ALL.iter().copied().filter(|framework| signs(*framework) > 0).collect();
    match (said, &likely[..]) {
        (Some(said), &[only]) if said != only && signs(only) > 1 => {
            let message = format!("its files belong to {}, not to {}", only.title(), said.title());
            Err(Error::invalid(message, "Name that framework, or another folder.").in_file(folder))
        }
        (Some(framework), _) | (None, &[framework]) => Ok(framework),
        (None, _) => {
            let hint = "Name the framework. An OpenClaw agent is in `workspace`, not in the folder around that.";
            Err(Error::invalid("its files do not show which framework it belongs to", hint).in_file(folder))
        }
    }
}
