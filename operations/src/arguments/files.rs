//! Arguments that may be given as their content or as a file.

use std::borrow::Cow;
use std::path::Path;

use clawmark::avatar::PackageRef;
use clawmark::bundle::{Checkpoint, Policy};
use clawmark::exchange::Situation;
use clawmark::listing::Application;
use clawmark::registry::Facts;
use clawmark::{Input, text};
use serde::de::DeserializeOwned;

use super::{Argument, FromArgument, Kind, wrong_value};
use crate::Spelling;
use crate::failure::{Failure, Result};
use crate::reply::LARGEST_INTEGER;

/// The largest of the small documents. Each one's own reader has a limit at or below this.
const DOCUMENT_BYTES: usize = 1 << 20;

impl<'a> FromArgument<'a> for &'a Path {
    const EXPECTED: &'static str = "a path";

    fn read(argument: &Argument<'a>) -> Result<Option<Self>> {
        if !matches!(argument.kind, Kind::Path | Kind::Text) {
            return Ok(None);
        }
        if argument.value.is_empty() || argument.value.contains(&0) {
            return Err(wrong_value("a path cannot be empty, or hold a NUL"));
        }
        #[cfg(unix)]
        let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(argument.value);
        #[cfg(not(unix))]
        let path = argument.text()?;
        Ok(Some(Path::new(path)))
    }
}

/// A bundle or a model. Neither is text, so a string is a path.
pub(crate) struct Artifact<'a>(pub(crate) Input<'a>);

impl<'a> FromArgument<'a> for Artifact<'a> {
    const EXPECTED: &'static str = "bytes or a path";

    fn read(argument: &Argument<'a>) -> Result<Option<Self>> {
        Ok(match argument.kind {
            Kind::Bytes => Some(Self(Input::Bytes(argument.value))),
            _ => <&Path>::read(argument)?.map(|path| Self(Input::File(path))),
        })
    }
}

/// A document that is judged or hashed as it was written. A string is its content, never a path:
/// text from the network must not be able to name a file.
pub(crate) struct Text<'a>(pub(crate) Cow<'a, [u8]>);

impl<'a> Text<'a> {
    pub(super) fn read_up_to(argument: &Argument<'a>, limit: usize) -> Result<Option<Self>> {
        Ok(match argument.kind {
            Kind::Text if looks_like_a_file_name(argument.value) => {
                return Err(wrong_value(
                    "a string is taken as the document itself. To read a file, pass a path object or a file URL",
                ));
            }
            Kind::Bytes | Kind::Text => Some(Self(argument.value.into())),
            Kind::Path => <&Path>::read(argument)?.map(|path| Input::File(path).read(limit)).transpose()?.map(Self),
            Kind::Key | Kind::Json => None,
        })
    }
}

fn looks_like_a_file_name(text: &[u8]) -> bool {
    [".json", ".pem", ".txt"].iter().any(|ending| text.ends_with(ending.as_bytes()))
        && !text.iter().any(|byte| b"{#\n".contains(byte))
}

impl<'a> FromArgument<'a> for Text<'a> {
    const EXPECTED: &'static str =
        "the document's original bytes or text, a file, or an earlier result. Parsed JSON has lost what is judged";

    fn read(argument: &Argument<'a>) -> Result<Option<Self>> {
        match argument.json()?["json"].as_str() {
            Some(kept) => Ok(Some(Self(kept.as_bytes().to_vec().into()))),
            None => Self::read_up_to(argument, DOCUMENT_BYTES),
        }
    }
}

/// The caller's own data: a JSON document, or an object that is respelt as that document.
fn settings<'a>(argument: &Argument<'a>, spelling: Spelling) -> Result<Option<Cow<'a, [u8]>>> {
    let value = argument.json()?;
    match value.is_object() {
        true => Ok(Some(spelling.of_keys(value)?.to_string().into_bytes().into())),
        false => Ok(Text::read_up_to(argument, DOCUMENT_BYTES)?.map(|text| text.0)),
    }
}

/// A bundle of the exchange that its publisher is still writing, and so may also be an object.
pub(crate) struct Draft<'a>(pub(crate) Cow<'a, [u8]>);

impl<'a> FromArgument<'a> for Draft<'a> {
    const EXPECTED: &'static str = "an object, its JSON as bytes, text or a file, or an earlier bundle";

    fn read(argument: &Argument<'a>) -> Result<Option<Self>> {
        Ok(match Text::read(argument)? {
            Some(Text(document)) => Some(Self(document)),
            None => settings(argument, Spelling::Snake)?.map(Self),
        })
    }
}

fn deserialize<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_str(&text::decode(bytes)?).map_err(|error| wrong_value(text::printable(&error.to_string())))
}

/// It may have been stored as JSON in any language's spelling.
///
/// A result shows any larger count as [`LARGEST_INTEGER`], so no hop can be known to come after that one.
fn checkpoint(bytes: &[u8]) -> Result<Checkpoint> {
    let mut fields = Spelling::Snake.of_keys(deserialize(bytes)?)?;
    if let Some(count) = fields.get_mut("hop_count").filter(|count| **count == LARGEST_INTEGER) {
        *count = u64::MAX.into();
    }
    deserialize(fields.to_string().as_bytes())
}

macro_rules! read_as_settings {
    ($($type:ty: $spelling:ident, $parse:path, $expected:literal;)+) => {$(
        impl<'a> FromArgument<'a> for $type {
            const EXPECTED: &'static str = concat!($expected, ", or its JSON as bytes, text or a file");

            fn read(argument: &Argument<'a>) -> Result<Option<Self>> {
                settings(argument, Spelling::$spelling)?.map(|bytes| $parse(&bytes).map_err(Failure::from)).transpose()
            }
        }
    )+};
}

read_as_settings! {
    Policy: Snake, Policy::parse, "a Policy";
    Checkpoint: Snake, checkpoint, "a Checkpoint";
    Situation: Snake, Situation::parse, "a Situation";
    Facts: Camel, Facts::parse, "Facts";
    Application: Camel, Application::parse, "an Application";
    PackageRef: Camel, deserialize, "a PackageFile or a PackageRef";
}
