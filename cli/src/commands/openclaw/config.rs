//! OpenClaw's configuration, through OpenClaw's own command, which knows its profiles, includes and schema.

use std::path::PathBuf;
use std::process::{Command, Output};

use clap::Args;
use serde_json::{Value, json};

use crate::error::{Error, Result};

#[derive(Args)]
pub(crate) struct Config {
    /// OpenClaw's command, if it is not on the PATH
    #[arg(long = "openclaw", value_name = "PATH", default_value = "openclaw")]
    program: PathBuf,
}

/// A path in the configuration, and its new value.
pub(super) type Change = (String, Value);

impl Config {
    /// Null if the path is not set. Any other failure is an error, so that it is never taken for room to write in.
    pub(super) fn get(&self, path: &str) -> Result<Value> {
        let output = self.run(&["get", path, "--json"])?;
        let answer = match serde_json::from_slice::<Value>(&output.stdout) {
            Ok(value) if output.status.success() => return Ok(value),
            other => other.unwrap_or_default(),
        };
        let message = answer["error"]["message"].as_str().map_or_else(|| message(&output), str::to_owned);
        if message.starts_with("Config path is valid but unset") {
            return Ok(Value::Null);
        }
        Err(Error::because(&format!("OpenClaw cannot read {path}"), message))
    }

    /// Makes all of the changes, or none.
    pub(super) fn set(&self, changes: &[Change]) -> Result<()> {
        let batch: Value = changes.iter().map(|(path, value)| json!({ "path": path, "value": value })).collect();
        self.write(&["set", "--batch-json", &batch.to_string()])
    }

    pub(super) fn unset(&self, path: &str) -> Result<()> {
        self.write(&["unset", path])
    }

    fn write(&self, args: &[&str]) -> Result<()> {
        let output = self.run(args)?;
        output.status.success().then_some(()).ok_or_else(|| Error::because("OpenClaw refused", message(&output)))
    }

    fn run(&self, args: &[&str]) -> Result<Output> {
        // Windows cannot start a script by itself.
        let needs_node = cfg!(windows) && self.program.extension().is_some_and(|end| end == "js" || end == "mjs");
        let mut command = if needs_node { Command::new("node") } else { Command::new(&self.program) };
        command.args(needs_node.then_some(&self.program)).arg("config").args(args).output().map_err(|error| {
            let problem = format!("cannot run {}: {error}", self.program.display());
            Error::new(problem, "Name OpenClaw's command with --openclaw PATH.")
        })
    }
}

/// What a failed command said, on one line.
fn message(output: &Output) -> String {
    let said = if output.stderr.is_empty() { &output.stdout } else { &output.stderr };
    String::from_utf8_lossy(said).split_whitespace().collect::<Vec<_>>().join(" ")
}
