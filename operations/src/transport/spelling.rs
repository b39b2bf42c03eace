//! Each language spells names its own way.

use std::cell::RefCell;
use std::collections::HashMap;

use heck::{ToLowerCamelCase, ToSnakeCase};

/// How names of several words are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// `core_hash`
    Snake,
    /// `coreHash`
    Camel,
}

thread_local! {
    /// The names that were converted so far, for each spelling. They are all our own, so there are only a few hundred.
    static CONVERTED: RefCell<[HashMap<String, String>; 2]> = RefCell::default();
}

impl Spelling {
    /// One of our own names, in this spelling.
    pub(crate) fn of(self, name: &str) -> String {
        self.with(name, str::to_owned)
    }

    /// As [`Self::of`], without allocating. Every key of every answer comes through here, and converting each anew would
    /// take a tenth as long as verifying a small bundle.
    pub(crate) fn with<T>(self, name: &str, use_it: impl FnOnce(&str) -> T) -> T {
        let convert: fn(&str) -> String = match self {
            Self::Snake if name.bytes().any(|byte| byte.is_ascii_uppercase()) => ToSnakeCase::to_snake_case,
            Self::Camel if name.contains('_') => ToLowerCamelCase::to_lower_camel_case,
            _ => return use_it(name),
        };
        CONVERTED.with_borrow_mut(|converted| match converted[self as usize].get(name) {
            Some(known) => use_it(known),
            None => use_it(converted[self as usize].entry(name.to_owned()).or_insert(convert(name))),
        })
    }
}
