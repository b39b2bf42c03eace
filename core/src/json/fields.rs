//! Typed reading that finds every fault in one pass, where serde would stop at the first.

use std::cell::RefCell;
use std::str::FromStr;

use super::{Object, Value};
use crate::text::{decode, excerpt};
use crate::{Error, ParseError};

/// A type that one JSON value can stand for.
pub(crate) trait FromJson: Sized {
    /// Completes "must be …".
    const EXPECTED: &'static str;

    fn from_json(value: &Value) -> Option<Self>;
}

/// A type that a JSON string can stand for.
pub(crate) trait FromText: FromStr {
    /// Completes "must be …".
    const EXPECTED: &'static str;
    const MISMATCH: ParseError = ParseError { expected: Self::EXPECTED };
}

impl<T: FromText> FromJson for T {
    const EXPECTED: &'static str = <T as FromText>::EXPECTED;

    fn from_json(value: &Value) -> Option<Self> {
        value.as_str()?.parse().ok()
    }
}

impl FromText for String {
    const EXPECTED: &'static str = "text";
}

impl FromJson for Option<String> {
    const EXPECTED: &'static str = "text or null";

    fn from_json(value: &Value) -> Option<Self> {
        if *value == Value::Null { Some(None) } else { String::from_json(value).map(Some) }
    }
}

impl FromJson for bool {
    const EXPECTED: &'static str = "true or false";

    fn from_json(value: &Value) -> Option<Self> {
        if let Value::Bool(value) = value { Some(*value) } else { None }
    }
}

impl FromJson for u64 {
    const EXPECTED: &'static str = "a whole number, 0 or more";

    fn from_json(value: &Value) -> Option<Self> {
        value.as_number()?.to_count()
    }
}

/// A field that is absent or breaks its rule.
#[derive(Debug)]
pub(crate) struct Fault<'a> {
    pub(crate) pointer: String,
    pub(crate) expected: &'static str,
    pub(crate) kind: FaultKind<'a>,
}

#[derive(Debug)]
pub(crate) enum FaultKind<'a> {
    Absent,
    Invalid(&'a Value),
}

impl Fault<'_> {
    /// Whether the field is absent or null. A null in a list is there, and wrong.
    pub(crate) fn is_missing(&self) -> bool {
        let is_item = self.pointer.ends_with(|last: char| last.is_ascii_digit());
        matches!(self.kind, FaultKind::Absent | FaultKind::Invalid(Value::Null)) && !is_item
    }

    /// Whether the field is text that should have been a `T`.
    pub(crate) fn is_misspelt<T: FromText>(&self) -> bool {
        self.expected == T::EXPECTED && matches!(self.kind, FaultKind::Invalid(Value::String(_)))
    }
    /// The fault as a clause, such as "`agent.id` is missing".
    pub(crate) fn describe(&self) -> String {
        let name = excerpt(&self.pointer.trim_start_matches('/').replace('/', "."));
        match self.kind {
            FaultKind::Absent => format!("`{name}` is missing"),
            FaultKind::Invalid(_) => format!("`{name}` must be {}", self.expected),
        }
    }
}

/// Where the readers of one document leave their faults.
#[derive(Default)]
pub(crate) struct Faults<'a>(RefCell<Vec<Fault<'a>>>);

impl<'a> Faults<'a> {
    pub(crate) fn reader<'f>(&'f self, root: &'a Object) -> Fields<'f, 'a> {
        Fields { object: root, parent: None, faults: self }
    }

    pub(crate) fn into_vec(self) -> Vec<Fault<'a>> {
        self.0.into_inner()
    }

    /// The first fault, as a mistake in a file that the caller supplied.
    pub(crate) fn into_error(self, text: &str, hint: &str) -> Error {
        let fault = self.into_vec().into_iter().next().expect("a reader that fails leaves a fault");
        Error::invalid(fault.describe(), hint).at_line(super::line_of(text, &fault.pointer))
    }
}

/// Reads the members of one object. A method that returns `None` has left a fault.
pub(crate) struct Fields<'f, 'a> {
    object: &'a Object,
    parent: Option<(&'f Fields<'f, 'a>, &'static str, Option<usize>)>,
    faults: &'f Faults<'a>,
}

