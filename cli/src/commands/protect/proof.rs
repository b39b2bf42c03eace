//! Trying a guard, as its framework's settings now have it.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use clawmark::fs::{self, IfExists};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::system;

const TIMEOUT: Duration = Duration::from_secs(30);

/// Runs the guard's command on a skill that nobody has approved, and fails unless that is rejected.
pub(super) fn rejects_a_new_skill(command: &[String]) -> Result<()> {
    let folder = system::temporary_folder()?;
    let skill = folder.path().join("trial");
    // The folder's random name makes it a skill that no approval can match.
    fs::write(skill.join("SKILL.md"), folder.path().as_os_str().as_encoded_bytes(), IfExists::Fail)?;

    let request = json!({ "event": "turn", "skills": [skill.to_string_lossy()] }).to_string();
    let answer = system::output_of(Command::new(&command[0]).args(&command[1..]), &request, TIMEOUT)?;
    let ruling: Value = serde_json::from_str(&answer).unwrap_or_default();
    match ruling["rejected"][0]["path"].as_str().map(Path::new) {
        Some(path) if path == skill => Ok(()),
        _ => Err(Error::new("the guard did not reject a skill that nobody has approved", "Install clawmark again.")),
    }
}
