//! A call's arguments. Whatever is wrong with one is a failure that names it.

mod files;
mod keys;
mod scalars;

use std::fmt::Display;
use std::path::Path;

use clawmark::Error;
use clawmark::text::printable;
use serde::Serialize;
use serde_json::Value;

pub(crate) use files::{Artifact, Draft, Text};
pub(crate) use keys::Recipients;

use crate::Spelling;
use crate::failure::{Failure, FailureKind, Result};
use crate::reply::{self, Reply};

/// What a caller gave, in the terms of their own language.
///
/// The kind travels beside the value, so nothing inside an object can pass for a path or a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Bytes.
    Bytes,
    /// A string, as UTF-8.
    Text,
    /// A path object or a file URL, as the system's bytes.
    Path,
    /// A private key, as unencrypted PEM.
    Key,
    /// Anything else, as JSON. A time is RFC 3339 text, and a duration is seconds.
    Json,
}

impl Kind {
    /// The kind that a package calls `name`.
    pub fn named(name: &str) -> Option<Self> {
        let kinds = [
            ("bytes", Self::Bytes),
            ("text", Self::Text),
            ("path", Self::Path),
            ("key", Self::Key),
            ("json", Self::Json),
        ];
        kinds.into_iter().find_map(|(its_name, kind)| (its_name == name).then_some(kind))
    }
}

/// One argument. One that the caller left out is not passed.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    /// Its name, as the caller spells it.
    pub name: &'a str,
    /// How to read `value`.
    pub kind: Kind,
    /// Its content.
    pub value: &'a [u8],
}

impl<'a> Argument<'a> {
    fn text(&self) -> Result<&'a str> {
        str::from_utf8(self.value).map_err(|_| wrong_value("it is not valid Unicode"))
    }

    /// The value of a [`Kind::Json`] argument, and null for any other.
    fn json(&self) -> Result<Value> {
        if self.kind == Kind::Json { serde_json::from_slice(self.value).map_err(wrong_value) } else { Ok(Value::Null) }
    }
}

/// A type that an argument can stand for.
pub(crate) trait FromArgument<'a>: Sized {
    /// Completes "it must be …".
    const EXPECTED: &'static str;

    /// `Ok(None)` if the argument is of another type altogether.
    fn read(argument: &Argument<'a>) -> Result<Option<Self>>;
}

pub(crate) struct Arguments<'a> {
    given: Vec<(&'static str, Argument<'a>)>,
    takes: &'static [&'static str],
    spelling: Spelling,
}

impl<'a> Arguments<'a> {
    /// Refuses a name that is not among those in `takes`: a misspelt `destination_keys` must not pass for none.
    pub(crate) fn new(given: &[Argument<'a>], takes: &'static [&'static str], spelling: Spelling) -> Result<Self> {
        let identify = |argument: &Argument<'a>| {
            let is_it = |name: &&str| {
                if spelling.fits(name) { *name == argument.name } else { spelling.of(name) == argument.name }
            };
            takes.iter().copied().find(is_it).map(|name| (name, *argument)).ok_or_else(|| {
                let known: Vec<String> = takes.iter().copied().map(|name| spelling.of(name)).collect();
                let message = format!("there is no such argument. This call takes {}.", known.join(", "));
                Failure::new(FailureKind::WrongType, message).blaming(printable(argument.name).into_owned())
            })
        };
        Ok(Self { given: given.iter().map(identify).collect::<Result<_>>()?, takes, spelling })
    }

    pub(crate) fn optional<T: FromArgument<'a>>(&self, name: &str) -> Result<Option<T>> {
        debug_assert!(self.takes.contains(&name), "{name} is not declared");
        let Some((_, argument)) = self.given.iter().find(|(given, _)| *given == name) else { return Ok(None) };
        self.blame(name, T::read(argument).and_then(|value| value.ok_or_else(must_be::<T>))).map(Some)
    }

    pub(crate) fn required<T: FromArgument<'a>>(&self, name: &str) -> Result<T> {
        let value = self.optional(name)?;
        self.blame(name, value.ok_or_else(must_be::<T>))
    }

    /// The items of a list that crosses as one argument for each, so that bytes and paths keep their kinds.
    pub(crate) fn each<T: FromArgument<'a>>(&self, name: &str) -> Result<Vec<T>> {
        let items = self.given.iter().filter(|(given, _)| *given == name);
        let wrong = || Failure::new(FailureKind::WrongType, format_args!("each must be {}", T::EXPECTED));
        self.blame(name, items.map(|(_, item)| T::read(item)?.ok_or_else(wrong)).collect::<Result<_>>())
    }

    /// Absent means false.
    pub(crate) fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.optional(name)?.unwrap_or(false))
    }

    /// Applies an argument to a builder, if it was given.
    pub(crate) fn apply<B, T: FromArgument<'a>>(
        &self,
        name: &str,
        builder: B,
        set: impl FnOnce(B, T) -> B,
    ) -> Result<B> {
        Ok(match self.optional(name)? {
            Some(value) => set(builder, value),
            None => builder,
        })
    }

    /// Refuses any of `names` without `needed`, where they would have no effect.
    pub(crate) fn only_with(&self, needed: &str, names: &[&str]) -> Result<()> {
        match names.iter().find(|name| self.has(name) && !self.has(needed)) {
            Some(name) => {
                let message = format!("it needs {} beside it", self.spelling.of(needed));
                self.blame(name, Err(Failure::new(FailureKind::WrongType, message)))
            }
            None => Ok(()),
        }
    }

    /// Refuses two arguments of which only one could count.
    pub(crate) fn not_with(&self, one: &str, other: &str) -> Result<()> {
        if !(self.has(one) && self.has(other)) {
            return Ok(());
        }
        let message = format!("it cannot go with {}", self.spelling.of(one));
        self.blame(other, Err(Failure::new(FailureKind::WrongType, message)))
    }

    fn has(&self, name: &str) -> bool {
        self.given.iter().any(|(given, _)| *given == name)
    }

    pub(crate) fn blame<T>(&self, name: &str, outcome: Result<T, impl Into<Failure>>) -> Result<T> {
        outcome.map_err(|failure| failure.into().blaming(self.spelling.of(name)))
    }

    /// For an operation that takes several paths: blames the one of `names` that the failing file is, or is inside.
    pub(crate) fn blame_path<T>(&self, names: &[&str], outcome: Result<T, Error>) -> Result<T> {
        outcome.or_else(|error| {
            let failed = crate::failure::file_of(&error);
            let holds_it = |name: &&&str| matches!(self.optional::<&Path>(name), Ok(Some(path)) if failed.is_some_and(|file| file.starts_with(path)));
            match names.iter().find(holds_it) {
                Some(name) => self.blame(name, Err(error)),
                None => Err(error.into()),
            }
        })
    }

    #[expect(clippy::unnecessary_wraps, reason = "it ends every operation")]
    pub(crate) fn reply(&self, result: &impl Serialize) -> Result<Reply> {
        Ok(reply::succeeded(result, self.spelling))
    }
}

fn must_be<'a, T: FromArgument<'a>>() -> Failure {
    Failure::new(FailureKind::WrongType, format_args!("it must be {}", T::EXPECTED))
}

pub(crate) fn wrong_value(problem: impl Display) -> Failure {
    Failure::new(FailureKind::WrongValue, problem)
}
