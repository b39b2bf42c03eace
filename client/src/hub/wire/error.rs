//! The body of an error reply.

use std::fmt;

use clawmark::Reason;
use clawmark::text::excerpt;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::http::FromStatus;

/// Why a request was refused.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Problem")]
pub struct ErrorBody {
    /// A sentence, or with status 422 a list of mistakes.
    pub detail: Detail,
    /// The same information, with reason codes.
    #[serde(default)]
    pub reasons: Vec<Reason>,
}

/// What is wrong.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Detail {
    /// A message about the request as a whole.
    Sentence(String),
    /// The parts of the request that are invalid.
    Mistakes(Vec<Mistake>),
}

/// One part of a request that breaks a rule.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Mistake {
    /// `body` or `query`, and then the keys and indexes that lead to it.
    pub loc: Vec<Value>,
    /// The rule that was broken.
    pub msg: String,
    /// The kind of rule, such as `missing`.
    pub r#type: String,
}

impl Mistake {
    /// Describes a mistake at the JSON `pointer` within `part`, which is `body` or `query`.
    pub fn new(part: &str, pointer: &str, kind: &str, msg: impl Into<String>) -> Self {
        let step = |key: &str| {
            key.parse::<u32>().map_or_else(|_| excerpt(&key.replace("~1", "/").replace("~0", "~")).into(), Value::from)
        };
        Self {
            loc: std::iter::once(part.into()).chain(pointer.split('/').skip(1).map(step)).collect(),
            msg: msg.into(),
            r#type: kind.to_owned(),
        }
    }
}

impl fmt::Display for ErrorBody {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mistakes = match &self.detail {
            Detail::Sentence(sentence) => return f.write_str(sentence),
            Detail::Mistakes(mistakes) => mistakes,
        };
        mistakes.iter().enumerate().try_for_each(|(index, Mistake { loc, msg, .. })| {
            let step = |step: &Value| step.as_str().map_or_else(|| step.to_string(), str::to_owned);
            let place: Vec<_> = loc.iter().skip(usize::from(loc.len() > 1)).map(step).collect();
            write!(f, "{}[{}] {msg}", if index == 0 { "" } else { " " }, place.join("."))
        })
    }
}

impl FromStatus for ErrorBody {
    fn from_status(name: &str) -> Self {
        Self { detail: Detail::Sentence(name.to_owned()), reasons: Vec::new() }
    }
}
