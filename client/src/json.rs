//! Parsing untrusted JSON with a limit on its depth.

use std::fmt;

use serde::de::{DeserializeOwned, DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};

/// The deepest nesting allowed. It is well below `serde_json`'s limit, so a value can be stored inside another and read
/// again.
const LEVELS: u8 = 96;
/// `serde_json` parses the string under a key with this prefix as more JSON, which would bypass the depth limit.
const RESERVED: &str = "$serde_json::private::";

/// As `serde_json::from_slice`, for a document of at most 96 levels that has none of that crate's reserved keys.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    DepthLimit(LEVELS).deserialize(&mut serde_json::Deserializer::from_slice(bytes))?;
    serde_json::from_slice(bytes)
}

/// Walks a value, and fails if it nests deeper than the remaining number of levels.
#[derive(Clone, Copy)]
struct DepthLimit(u8);

impl DepthLimit {
    fn deeper<E: Error>(self) -> Result<Self, E> {
        self.0.checked_sub(1).map(Self).ok_or_else(|| E::custom(format_args!("more than {LEVELS} levels")))
    }
}

impl<'de> DeserializeSeed<'de> for DepthLimit {
    type Value = ();

    fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! accept_scalars {
    ($($method:ident($($scalar:ty)?),)+) => {$(
        fn $method<E>(self $(, _: $scalar)?) -> Result<(), E> {
            Ok(())
        }
    )+};
}

impl<'de> Visitor<'de> for DepthLimit {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    accept_scalars!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str),);

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let inner = self.deeper()?;
        while items.next_element_seed(inner)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let inner = self.deeper()?;
        while let Some(key) = fields.next_key::<String>()? {
            if key.starts_with(RESERVED) {
                return Err(Error::custom(format_args!("a key may not begin with {RESERVED}")));
            }
            fields.next_value_seed(inner)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn depth_is_bounded_and_cannot_be_smuggled() {
        let nested = |levels| format!("{}{}", "[".repeat(levels), "]".repeat(levels));
        assert!(parse::<Value>(nested(96).as_bytes()).is_ok() && parse::<Value>(nested(97).as_bytes()).is_err());
        assert!(parse::<Value>(br#"{"a": [1, -1, 0.5, null, true, "$serde_json::private::RawValue"]}"#).is_ok());
        assert!(parse::<Value>(br#"{"a": {"b": 1, "\u0024serde_json::private::RawValue": "[]"}}"#).is_err());
    }
}
