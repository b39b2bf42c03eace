//! An export's manifest. What a restore needs to know is in `runtime.workspace`, where the owner signs it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Framework;
use super::identity::Identity;
use crate::bundle::{MANIFEST, Manifest, NewAgent};
use crate::json::{self, Object, Value};
use crate::report::Findings;
use crate::{Code, Reason};

const KEY: &str = "workspace";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    version: u64,
    /// The executable files, by their names in the bundle. Memory is never listed, because that would change the core.
    pub(super) executables: BTreeSet<String>,
    /// Extra paths that the owner included.
    pub(super) included: Vec<String>,
}

impl Record {
    pub(super) fn new(executables: BTreeSet<String>, included: Vec<String>) -> Self {
        Self { version: VERSION, executables, included }
    }

    pub(super) fn read(manifest: &Manifest) -> Result<(Framework, Self), Reason> {
        let rejection = |message, pointer| Reason::new(Code::RestoreNotAnExport, message).in_file(MANIFEST).at(pointer);
        let core = manifest.core();
        let Some(block) = core.given_within("runtime", KEY).and_then(Value::as_object) else {
            return Err(rejection("The bundle was not made by an export.", "/runtime").hint("Unpack it instead."));
        };
        let record =
            serde_json::from_value(block.to_plain().into()).ok().filter(|record: &Self| record.version == VERSION);
        let interpreter = &manifest.runtime().interpreter;
        let unknown = || {
            rejection("This release does not know the bundle's framework.", "/runtime/interpreter").found(interpreter)
        };
        Ok((
            interpreter.parse().ok().filter(|framework| Framework::EXPORTED.contains(framework)).ok_or_else(unknown)?,
            record.ok_or_else(|| rejection("This release does not read that kind of export.", "/runtime/workspace"))?,
        ))
    }

    /// Builds the manifest. It asks for the same resources as a new agent, so that a node can object only to the
    /// interpreter.
    pub(super) fn manifest(
        &self,
        template: &NewAgent,
        identity: &Identity,
        entrypoint: &str,
    ) -> Result<Manifest, Findings> {
        let mut document = json::parse_object(&template.manifest()).expect("the template is JSON");
        let Identity { framework, id, name, version, created_at, .. } = identity;
        for (key, value) in [("id", id), ("name", name), ("version", version), ("created_at", created_at)] {
            document.set_within("agent", key, value.as_str());
        }
        document.set_within("runtime", "entrypoint", entrypoint);
        document.set_within("runtime", "interpreter", framework.as_str());
        document.set_within("runtime", KEY, Object::of(self));
        Manifest::parse(document.to_compact().as_bytes())
    }
}
