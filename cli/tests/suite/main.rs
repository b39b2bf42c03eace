//! The built `clawmark` command, used as a person or a script would.
#![allow(clippy::unwrap_used)]

mod agents;
#[cfg(unix)]
mod approvals;
mod bindings;
mod bundles;
mod first_steps;
mod other_tools;
#[cfg(unix)]
mod protect;
#[cfg(target_os = "linux")]
mod restore_access;
#[cfg(target_os = "linux")]
mod review;
mod revocations;
#[cfg(unix)]
mod skill_files;
#[cfg(unix)]
mod skill_signing;
mod skills;
#[cfg(target_os = "linux")]
mod skills_in_use;
#[cfg(unix)]
mod status;
mod support;
mod terminal;
#[cfg(target_os = "linux")]
mod workspaces;
