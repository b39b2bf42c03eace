//! A call that has no verdict. Each package turns this into its language's usual exception.

use std::any::Any;
use std::fmt::Display;
use std::io::ErrorKind;
use std::path::Path;

use clawmark::Error;
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

/// Why a call could not be carried out.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Failure {
    /// Which exception it becomes.
    pub kind: FailureKind,
    /// The cause and the next step, beginning with the argument's name where one is at fault.
    pub message: String,
    /// That argument.
    pub argument: Option<String>,
    /// For a file, the POSIX name of the error, such as `ENOENT`.
    pub errno: Option<&'static str>,
    /// That file.
    pub path: Option<String>,
}

/// What kind of thing went wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    /// An argument is missing, unknown, or of the wrong type.
    WrongType,
    /// An argument has the right type, and a value that will not do.
    WrongValue,
    /// A private key's passphrase is missing or wrong.
    Passphrase,
    /// A file could not be read or written.
    File,
    /// A bug in Clawmark, or a system with no clock or entropy.
    Unexpected,
}

impl Failure {
    pub(crate) fn new(kind: FailureKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), argument: None, errno: None, path: None }
    }

    pub(crate) fn of_panic(panic: &(dyn Any + Send)) -> Self {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Self::new(FailureKind::Unexpected, format_args!("a bug in Clawmark: {}", text.unwrap_or("no detail")))
    }

    pub(crate) fn blaming(self, argument: String) -> Self {
        Self { message: format!("{argument}: {}", self.message), argument: Some(argument), ..self }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.hint().map_or_else(|| error.to_string(), |hint| format!("{error}. {hint}"));
        let (errno, path) = match &error {
            Error::Io { cause, path, .. } => (errno(cause.kind()), path),
            Error::Exists(path) | Error::NameClash(path) => ("EEXIST", path),
            Error::Changed(path) => ("EIO", path),
            Error::PassphraseNeeded | Error::WrongPassphrase => return Self::new(FailureKind::Passphrase, message),
            _ => return Self::new(FailureKind::WrongValue, message),
        };
        Self {
            errno: Some(errno),
            path: Some(path.to_string_lossy().into_owned()),
            ..Self::new(FailureKind::File, message)
        }
    }
}

/// The file that an error is about.
pub(crate) fn file_of(error: &Error) -> Option<&Path> {
    match error {
        Error::Io { path, .. } | Error::Exists(path) | Error::Changed(path) => Some(path),
        Error::Invalid(invalid) => invalid.file.as_deref(),
        _ => None,
    }
}

fn errno(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::NotFound => "ENOENT",
        ErrorKind::PermissionDenied => "EACCES",
        ErrorKind::AlreadyExists => "EEXIST",
        ErrorKind::IsADirectory => "EISDIR",
        ErrorKind::NotADirectory => "ENOTDIR",
        ErrorKind::StorageFull => "ENOSPC",
        ErrorKind::ReadOnlyFilesystem => "EROFS",
        ErrorKind::InvalidFilename => "ENAMETOOLONG",
        _ => "EIO",
    }
}
