//! Naming a framework, and finding its folders on this machine.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clawmark::workspace::{Environment, Framework};

use crate::failure::{Failure, Result};

/// For `--framework`. With `ignore_case`, it takes `OpenClaw` too.
pub(crate) fn parser() -> impl TypedValueParser<Value = Framework> {
    PossibleValuesParser::new(Framework::ALL.iter().map(|framework| framework.as_str()))
        .try_map(|word| word.to_ascii_lowercase().parse())
}

pub(crate) fn environment() -> Result<Environment> {
    let unknown = || Failure::new("there is no home folder to look for a framework in", "Name the folder.");
    Ok(Environment::new(std::env::home_dir().ok_or_else(unknown)?, std::env::vars_os()))
}

/// Where a new skill goes.
pub(crate) fn skills_folder(framework: Framework) -> Result<PathBuf> {
    Ok(environment()?.skill_folders(framework)?.swap_remove(0))
}
