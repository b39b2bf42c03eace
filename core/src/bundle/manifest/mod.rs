//! `manifest.json`: who the agent is, what it asks for, and where it has been.

mod integrity;
mod read;
mod scalars;

use schemars::JsonSchema;
use serde::Serialize;

pub use integrity::Integrity;
pub(super) use read::{ManifestText, missing};
pub use scalars::{Amount, Endpoint, Sender};

use super::layout::{self, FileEntry, MANIFEST};
use crate::json::{Object, Value, python_canonical};
use crate::report::Findings;
use crate::{Code, PublicKey, Reason, text};

pub(super) const SCHEMA_VERSION: &str = "1.0";
const INTEGRITY: &str = "integrity";
const CORE_BLOCKS: [&str; 5] = ["schema_version", "agent", "runtime", "resources", "permissions"];

/// A manifest whose fields all keep their rules. That alone says nothing of its signatures.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Manifest {
    /// Always `1.0`.
    pub(super) schema_version: String,
    /// Who the agent is. Signed by the owner.
    pub(super) agent: Agent,
    /// How it is started. Signed by the owner.
    pub(super) runtime: Runtime,
    /// What it needs. Signed by the owner.
    pub(super) resources: Resources,
    /// What it may do. Signed by the owner.
    pub(super) permissions: Permissions,
    /// Where it has been. Signed by the last packer.
    pub(super) migration: Migration,
    /// What is hashed: the fields above as they were written, and those that we do not know.
    #[serde(skip)]
    document: Object,
}

/// Who an agent is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Agent {
    /// `did:claw:<text>`, the same on every hop.
    pub id: String,
    /// For people.
    pub name: String,
    /// Any text; it need not be semver.
    pub version: String,
    /// When it was made, as its owner wrote it.
    pub created_at: String,
    /// The key that signs the core.
    pub owner_pubkey: PublicKey,
}

/// How an agent is started.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Runtime {
    /// A file in `code/` or `instructions/`.
    pub entrypoint: String,
    /// The program that is given the entrypoint.
    pub interpreter: String,
    /// The container image that has the interpreter.
    pub image: String,
}

impl Runtime {
    /// The entrypoint as a name in the bundle: without the empty and `.` parts that a file system skips.
    pub fn entrypoint_file(&self) -> String {
        let parts: Vec<&str> = self.entrypoint.split('/').collect();
        // An empty part at either end is kept: the path is absolute, or that of a folder.
        let counts = |(index, part): &(usize, &&str)| match **part {
            "" => *index == 0 || *index == parts.len() - 1,
            other => other != ".",
        };
        parts.iter().enumerate().filter(counts).map(|(_, part)| *part).collect::<Vec<_>>().join("/")
    }
}

/// What an agent needs. Each is more than zero.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Resources {
    /// Memory, in megabytes.
    pub memory_mb: Amount,
    /// Processor cores.
    pub cpu_cores: Amount,
    /// Disk, in megabytes.
    pub disk_mb: Amount,
    /// The longest run, in seconds.
    pub max_runtime_seconds: Amount,
}

/// What an agent may do.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Permissions {
    /// The addresses that it may reach.
    pub network_egress: Vec<Endpoint>,
    /// The paths that it means to write.
    pub filesystem_write: Vec<String>,
    /// Whether it asks to be copied.
    pub may_replicate: bool,
    /// 0 unless it may replicate, and then at least 1.
    pub max_replicas: u64,
}

/// Where an agent has been.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Migration {
    /// Hops made so far.
    pub hop_count: u64,
    /// The most that it may make.
    pub max_hops: u64,
    /// The first node that sent it on.
    pub origin_node: Option<String>,
    /// The last node that sent it on.
    pub previous_node: Option<String>,
    /// Where it would like to go.
    pub requested_next: Option<String>,
}

impl Manifest {
    /// Who the agent is.
    pub fn agent(&self) -> &Agent {
        &self.agent
    }

