//! Making an agent version.

use super::version::{ID, PIN, SCHEMA_VERSION, VERSION, content_of, id_of, report};
use super::{AgentVersion, VersionReport};
use crate::avatar::PackageRef;
use crate::bundle::VerifiedBundle;
use crate::json::{Object, Value};
use crate::key::SIGNATURE;
use crate::report::Findings;
use crate::{Id, PrivateKey};

/// Makes an agent version. The same content always gives the same version.
#[derive(Debug, Clone)]
#[must_use]
pub struct NewVersion<'a> {
    agent_id: Id,
    owner: &'a str,
    package: &'a PackageRef,
    framework_id: &'a str,
    version: Option<&'a str>,
    pin: Option<(&'a VerifiedBundle, &'a PrivateKey)>,
}

impl<'a> NewVersion<'a> {
    /// A version of the agent that binds `package`. The destination assigns the ids of the agent and of its owner.
    pub fn new(agent_id: Id, owner: &'a str, package: &'a PackageRef) -> Self {
        Self { agent_id, owner, package, framework_id: "custom", version: None, pin: None }
    }

    /// Names the framework, which is otherwise `custom`.
    pub fn framework(self, framework_id: &'a str) -> Self {
        Self { framework_id, ..self }
    }

    /// Sets the owner's own name for the version, such as `3.0.0`.
    pub fn version(self, version: &'a str) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Pins the bundle's core. `key` must be its owner's, and signs the version.
    pub fn pin(self, bundle: &'a VerifiedBundle, key: &'a PrivateKey) -> Self {
        Self { pin: Some((bundle, key)), ..self }
    }

    /// Creates the version, and checks it as any reader will.
    pub fn create(&self) -> VersionReport {
        let document = self.document();
        let outcome = VERSION.check_size(document.to_compact().len()).map_err(Findings::from);
        report(outcome.and_then(|()| AgentVersion::from_document(document)).and_then(|version| {
            let mismatch = self.pin.and_then(|(bundle, _)| version.mismatch_with(bundle));
            mismatch.map_or(Ok(version), |reason| Err(reason.hint("Sign with the key of the bundle's owner.").into()))
        }))
    }

    fn document(&self) -> Object {
        let mut document = Object::default();
        document.set("schemaVersion", SCHEMA_VERSION);
        document.set(ID, Value::Null);
        document.set("agentId", self.agent_id.as_str());
        if let Some(version) = self.version {
            document.set("version", version);
        }
        document.set("frameworkId", self.framework_id);
        document.set("ownerSubjectRef", self.owner);
        Object::of(self.package).iter().for_each(|(key, value)| document.set(key, value.clone()));
        if let Some((bundle, key)) = self.pin {
            document.set_within(PIN, "coreHash", bundle.integrity().core_hash.to_string());
            document.set_within(PIN, "ownerKey", key.public_key().to_string());
            document.set_within(PIN, SIGNATURE, content_of(&document).sign(key).to_string());
        }
        document.set(ID, id_of(&content_of(&document)).as_str());
        document
    }
}
