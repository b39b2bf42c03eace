//! The JSON tree. It keeps the order of members, and each number exactly as it was written.

use compact_str::{CompactString, ToCompactString};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::FromJson;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    Number(Number),
    String(CompactString),
    Array(Vec<Value>),
    Object(Object),
}

impl Value {
    pub(crate) fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub(crate) fn as_number(&self) -> Option<&Number> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    pub(crate) fn as_array(&self) -> Option<&[Self]> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    pub(crate) fn as_object(&self) -> Option<&Object> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    fn with_doubles(&self) -> serde_json::Value {
        match self {
            Self::Null => serde_json::Value::Null,
            Self::Bool(value) => (*value).into(),
            Self::Number(number) => number.to_f64().into(),
            Self::String(text) => text.as_str().into(),
            Self::Array(items) => items.iter().map(Self::with_doubles).collect(),
            Self::Object(object) => object.with_doubles(),
        }
    }

    fn to_plain(&self) -> serde_json::Value {
        match self {
            Self::Number(Number(spelling)) => {
                let integer = spelling.parse::<u64>().map(Into::into).or(spelling.parse::<i64>().map(Into::into));
                integer.unwrap_or_else(|_| self.with_doubles())
            }
            Self::Array(items) => items.iter().map(Self::to_plain).collect(),
            Self::Object(object) => object.to_plain().into(),
            _ => self.with_doubles(),
        }
    }

    /// The value as a message shows it: scalars in full, containers by their kind.
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::Null => "null".to_owned(),
            Self::Bool(value) => value.to_string(),
            Self::Number(number) => number.spelling().to_owned(),
            Self::String(text) => format!("\"{text}\""),
            Self::Array(_) => "a list".to_owned(),
            Self::Object(_) => "an object".to_owned(),
        }
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::String(text.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        Self::Number(Number(number.to_compact_string()))
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        Self::Object(object)
    }
}

/// A finite number, as it was written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Number(CompactString);

impl Number {
    /// `spelling` must be a JSON number. `None` if it is a double that overflows to infinity.
    pub(super) fn new(spelling: &str) -> Option<Self> {
        let number = Self(spelling.into());
        // Models hold thousands of short decimals, and parsing each would cost more than all the rest.
        let is_short = spelling.len() < 300 && !spelling.bytes().any(|byte| matches!(byte, b'e' | b'E'));
        (is_short || number.is_integer() || spelling.parse().is_ok_and(f64::is_finite)).then_some(number)
    }

    pub(crate) fn spelling(&self) -> &str {
        &self.0
    }

    /// Whether it is written without fraction or exponent.
    pub(crate) fn is_integer(&self) -> bool {
        !self.0.contains(['.', 'e', 'E'])
    }

    /// The nearest finite double.
    pub(crate) fn to_f64(&self) -> f64 {
        self.0.parse().unwrap_or(f64::MAX).clamp(f64::MIN, f64::MAX)
    }

    /// A whole number below 2^53, however it is written.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "whole, and in range")]
    pub(crate) fn to_safe_integer(&self) -> Option<u64> {
        let value = self.to_f64();
        (value.fract() == 0.0 && (0.0..9_007_199_254_740_992.0).contains(&value)).then_some(value as u64)
    }

    /// The number as a non-negative integer. One that is too large saturates.
    pub(crate) fn to_count(&self) -> Option<u64> {
        let digits = if self.0 == "-0" { "0" } else { self.spelling() };
        digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().unwrap_or(u64::MAX))
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(&self.0).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

/// An object's members in document order, with unique keys. Lookup is linear, because readers ask for only a few keys.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Object(pub(super) Vec<(CompactString, Value)>);

impl Object {
    /// The document that one of our own structs serialises to.
    pub(crate) fn of(model: &impl Serialize) -> Self {
        let text = serde_json::to_string(model).expect("our models serialise");
        super::parse_object(&text).expect("our models are shallow objects")
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Value> {
        self.iter().find_map(|(name, value)| (name == key).then_some(value))
    }

    /// The member as a `T`. One of another form counts as absent.
    pub(crate) fn get_as<T: FromJson>(&self, key: &str) -> Option<T> {
        T::from_json(self.get(key)?)
    }

    /// The member, unless it is absent or null.
    pub(crate) fn given(&self, key: &str) -> Option<&Value> {
        self.get(key).filter(|value| **value != Value::Null)
    }

    /// [`Self::given`] inside the object at `outer`.
    pub(crate) fn given_within(&self, outer: &str, key: &str) -> Option<&Value> {
        self.get(outer)?.as_object()?.given(key)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A copy with only the members whose keys pass `keep`.
    pub(crate) fn filtered(&self, keep: impl Fn(&str) -> bool) -> Self {
        Self(self.0.iter().filter(|(key, _)| keep(key)).cloned().collect())
    }

    pub(crate) fn remove(&mut self, key: &str) -> Option<Value> {
        let index = self.0.iter().position(|(name, _)| *name == key)?;
        Some(self.0.remove(index).1)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }

    /// Replaces a member in its position, or adds it at the end.
    pub(crate) fn set(&mut self, key: &str, value: impl Into<Value>) {
        *self.slot(key) = value.into();
    }

    /// [`Self::set`] inside the object at `outer`, which is made if there is none.
    pub(crate) fn set_within(&mut self, outer: &str, key: &str, value: impl Into<Value>) {
        match self.slot(outer) {
            Value::Object(inner) => inner.set(key, value),
            other => *other = Self(vec![(key.into(), value.into())]).into(),
        }
    }

    fn slot(&mut self, key: &str) -> &mut Value {
        let index = self.0.iter().position(|(name, _)| *name == key).unwrap_or_else(|| {
            self.0.push((key.into(), Value::Null));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    /// The document with every number as a double, which is how RFC 8785 reads it.
    pub(crate) fn with_doubles(&self) -> serde_json::Value {
        self.iter().map(|(key, value)| (key, value.with_doubles())).collect()
    }

    /// The document with every number as a 64-bit integer, or else as a double.
    ///
    /// `serde_json`'s own parser cannot be used for this: it refuses some numbers, and treats one private key name
    /// specially.
    pub(crate) fn to_plain(&self) -> serde_json::Map<String, serde_json::Value> {
        self.iter().map(|(key, value)| (key.to_owned(), value.to_plain())).collect()
    }

    pub(crate) fn to_compact(&self) -> String {
        serde_json::to_string(self).expect("keys are strings and numbers are valid JSON")
    }

    /// Indented by two spaces, with a final newline.
    pub(crate) fn to_pretty(&self) -> String {
        serde_json::to_string_pretty(self).expect("keys are strings and numbers are valid JSON") + "\n"
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
