//! Creates the folder of a new agent, ready to pack.

mod template;

use std::path::Path;

pub use template::Template;

use super::layout::{HISTORY, MANIFEST};
use super::manifest::{Manifest, SCHEMA_VERSION};
use crate::fs::{IfExists, StagedFolder};
use crate::{Error, PublicKey, Timestamp};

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
    template: Template,
    interpreter: Option<String>,
}

impl NewAgent {
    /// The interpreter that a new agent names by default.
    pub const INTERPRETER: &str = "python3";
    /// The image that a new agent names.
    pub const IMAGE: &str = "clawp2p/agent-base:0.1";
    /// Describes a new agent. `entropy` becomes the agent's id, so it should be random.
    pub fn new(name: impl Into<String>, owner: PublicKey, now: Timestamp, entropy: [u8; 8]) -> Self {
        let id = format!("did:claw:{}", hex::encode(entropy));
        Self { id, name: name.into(), owner, created_at: now, template: Template::Counter, interpreter: None }
    }

    /// Begins from this template in place of the counter.
    pub fn template(self, template: Template) -> Self {
        Self { template, ..self }
    }

    /// Names the program that runs the agent, in place of the template's usual one.
    pub fn interpreter(self, interpreter: impl Into<String>) -> Self {
        Self { interpreter: Some(interpreter.into()), ..self }
    }

    /// The agent's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Writes the agent into a folder that is new or empty.
    pub fn create(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let (manifest, program) = (self.manifest(), self.template.program(self.interpreter_name()));
        if Manifest::parse(manifest.as_bytes()).is_err() {
            return Err(Error::invalid("that is not the name of an interpreter", "Name a program, such as python3."));
        }
        let ignore = [IGNORE, program.ignored].concat();
        let files = [
            (MANIFEST, &*manifest),
            (super::IGNORE_FILE, &*ignore),
            ("instructions/system.md", INSTRUCTIONS),
            (HISTORY, ""),
        ];
        let mut staging = StagedFolder::new(folder.as_ref(), IfExists::Fail, |_| true)?;
        files.iter().chain(program.files).try_for_each(|(name, content)| staging.tree.add(name, content.as_bytes()))?;
        staging.commit().map(drop)
    }

    fn interpreter_name(&self) -> &str {
        self.interpreter.as_deref().unwrap_or(self.template.usual_interpreter())
    }

    /// The manifest is a text template, so that the person who edits it finds the blocks in a sensible order.
    pub(crate) fn manifest(&self) -> String {
        let Self { id, owner, .. } = self;
        let (entrypoint, image) = (self.template.program(self.interpreter_name()).entrypoint(), Self::IMAGE);
        let interpreter = serde_json::Value::from(self.interpreter_name());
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
    "entrypoint": "{entrypoint}",
    "interpreter": {interpreter},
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
