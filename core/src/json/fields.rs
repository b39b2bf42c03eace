//! Reads typed fields and finds every error in one pass, where serde would stop at the first.

use std::cell::RefCell;
use std::str::FromStr;

use super::{Object, Value};
use crate::text::{decode, excerpt};
use crate::{Code, Error, ParseError, Reason};

/// A type that can be read from a JSON value.
pub(crate) trait FromJson: Sized {
    /// Describes a valid value. Messages put it after "must be".
    const EXPECTED: &'static str;

    fn from_json(value: &Value) -> Option<Self>;
}

/// A type that can be parsed from a JSON string.
pub(crate) trait FromText: FromStr {
    /// Describes a valid value. Messages put it after "must be".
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
pub(crate) struct FieldError<'a> {
    pub(crate) pointer: String,
    pub(crate) expected: &'static str,
    pub(crate) kind: FieldErrorKind<'a>,
}

#[derive(Debug)]
pub(crate) enum FieldErrorKind<'a> {
    Absent,
    Invalid(&'a Value),
}

impl FieldError<'_> {
    /// Whether the field is absent or null. A null item in a list counts as invalid, not as missing.
    pub(crate) fn is_missing(&self) -> bool {
        let is_item = self.pointer.ends_with(|last: char| last.is_ascii_digit());
        matches!(self.kind, FieldErrorKind::Absent | FieldErrorKind::Invalid(Value::Null)) && !is_item
    }

    /// Whether the field is a string that does not parse as a `T`.
    pub(crate) fn is_unparsable<T: FromText>(&self) -> bool {
        self.expected == T::EXPECTED && matches!(self.kind, FieldErrorKind::Invalid(Value::String(_)))
    }

    /// The error as a reason. `show` formats the value that was found.
    pub(crate) fn to_reason(&self, code: Code, show: fn(&Value) -> String) -> Reason {
        let reason = Reason::new(code, format!("{}.", self.describe())).at(&self.pointer);
        match self.kind {
            FieldErrorKind::Absent => reason.expected(self.expected),
            FieldErrorKind::Invalid(value) => reason.found(show(value)),
        }
    }

    /// The error as a clause, such as "`agent.id` is missing".
    pub(crate) fn describe(&self) -> String {
        let name = excerpt(&self.pointer.trim_start_matches('/').replace('/', "."));
        match self.kind {
            FieldErrorKind::Absent => format!("`{name}` is missing"),
            FieldErrorKind::Invalid(_) => format!("`{name}` must be {}", self.expected),
        }
    }
}

/// Collects the errors that are found while one document is read.
#[derive(Default)]
pub(crate) struct FieldErrors<'a>(RefCell<Vec<FieldError<'a>>>);

impl<'a> FieldErrors<'a> {
    pub(crate) fn reader<'f>(&'f self, root: &'a Object) -> Fields<'f, 'a> {
        Fields { object: root, parent: None, errors: self }
    }

    pub(crate) fn into_vec(self) -> Vec<FieldError<'a>> {
        self.0.into_inner()
    }

    /// The first error, for a file that the caller supplied and that therefore gets no verdict.
    pub(crate) fn into_error(self, text: &str, hint: &str) -> Error {
        let error = self.into_vec().into_iter().next().expect("a reader that fails records an error");
        Error::invalid(error.describe(), hint).at_line(super::line_of(text, &error.pointer))
    }
}

/// Reads the members of one object. A method that returns `None` has recorded an error.
pub(crate) struct Fields<'f, 'a> {
    object: &'a Object,
    parent: Option<(&'f Fields<'f, 'a>, &'static str, Option<usize>)>,
    errors: &'f FieldErrors<'a>,
}

