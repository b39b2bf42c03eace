//! Backs up local edits to a binding's file before the hub's binding replaces it.

use std::path::{Path, PathBuf};

use clawmark::fs::{self, IfExists, is_absent};
use clawmark::{Digest, binding};
use clawmark_client::json;
use serde_json::Value;

use crate::error::Result;

/// The fields that the hub and its receipts routinely change, as pairs of the parent's JSON pointer and the name.
const REFRESHED: [(&str, &str); 7] = [
    ("", "marketplaceListing"),
    ("/avatarPackage", "lifecycleStatus"),
    ("/destinations", "arenaGlobal"),
    ("/destinations", "marketplace"),
    ("/evidence", "expiresAt"),
    ("/evidence", "reasonCodes"),
    ("/evidence", "verifiedAt"),
];

/// Copies `file` beside itself if replacing it with `new` would lose anything else, and returns the copy's path.
pub(super) fn keep_copy(file: &Path, new: &str) -> Result<Option<PathBuf>> {
    if is_absent(file) {
        return Ok(None);
    }
    let old = fs::read(file, binding::MAX_BYTES)?;
    if lasting_fields(&old) == lasting_fields(new.as_bytes()) {
        return Ok(None);
    }
    // The name is derived from the content, so a copy never replaces a different one.
    let digest = Digest::of(&old).to_string();
    let copy = file.with_extension(format!("replaced-{}.json", &digest["sha256:".len()..][..12]));
    fs::write_private(&copy, old, IfExists::Replace)?;
    Ok(Some(copy))
}

fn lasting_fields(profile: &[u8]) -> Option<Value> {
    let mut profile: Value = json::parse(profile).ok()?;
    for (parent, name) in REFRESHED {
        if let Some(Value::Object(fields)) = profile.pointer_mut(parent) {
            fields.remove(name);
        }
    }
    Some(profile)
}
