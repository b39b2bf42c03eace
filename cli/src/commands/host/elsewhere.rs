//! What stands in for the commands that need a sandbox, where there can be none.

use std::ffi::OsString;

use clap::Args;
pub(crate) use {NeedsLinux as Doctor, NeedsLinux as Node, NeedsLinux as Run};

use crate::failure::{Failure, Result};
use crate::{Context, Status};

#[derive(Args)]
pub(crate) struct NeedsLinux {
    #[arg(hide = true, allow_hyphen_values = true)]
    _ignored: Vec<OsString>,
}

impl NeedsLinux {
    pub(crate) fn run(self, _: &Context) -> Result<Status> {
        Err(no_sandbox())
    }
}

pub(crate) fn no_sandbox() -> Failure {
    Failure::new("there is no sandbox: agents run only on Linux", "Use a Linux virtual machine, such as Lima or WSL 2.")
}
