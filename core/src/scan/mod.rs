//! The content scan, which catches credentials, local paths and claims of authority that get into a document by
//! accident. It cannot prove that there are none.

mod rules;

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::bytes::RegexSet;

pub use rules::{NAME_RULES, NameRule, TEXT_RULES, TextRule};

use crate::json::{JsonPath, Object, Value};
use crate::report::Findings;
use crate::{Code, Reason};

/// What a reason shows in place of forbidden text.
pub(crate) const WITHHELD: &str = "text that is withheld";
/// The length of the longest name in the rules.
const LONGEST_NAME: usize = 32;

static NAMES: LazyLock<HashMap<&[u8], &NameRule>> = LazyLock::new(|| {
    NAME_RULES.iter().flat_map(|rule| rule.names.iter().map(move |name| (name.as_bytes(), rule))).collect()
});

static TEXTS: LazyLock<RegexSet> = LazyLock::new(|| {
    let flagged = |rule: &TextRule| format!("(?{}-u){}", if rule.ignore_case { "i" } else { "" }, rule.pattern);
    RegexSet::new(TEXT_RULES.iter().map(flagged)).expect("the patterns are valid")
});

/// Scans every name and text of a document. A reason points at the place, and never repeats what is there.
pub(crate) fn scan(document: &Object) -> Findings {
    let mut scan = Scan(Findings::default());
    scan.object(document, JsonPath::Root);
    scan.0
}

pub(crate) fn is_forbidden(text: &str) -> bool {
    text_rule(text).is_some()
}

struct Scan(Findings);

impl Scan {
    fn object(&mut self, object: &Object, json_path: JsonPath<'_>) {
        for (key, value) in object.iter() {
            let member = JsonPath::Member(&json_path, key);
            // The value under a forbidden name is not scanned, because pointers into it would reveal its keys.
            if let Some(rule) = text_rule(key) {
                self.report(json_path, &Code::BindingForbiddenContent, "A field's name here looks like", rule.what);
                continue;
            }
            if let Some(rule) = name_rule(key) {
                self.report(member, &rule.code, "This field is named for", rule.what);
                if rule.code == Code::BindingForbiddenContent {
                    continue;
                }
            }
            self.value(value, member);
        }
    }

    fn value(&mut self, value: &Value, json_path: JsonPath<'_>) {
        match value {
            Value::String(text) => {
                if let Some(rule) = text_rule(text) {
                    self.report(json_path, &Code::BindingForbiddenContent, "This text looks like", rule.what);
                }
            }
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.value(item, JsonPath::Item(&json_path, index));
                }
            }
            Value::Object(object) => self.object(object, json_path),
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    fn report(&mut self, json_path: JsonPath<'_>, code: &Code, opening: &str, what: &str) {
        if self.0.has_room_for(code) {
            self.0.push(Reason::new(code.clone(), format!("{opening} {what}.")).at(json_path.pointer()));
        }
    }
}

fn name_rule(key: &str) -> Option<&'static NameRule> {
    let (mut plain, mut len) = ([0; LONGEST_NAME], 0);
    for byte in key.bytes().filter(|byte| !matches!(byte, b'_' | b'-')) {
        *plain.get_mut(len)? = byte.to_ascii_lowercase();
        len += 1;
    }
    NAMES.get(&plain[..len]).copied()
}

fn text_rule(text: &str) -> Option<&'static TextRule> {
    // Asking which pattern matched costs far more than asking whether one did.
    if !TEXTS.is_match(text.as_bytes()) {
        return None;
    }
    TEXTS.matches(text.as_bytes()).iter().next().map(|index| &TEXT_RULES[index])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_name_can_be_found() {
        for rule in NAME_RULES {
            for name in rule.names {
                assert_eq!(name_rule(name).map(|found| found.what), Some(rule.what), "{name}");
            }
        }
    }
}
