//! `clawmark openclaw`

mod config;
mod package;
mod policy;
mod setup;

use std::path::PathBuf;

use clap::Subcommand;
use config::Config;

use crate::error::Result;
use crate::{Context, Status};

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum OpenClaw {
    /// Set OpenClaw's install policy, and enable the plugin. This needs the npm package's command
    Setup(setup::Setup),
    /// Undo setup, and keep your signers and approvals
    Remove(Config),
    /// Answer one request of the install policy on standard input. OpenClaw runs this
    Policy {
        /// The folder of settings [default: skills in the data folder]
        #[arg(long, value_name = "DIR")]
        settings: Option<PathBuf>,
    },
}

impl OpenClaw {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        match self {
            Self::Setup(command) => command.run(context),
            Self::Remove(config) => setup::remove(context, &config),
            Self::Policy { settings } => policy::answer(context, settings.as_deref()),
        }
        .map(|()| Status::Success)
    }
}
