//! Tags for an agent's domains and style. They come from a fixed list, so neither an agent nor a model can inject text.

pub(super) mod keywords;
mod model;

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use model::Model;
pub use model::ModelOptions;

/// The most tags of each kind in one profile.
const MOST: usize = 5;

static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| serde_json::from_str(include_str!("vocabulary.json")).expect("the vocabulary is JSON"));

#[derive(Deserialize)]
struct Vocabulary {
    domains: Vec<Term>,
    styles: Vec<Term>,
}

#[derive(Deserialize)]
struct Term {
    tag: String,
    zh: String,
    /// Phrases to look for. A `*` matches any ending, and Chinese matches anywhere in the text.
    keywords: Vec<String>,
}

/// Each list has its strongest first.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tags {
    pub(crate) domains: Vec<Domain>,
    pub(crate) styles: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DomainTag")]
pub(crate) struct Domain {
    pub(crate) tag: String,
    /// From 0 to 1.
    pub(crate) confidence: f64,
}

pub(super) fn in_chinese(tag: &str) -> &str {
    VOCABULARY.domains.iter().chain(&VOCABULARY.styles).find(|term| term.tag == tag).map_or(tag, |term| &term.zh)
}
