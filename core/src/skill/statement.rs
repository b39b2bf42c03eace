//! What is signed: an in-toto statement that lists each file's SHA-256.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::envelope::{malformed, require_supported};
use super::files::{Digests, is_plain_path};
use super::{INSTRUCTIONS, SIGNATURE_FILE};
use crate::digest::Hasher;
use crate::text::excerpt;
use crate::{Code, Digest, Reason};

const STATEMENT_TYPE: &str = "https://in-toto.io/Statement/v1";
const PREDICATE_TYPE: &str = "https://model_signing/signature/v1.0";
const SHA256: &str = "sha256";
const METHOD: &str = "files";

pub(super) struct Manifest {
    pub(super) files: Digests,
    /// Files and folders that the signer left out.
    pub(super) ignore_paths: BTreeSet<String>,
}

#[derive(Deserialize)]
struct Kind {
    #[serde(rename = "_type")]
    statement: String,
    #[serde(rename = "predicateType")]
    predicate: String,
}

#[derive(Deserialize)]
struct Statement {
    subject: [Subject; 1],
    predicate: Predicate,
}

#[derive(Serialize, Deserialize)]
struct Subject {
    name: String,
    digest: SubjectDigest,
}

#[derive(Serialize, Deserialize)]
struct SubjectDigest {
    sha256: String,
}

#[derive(Serialize, Deserialize)]
struct Predicate {
    serialization: Serialization,
    resources: Vec<Resource>,
}

#[derive(Serialize, Deserialize)]
struct Serialization {
    method: String,
    hash_type: String,
    #[serde(default)]
    allow_symlinks: bool,
    #[serde(default)]
    ignore_paths: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Resource {
    name: String,
    algorithm: String,
    digest: String,
}

fn digest_of(hex: &str) -> Result<Digest, Reason> {
    format!("{SHA256}:{hex}").parse().map_err(|_| malformed("a digest is not 64 hex digits"))
}

impl Manifest {
    pub(super) fn read(payload: &[u8]) -> Result<Self, Reason> {
        let kind: Kind = serde_json::from_slice(payload).map_err(malformed)?;
        require_supported("kind of statement", STATEMENT_TYPE, &kind.statement)?;
        require_supported("predicate", PREDICATE_TYPE, &kind.predicate)?;
        let Statement { subject: [subject], predicate } = serde_json::from_slice(payload).map_err(malformed)?;
        require_supported("method", METHOD, &predicate.serialization.method)?;
        require_supported("hash", SHA256, &predicate.serialization.hash_type)?;

        let (mut files, mut whole) = (Digests::new(), Hasher::default());
        for Resource { name, algorithm, digest } in predicate.resources {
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
        if whole.finish() != digest_of(&subject.digest.sha256)? {
            return Err(malformed("its subject's digest is not that of its files"));
        }
        let tidy = |path: &String| path.trim_start_matches("./").trim_end_matches('/').to_owned();
        Ok(Self { files, ignore_paths: predicate.serialization.ignore_paths.iter().map(tidy).collect() })
    }

    pub(super) fn write(&self, name: &str) -> Vec<u8> {
        // Folder by folder, so `a/b` comes before `a.txt`.
        let (mut files, mut whole) = (Vec::from_iter(&self.files), Hasher::default());
        files.sort_by(|(one, _), (other, _)| one.split('/').cmp(other.split('/')));
        let mut resources = Vec::new();
        for (name, digest) in files {
            whole.update(digest.as_bytes());
            resources.push(Resource {
                name: name.clone(),
                algorithm: SHA256.to_owned(),
                digest: hex::encode(digest.as_bytes()),
            });
        }
        let subject =
            Subject { name: name.to_owned(), digest: SubjectDigest { sha256: hex::encode(whole.finish().as_bytes()) } };
        let (method, hash_type, ignore_paths) =
            (METHOD.to_owned(), SHA256.to_owned(), self.ignore_paths.iter().cloned().collect());
        let predicate = Predicate {
            serialization: Serialization { method, hash_type, allow_symlinks: false, ignore_paths },
            resources,
        };
        let statement = serde_json::json!({
            "_type": STATEMENT_TYPE, "subject": [subject], "predicateType": PREDICATE_TYPE, "predicate": predicate,
        });
        serde_json::to_vec_pretty(&statement).expect("a statement is plain data")
    }

    /// Whether it has signed this path, or something inside it.
    pub(super) fn covers(&self, path: &str) -> bool {
        let inside = format!("{path}/");
        self.files.contains_key(path)
            || self.files.range(inside.clone()..).next().is_some_and(|(next, _)| next.starts_with(&inside))
    }

    /// Neither what it has signed nor the instructions can be left out.
    pub(super) fn ignores(&self, path: &str) -> bool {
        let mut ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
        ends.any(|end| self.ignore_paths.contains(&path[..end]))
            && !self.covers(path)
            && !path.eq_ignore_ascii_case(INSTRUCTIONS)
    }
}
