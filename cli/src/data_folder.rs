//! Choosing the data folder.

use std::path::{Path, PathBuf};

use clawmark::{DataFolder, KeyList};
use clawmark_operations::settings::data_folder;

use crate::error::{Error, Result};
use crate::system;

/// The data folder that `--data` or the environment names. A user with no home folder may have none.
pub(crate) struct DataOption {
    chosen: Option<PathBuf>,
}

impl DataOption {
    pub(crate) fn new(chosen: Option<PathBuf>) -> Self {
        Self { chosen: chosen.or_else(|| system::variable(DataFolder::VARIABLE).map(PathBuf::from)) }
    }

    /// The folder, unless it is the default one.
    pub(crate) fn chosen(&self) -> Option<&Path> {
        self.chosen.as_deref()
    }

    pub(crate) fn folder(&self) -> Result<DataFolder> {
        let hint = "Pass --data DIR, or set CLAWP2P_DATA_DIR.";
        data_folder(self.chosen()).map_err(|_| Error::new("there is no home folder to keep keys in", hint))
    }

    /// The path that an option names, or else its `usual` place in the data folder.
    pub(crate) fn path_or(&self, named: Option<&Path>, usual: impl FnOnce(&DataFolder) -> PathBuf) -> Result<PathBuf> {
        named.map_or_else(|| Ok(usual(&self.folder()?)), |path| Ok(path.to_owned()))
    }

    /// Adds the user's own revocations to keys from anywhere else. No option can make a revoked key count again.
    pub(crate) fn with_revocations(&self, keys: KeyList) -> Result<KeyList> {
        match self.folder() {
            Ok(folder) => Ok(folder.with_revocations(keys)?),
            Err(_) => Ok(keys),
        }
    }
}
