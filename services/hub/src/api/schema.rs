//! Checks a JSON value against a schema, such as the one that `schemars` derives for a request type.
//!
//! Only the keywords that the hub's schemas use are supported, and a schema with any other keyword fails to load. A general
//! validator would be one of the slowest parts of the hub to compile.

use std::collections::BTreeMap;

use clawmark_client::hub::wire::ValidationError;
use regex::bytes::{Regex, RegexBuilder};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Keywords that only describe a value. `format` is one of them, as in JSON Schema 2020-12.
const ANNOTATIONS: [&str; 6] = ["$schema", "default", "description", "examples", "format", "title"];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Schema {
    #[serde(rename = "$defs")]
    definitions: BTreeMap<String, Schema>,
    #[serde(rename = "$ref")]
    reference: Option<String>,
    #[serde(rename = "type", deserialize_with = "one_or_many")]
    types: Vec<String>,
    r#const: Option<Value>,
    r#enum: Vec<Value>,
    one_of: Vec<Schema>,
    any_of: Vec<Schema>,
    min_length: usize,
    max_length: Option<usize>,
    #[serde(deserialize_with = "pattern")]
    pattern: Option<Regex>,
    minimum: Option<f64>,
    maximum: Option<f64>,
    items: Option<Box<Schema>>,
    max_items: Option<usize>,
    properties: BTreeMap<String, Schema>,
    required: Vec<String>,
    additional_properties: Option<bool>,
}

impl Schema {
    pub(super) fn of<T: JsonSchema>() -> serde_json::Result<Self> {
        let strip = |schema: &mut schemars::Schema| {
            schema.ensure_object().retain(|keyword, value| {
                let allows_anything = keyword == "additionalProperties" && *value == true;
                !allows_anything && !ANNOTATIONS.contains(&keyword.as_str())
            });
        };
        let generator = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(strip)).into_generator();
        serde_json::from_value(generator.into_root_schema_for::<T>().to_value())
    }

    /// Every rule that `body` breaks. The messages never repeat a value, since it may be a secret.
    pub(crate) fn errors(&self, body: &Value) -> Vec<ValidationError> {
        let mut errors = Vec::new();
        self.check(self, body, "", &mut errors);
        errors
    }

    /// The kinds of invalid have Pydantic's names, because those are what clients of this API expect.
    fn check(&self, root: &Self, value: &Value, pointer: &str, errors: &mut Vec<ValidationError>) {
        if let Some(reference) = &self.reference {
            root.definitions[reference.trim_start_matches("#/$defs/")].check(root, value, pointer, errors);
        }
        let mut report =
            |kind, rule: String| errors.push(ValidationError::new("body", pointer, kind, format!("value {rule}")));
        let is_match = |schema: &&Self| {
            let mut found = Vec::new();
            schema.check(root, value, pointer, &mut found);
            found.is_empty()
        };

        if !self.types.is_empty() && !self.types.iter().any(|name| has_type(value, name)) {
            let plural = if self.types.len() > 1 { "s" } else { "" };
            report("value_error", format!("is not of type{plural} \"{}\"", self.types.join("\", \"")));
        }
        if self.r#const.as_ref().is_some_and(|only| only != value)
            || (!self.r#enum.is_empty() && !self.r#enum.contains(value))
            || (!self.one_of.is_empty() && self.one_of.iter().filter(is_match).count() != 1)
        {
            let variants = self.one_of.iter().flat_map(Self::literals);
            report(
                "literal_error",
                format!("is not one of {}", self.literals().chain(variants).collect::<Vec<_>>().join(", ")),
            );
        }
        if !self.any_of.is_empty() && !self.any_of.iter().any(|schema| is_match(&schema)) {
            report("value_error", "is not valid under any of the schemas listed in the 'anyOf' keyword".to_owned());
        }

        match value {
            Value::String(text) => {
                let (length, min) = (text.chars().count(), self.min_length);
                if length < min {
                    report(
                        "string_too_short",
                        format!("is shorter than {min} character{}", if min == 1 { "" } else { "s" }),
                    );
                }
                if let Some(max) = self.max_length.filter(|max| length > *max) {
                    report("string_too_long", format!("is longer than {max} characters"));
                }
                if let Some(pattern) = self.pattern.as_ref().filter(|pattern| !pattern.is_match(text.as_bytes())) {
                    report("string_pattern_mismatch", format!("does not match \"{pattern}\""));
                }
            }
            Value::Number(_) => {
                if let Some(min) = self.minimum.filter(|min| value.as_f64() < Some(*min)) {
                    report("value_error", format!("is less than the minimum of {min}"));
                }
                if let Some(max) = self.maximum.filter(|max| value.as_f64() > Some(*max)) {
                    report("value_error", format!("is greater than the maximum of {max}"));
                }
            }
            Value::Array(items) => {
                if let Some(max) = self.max_items.filter(|max| items.len() > *max) {
                    report("too_long", format!("has more than {max} items"));
                }
                let Some(schema) = &self.items else { return };
                for (index, item) in items.iter().enumerate() {
                    schema.check(root, item, &format!("{pointer}/{index}"), errors);
                }
            }
            Value::Object(fields) => {
                if self.additional_properties == Some(false)
                    && fields.keys().any(|name| !self.properties.contains_key(name))
                {
                    report("value_error", "has a property that is not allowed".to_owned());
                }
                for name in self.required.iter().filter(|name| !fields.contains_key(*name)) {
                    let rule = format!("\"{name}\" is a required property");
                    errors.push(ValidationError::new("body", &format!("{pointer}/{name}"), "missing", rule));
                }
                for (name, schema) in &self.properties {
                    if let Some(field) = fields.get(name) {
                        schema.check(root, field, &format!("{pointer}/{name}"), errors);
                    }
                }
            }
            Value::Null | Value::Bool(_) => {}
        }
    }

    fn literals(&self) -> impl Iterator<Item = String> {
        self.r#const.iter().chain(&self.r#enum).filter(|literal| !literal.is_null()).map(Value::to_string)
    }
}

fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || (name == "integer" && !number.is_f64()),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}

fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::String(one) => Ok(vec![one]),
        many => serde_json::from_value(many).map_err(serde::de::Error::custom),
    }
}

/// Unicode is off, so that classes such as `\d` are ASCII, as they are in JSON Schema.
fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Regex>, D::Error> {
    let pattern = String::deserialize(deserializer)?;
    RegexBuilder::new(&pattern).unicode(false).build().map(Some).map_err(serde::de::Error::custom)
}

#[cfg(test)]
mod tests {
    use clawmark_client::hub::wire::{BindingOptions, ListingRequest};
    use serde_json::json;

    use super::*;

    fn messages<T: JsonSchema>(body: &Value) -> Vec<String> {
        Schema::of::<T>().unwrap().errors(body).into_iter().map(|invalid| invalid.msg).collect()
    }

    #[test]
    fn numbers_and_optional_references_are_checked() {
        let lifetime = |seconds| messages::<BindingOptions>(&json!({ "lifetime_seconds": seconds }));
        assert!(
            lifetime(json!(1)).is_empty() && lifetime(json!(7_776_000)).is_empty() && lifetime(json!(null)).is_empty()
        );
        assert_eq!(lifetime(json!(0)), ["value is less than the minimum of 1"]);
        assert_eq!(lifetime(json!(7_776_001)), ["value is greater than the maximum of 7776000"]);
        assert_eq!(lifetime(json!(1.5)), [r#"value is not of types "integer", "null""#]);
        assert!(messages::<ListingRequest>(&json!({ "settlement": { "terms": "Ask." } })).is_empty());
        assert_eq!(messages::<ListingRequest>(&json!({ "settlement": { "terms": "" } })).len(), 1);
    }

    #[test]
    fn a_rule_that_cannot_be_checked_is_not_ignored() {
        assert!(
            Schema::of::<std::collections::BTreeSet<String>>()
                .is_err_and(|error| error.to_string().contains("uniqueItems"))
        );
    }
}
