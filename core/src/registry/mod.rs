//! What a destination knows: agent versions, packages, and who is asking.
//!
//! The core has no registry. A host resolves the [`Facts`] for one request, and passes them in.

mod facts;
mod records;
mod version;

pub use facts::Facts;
pub use records::{PackageRecord, VersionRecord, VersionStatus};
pub use version::{AgentVersion, NewVersion, Pin, VersionDetails, VersionReport};