impl<'a> Fields<'_, 'a> {
    pub(crate) fn get(&self, key: &str) -> Option<&'a Value> {
        self.object.get(key)
    }

    pub(crate) fn required<T: FromJson>(&self, key: &str) -> Option<T> {
        self.required_as(key, T::EXPECTED, T::from_json)
    }

    /// A required field that must also pass `rule`, which `expected` puts in words.
    pub(crate) fn required_where<T: FromJson>(
        &self,
        key: &str,
        expected: &'static str,
        rule: impl FnOnce(&T) -> bool,
    ) -> Option<T> {
        self.required_as(key, expected, |value| T::from_json(value).filter(rule))
    }

    pub(crate) fn required_as<T>(
        &self,
        key: &str,
        expected: &'static str,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Option<T> {
        let value = self.object.get(key);
        value.and_then(read).or_else(|| self.fault(self.pointer(key), expected, value))
    }

    /// Required text with more than spaces in it.
    pub(crate) fn filled(&self, key: &str) -> Option<String> {
        self.required_where(key, "text that is not blank", |text: &String| !text.trim().is_empty())
    }

    /// A required field that can only be `word`.
    pub(crate) fn fixed(&self, key: &str, word: &'static str) -> Option<&'static str> {
        self.required_as(key, word, |value| (value.as_str() == Some(word)).then_some(word))
    }

    /// A field that may be absent or null.
    #[expect(clippy::option_option, reason = "the outer one is a fault, as everywhere here")]
    pub(crate) fn optional<T: FromJson>(&self, key: &str) -> Option<Option<T>> {
        self.object.given(key).map_or(Some(None), |_| self.required(key).map(Some))
    }

    /// An object that may be absent or null.
    #[expect(clippy::option_option, reason = "the outer one is a fault, as everywhere here")]
    pub(crate) fn optional_block<T>(
        &self,
        key: &'static str,
        read: impl FnOnce(&Fields<'_, 'a>) -> Option<T>,
    ) -> Option<Option<T>> {
        self.object.given(key).map_or(Some(None), |_| self.block(key, read).map(Some))
    }

    /// A list that is empty if it is absent or null.
    pub(crate) fn optional_list<T: FromJson>(&self, key: &str) -> Option<Vec<T>> {
        self.object.given(key).map_or(Some(Vec::new()), |_| self.list(key))
    }

    /// A required list. Only its first bad item is reported, so that faults stay few.
    pub(crate) fn list<T: FromJson>(&self, key: &str) -> Option<Vec<T>> {
        let items = self.required_as(key, "a list", Value::as_array)?;
        let read = |(index, item)| {
            T::from_json(item).or_else(|| self.fault(format!("{}/{index}", self.pointer(key)), T::EXPECTED, Some(item)))
        };
        items.iter().enumerate().map(read).collect()
    }

    /// A required object, read by `read`.
    pub(crate) fn block<T>(&self, key: &'static str, read: impl FnOnce(&Fields<'_, 'a>) -> Option<T>) -> Option<T> {
        let object = self.required_as(key, "an object", Value::as_object)?;
        read(&Fields { object, parent: Some((self, key, None)), faults: self.faults })
    }

    /// A required list of objects, each read by `read`. Only the first with a fault is reported.
    pub(crate) fn blocks<T>(&self, key: &'static str, read: impl Fn(&Fields<'_, 'a>) -> Option<T>) -> Option<Vec<T>> {
        let items = self.required_as(key, "a list", Value::as_array)?;
        let read = |(index, item): (usize, &'a Value)| match item.as_object() {
            Some(object) => read(&Fields { object, parent: Some((self, key, Some(index))), faults: self.faults }),
            None => self.fault(format!("{}/{index}", self.pointer(key)), "an object", Some(item)),
        };
        items.iter().enumerate().map(read).collect()
    }

    pub(crate) fn object(&self) -> &'a Object {
        self.object
    }

    /// `default` where the key is absent, and otherwise whatever `read` makes of it.
    pub(crate) fn or_default<T>(
        &self,
        key: &str,
        default: T,
        read: impl FnOnce(&Self, &str) -> Option<T>,
    ) -> Option<T> {
        if self.object.get(key).is_some() { read(self, key) } else { Some(default) }
    }

    /// Refuses any key but these.
    pub(crate) fn only(&self, keys: &[&str]) -> Option<()> {
        match self.object.iter().find(|(key, _)| !keys.contains(key)) {
            Some((key, value)) => {
                self.fault(self.pointer(key), "left out or respelt: there is no such field", Some(value))
            }
            None => Some(()),
        }
    }

    /// A field that only describes: anything but text reads as absent.
    pub(crate) fn remark(&self, key: &str) -> Option<String> {
        self.object.get(key).and_then(String::from_json)
    }

    fn fault<T>(&self, pointer: String, expected: &'static str, value: Option<&'a Value>) -> Option<T> {
        let kind = value.map_or(FaultKind::Absent, FaultKind::Invalid);
        self.faults.0.borrow_mut().push(Fault { pointer, expected, kind });
        None
    }

    fn pointer(&self, key: &str) -> String {
        let parent = match self.parent {
            Some((parent, name, Some(index))) => format!("{}/{index}", parent.pointer(name)),
            Some((parent, name, None)) => parent.pointer(name),
            None => String::new(),
        };
        pointer_to(&parent, key)
    }
}

/// Builds a struct from readers that each return an `Option`. All of them run, so all faults are found.
macro_rules! read_all {
    ($type:ident { $($field:ident: $read:expr),+ $(,)? }) => {{
        $(let $field = $read;)+
        Some($type { $($field: $field?),+ })
    }};
}
pub(crate) use read_all;

/// Reads a file that the caller supplied: its first mistake is an error, not a verdict.
pub(crate) fn parse_fields<T>(
    bytes: &[u8],
    hint: &str,
    read: impl FnOnce(&Fields<'_, '_>) -> Option<T>,
) -> Result<T, Error> {
    let text = decode(bytes)?;
    let root = super::parse_typed(&text)?;
    let faults = Faults::default();
    read(&faults.reader(&root)).ok_or_else(|| faults.into_error(&text, hint))
}

/// The JSON pointer of the member `key` of the object at `parent`.
pub(crate) fn pointer_to(parent: &str, key: &str) -> String {
    format!("{parent}/{}", key.replace('~', "~0").replace('/', "~1"))
}
