//! A node that runs signed `.claw` agents in a sandbox and passes them on, and a client for one.
//!
//! It speaks the protocol of ClawP2P. Every verdict is the core's; the node keeps, runs and sends.

pub mod client;
mod layout;
pub mod quarantine;
#[cfg(target_os = "linux")]
pub mod server;
pub mod wire;

pub use clawmark_host::Address;
pub use layout::Layout;

/// Where a node listens unless told otherwise.
pub const DEFAULT_PORT: u16 = 7777;

/// The first 32 hex digits of a digest, which is the form of every id that a node gives.
fn short_id(digest: clawmark::Digest) -> String {
    digest.to_string()["sha256:".len()..][..32].to_owned()
}
