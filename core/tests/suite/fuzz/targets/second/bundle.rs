//! A bundle's hashes and signatures, and its files as the `zip` crate finds them.

use std::io::{Cursor, Read};
use std::sync::LazyLock;

use clawmark::bundle::Trust;

use super::super::fixture;
use super::json::{Form, Json};
use super::{Key, hash};
use crate::support::Files;
use crate::support::raw_zip::{Entry, RawZip};

pub(crate) const MANIFEST: &str = "manifest.json";
const HASHES: [&str; 3] = ["core_hash", "bundle_hash", "state_hash"];

static OWNER: LazyLock<Key> = LazyLock::new(|| Key::of(1));
static RELAY: LazyLock<Key> = LazyLock::new(|| Key::of(2));
pub(crate) static TRUST: LazyLock<Trust> =
    LazyLock::new(|| Trust::new([OWNER.name().parse().unwrap()], [RELAY.name().parse().unwrap()]));

/// The fixtures' agent, which is signed.
pub(crate) static AGENT_MANIFEST: LazyLock<Json> =
    LazyLock::new(|| Json::document(fixture!("agent/manifest.json").as_bytes()).unwrap());
pub(crate) static AGENT_FILES: LazyLock<Files> = LazyLock::new(|| {
    let files = [
        ("code/main.sh", fixture!("agent/code/main.sh")),
        ("history.log", fixture!("agent/history.log")),
        ("instructions/system.md", fixture!("agent/instructions/system.md")),
        ("state/count.txt", fixture!("agent/state/count.txt")),
    ];
    files.into_iter().map(|(path, content)| (path.to_owned(), content.into())).collect()
});

pub(crate) fn agent_with(manifest: &[u8]) -> Vec<u8> {
    let files = AGENT_FILES.iter().map(|(path, content)| Entry::stored(path, content));
    RawZip { entries: files.chain([Entry::stored(MANIFEST, manifest)]).collect(), ..RawZip::default() }.build()
}

pub(crate) fn path_of(mut name: &str) -> &str {
    while let Some(rest) = name.strip_prefix("./") {
        name = rest;
    }
    name
}

pub(crate) fn unzip(bundle: &[u8]) -> Result<Files, Box<dyn std::error::Error>> {
    let (mut archive, mut files) = (zip::ZipArchive::new(Cursor::new(bundle))?, Files::new());
    for index in 0..archive.len() {
        let (mut entry, mut content) = (archive.by_index(index)?, Vec::new());
        let name = String::from_utf8(entry.name_raw().to_vec())?;
        assert!(!entry.is_symlink(), "{name}");
        if !name.ends_with('/') {
            // This reader wants a deflate stream even for an empty entry, where Python's and ours take none.
            if entry.compressed_size() > 0 {
                entry.read_to_end(&mut content)?;
            }
            assert!(files.insert(path_of(&name).to_owned(), content).is_none(), "{name}");
        }
    }
    Ok(files)
}

fn tree(files: &Files, folder: &str) -> String {
    let mut records = Vec::new();
    for (path, content) in files.iter().filter(|(path, _)| *path != MANIFEST) {
        if let Some(path) = path.strip_prefix(folder) {
            records.extend_from_slice(format!("{path}\0{}\0", content.len()).as_bytes());
            records.extend_from_slice(content);
        }
    }
    hash(records)
}

/// In the order of [`HASHES`].
fn hashes(manifest: &Json, files: &Files) -> [String; 3] {
    let grants = manifest.only(|key| ["schema_version", "agent", "runtime", "resources", "permissions"].contains(&key));
    let (code, instructions) = (tree(files, "code/"), tree(files, "instructions/"));
    [
        hash(format!("code\0{code}\0instructions\0{instructions}\0{}", grants.write(Form::Python))),
        hash(format!("{}\0{}", tree(files, ""), manifest.only(|key| key != "integrity").write(Form::Python))),
        tree(files, "state/"),
    ]
}

/// The manifest as the owner would sign it for these files.
pub(crate) fn sign(manifest: &Json, files: &Files) -> Json {
    let hashes = hashes(manifest, files);
    let signed = [("core_signature", OWNER.sign(&hashes[0])), ("hop_signature", OWNER.sign(&hashes[1]))];
    let fields = HASHES.into_iter().zip(hashes).chain(signed).chain([("hop_pubkey", OWNER.name())]);
    manifest.with("integrity", Json::Object(fields.map(|(key, text)| (key.to_owned(), text.into())).collect()))
}

pub(crate) fn is_the_owners(manifest: &Json) -> bool {
    OWNER.is(manifest.text("agent/owner_pubkey"))
}

/// Whether the owner signed this core, and the owner or the relay the whole.
pub(crate) fn is_signed(manifest: &Json, files: &Files) -> bool {
    let (hashes, field) = (hashes(manifest, files), |key: &str| manifest.text(&format!("integrity/{key}")));
    let packed = |key: &Key| key.is(field("hop_pubkey")) && key.signed(&hashes[1], field("hop_signature"));
    HASHES.map(field) == hashes.each_ref().map(|hash| Some(hash.as_str()))
        && is_the_owners(manifest)
        && OWNER.signed(&hashes[0], field("core_signature"))
        && (packed(&OWNER) || packed(&RELAY))
}

pub(crate) fn read_manifest(bytes: &[u8]) -> Option<Json> {
    Json::document(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}
