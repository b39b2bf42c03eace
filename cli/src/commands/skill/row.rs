//! One of several skills, as `--json` gives it.

use std::borrow::Cow;

use clawmark::skill::{Entry, Inventory, SkillReport, State};
use clawmark::workspace::Framework;
use serde::Serialize;

use crate::error::Error;

#[derive(Serialize)]
pub(super) struct Row<'a> {
    framework: Option<Framework>,
    agents: &'a [String],
    folder: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resembles: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    newly_approved: bool,
    #[serde(flatten)]
    outcome: Outcome<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome<'a> {
    Judged(&'a SkillReport),
    Unread { state: State, error: Error },
}

pub(super) fn rows(inventory: &Inventory) -> Vec<Row<'_>> {
    fn row(entry: &Entry) -> Row<'_> {
        let unread = |error: &clawmark::Error| Outcome::Unread { state: entry.state(), error: error.into() };
        Row {
            framework: entry.framework,
            agents: &entry.agents,
            folder: entry.path.to_string_lossy(),
            resembles: entry.resembles.as_deref(),
            newly_approved: entry.is_newly_approved,
            outcome: entry.outcome.as_ref().map_or_else(unread, Outcome::Judged),
        }
    }
    inventory.entries.iter().map(row).collect()
}

/// How many skills are not accepted.
pub(super) fn rejected(inventory: &Inventory) -> usize {
    inventory.entries.iter().filter(|entry| !entry.state().is_accepted()).count()
}
