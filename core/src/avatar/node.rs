//! Reads typed values from a model's JSON, with a JSON pointer for each error.

use super::malformed;
use crate::Reason;
use crate::json::{JsonPath, Object, Value};

/// An object in the model, and its path from the root. A member may be absent, but never of the wrong type.
pub(super) struct Node<'a> {
    pub(super) object: &'a Object,
    pub(super) json_path: JsonPath<'a>,
}

impl<'a> Node<'a> {
    pub(super) fn child<'n>(&'n self, key: &'n str) -> Result<Option<Node<'n>>, Reason> {
        let object = self.member(key, "must be an object", Value::as_object)?;
        Ok(object.map(|object| Node { object, json_path: JsonPath::Member(&self.json_path, key) }))
    }

    /// Reads each object of a list.
    pub(super) fn each<T>(
        &self,
        key: &str,
        read: impl Fn(usize, &Node<'_>) -> Result<T, Reason>,
    ) -> Result<Vec<T>, Reason> {
        const RULE: &str = "must be a list of objects";
        let json_path = JsonPath::Member(&self.json_path, key);
        let read_item = |(index, item): (usize, &Value)| {
            let object = item.as_object().ok_or_else(|| self.reject(key, RULE))?;
            read(index, &Node { object, json_path: JsonPath::Item(&json_path, index) })
        };
        self.member(key, RULE, Value::as_array)?.unwrap_or_default().iter().enumerate().map(read_item).collect()
    }

    pub(super) fn text(&self, key: &str) -> Result<Option<&'a str>, Reason> {
        self.member(key, "must be text", Value::as_str)
    }

    /// Reads a whole number below 2^53, so that adding a few of them cannot overflow.
    pub(super) fn number(&self, key: &str) -> Result<Option<u64>, Reason> {
        self.member(key, "must be a whole number from 0 to 2^53", |value| value.as_number()?.to_safe_integer())
    }

    pub(super) fn required_number(&self, key: &str) -> Result<u64, Reason> {
        self.number(key)?.ok_or_else(|| self.reject(key, "is missing"))
    }

    /// The item of `list` whose index is at `key`.
    pub(super) fn refer<'l, T>(&self, key: &str, list: &'l [T]) -> Result<Option<&'l T>, Reason> {
        let find = |index| usize::try_from(index).ok().and_then(|index| list.get(index));
        self.number(key)?.map(|index| find(index).ok_or_else(|| self.reject(key, "refers to nothing"))).transpose()
    }

    pub(super) fn within(&self, key: &str, end: u64, bound: u64, what: &str) -> Result<(), Reason> {
        if end <= bound {
            return Ok(());
        }
        Err(self.reject(key, &format!("goes past {what}")).expected(format_args!("at most {bound}")).found(end))
    }

    fn member<T>(&self, key: &str, rule: &str, read: impl FnOnce(&'a Value) -> Option<T>) -> Result<Option<T>, Reason> {
        self.object.get(key).map(|value| read(value).ok_or_else(|| self.reject(key, rule))).transpose()
    }

    pub(super) fn reject(&self, key: &str, message: &str) -> Reason {
        malformed(format!("`{key}` {message}.")).at(self.pointer(key))
    }

    pub(super) fn pointer(&self, key: &str) -> String {
        JsonPath::Member(&self.json_path, key).pointer()
    }
}
