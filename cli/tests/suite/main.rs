//! The built `clawmark` command, used as a person or a script would.
#![allow(clippy::unwrap_used)]

mod agents;
mod bindings;
mod bundles;
mod first_steps;
mod other_tools;
#[cfg(target_os = "linux")]
mod restore_access;
mod revocations;
mod skills;
#[cfg(target_os = "linux")]
mod skills_in_use;
mod support;
mod terminal;
#[cfg(target_os = "linux")]
mod workspaces;
