//! YAML, in which the guard changes only mappings and lists of names.

use serde_json::{Map, Value};
use serde_saphyr::DuplicateKeyPolicy;
use yaml_edit::{Mapping, Sequence, YamlFile};

use super::{emptied, list_edits};

pub(super) fn parse(text: &str) -> Option<Value> {
    let options = serde_saphyr::options! { duplicate_keys: DuplicateKeyPolicy::LastWins };
    serde_saphyr::from_str_with_options::<Option<Value>>(text, options).ok().map(Option::unwrap_or_default)
}

pub(super) fn edit(text: &str, before: &Value, after: &Value) -> Option<String> {
    let after = after.as_object()?;
    let mut lines = text.replace("\r\n", "\n");
    if !lines.is_empty() && !lines.ends_with('\n') {
        lines.push('\n');
    }
    let mut before = before.as_object().cloned().unwrap_or_default();
    // A file with only comments has no mapping to add to.
    if before.is_empty() && !lines.contains("{}") {
        let first = after.keys().next()?;
        lines = format!("{lines}{first}:\n");
        before.insert(first.clone(), Value::Null);
    }
    let file: YamlFile = lines.parse().ok()?;
    update(&file.document()?.as_mapping()?, &before, after)?;
    Some(file.to_string().replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" }))
}

fn update(mapping: &Mapping, before: &Map<String, Value>, after: &Map<String, Value>) -> Option<()> {
    let mut after = after.clone();
    for (key, value) in before {
        if !after.contains_key(key) && mapping.find_entry_by_key(key.as_str())?.to_string().contains('#') {
            after.insert(key.clone(), emptied(value));
        } else if !after.contains_key(key) {
            mapping.remove(key.as_str())?;
        }
    }
    for (key, value) in after.iter().filter(|(key, value)| before.get(*key) != Some(value)) {
        let (key, earlier) = (key.as_str(), before.get(key).unwrap_or(&Value::Null));
        let is_flow = mapping.is_flow_style();
        match value {
            Value::Object(members) => {
                if earlier.is_null() {
                    mapping.set(key, if is_flow { Mapping::new_flow() } else { Mapping::new_pending_block() });
                }
                update(&mapping.get_mapping(key)?, earlier.as_object().unwrap_or(&Map::new()), members)?;
            }
            Value::Array(items) => {
                if earlier.is_null() {
                    mapping.set(key, if is_flow { Sequence::new_flow() } else { Sequence::new_pending_block() });
                }
                let sequence = mapping.get_sequence(key)?;
                let (removed, appended) = list_edits(earlier.as_array().map_or(&[], Vec::as_slice), items);
                removed.into_iter().try_for_each(|position| sequence.remove(position).map(drop))?;
                appended.iter().try_for_each(|item| item.as_str().map(|name| sequence.push(name)))?;
            }
            _ => return None,
        }
    }
    Some(())
}
