//! What a destination knows: agent versions, packages, and who is asking.
//!
//! The core has no registry. A host resolves the [`Facts`] for one request, and passes them in.

mod facts;
mod new_version;
mod records;
mod version;

pub use facts::Facts;
pub use new_version::NewVersion;
pub use records::{PackageRecord, VersionRecord, VersionStatus};
pub use version::{AgentVersion, Pin, VersionDetails, VersionReport};
