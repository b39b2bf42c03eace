//! The built `clawmark` command, used as a person or a script would.
#![allow(clippy::unwrap_used)]

mod agents;
mod bindings;
mod bundles;
mod first_steps;
mod other_tools;
mod skills;
mod support;
mod terminal;
#[cfg(target_os = "linux")]
mod workspaces;
