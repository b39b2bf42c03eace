//! Creates the folder of a new agent, ready to pack.

use std::path::Path;

use super::layout::{HISTORY, MANIFEST};
use super::manifest::SCHEMA_VERSION;
use crate::fs::{IfExists, StagedFolder};
use crate::{Error, PublicKey, Timestamp};

const PROGRAM: &str = r#""""Counts its own runs. Replace it with your agent."""

from pathlib import Path

tally = Path("state/tally.txt")
runs = int(tally.read_text()) + 1
tally.write_text(f"{runs}\n")
print(f"run {runs}")
"#;

const INSTRUCTIONS: &str =
    "# Instructions\n\nSay here what the agent is for. The owner signs this folder, so no relay can change it.\n";

const IGNORE: &str = "# What a first pack leaves out, written as in .gitignore.\n.venv/\n";

/// A new agent with the usual runtime and modest needs.
#[derive(Debug, Clone)]
#[must_use]
pub struct NewAgent {
    id: String,
    name: String,
    owner: PublicKey,
    created_at: Timestamp,
}

impl NewAgent {
    /// The interpreter that a new agent names.
    pub const INTERPRETER: &str = "python3.11";
    /// The image that a new agent names.
    pub const IMAGE: &str = "clawp2p/agent-base:0.1";
    /// Describes a new agent. `entropy` becomes the agent's id, so it should be random.
    pub fn new(name: impl Into<String>, owner: PublicKey, now: Timestamp, entropy: [u8; 8]) -> Self {
        Self { id: format!("did:claw:{}", hex::encode(entropy)), name: name.into(), owner, created_at: now }
    }

    /// The agent's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Writes the agent into a folder that is new or empty.
    pub fn create(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let mut staging = StagedFolder::new(folder.as_ref(), IfExists::Fail, |_| true)?;
        let files = [
            (MANIFEST, &*self.manifest()),
            (super::IGNORE_FILE, IGNORE),
            ("code/main.py", PROGRAM),
            ("instructions/system.md", INSTRUCTIONS),
            ("state/tally.txt", "0\n"),
            (HISTORY, ""),
        ];
        files.iter().try_for_each(|(name, content)| staging.add(name, content.as_bytes()))?;
        staging.commit().map(drop)
    }

    /// The manifest is a text template, so that the person who edits it finds the blocks in a sensible order.
    pub(crate) fn manifest(&self) -> String {
        let Self { id, owner, .. } = self;
        let (interpreter, image) = (Self::INTERPRETER, Self::IMAGE);
        let (name, created_at) = (serde_json::Value::from(&*self.name), self.created_at.isoformat());
        format!(
            r#"{{
  "schema_version": "{SCHEMA_VERSION}",
  "agent": {{
    "id": "{id}",
    "name": {name},
    "version": "0.1.0",
    "created_at": "{created_at}",
    "owner_pubkey": "{owner}"
  }},
  "runtime": {{
    "entrypoint": "code/main.py",
    "interpreter": "{interpreter}",
    "image": "{image}"
  }},
  "resources": {{
    "memory_mb": 512,
    "cpu_cores": 0.5,
    "disk_mb": 256,
    "max_runtime_seconds": 300
  }},
  "permissions": {{
    "network_egress": [],
    "filesystem_write": ["state/", "history.log"],
    "may_replicate": false,
    "max_replicas": 0
  }},
  "migration": {{
    "hop_count": 0,
    "max_hops": 50,
    "origin_node": null,
    "previous_node": null,
    "requested_next": null
  }},
  "integrity": {{}}
}}
"#
        )
    }
}