impl<'a> Fields<'_, 'a> {
    pub(crate) fn get(&self, key: &str) -> Option<&'a Value> {
        self.object.get(key)
    }

    pub(crate) fn required<T: FromJson>(&self, key: &str) -> Option<T> {
        self.required_as(key, T::EXPECTED, T::from_json)
    }

    /// A required field that must also pass `rule`. `expected` describes the rule.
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
        value.and_then(read).or_else(|| self.error(self.pointer(key), expected, value))
    }

    /// A required string that is not blank.
    pub(crate) fn non_blank(&self, key: &str) -> Option<String> {
        self.required_where(key, "text that is not blank", |text: &String| !text.trim().is_empty())
    }

    /// A required field that can only be `word`.
    pub(crate) fn fixed(&self, key: &str, word: &'static str) -> Option<&'static str> {
        self.required_as(key, word, |value| (value.as_str() == Some(word)).then_some(word))
    }

    /// A field that may be absent or null.
    #[expect(clippy::option_option, reason = "the outer `None` means an error, as in every method here")]
    pub(crate) fn optional<T: FromJson>(&self, key: &str) -> Option<Option<T>> {
        self.object.given(key).map_or(Some(None), |_| self.required(key).map(Some))
    }

    /// An object that may be absent or null.
    #[expect(clippy::option_option, reason = "the outer `None` means an error, as in every method here")]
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

    /// A required list. Only its first invalid item is reported, to keep reports short.
    pub(crate) fn list<T: FromJson>(&self, key: &str) -> Option<Vec<T>> {
        let items = self.required_as(key, "a list", Value::as_array)?;
        let read = |(index, item)| {
            T::from_json(item).or_else(|| self.error(format!("{}/{index}", self.pointer(key)), T::EXPECTED, Some(item)))
        };
        items.iter().enumerate().map(read).collect()
    }

    /// A required object, read by `read`.
    pub(crate) fn block<T>(&self, key: &'static str, read: impl FnOnce(&Fields<'_, 'a>) -> Option<T>) -> Option<T> {
        let object = self.required_as(key, "an object", Value::as_object)?;
        read(&Fields { object, parent: Some((self, key, None)), errors: self.errors })
    }

    /// A required list of objects, each read by `read`. Only the first invalid object is reported.
    pub(crate) fn blocks<T>(&self, key: &'static str, read: impl Fn(&Fields<'_, 'a>) -> Option<T>) -> Option<Vec<T>> {
        let items = self.required_as(key, "a list", Value::as_array)?;
        let read = |(index, item): (usize, &'a Value)| match item.as_object() {
            Some(object) => read(&Fields { object, parent: Some((self, key, Some(index))), errors: self.errors }),
            None => self.error(format!("{}/{index}", self.pointer(key)), "an object", Some(item)),
        };
        items.iter().enumerate().map(read).collect()
    }

    pub(crate) fn object(&self) -> &'a Object {
        self.object
    }

    /// Returns `default` if the key is absent, and otherwise reads it with `read`.
    pub(crate) fn or_default<T>(
        &self,
        key: &str,
        default: T,
        read: impl FnOnce(&Self, &str) -> Option<T>,
    ) -> Option<T> {
        if self.object.get(key).is_some() { read(self, key) } else { Some(default) }
    }

    /// A field that is `default` if it is absent.
    pub(crate) fn value_or<T: FromJson>(&self, key: &str, default: T) -> Option<T> {
        self.or_default(key, default, Self::required)
    }

    /// Refuses any key but these.
    pub(crate) fn only(&self, keys: &[&str]) -> Option<()> {
        match self.object.iter().find(|(key, _)| !keys.contains(key)) {
            Some((key, value)) => {
                self.error(self.pointer(key), "removed or corrected: there is no such field", Some(value))
            }
            None => Some(()),
        }
    }

    /// A purely descriptive field. A value of another form is treated as absent.
    pub(crate) fn lenient<T: FromJson>(&self, key: &str) -> Option<T> {
        self.object.get_as(key)
    }

    fn error<T>(&self, pointer: String, expected: &'static str, value: Option<&'a Value>) -> Option<T> {
        let kind = value.map_or(FieldErrorKind::Absent, FieldErrorKind::Invalid);
        self.errors.0.borrow_mut().push(FieldError { pointer, expected, kind });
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

/// Builds a struct from readers that each return an `Option`. All of them run, so that every error is found.
macro_rules! read_all {
    ($type:ident { $($field:ident: $read:expr),+ $(,)? }) => {{
        $(let $field = $read;)+
        Some($type { $($field: $field?),+ })
    }};
}
pub(crate) use read_all;

/// Parses a file that the caller supplied. The first invalid field is an error, not a verdict.
pub(crate) fn parse_fields<T>(
    bytes: &[u8],
    hint: &str,
    read: impl FnOnce(&Fields<'_, '_>) -> Option<T>,
) -> Result<T, Error> {
    let text = decode(bytes)?;
    let root = super::parse_supplied(&text)?;
    let errors = FieldErrors::default();
    read(&errors.reader(&root)).ok_or_else(|| errors.into_error(&text, hint))
}

/// The JSON pointer of the member `key` of the object at `parent`.
pub(crate) fn pointer_to(parent: &str, key: &str) -> String {
    format!("{parent}/{}", key.replace('~', "~0").replace('/', "~1"))
}
