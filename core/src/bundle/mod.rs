//! Signed `.claw` bundles: an agent's code, instructions, memory and history in one zip.
//!
//! The owner signs the *core* once: `code/`, `instructions/` and the grants in the manifest. Whoever
//! sends the agent on signs the whole. [`Packer`] makes bundles, and [`Verifier`] judges them.

mod archive;
mod batch;
mod continuity;
mod hashes;
mod inspect;
pub(crate) mod layout;
pub mod limits;
mod manifest;
mod many;
mod new_agent;
mod omission;
mod pack;
mod policy;
mod sealed;
mod trust;
mod unpack;
mod verify;

pub(crate) use archive::{Archive, Sink};
pub use continuity::Checkpoint;
pub(crate) use inspect::inspect_into;
pub use inspect::{Inspection, inspect};
pub use layout::{CODE, FileEntry, HISTORY, INSTRUCTIONS, MANIFEST, STATE, is_valid_name};
pub use manifest::{Agent, Amount, Endpoint, Integrity, Manifest, Migration, Permissions, Resources, Runtime, Sender};
pub use many::{BatchDetails, BatchReport};
pub use new_agent::NewAgent;
pub use omission::{LeftOut, Omission};
pub(crate) use pack::{Cargo, IGNORE_FILE, Selector, check_found, make_private, zip_options};
pub use pack::{PackDetails, PackReport, Packed, Packer};
pub use policy::{Policy, PolicyCheckDetails, PolicyCheckReport};
pub(crate) use sealed::Sealed;
pub use sealed::Summary;
pub use trust::Trust;
pub use unpack::{UnpackReport, VerifiedTree};
pub use verify::{BundleDetails, BundleReport, VerifiedBundle, Verifier};
