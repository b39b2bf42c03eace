//! The data folder, laid out as a ClawP2P node's is.

use std::path::{Path, PathBuf};

use crate::failure::{Failure, Result};

pub(crate) struct DataFolder {
    chosen: Option<PathBuf>,
}

impl DataFolder {
    pub(crate) fn new(chosen: Option<PathBuf>) -> Self {
        let from_environment = || std::env::var_os("CLAWP2P_DATA_DIR").filter(|value| !value.is_empty());
        Self { chosen: chosen.or_else(|| from_environment().map(PathBuf::from)) }
    }

    /// The folder, unless it is the default one.
    pub(crate) fn chosen(&self) -> Option<&Path> {
        self.chosen.as_deref()
    }

    pub(crate) fn key(&self) -> Result<PathBuf> {
        Ok(self.root()?.join("keys").join("node.pem"))
    }

    pub(crate) fn owners(&self) -> Result<PathBuf> {
        Ok(self.root()?.join("trusted_keys.txt"))
    }

    pub(crate) fn peers(&self) -> Result<PathBuf> {
        Ok(self.root()?.join("trusted_peers.txt"))
    }

    fn root(&self) -> Result<PathBuf> {
        let at_home = || std::env::home_dir().map(|home| home.join(".clawp2p"));
        self.chosen.clone().or_else(at_home).ok_or_else(|| {
            Failure::new("there is no home folder to keep keys in", "Pass --data DIR, or set CLAWP2P_DATA_DIR.")
        })
    }
}
