//! The data folder, laid out as a ClawP2P node's is.

use std::path::PathBuf;

/// Where each thing is kept.
#[derive(Debug, Clone)]
pub struct Layout(PathBuf);

impl Layout {
    /// The data folder at `root`.
    pub fn new(root: PathBuf) -> Self {
        Self(root)
    }

    /// The private key.
    pub fn key(&self) -> PathBuf {
        self.0.join("keys").join("node.pem")
    }

    /// The owners whose agents are accepted.
    pub fn owners(&self) -> PathBuf {
        self.0.join("trusted_keys.txt")
    }

    /// The peers that may pass agents on.
    pub fn peers(&self) -> PathBuf {
        self.0.join("trusted_peers.txt")
    }

    /// The policy, and the peers that agents may go to.
    pub fn config(&self) -> PathBuf {
        self.0.join("node_config.json")
    }

    /// The operator's token.
    pub fn token(&self) -> PathBuf {
        self.0.join("keys").join("operator.token")
    }

    /// Locked while a node runs, and holds the address that it listens on.
    pub fn lock(&self) -> PathBuf {
        self.0.join("node.lock")
    }

    /// The bundles of runs.
    pub fn agents(&self) -> PathBuf {
        self.0.join("agents")
    }

    /// The database of runs. It is among their bundles, which only the operator may read.
    pub fn database(&self) -> PathBuf {
        self.agents().join("runs.sqlite")
    }

    /// Uploads and unpacked agents. Nothing here is needed after a restart.
    pub fn work(&self) -> PathBuf {
        self.agents().join("work")
    }

    /// The bundles that were refused.
    pub fn quarantine(&self) -> PathBuf {
        self.0.join("quarantine")
    }

    /// The address of the node that runs from this folder, if one does.
    pub fn running_node(&self) -> Option<crate::Address> {
        let lock = std::fs::File::open(self.lock()).ok()?;
        let is_held = matches!(lock.try_lock_shared(), Err(std::fs::TryLockError::WouldBlock));
        std::io::read_to_string(lock).ok().filter(|_| is_held)?.trim().parse().ok()
    }
}