    /// How it is started.
    pub fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    /// What it needs.
    pub fn resources(&self) -> &Resources {
        &self.resources
    }

    /// What it may do.
    pub fn permissions(&self) -> &Permissions {
        &self.permissions
    }

    /// Where it has been.
    pub fn migration(&self) -> &Migration {
        &self.migration
    }

    /// The whole document, with unknown fields kept and numbers spelt as they were.
    pub fn to_json(&self) -> String {
        self.document.to_pretty()
    }

    /// Reads one that is not signed yet, or whose signatures do not matter.
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, Findings> {
        Ok(ManifestText::typed(bytes)?.read_source()?.0)
    }

    /// The blocks that the owner signs.
    pub(crate) fn core(&self) -> Object {
        self.document.filtered(|key| CORE_BLOCKS.contains(&key))
    }

    /// The blocks that only the last packer signs.
    pub(crate) fn journey(&self) -> Object {
        self.document.filtered(|key| key != INTEGRITY && !CORE_BLOCKS.contains(&key))
    }

    pub(super) fn canonical_core(&self) -> String {
        python_canonical(self.document.iter().filter(|(key, _)| CORE_BLOCKS.contains(key)))
    }

    pub(super) fn canonical_without_integrity(&self) -> String {
        python_canonical(self.document.iter().filter(|(key, _)| *key != INTEGRITY))
    }

    /// Checks that the entrypoint is one of `files`, and one that the owner signs.
    pub(super) fn check_entrypoint(&self, files: &[FileEntry]) -> impl Iterator<Item = Reason> {
        let path = &self.runtime.entrypoint_file();
        let fault = |code, message: &str, hint: &str| {
            Reason::new(code, message).in_file(MANIFEST).at("/runtime/entrypoint").found(path).hint(hint)
        };
        let unsigned = (!layout::is_in_core(path) || path.split('/').any(|part| part == "..")).then(|| {
            let message =
                "`runtime.entrypoint` is outside code/ and instructions/, so the owner's signature does not cover it.";
            fault(Code::ManifestUnsignedEntrypoint, message, "Move the program into code/, and pack again.")
        });
        let absent = layout::find(files, path).is_none().then(|| {
            let hint =
                "Check its spelling and letter case, that its parts are joined by `/`, and that it was not left out.";
            fault(Code::ManifestInvalidField, "`runtime.entrypoint` is not a file of the bundle.", hint)
        });
        unsigned.into_iter().chain(absent)
    }

    /// Records that the node `sender` passes the agent on.
    pub(super) fn record_hop(&mut self, sender: &str) -> Result<(), Reason> {
        let migration = &mut self.migration;
        if migration.hop_count >= migration.max_hops {
            let message = format!("The agent has made all {} hops that its manifest allows.", migration.max_hops);
            return Err(Reason::new(Code::PackHopLimit, message).in_file(MANIFEST).at("/migration/max_hops"));
        }
        migration.hop_count += 1;
        migration.previous_node = Some(sender.to_owned());
        migration.requested_next = None;
        let origin = migration.origin_node.get_or_insert_with(|| sender.to_owned());

        self.document.set_within("migration", "origin_node", origin.as_str());
        self.document.set_within("migration", "hop_count", migration.hop_count);
        self.document.set_within("migration", "previous_node", sender);
        self.document.set_within("migration", "requested_next", Value::Null);
        Ok(())
    }

    /// The original compares keys as text, so a core that we sign names its owner in lower case.
    pub(super) fn normalise_owner(&mut self) {
        self.document.set_within("agent", "owner_pubkey", self.agent.owner_pubkey.to_string());
    }

    /// Puts `integrity` in the document, and returns the file to store.
    pub(super) fn seal(&mut self, integrity: &Integrity) -> String {
        self.document.set(INTEGRITY, integrity.to_object());
        // The original reads the file in the locale's encoding, which only ASCII is safe from.
        text::escape_json(&self.to_json(), |character| !character.is_ascii()).into_owned()
    }
}
