//! Keys, and lists of keys.

use clawmark::{KeyList, PrivateKey, PublicKey};
use serde_json::{Value, json};

use super::{Argument, FromArgument, Kind, read_document};
use crate::{Error, Result, Type};

impl FromArgument<'_> for PrivateKey {
    const TYPE: Type = Type::PrivateKey;
    const SECRET: bool = true;

    fn read(argument: &Argument<'_>) -> Result<Option<Self>> {
        Ok((argument.kind == Kind::Key).then(|| Self::from_pem(argument.value, None)).transpose()?)
    }
}

impl<'a> FromArgument<'a> for PublicKey {
    const TYPE: Type = Type::Text;

    fn read(argument: &Argument<'a>) -> Result<Option<Self>> {
        <&str>::read(argument)?.map(|text| text.trim().parse().map_err(Error::wrong_value)).transpose()
    }
}

impl<'a> FromArgument<'a> for KeyList {
    const TYPE: Type = Type::Keys;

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
            _ => read_document(argument, Self::MAX_FILE_BYTES)?,
        };
        Ok(text.map(|text| Self::parse(&text)).transpose()?)
    }
}

/// Reads a `KeyList` record by its text. If the caller removed an entry, the text would go on trusting that key.
fn unedited(text: &str, entries: &Value) -> Result<KeyList> {
    let list = KeyList::parse(text.as_bytes())?;
    let given = entries.as_array().into_iter().flatten().map(|entry| json!([entry["key"], entry["standing"]]));
    match given.eq(list.entries().map(|entry| json!([entry.key, entry.standing]))) {
        true => Ok(list),
        false => Err(Error::wrong_value(
            "its entries are not those of its text. Trust, revoke and remove keys with the functions for that",
        )),
    }
}
