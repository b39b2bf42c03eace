//! What is signed: an in-toto statement that lists each file's SHA-256.

use std::collections::BTreeSet;

use serde_json::json;

use super::envelope::{fields, malformed, parse, require_supported};
use super::files::{Digests, is_plain_path};
use super::{INSTRUCTIONS, SIGNATURE_FILE};
use crate::bundle::layout::folders_above;
use crate::digest::Hasher;
use crate::json::{Fields, read_all};
use crate::text::excerpt;
use crate::{Code, Digest, Reason};

const STATEMENT_TYPE: &str = "https://in-toto.io/Statement/v1";
const PREDICATE_TYPE: &str = "https://model_signing/signature/v1.0";
const SHA256: &str = "sha256";
const METHOD: &str = "files";
/// The format leaves these out, at the top, whether or not a signature says so.
pub(super) const GIT_PATHS: [&str; 4] = [".git", ".gitattributes", ".github", ".gitignore"];

pub(super) struct Manifest {
    pub(super) files: Digests,
    /// Files and folders that the signer left out.
    pub(super) ignore_paths: BTreeSet<String>,
}

struct Serialization {
    method: String,
    hash_type: String,
    ignore_paths: Vec<String>,
}

impl Serialization {
    /// `allow_symlinks` is not read, since no link is ever followed.
    fn read(block: &Fields<'_, '_>) -> Option<Self> {
        read_all!(Self {
            method: block.required("method"),
            hash_type: block.required("hash_type"),
            ignore_paths: block.optional_list("ignore_paths"),
        })
    }
}

struct Resource {
    name: String,
    algorithm: String,
    digest: String,
}

impl Resource {
    fn read(block: &Fields<'_, '_>) -> Option<Self> {
        read_all!(Self {
            name: block.required("name"),
            algorithm: block.required("algorithm"),
            digest: block.required("digest"),
        })
    }
}

fn digest_of(hex: &str) -> Result<Digest, Reason> {
    format!("{SHA256}:{hex}").parse().map_err(|_| malformed("a digest is not 64 hex digits"))
}

impl Manifest {
    pub(super) fn read(payload: &[u8]) -> Result<Self, Reason> {
        let statement = parse(payload)?;
        let text = |key| fields(&statement, |root| root.required::<String>(key));
        require_supported("kind of statement", STATEMENT_TYPE, &text("_type")?)?;
        require_supported("predicate", PREDICATE_TYPE, &text("predicateType")?)?;
        let (subjects, (serialization, resources)) = fields(&statement, |root| {
            let subjects =
                root.blocks("subject", |subject| subject.block("digest", |all| all.required::<String>(SHA256)));
            subjects.zip(root.block("predicate", |predicate| {
                predicate.block("serialization", Serialization::read).zip(predicate.blocks("resources", Resource::read))
            }))
        })?;
        let [subject] = &subjects[..] else { return Err(malformed("its statement must have exactly one subject")) };
        require_supported("method", METHOD, &serialization.method)?;
        require_supported("hash", SHA256, &serialization.hash_type)?;

        let (mut files, mut whole) = (Digests::new(), Hasher::default());
        for Resource { name, algorithm, digest } in resources {
            require_supported("hash", SHA256, &algorithm)?;
            if !is_plain_path(&name) {
                let message = format!("The signed path \"{}\" is not a plain name inside the folder.", excerpt(&name));
                return Err(Reason::new(Code::SkillUnsafePath, message).in_file(SIGNATURE_FILE));
            }
            let digest = digest_of(&digest)?;
            whole.update(digest.as_bytes());
            if files.insert(name, digest).is_some() {
                return Err(malformed("it lists a file twice"));
            }
        }
        if whole.finish() != digest_of(subject)? {
            return Err(malformed("its subject's digest does not match its files"));
        }
        let stated = serialization.ignore_paths.iter().map(|path| path.trim_start_matches("./").trim_end_matches('/'));
        Ok(Self { files, ignore_paths: stated.chain(GIT_PATHS).map(str::to_owned).collect() })
    }

    /// Writes the statement. Files are sorted by code point, as the format asks. model-signing sorts folder by folder,
    /// and reads either order.
    pub(super) fn write(&self, name: &str) -> Vec<u8> {
        let (mut resources, mut whole) = (Vec::new(), Hasher::default());
        for (name, digest) in &self.files {
            whole.update(digest.as_bytes());
            resources.push(json!({ "algorithm": SHA256, "digest": hex::encode(digest.as_bytes()), "name": name }));
        }
        let serialization = json!({ "allow_symlinks": false, "hash_type": SHA256, "ignore_paths": self.ignore_paths, "method": METHOD });
        let statement = json!({
            "_type": STATEMENT_TYPE,
            "predicate": { "resources": resources, "serialization": serialization },
            "predicateType": PREDICATE_TYPE,
            "subject": [{ "digest": { SHA256: hex::encode(whole.finish().as_bytes()) }, "name": name }],
        });
        serde_json::to_vec_pretty(&statement).expect("a statement is plain data")
    }

    /// Whether this path, or something inside it, is signed.
    pub(super) fn covers(&self, path: &str) -> bool {
        let inside = format!("{path}/");
        self.files.contains_key(path)
            || self.files.range(inside.clone()..).next().is_some_and(|(next, _)| next.starts_with(&inside))
    }

    /// Whether the signature leaves this path out. Signed files and `SKILL.md` can never be left out.
    pub(super) fn ignores(&self, path: &str) -> bool {
        folders_above(path).chain([path]).any(|part| self.ignore_paths.contains(part))
            && !self.covers(path)
            && !path.eq_ignore_ascii_case(INSTRUCTIONS)
    }
}
