//! The `load` methods: each reads a file, up to a limit, and passes its bytes to the type's `parse`.

use std::path::Path;

use crate::bundle::Policy;
use crate::listing::Application;
use crate::registry::Facts;
use crate::{Error, KeyList, fs};

impl KeyList {
    /// Reads a list from a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        fs::load(path.as_ref(), Self::MAX_FILE_BYTES, Self::parse)
    }

    /// Reads a list that may be absent. A dangling link is an error, because its target may hold revocations.
    pub fn load_or_empty(path: impl AsRef<Path>) -> Result<Self, Error> {
        fs::load_or_default(path.as_ref(), Self::MAX_FILE_BYTES, Self::parse)
    }
}

impl Policy {
    /// Reads a policy from a JSON file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        fs::load(path.as_ref(), Self::MAX_FILE_BYTES, Self::parse)
    }
}

impl Facts {
    /// Reads facts from a JSON file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        fs::load(path.as_ref(), Self::MAX_FILE_BYTES, Self::parse)
    }
}

impl Application {
    /// Reads an application from a JSON file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        fs::load(path.as_ref(), Facts::MAX_FILE_BYTES, Self::parse)
    }
}

#[cfg(feature = "exchange")]
impl crate::exchange::Situation {
    /// Reads a situation from a JSON file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        fs::load(path.as_ref(), Self::MAX_FILE_BYTES, Self::parse)
    }
}
