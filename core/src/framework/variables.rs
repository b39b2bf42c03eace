//! The environment variables that a framework sees, and the paths that it builds from them.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::MAX_SETTINGS_BYTES;
use crate::size::check_size;
use crate::text::{Encoding, excerpt, printable_path};
use crate::{Error, fs};

/// One assignment in a `.env` file. A quoted value may span lines, and `#` ends one that is not quoted.
///
/// The `dotenvy` crate does not serve here: it reads this process's environment, and stops at lines that both
/// frameworks skip.
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    let name = r"(?mR)^[[:blank:]]*(?:export[[:blank:]]+)?([[:word:]]+)[[:blank:]]*=[[:blank:]]*";
    let value = r#"(?:'([^']*)'|"((?:\\"|[^"])*)"|([^#\r\n]*))"#;
    Regex::new(&[name, value].concat()).expect("the pattern is valid")
});

/// `$NAME` or `${NAME}`, as a shell and Python's `os.path.expandvars` read them.
pub(super) static REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$(?:([[:word:]]+)|\{([^}]*)\})").expect("the pattern is valid"));

/// Variables by name. As in the frameworks, one that is blank counts as not set.
#[derive(Clone)]
pub(super) struct Variables(pub(super) HashMap<OsString, OsString>);

impl Variables {
    pub(super) fn get(&self, name: &str) -> Option<&OsStr> {
        let value = self.0.get(OsStr::new(name))?;
        Some(value.to_str().map_or(&**value, |text| text.trim().as_ref())).filter(|value| !value.is_empty())
    }

    pub(super) fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.0.insert(name.into(), value.into());
    }

    pub(super) fn set_default(&mut self, name: &str, value: impl Into<OsString>) {
        if self.get(name).is_none() {
            self.set(name, value);
        }
    }

    /// Replaces each reference to a variable that is set.
    pub(super) fn expand(&self, text: &str) -> String {
        // Compiling the pattern would be a good part of a guard's time.
        if !text.contains('$') {
            return text.to_owned();
        }
        let value = |found: &Captures<'_>| {
            let (whole, [name]) = found.extract();
            self.get(name).map_or(whole.into(), OsStr::to_string_lossy).into_owned()
        };
        REFERENCE.replace_all(text, value).into_owned()
    }

    /// The path in a variable that its framework takes literally.
    pub(super) fn literal_path(&self, name: &str) -> Result<Option<PathBuf>, Error> {
        match self.get(name).map(Path::new) {
            Some(path) if path.starts_with("~") => Err(Error::invalid(
                format!("{name} is {}, and its framework does not take that ~ for your home", printable_path(path)),
                format!("Set {name} to an absolute path."),
            )),
            path => Ok(path.map(Path::to_owned)),
        }
    }

    /// The value of a variable that a setting refers to.
    ///
    /// An unset variable is an error. It may be set where the framework runs, so we cannot tell what the setting means.
    pub(super) fn require(&self, name: &str) -> Result<String, Error> {
        let value = self.get(name).and_then(OsStr::to_str).filter(|text| !text.contains(char::REPLACEMENT_CHARACTER));
        value.map(str::to_owned).ok_or_else(|| {
            let name = excerpt(name);
            Error::invalid(
                format!("a folder depends on the variable {name}, which is not set here, or is not UTF-8"),
                format!("Set {name} as it is set for the framework, or name the folder."),
            )
        })
    }
}

/// The assignments in a `.env` file, in order. A missing file has none.
pub(super) fn read_dotenv(file: &Path) -> Result<Vec<(String, String)>, Error> {
    // `.env` is also a common name for a Python environment.
    if fs::is_folder(file) {
        return Ok(Vec::new());
    }
    fs::load_or_default(file, MAX_SETTINGS_BYTES, |bytes| {
        check_size(bytes.len(), MAX_SETTINGS_BYTES, "a .env file")?;
        let assignment = |found: Captures<'_>| {
            let (_, [name, value]) = found.extract();
            (name.to_owned(), value.trim().to_owned())
        };
        Ok(ASSIGNMENT.captures_iter(&Encoding::EditedLossy.decode(bytes)?).map(assignment).collect())
    })
}

/// `Regex::replace_all`, with a replacement that can fail.
pub(super) fn substitute(
    text: &str,
    pattern: &Regex,
    replacement: impl Fn(&Captures<'_>) -> Result<String, Error>,
) -> Result<String, Error> {
    let (mut result, mut done) = (String::new(), 0);
    for found in pattern.captures_iter(text) {
        result += &text[done..found.get_match().start()];
        result += &replacement(&found)?;
        done = found.get_match().end();
    }
    Ok(result + &text[done..])
}

/// Puts `home` in place of a leading `~`.
pub(super) fn expand_home(path: &Path, home: &Path) -> PathBuf {
    path.strip_prefix("~").map_or_else(|_| path.to_owned(), |rest| home.join(rest))
}
