//! Why the host could not run an agent. An agent's own failure is not an error: it is in its [`crate::Outcome`].

use std::fmt::Display;
use std::io::{self, ErrorKind};

/// The sandbox could not do its job. The text is for the operator, and may name local paths.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// What went wrong.
    pub message: String,
    /// What the operator can do about it.
    pub hint: Option<String>,
    /// The cause is a full disk, so a later retry may succeed.
    pub is_disk_full: bool,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..Self::msg(message) }
    }

    pub(crate) fn msg(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None, is_disk_full: false }
    }

    pub(crate) fn io(action: &str, cause: &io::Error) -> Self {
        Self { is_disk_full: is_disk_full(cause), ..Self::msg(format!("cannot {action}: {cause}")) }
    }
}

impl From<clawmark::Error> for Error {
    fn from(error: clawmark::Error) -> Self {
        let is_disk_full = matches!(&error, clawmark::Error::Io { cause, .. } if is_disk_full(cause));
        Self { message: error.to_string(), hint: error.hint().map(str::to_owned), is_disk_full }
    }
}

fn is_disk_full(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
}

pub(crate) trait ResultExt<T> {
    /// Turns any error into one that reads "cannot `action`: cause".
    fn or_cannot(self, action: &str) -> Result<T, Error>;
}

impl<T, E: Display> ResultExt<T> for Result<T, E> {
    fn or_cannot(self, action: &str) -> Result<T, Error> {
        self.map_err(|cause| Error::msg(format!("cannot {action}: {cause}")))
    }
}
