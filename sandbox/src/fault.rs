//! What goes wrong with the host, as opposed to with an agent.

use std::fmt::Display;

/// The sandbox could not do its job. The text is for the operator, and may name local paths.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// The cause.
    pub message: String,
    /// The next step, where there is a usual one.
    pub hint: Option<String>,
}

impl Fault {
    pub(crate) fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { message: message.into(), hint: Some(hint.into()) }
    }

    pub(crate) fn plain(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None }
    }
}

pub(crate) trait Attempt<T> {
    /// Says what was being tried, to follow the word "cannot".
    fn or_cannot(self, action: &str) -> Result<T, Fault>;
}

impl<T, E: Display> Attempt<T> for Result<T, E> {
    fn or_cannot(self, action: &str) -> Result<T, Fault> {
        self.map_err(|cause| Fault::plain(format!("cannot {action}: {cause}")))
    }
}
