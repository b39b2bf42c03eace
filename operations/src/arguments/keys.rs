//! Keys, and whom they make trusted.

use clawmark::bundle::Trust;
use clawmark::receipt::Destination;
use clawmark::workspace::{MemoryKey, MemoryLock};
use clawmark::{KeyList, PrivateKey, PublicKey};
use serde_json::{Value, json};

use super::{Argument, Arguments, FromArgument, Kind, Text, wrong_value};
use crate::failure::{Failure, FailureKind, Result};

impl FromArgument<'_> for PrivateKey {
    const EXPECTED: &'static str = "a PrivateKey";

    fn read(argument: &Argument<'_>) -> Result<Option<Self>> {
        Ok((argument.kind == Kind::Key).then(|| Self::from_pem(argument.value, None)).transpose()?)
    }
}

impl<'a> FromArgument<'a> for PublicKey {
    const EXPECTED: &'static str = "a public key, as a string";

    fn read(argument: &Argument<'a>) -> Result<Option<Self>> {
        <&str>::read(argument)?.map(|text| text.trim().parse().map_err(wrong_value)).transpose()
    }
}

impl<'a> FromArgument<'a> for KeyList {
    const EXPECTED: &'static str = "a list of public keys as strings, a KeyList, or a key list's bytes, text or file";

    fn read(argument: &Argument<'a>) -> Result<Option<Self>> {
        let text = match argument.json()? {
            // Each item is a line, so `revoked …` and comments mean what they do in a file.
            Value::Array(items) => {
                let lines: Option<Vec<&str>> = items.iter().map(|item| Some(item.as_str()?.trim_end())).collect();
                lines.map(|lines| lines.join("\n").into_bytes().into())
            }
            list @ Value::Object(_) => {
                return list["text"].as_str().map(|text| unedited(text, &list["entries"])).transpose();
            }
            _ => Text::read_up_to(argument, Self::MAX_FILE_BYTES)?.map(|text| text.0),
        };
        Ok(text.map(|text| Self::parse(&text)).transpose()?)
    }
}

/// Those to whom memory is encrypted.
pub(crate) struct Recipients(pub(crate) MemoryLock);

impl<'a> FromArgument<'a> for Recipients {
    const EXPECTED: &'static str = "an age public key, a list of them, or a file that has one on each line";

    fn read(argument: &Argument<'a>) -> Result<Option<Self>> {
        let text = match Vec::<String>::read(argument)? {
            Some(keys) => Some(keys.join("\n").into_bytes().into()),
            None => Text::read_up_to(argument, MemoryKey::MAX_FILE_BYTES)?.map(|text| text.0),
        };
        Ok(text.map(|text| MemoryLock::for_recipients(&text)).transpose()?.map(Self))
    }
}

/// A list that comes back with an entry taken out must not go on trusting that key through its text.
fn unedited(text: &str, entries: &Value) -> Result<KeyList> {
    let list = KeyList::parse(text.as_bytes())?;
    let given = entries.as_array().into_iter().flatten().map(|entry| json!([entry["key"], entry["standing"]]));
    match given.eq(list.entries().map(|entry| json!([entry.key, entry.standing]))) {
        true => Ok(list),
        false => Err(wrong_value(
            "its entries are not those of its text. Trust, revoke and remove keys with the functions for that",
        )),
    }
}

impl Arguments<'_> {
    /// `owners` and `peers`.
    pub(crate) fn trust(&self, owners: KeyList) -> Result<Trust> {
        Ok(Trust::new(owners, self.optional::<KeyList>("peers")?.unwrap_or_default()))
    }

    /// `destination_keys`, and the `destination` that narrows them.
    pub(crate) fn destination(&self) -> Result<Option<Destination>> {
        self.only_with("destination_keys", &["destination"])?;
        self.optional("destination_keys")?.map(|keys| self.destination_of(keys)).transpose()
    }

    /// The same for a listing receipt, which counts without keys only if the caller says so in so many words.
    pub(crate) fn destination_or_waiver(&self) -> Result<Option<Destination>> {
        let (is_waived, destination) = (self.flag("allow_unauthenticated")?, self.destination()?);
        if destination.is_some() || is_waived {
            return Ok(destination);
        }
        let waiver = self.spelling.of("allow_unauthenticated");
        let message = format!("a receipt needs them, since anyone can write one. To do without, pass {waiver}");
        self.blame("destination_keys", Err(Failure::new(FailureKind::WrongType, message)))
    }

    pub(crate) fn required_destination(&self) -> Result<Destination> {
        self.destination_of(self.required("destination_keys")?)
    }

    fn destination_of(&self, keys: KeyList) -> Result<Destination> {
        self.apply("destination", Destination::new(keys), |destination, name: &str| destination.named(name))
    }
}
