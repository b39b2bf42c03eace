//! Choosing the data folder.

use std::path::{Path, PathBuf};

use clawmark::TrustList;

use crate::failure::{Failure, Result};
use crate::system;

pub(crate) struct DataFolder {
    chosen: Option<PathBuf>,
}

impl DataFolder {
    pub(crate) fn new(chosen: Option<PathBuf>) -> Self {
        Self { chosen: chosen.or_else(|| system::variable("CLAWP2P_DATA_DIR").map(PathBuf::from)) }
    }

    /// The folder, unless it is the default one.
    pub(crate) fn chosen(&self) -> Option<&Path> {
        self.chosen.as_deref()
    }

    pub(crate) fn folder(&self) -> Result<clawmark::DataFolder> {
        self.root().map(clawmark::DataFolder::new)
    }

    pub(crate) fn root(&self) -> Result<PathBuf> {
        let at_home = || std::env::home_dir().map(|home| home.join(".clawp2p"));
        self.chosen.clone().or_else(at_home).ok_or_else(|| {
            Failure::new("there is no home folder to keep keys in", "Pass --data DIR, or set CLAWP2P_DATA_DIR.")
        })
    }

    pub(crate) fn key(&self) -> Result<PathBuf> {
        Ok(self.folder()?.key())
    }

    pub(crate) fn skill_key(&self) -> Result<PathBuf> {
        Ok(self.key()?.with_file_name("skills.pem"))
    }

    pub(crate) fn memory_key(&self) -> Result<PathBuf> {
        Ok(self.key()?.with_file_name("memory.txt"))
    }

    pub(crate) fn skill_settings(&self) -> Result<PathBuf> {
        Ok(self.root()?.join(clawmark::skill::Policy::SETTINGS_FOLDER))
    }

    pub(crate) fn owners(&self) -> Result<PathBuf> {
        Ok(self.folder()?.list_file(TrustList::Owners))
    }

    pub(crate) fn peers(&self) -> Result<PathBuf> {
        Ok(self.folder()?.list_file(TrustList::Peers))
    }
}
