//! The user's data folder.

use std::path::{Path, PathBuf};

use clawmark::{DataFolder, KeyList, TrustList};

use crate::{Error, Host, Operation, Request, Result};

/// Reads one of the data folder's lists of keys, with the revocations of all its lists, as the command does.
#[derive(Request)]
pub struct LoadTrustList<'a> {
    /// The list. One that is absent trusts nobody.
    #[param(positional)]
    pub list: TrustList,
    /// The data folder. The default is `CLAWP2P_DATA_DIR`, or else `.clawp2p` in the home folder.
    pub data: Option<&'a Path>,
}

impl Operation for LoadTrustList<'_> {
    type Output = KeyList;

    fn run(self, _: &Host<'_>) -> Result<KeyList> {
        Ok(data_folder(self.data)?.keys(self.list)?)
    }
}

/// Names the folder of settings that the command and the frameworks' plugins share. It need not exist.
#[derive(Request)]
pub struct SkillSettings;

impl Operation for SkillSettings {
    type Output = PathBuf;

    fn run(self, _: &Host<'_>) -> Result<PathBuf> {
        skill_settings()
    }
}

pub(crate) fn skill_settings() -> Result<PathBuf> {
    let folder = std::path::absolute(data_folder(None)?.skill_settings()).map_err(Error::unexpected)?;
    // The path crosses as JSON text, which would turn it into the name of another folder.
    folder.to_str().ok_or_else(|| Error::unexpected("the path of the data folder is not valid Unicode"))?;
    Ok(folder)
}

/// The data folder that is named, or else the user's own.
pub fn data_folder(named: Option<&Path>) -> Result<DataFolder> {
    let usual = || DataFolder::locate(std::env::var_os(DataFolder::VARIABLE), std::env::home_dir());
    let missing = || Error::unexpected(format_args!("there is no home folder. Set {}", DataFolder::VARIABLE));
    named.map(DataFolder::new).or_else(usual).ok_or_else(missing)
}
