//! What goes wrong with a host itself, as opposed to with what it was sent.

use std::error::Error;
use std::fmt::Display;
use std::io::ErrorKind;

const SQLITE_FULL: &str = "13";
const POSTGRES_DISK_FULL: &str = "53100";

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

    /// Of a failure to do `action`, which follows the word "cannot". It names each cause that lies under `error`.
    pub fn of_io(action: &str, error: &(dyn Error + 'static)) -> Self {
        let mut fault = Self::plain(format!("cannot {action}"));
        for cause in std::iter::successors(Some(error), |&error| inner(error)) {
            fault.is_disk_full |= cause.downcast_ref().is_some_and(is_disk_full);
            let text = cause.to_string();
            if !fault.message.contains(&text) {
                fault.message = format!("{}: {text}", fault.message);
            }
        }
        fault
    }
}

/// An `io::Error` passes over the error that it wraps, and gives that one's source.
fn inner<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a (dyn Error + 'static)> {
    match error.downcast_ref::<std::io::Error>() {
        Some(wrapper) => wrapper.get_ref().map(|wrapped| wrapped as _),
        None => error.source(),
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
        let code = error.as_database_error().and_then(sqlx::error::DatabaseError::code);
        let is_disk_full = code.is_some_and(|code| [SQLITE_FULL, POSTGRES_DISK_FULL].contains(&&*code));
        let message = match error {
            sqlx::Error::PoolTimedOut => "the database cannot be reached, or every connection to it is busy".to_owned(),
            _ => format!("the database failed: {error}"),
        };
        Self { is_disk_full, ..Self::new(message, "Check that it can be reached, and that its disk has room.") }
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
