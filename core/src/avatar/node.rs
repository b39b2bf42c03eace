//! Typed reading of a model's JSON, with a pointer for each fault.

use super::malformed;
use crate::Reason;
use crate::json::{Object, Trail, Value};

/// An object of the model, and the way to it. A member may be absent, but never of the wrong type.
pub(super) struct Node<'a> {
    pub(super) object: &'a Object,
    pub(super) trail: Trail<'a>,
}

impl<'a> Node<'a> {
    pub(super) fn child<'n>(&'n self, key: &'n str) -> Result<Option<Node<'n>>, Reason> {
        let object = self.member(key, "must be an object", Value::as_object)?;
        Ok(object.map(|object| Node { object, trail: Trail::Member(&self.trail, key) }))
    }

    /// Reads each object of a list.
    pub(super) fn each<T>(
        &self,
        key: &str,
        read: impl Fn(usize, &Node<'_>) -> Result<T, Reason>,
    ) -> Result<Vec<T>, Reason> {
        const RULE: &str = "must be a list of objects";
        let trail = Trail::Member(&self.trail, key);
        let read_item = |(index, item): (usize, &Value)| {
            let object = item.as_object().ok_or_else(|| self.fault(key, RULE))?;
            read(index, &Node { object, trail: Trail::Item(&trail, index) })
        };
        self.member(key, RULE, Value::as_array)?.unwrap_or_default().iter().enumerate().map(read_item).collect()
    }

    pub(super) fn text(&self, key: &str) -> Result<Option<&'a str>, Reason> {
        self.member(key, "must be text", Value::as_str)
    }

    /// Below 2^53, so that sums of a few cannot overflow.
    pub(super) fn number(&self, key: &str) -> Result<Option<u64>, Reason> {
        self.member(key, "must be a whole number from 0 to 2^53", |value| value.as_number()?.to_safe_integer())
    }

    pub(super) fn required_number(&self, key: &str) -> Result<u64, Reason> {
        self.number(key)?.ok_or_else(|| self.fault(key, "is missing"))
    }

    /// The item of `list` whose index is at `key`.
    pub(super) fn refer<'l, T>(&self, key: &str, list: &'l [T]) -> Result<Option<&'l T>, Reason> {
        let find = |index| usize::try_from(index).ok().and_then(|index| list.get(index));
        self.number(key)?.map(|index| find(index).ok_or_else(|| self.fault(key, "refers to nothing"))).transpose()
    }

    pub(super) fn within(&self, key: &str, end: u64, bound: u64, what: &str) -> Result<(), Reason> {
        if end <= bound {
            return Ok(());
        }
        Err(self.fault(key, &format!("goes past {what}")).expected(format_args!("at most {bound}")).found(end))
    }

    fn member<T>(&self, key: &str, rule: &str, read: impl FnOnce(&'a Value) -> Option<T>) -> Result<Option<T>, Reason> {
        self.object.get(key).map(|value| read(value).ok_or_else(|| self.fault(key, rule))).transpose()
    }

    pub(super) fn fault(&self, key: &str, problem: &str) -> Reason {
        malformed(format!("`{key}` {problem}.")).at(self.pointer(key))
    }

    pub(super) fn pointer(&self, key: &str) -> String {
        Trail::Member(&self.trail, key).pointer()
    }
}
