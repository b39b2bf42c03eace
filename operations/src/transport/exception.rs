//! An error in the form that each package turns into its language's usual exception.

use std::io::ErrorKind;

use clawmark::Error as Core;
use serde::Serialize;

use crate::{Cause, Error, Parameter, Spelling};

#[derive(Serialize)]
pub(super) struct Exception {
    kind: Kind,
    /// The cause and the next step. It begins with the argument's name, if one is at fault.
    message: String,
    argument: Option<String>,
    /// For a file, the POSIX name of the error, such as `ENOENT`.
    errno: Option<&'static str>,
    path: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    WrongType,
    WrongValue,
    Passphrase,
    File,
    Unexpected,
}

impl Exception {
    pub(super) fn new(error: &Error, parameters: &[&Parameter], spelling: Spelling) -> Self {
        let mut argument = error.parameter.map(|name| spelling.of(name));
        let errno = if let Cause::Core(core) = &error.cause { errno(core) } else { None };
        let (kind, message) = match &error.cause {
            Cause::Unknown(name) => {
                argument = Some(name.clone());
                let known: Vec<_> = parameters.iter().map(|parameter| spelling.of(parameter.name)).collect();
                (Kind::WrongType, format!("unknown option. This call takes {}.", known.join(", ")))
            }
            Cause::WrongType(_) => (Kind::WrongType, error.to_string()),
            Cause::Requires(other) => (Kind::WrongType, format!("it needs {} beside it", spelling.of(other))),
            Cause::RequiredWithout(other) => (Kind::WrongType, format!("pass it, or {}", spelling.of(other))),
            Cause::ConflictsWith(other) => (Kind::WrongType, format!("it cannot go with {}", spelling.of(other))),
            Cause::Unauthenticated => {
                (Kind::WrongType, format!("{error}. To do without, pass {}", spelling.of("allow_unauthenticated")))
            }
            Cause::WrongValue(_) => (Kind::WrongValue, error.to_string()),
            Cause::Unexpected(_) => (Kind::Unexpected, error.to_string()),
            Cause::Core(core) => {
                let kind = match core {
                    Core::PassphraseNeeded | Core::WrongPassphrase => Kind::Passphrase,
                    _ if errno.is_some() => Kind::File,
                    _ => Kind::WrongValue,
                };
                (kind, core.hint().map_or_else(|| core.to_string(), |hint| format!("{core}. {hint}")))
            }
        };
        let message = argument.as_ref().map(|name| format!("{name}: {message}")).unwrap_or(message);
        let path = errno.and(error.file()).map(|path| path.to_string_lossy().into_owned());
        Self { kind, message, argument, errno, path }
    }
}

fn errno(error: &Core) -> Option<&'static str> {
    Some(match error {
        Core::Io { cause, .. } => match cause.kind() {
            ErrorKind::NotFound => "ENOENT",
            ErrorKind::PermissionDenied => "EACCES",
            ErrorKind::AlreadyExists => "EEXIST",
            ErrorKind::IsADirectory => "EISDIR",
            ErrorKind::NotADirectory => "ENOTDIR",
            ErrorKind::StorageFull => "ENOSPC",
            ErrorKind::ReadOnlyFilesystem => "EROFS",
            ErrorKind::InvalidFilename => "ENAMETOOLONG",
            _ => "EIO",
        },
        Core::Exists(_) | Core::NameClash(_) => "EEXIST",
        Core::Changed(_) => "EIO",
        _ => return None,
    })
}
