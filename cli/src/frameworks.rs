//! Naming a framework, and finding its agents on this machine.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clawmark::workspace::{Framework, InstalledAgent};
use clawmark_operations::workspaces::environment;

use crate::error::Result;

/// The help of `--agent`, wherever it picks one agent.
pub(crate) const AGENT_HELP: &str = "This OpenClaw agent or Hermes profile [default: the framework's default one]";

/// For `--framework`. With `ignore_case`, it takes `OpenClaw` too.
pub(crate) fn parser() -> impl TypedValueParser<Value = Framework> {
    PossibleValuesParser::new(Framework::ALL.iter().map(|framework| framework.as_str()))
        .try_map(|word| word.to_ascii_lowercase().parse())
}

/// The one agent that `--framework` and `--agent` mean.
pub(crate) fn agent(framework: Option<Framework>, name: Option<&str>) -> Result<InstalledAgent> {
    Ok(environment()?.agent(framework, name)?)
}

/// Every agent of one framework, or of all.
pub(crate) fn agents(framework: Option<Framework>) -> Result<Vec<InstalledAgent>> {
    Ok(environment()?.agents(framework)?)
}
