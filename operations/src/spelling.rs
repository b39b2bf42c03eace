//! Each language spells names its own way.

use clawmark::text::printable;
use serde_json::{Map, Value};

use crate::arguments::wrong_value;
use crate::failure::Result;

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
        let mut spelt = Vec::with_capacity(name.len() + 4);
        self.write(name, &mut spelt);
        String::from_utf8_lossy(&spelt).into_owned()
    }

    /// The same, without allocating: every key of every answer passes through here.
    pub(crate) fn write(self, name: &str, out: &mut Vec<u8>) {
        let mut letters = name.bytes();
        while let Some(letter) = letters.next() {
            match (self, letter) {
                (Self::Snake, b'A'..=b'Z') => out.extend([b'_', letter.to_ascii_lowercase()]),
                (Self::Camel, b'_') => out.extend(letters.next().map(|first| first.to_ascii_uppercase())),
                _ => out.push(letter),
            }
        }
    }

    /// Whether one of our own names is already spelt this way.
    pub(crate) fn fits(self, name: &str) -> bool {
        match self {
            Self::Snake => !name.bytes().any(|byte| byte.is_ascii_uppercase()),
            Self::Camel => !name.bytes().any(|byte| byte == b'_'),
        }
    }

    /// A caller's own object, with every field's name in this spelling and without its nulls.
    pub(crate) fn of_keys(self, value: Value) -> Result<Value> {
        let members = match value {
            Value::Object(members) => members,
            Value::Array(items) => return items.into_iter().map(|item| self.of_keys(item)).collect(),
            scalar => return Ok(scalar),
        };
        let mut respelt = Map::new();
        for (key, value) in members.into_iter().filter(|(_, value)| !value.is_null()) {
            let value = match key.as_str() {
                // The keys in these are the user's own.
                "compatibility" | "entrypoints" | "facts" | "provenance" => value,
                // The RFC's evidence references are the one place where a document changes its spelling.
                "evidence" => Self::Snake.of_keys(value)?,
                _ => self.of_keys(value)?,
            };
            if respelt.insert(self.of(&key), value).is_some() {
                return Err(wrong_value(format_args!("it has `{}` in two spellings", printable(&key))));
            }
        }
        Ok(respelt.into())
    }
}
