//! The settings folder, which stores a [`Policy`] as three files.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::fs::{self, IfExists};
use crate::json::parse_stored;
use crate::size::check_size;
use crate::skill::{Lock, Mode, Policy, Trust};
use crate::text;

const RULES_BYTES: usize = 64 << 10;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Rules {
    mode: Mode,
    allow_expired: bool,
}

impl Rules {
    fn load(folder: &Path) -> Result<Self, Error> {
        let hint = "It may have `mode` (audit, warn or enforce) and `allow_expired` (true or false).";
        fs::load_or_default(&folder.join(Policy::RULES_FILE), RULES_BYTES, |bytes| {
            parse_stored(bytes, RULES_BYTES, "a policy", hint)
        })
    }
}

impl Policy {
    /// The settings file with the trusted keys and root certificates.
    pub const TRUST_FILE: &str = "trust.pem";
    /// The settings file with the approvals.
    pub const LOCK_FILE: &str = "skills.lock";
    /// The settings file with `mode` and `allow_expired`.
    #[doc(hidden)]
    pub const RULES_FILE: &str = "policy.json";

    /// The name of the settings folder within a data folder.
    pub const SETTINGS_FOLDER: &str = crate::DataFolder::SKILL_SETTINGS;

    /// Reads a settings folder, which the command and the frameworks' plugins share. Each file may be absent.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let trust = Self::load_trust(folder)?;
        let Rules { mode, allow_expired } = Rules::load(folder)?;
        Ok(Self { trust, lock: Lock::load(folder.join(Self::LOCK_FILE))?, mode, allow_expired })
    }

    /// The default policy, with only the revocations of a settings folder. They still apply to any keys that are added
    /// later.
    pub fn load_revocations(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { trust: Self::load_trust(folder.as_ref())?.into_revocations(), ..Self::default() })
    }

    fn load_trust(folder: &Path) -> Result<Trust, Error> {
        fs::load_or_default(&folder.join(Self::TRUST_FILE), Trust::MAX_FILE_BYTES, |pem| {
            let mut trust = Trust::default();
            trust.add(pem).map(|()| trust)
        })
    }

    /// Adds keys, certificates or revocations to a folder's [`Self::TRUST_FILE`], unless it has that text already.
    pub fn trust_in(folder: impl AsRef<Path>, pem: &[u8]) -> Result<(), Error> {
        let (file, mut whole) = (folder.as_ref().join(Self::TRUST_FILE), Trust::default());
        let _guard = fs::lock(&file);
        let before = fs::load_or_default(&file, Trust::MAX_FILE_BYTES, |bytes| {
            whole.add(bytes).and_then(|()| Ok(text::decode(bytes)?.into_owned()))
        })?;
        whole.add(pem)?;
        let new = text::decode(pem)?;
        let [had, given] = [&before, &*new].map(|text| text.trim().lines().collect::<Vec<_>>());
        if given.is_empty() || had.windows(given.len()).any(|lines| lines == given) {
            return Ok(());
        }
        let text = format!("{}\n\n{}\n", before.trim(), new.trim());
        check_size(text.len(), Trust::MAX_FILE_BYTES, "keys and certificates")?;
        fs::write(file, text.trim_start(), IfExists::Replace)
    }

    /// Sets the mode in a folder's [`Self::RULES_FILE`].
    pub fn set_mode_in(folder: impl AsRef<Path>, mode: Mode) -> Result<(), Error> {
        let file = folder.as_ref().join(Self::RULES_FILE);
        let _guard = fs::lock(&file);
        let rules = Rules { mode, ..Rules::load(folder.as_ref())? };
        fs::write(file, format!("{:#}\n", serde_json::json!(rules)), IfExists::Replace)
    }
}

impl Trust {
    /// Adds the keys, certificates and revocations in a file.
    pub fn add_file(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        fs::load(path.as_ref(), Self::MAX_FILE_BYTES, |bytes| self.add(bytes))
    }
}
