//! The ids of RFC-0007.

use std::fmt;
use std::str::FromStr;

use compact_str::{CompactString, format_compact};

use schemars::JsonSchema;
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::json::FromText;
use crate::{Digest, ParseError};

const MAX_LEN: usize = 128;

/// The id of a binding, agent, agent version, package or listing. Letter case counts.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr, JsonSchema)]
#[schemars(with = "String", description = "An id. Letter case counts.", extend("pattern" = "^[A-Za-z0-9][A-Za-z0-9._:-]{0,127}$"))]
pub struct Id(CompactString);

impl Id {
    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// An id derived from content: `prefix`, followed by the first half of the content's digest.
    pub(crate) fn derived(prefix: &'static str, content: Digest) -> Self {
        Self::of_bytes(prefix, &content.as_bytes()[..16])
    }

    /// An id made of `prefix`, followed by `bytes` in hex.
    pub(crate) fn of_bytes(prefix: &'static str, bytes: &[u8]) -> Self {
        Self(format_compact!("{prefix}{}", hex::encode(bytes)))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl FromText for Id {
    const EXPECTED: &'static str = "an id: a letter or digit, then at most 127 letters, digits, `.`, `_`, `:` or `-`";
}

impl FromStr for Id {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let fits = text.len() <= MAX_LEN
            && text.starts_with(|first: char| first.is_ascii_alphanumeric())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b':' | b'-'));
        if fits { Ok(Self(text.into())) } else { Err(Self::MISMATCH) }
    }
}
