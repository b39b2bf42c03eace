//! What goes wrong with the node itself.

use std::fmt::Display;

/// The node could not do its job. The text is for the operator: it may name local paths, so no reply shows it.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// The cause.
    pub message: String,
    /// The next step, where there is a usual one.
    pub hint: Option<String>,
}

impl Error {
    pub(super) fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { message: message.into(), hint: Some(hint.into()) }
    }
}

impl From<clawmark::Error> for Error {
    fn from(error: clawmark::Error) -> Self {
        Self { message: error.to_string(), hint: error.hint().map(str::to_owned) }
    }
}

impl From<clawmark_sandbox::Fault> for Error {
    fn from(fault: clawmark_sandbox::Fault) -> Self {
        Self { message: fault.message, hint: fault.hint }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::new(format!("the database of runs failed: {error}"), "Check the data folder's disk.")
    }
}

pub(super) trait Attempt<T> {
    /// Says what was being tried, to follow the word "cannot".
    fn or_cannot(self, action: &str) -> Result<T, Error>;
}

impl<T, E: Display> Attempt<T> for Result<T, E> {
    fn or_cannot(self, action: &str) -> Result<T, Error> {
        self.map_err(|cause| Error { message: format!("cannot {action}: {cause}"), hint: None })
    }
}
