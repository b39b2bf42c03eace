//! The credentials that a restored agent lacks. An export records the names of those that it left out, and never a
//! value.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Framework;
use crate::bundle::{LeftOut, Omission};
use crate::fs::{self, Folder};
use crate::json::Object;
use crate::secrets::{self, is_env};
use crate::text::{self, excerpt};

/// The note of missing credentials. It is stored with the memory, so that it is encrypted too and does not change
/// `core_hash`.
pub(super) const NOTE: &str = "state/.clawmark/setup.json";
pub(super) const MAX_NOTE_BYTES: usize = 1 << 20;
const MAX_NAMES: usize = 50;
const SECRET_WORDS: [&str; 9] = ["AUTH", "CREDENTIALS", "KEY", "PASS", "PASSWORD", "PAT", "SECRET", "TOKEN", "WEBHOOK"];

/// A credential to set up again after a restore.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Credential {
    /// What is missing.
    pub what: String,
    /// How to set it up.
    pub how: String,
}

#[derive(Serialize, Deserialize)]
struct Note {
    files: Vec<LeftFile>,
}

#[derive(Serialize, Deserialize)]
struct LeftFile {
    path: String,
    variables: BTreeSet<String>,
}

/// Builds the note, or returns `None` if no credential was left out.
pub(super) fn note(folder: &Folder, left_out: &[LeftOut]) -> Option<Vec<u8>> {
    // Frameworks create their credential folders in advance, so an empty one is not worth a note.
    let is_empty = |path: &str| path.ends_with('/') && folder.list(path).is_ok_and(|inside| inside.is_empty());
    let left = left_out.iter().filter(|left| left.why == Omission::Credential && !is_empty(&left.path));
    let describe = |left: &LeftOut| LeftFile { path: left.path.clone(), variables: variables_in(folder, &left.path) };
    let files: Vec<_> = left.take(MAX_NAMES).map(describe).collect();
    (!files.is_empty()).then(|| Object::of(&Note { files }).to_pretty().into_bytes())
}

fn variables_in(folder: &Folder, path: &str) -> BTreeSet<String> {
    let file = folder.path_of(path);
    let bytes = (is_env(path) && fs::is_file(&file)).then(|| fs::read_past(&file, MAX_NOTE_BYTES).ok()).flatten();
    let bytes = zeroize::Zeroizing::new(bytes.unwrap_or_default());
    let text = text::decode(&bytes).unwrap_or_default();
    text::lines(&text).filter_map(secret_variable).take(MAX_NAMES).map(str::to_owned).collect()
}

/// The name of the secret variable that a line sets. The match is strict, so that part of a pasted key is never taken
/// for a name.
fn secret_variable(line: &str) -> Option<&str> {
    let (name, value) = line.trim().trim_start_matches("export ").split_once('=')?;
    let name = name.trim();
    let is_name = name.len() <= 64 && name.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
    let is_set = !value.trim_matches([' ', '"', '\'']).is_empty();
    (is_name && is_set && name.split('_').any(|word| SECRET_WORDS.contains(&word))).then_some(name)
}

/// Lists the framework's usual credentials, and then those in the note. The note is only advice, so a damaged one is
/// ignored.
pub(super) fn to_set_up(framework: Framework, note: Option<&[u8]>) -> Vec<Credential> {
    let usual =
        framework.layout().credentials.iter().map(|&(what, how)| Credential { what: what.into(), how: how.into() });
    let files = note.and_then(|note| serde_json::from_slice(note).ok()).map(|note: Note| note.files);
    let left = files.into_iter().flatten().take(MAX_NAMES).map(|LeftFile { path, variables }| {
        let names: Vec<String> = variables.iter().take(MAX_NAMES).map(|name| excerpt(name)).collect();
        let how = match names.is_empty() {
            true => "It was not exported. Create it again.".to_owned(),
            false => format!("Set {} in it.", names.join(", ")),
        };
        Credential { what: excerpt(&secrets::withhold(&path)), how }
    });
    usual.chain(left).collect()
}
