//! What goes wrong with a host itself, as opposed to with what it was sent.

use std::fmt::Display;
use std::io::ErrorKind;

/// A host could not do its job. The text is for the operator: it may name local paths, so no reply shows it.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// The cause.
    pub message: String,
    /// The next step, where there is a usual one.
    pub hint: Option<String>,
    /// It is known to be for want of disk space, so waiting can help.
    pub is_disk_full: bool,
}

impl Fault {
    /// With a next step.
    pub fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..Self::plain(message) }
    }

    /// Without one.
    pub fn plain(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None, is_disk_full: false }
    }

    /// Of a failure to do `action`, which follows the word "cannot".
    pub fn of_io(action: &str, cause: &std::io::Error) -> Self {
        Self { is_disk_full: is_disk_full(cause), ..Self::plain(format!("cannot {action}: {cause}")) }
    }
}

fn is_disk_full(cause: &std::io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
}

impl From<clawmark::Error> for Fault {
    fn from(error: clawmark::Error) -> Self {
        let is_disk_full = matches!(&error, clawmark::Error::Io { cause, .. } if is_disk_full(cause));
        Self { message: error.to_string(), hint: error.hint().map(str::to_owned), is_disk_full }
    }
}

impl From<sqlx::Error> for Fault {
    fn from(error: sqlx::Error) -> Self {
        Self::new(format!("the database failed: {error}"), "Check that it can be reached, and that its disk has room.")
    }
}

/// Turns any failure into a [`Fault`].
pub trait Attempt<T> {
    /// Says what was being tried, to follow the word "cannot".
    fn or_cannot(self, action: &str) -> Result<T, Fault>;
}

impl<T, E: Display> Attempt<T> for Result<T, E> {
    fn or_cannot(self, action: &str) -> Result<T, Fault> {
        self.map_err(|cause| Fault::plain(format!("cannot {action}: {cause}")))
    }
}
