//! Each language spells names its own way.

use std::borrow::Cow;

use heck::{ToLowerCamelCase, ToSnakeCase};

/// How names of several words are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// `core_hash`
    Snake,
    /// `coreHash`
    Camel,
}

impl Spelling {
    /// One of our own names, in this spelling. Most need no change, and every key of every answer comes through here.
    pub(crate) fn of(self, name: &str) -> Cow<'_, str> {
        match self {
            Self::Snake if name.bytes().any(|byte| byte.is_ascii_uppercase()) => name.to_snake_case().into(),
            Self::Camel if name.contains('_') => name.to_lower_camel_case().into(),
            _ => name.into(),
        }
    }
}
