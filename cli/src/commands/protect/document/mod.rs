//! Changing a user's settings file as an editor would, so that its comments, order and layout stay.

mod json;
mod yaml;

use std::path::{Path, PathBuf};

use clawmark::fs::{self, IfExists};
use serde_json::{Map, Value};

use crate::error::{Error, Result};

const MAX_BYTES: usize = 4 << 20;
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A settings file in JSON, JSON5 or YAML.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Document {
    pub(super) file: PathBuf,
    /// `None` if there is no such file.
    pub(super) text: Option<String>,
}

impl Document {
    pub(super) fn read(file: &Path) -> Result<Self> {
        let decode = |bytes| {
            String::from_utf8(bytes).map_err(|_| Error::new("it is not UTF-8", "Save it as UTF-8.").in_file(file))
        };
        let bytes = (!fs::is_absent(file)).then(|| fs::read(file, MAX_BYTES)).transpose()?;
        Ok(Self { file: file.to_owned(), text: bytes.map(decode).transpose()? })
    }

    /// The document with `change` made to its content.
    ///
    /// The new text is parsed again, and is used only if it means exactly what was asked for.
    pub(super) fn with(&self, change: impl FnOnce(&mut Value) -> Result<()>) -> Result<Self> {
        let is_yaml = self.file.extension().is_some_and(|end| end == "yaml");
        let parse = if is_yaml { yaml::parse } else { json::parse };
        let edit = if is_yaml { yaml::edit } else { json::edit };
        let whole = self.text.as_deref().unwrap_or_default();
        let (mark, text) = whole.split_at(if whole.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 });

        // A parser's own message can quote the file, which holds secrets.
        let damaged = || Error::new(format!("it is not {}", if is_yaml { "YAML" } else { "JSON" }), "Fix it.");
        let before = parse(text).ok_or_else(|| damaged().in_file(&self.file))?;
        let mut after = before.clone();
        change(&mut after)?;
        if after == before {
            return Ok(self.clone());
        }
        let is_right = |edited: &String| parse(edited).is_some_and(|read| pruned(&read) == pruned(&after));
        let edited = edit(text, &before, &after).filter(is_right).ok_or_else(|| {
            let hint = "Write its `plugins` or `hooks` plainly, without anchors or repeated keys.";
            Error::new("it cannot be changed without changing more than the guard", hint).in_file(&self.file)
        })?;
        Ok(Self { file: self.file.clone(), text: Some([mark, &edited].concat()) })
    }

    /// Replaces the file atomically, unless it no longer is `before`. A link stays, and so do the file's permissions.
    pub(super) fn save_over(&self, before: &Self) -> Result<()> {
        if self == before {
            return Ok(());
        }
        if Self::read(&self.file)? != *before {
            return Err(Error::new("another program has just changed it", "Run this again.").in_file(&self.file));
        }
        let target = self.file.canonicalize().unwrap_or_else(|_| self.file.clone());
        match &self.text {
            Some(text) => Ok(fs::write(target, text, IfExists::Replace)?),
            None => std::fs::remove_file(target)
                .map_err(|cause| Error::because("cannot remove it", cause).in_file(&self.file)),
        }
    }
}

/// The content without its empty lists and objects. One that has lost its last item stays if it has a comment.
fn pruned(content: &Value) -> Value {
    match content {
        Value::Array(items) if items.is_empty() => Value::Null,
        Value::Object(members) => {
            let members = members.iter().map(|(key, value)| (key.clone(), pruned(value)));
            let kept: Map<_, _> = members.filter(|(_, value)| !value.is_null()).collect();
            if kept.is_empty() { Value::Null } else { kept.into() }
        }
        other => other.clone(),
    }
}

/// An empty list or object, of the same kind as `value`.
fn emptied(value: &Value) -> Value {
    if value.is_array() { Value::Array(Vec::new()) } else { Map::new().into() }
}

/// How one list becomes another: the positions to remove, from the last, and then the items to append.
fn list_edits<'v>(before: &[Value], after: &'v [Value]) -> (Vec<usize>, &'v [Value]) {
    let (mut removed, mut kept) = (Vec::new(), 0);
    for (position, item) in before.iter().enumerate() {
        if after.get(kept) == Some(item) { kept += 1 } else { removed.insert(0, position) }
    }
    (removed, &after[kept..])
}
