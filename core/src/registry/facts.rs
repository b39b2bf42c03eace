//! The facts for one request, and the checks that verifying and the listing gate share.

use schemars::JsonSchema;
use serde::Serialize;

use super::{PackageRecord, VersionRecord};
use crate::json::{self, Fields, read_all};
use crate::size::check_size;
use crate::{Code, Error, Id, Reason};

/// What a destination looked up in its own registry, for one profile or listing.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Facts {
    /// Who is asking, if the destination has authenticated anyone.
    pub authenticated_subject: Option<String>,
    /// The protocols that the destination supports.
    #[serde(default)]
    pub compatibility_profiles: Vec<String>,
    /// The agent version that was named, if it exists.
    pub agent_version: Option<VersionRecord>,
    /// The package that was named, if it exists.
    pub package: Option<PackageRecord>,
}

impl Facts {
    /// The largest file of facts that is read.
    pub const MAX_FILE_BYTES: usize = 256 << 10;

    /// Parses facts from JSON. They come from the caller, so invalid facts are an error and not a verdict.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        check_size(bytes.len(), Self::MAX_FILE_BYTES, "facts")?;
        json::parse_fields(bytes, "schemas/registry-facts.schema.json describes each field.", Self::read)
    }

    pub(crate) fn read(block: &Fields<'_, '_>) -> Option<Self> {
        read_all!(Self {
            authenticated_subject: block.optional("authenticatedSubject"),
            compatibility_profiles: block.optional_list("compatibilityProfiles"),
            agent_version: block.optional_block("agentVersion", VersionRecord::read),
            package: block.optional_block("package", PackageRecord::read),
        })
    }

    /// The record of the version `id`. A record of any other version is ignored.
    pub(crate) fn version(&self, id: &Id) -> Result<&VersionRecord, Reason> {
        let record = self.agent_version.as_ref().filter(|version| version.agent_version_id == *id);
        record.ok_or_else(|| Reason::new(Code::BindingUnbound, format!("The registry has no agent version {id}.")))
    }

    /// The record of the package with this id and version.
    pub(crate) fn package(&self, id: &Id, version: &str) -> Result<&PackageRecord, Reason> {
        let is_it =
            |record: &&PackageRecord| record.reference.package_id == *id && record.reference.package_version == version;
        self.package.as_ref().filter(is_it).ok_or_else(|| {
            Reason::new(Code::PackageUnknown, "The registry has no such package.")
                .expected(format_args!("{id} {version}"))
        })
    }

    /// Checks that the caller is `owner`. The reason names neither subject, because its reader may not be the owner.
    pub(crate) fn check_subject_is(&self, owner: &str) -> Option<Reason> {
        let message = match self.authenticated_subject.as_deref() {
            Some(subject) if subject == owner => return None,
            Some(_) => "The authenticated subject is not the owner.",
            None => "Nobody is authenticated.",
        };
        Some(Reason::new(Code::BindingOwnerMismatch, message))
    }
}
