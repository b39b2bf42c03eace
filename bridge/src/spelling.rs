//! Each language spells names its own way.

use heck::{ToLowerCamelCase, ToSnakeCase};
use serde_json::Value;

/// How names of several words are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// `core_hash`
    Snake,
    /// `coreHash`
    Camel,
}

impl Spelling {
    /// A name, in this spelling.
    pub fn of(self, name: &str) -> String {
        match self {
            Self::Snake => name.to_snake_case(),
            Self::Camel => name.to_lower_camel_case(),
        }
    }

    /// Whether one of our own names is already spelt this way.
    pub(crate) fn fits(self, name: &str) -> bool {
        match self {
            Self::Snake => !name.bytes().any(|byte| byte.is_ascii_uppercase()),
            Self::Camel => !name.contains('_'),
        }
    }

    /// A caller's own object, with every key in this spelling and without its nulls.
    pub(crate) fn of_keys(self, value: Value) -> Value {
        let Value::Object(members) = value else { return value };
        let given = members.into_iter().filter(|(_, value)| !value.is_null());
        // The RFC's evidence references are the one place where a document changes its spelling.
        let respelt = given
            .map(|(key, value)| (self.of(&key), if key == "evidence" { Self::Snake } else { self }.of_keys(value)));
        respelt.collect()
    }
}
