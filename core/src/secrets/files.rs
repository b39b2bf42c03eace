//! Files that are secret as a whole. A name raises the suspicion, and the start of the file confirms it.

use encoding_rs::UTF_8;
use memchr::memmem;

use super::{detect, sqlite};
use crate::bundle::layout::folders_above;

/// A file is judged by this much of its start. The rest is searched like any other text.
pub(crate) const HEAD_BYTES: usize = 64 << 10;

const ENV_SAMPLES: [&str; 4] = ["example", "sample", "template", "dist"];

/// Names that are given to nothing but credentials, in lower case.
#[rustfmt::skip]
const CREDENTIAL_NAMES: &[&str] = &[
    ".git-credentials", ".netrc", "_netrc", ".pgpass", "token.pickle",
    // Firefox.
    "key3.db", "key4.db", "logins.json", "logins-backup.json", "sessionstore.jsonlz4", "sessionstore-backups",
    "webappsstore.sqlite",
];

/// Suffixes of such names.
#[rustfmt::skip]
const CREDENTIAL_ENDINGS: &[&str] = &[
    ".p12", ".pfx", ".kdbx", ".binarycookies", ".indexeddb.leveldb", "cookies.sqlite", "cookies.sqlite-wal",
];

/// The ends of the names that cookie jars and saved browser sessions usually have. So may a recipe or a test's fixture.
#[rustfmt::skip]
const SESSION_ENDINGS: &[&str] = &[
    ".har", ".cookies", "cookie.jar", "cookie.json", "cookie.txt", "cookiejar", "cookiejar.txt", "cookie-jar.txt",
    "cookie_jar.txt", "cookies.jar", "cookies.json", "cookies.pkl", "cookies.pickle", "cookies.txt", "auth-state.json",
    "auth_state.json", "browser-state.json", "browser_state.json", "storage-state.json", "storage_state.json",
    "storagestate.json",
];

/// A program that lies among credentials is no credential itself.
const PROGRAM_ENDINGS: &[&str] = &[
    ".cjs", ".go", ".java", ".js", ".jsx", ".mjs", ".php", ".ps1", ".py", ".pyi", ".rb", ".rs", ".swift", ".ts", ".tsx",
];

/// The ends of the names of fields that hold a credential.
const SECRET_FIELDS: &[&str] = &["auth", "key", "pass", "passwd", "password", "pwd", "secret", "token"];

/// Suffixes of the paths of credentials. Chromium's names are ordinary words, so these are case-sensitive.
#[rustfmt::skip]
const PATH_ENDINGS: &[&str] = &[
    "/Cookies-journal", "/Extension Cookies", "/Local State", "/Login Data", "/Login Data For Account", "/Default/Cookies",
    "/Network/Cookies", "/Default/Session Storage", "/Default/Web Data", "/Local Storage/leveldb", "/playwright/.auth",
];

/// A folder that has both names of a pair is a browser's profile, or holds such profiles.
const PROFILE_SIGNS: [[&str; 2]; 6] = [
    ["Local State", "Default"],
    ["Preferences", "Cookies"],
    ["Preferences", "Local Storage"],
    ["Preferences", "Login Data"],
    ["prefs.js", "cookies.sqlite"],
    ["prefs.js", "key4.db"],
];

/// The tables in which Chromium and Firefox keep cookies and passwords.
const LOGIN_TABLES: [&str; 4] = ["moz_cookies", "encrypted_value BLOB", "password_value BLOB", "nssPrivate"];
/// The bytes of an Ed25519 PKCS#8 key that follow its DER sequence header and its version.
const DER_ED25519: &[u8] = b"\x30\x05\x06\x03\x2B\x65\x70\x04\x22";

/// What a file with a suspicious name turns out to hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holding {
    /// Nothing that makes it secret as a whole.
    Harmless,
    /// A value that could as well be a password as a setting.
    Doubtful,
    Credentials,
}

impl Holding {
    /// Judges a file that begins with `head`, and whose `path` suggests credentials or a browser's session.
    pub(crate) fn of(path: &str, head: &[u8]) -> Self {
        let (text, ..) = UTF_8.decode(&head[..head.len().min(HEAD_BYTES)]);
        let is_binary = text.contains('\0') || is_session_store(head);
        if !is_binary && !text.contains(char::is_alphanumeric) {
            Self::Harmless
        } else if is_binary || is_credential_store(path) {
            Self::Credentials
        } else if ends_with_any(path, PROGRAM_ENDINGS) {
            Self::Harmless
        } else if detect::has_random_word(&text) || !detect::secrets(text.as_bytes()).is_empty() {
            Self::Credentials
        } else if may_be_session(path) {
            Self::Harmless
        } else if fields(&text).any(could_be_secret) {
            Self::Doubtful
        } else {
            Self::Harmless
        }
    }
}

/// The names and values in JSON, YAML, TOML or a plain list, without the placeholders. An item of a list has no name.
fn fields(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let fields = text.split(['\n', ',']).map(|field| field.rsplit_once([':', '=']).unwrap_or(("", field)));
    let bare = |part| str::trim_matches(part, |c: char| c.is_whitespace() || "\"'{}[]-".contains(c));
    fields.map(move |(name, value)| (bare(name), bare(value))).filter(|(_, value)| !detect::is_placeholder(value))
}

fn could_be_secret((name, value): (&str, &str)) -> bool {
    let is_set = !matches!(value, "" | "null" | "true" | "false");
    (is_set && ends_with_any(name, SECRET_FIELDS)) || detect::could_be_password(value)
}

fn ends_with_any(name: &str, endings: &[&str]) -> bool {
    let name = name.to_ascii_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}

/// Whether a file has a name that cookie jars and saved browser sessions often have.
pub(crate) fn may_be_session(path: &str) -> bool {
    ends_with_any(path, SESSION_ENDINGS)
}

/// Whether a path that suggests credentials is one where tools keep nothing else, as `.npmrc` is and `auth.json` is not.
pub(crate) fn is_credential_store(path: &str) -> bool {
    let is_hidden = path.split('/').any(|name| name.starts_with('.'));
    is_env(path) || is_credential_file(path) || (is_hidden && !may_be_session(path))
}

/// `.env`, `.env.local` and `prod.env`, but not `.env.example`.
pub(crate) fn is_env(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    let parts: Vec<&str> = name.split('.').collect();
    matches!(parts[..], ["", "env", ..] | [_, .., "env"]) && !parts.iter().any(|part| ENV_SAMPLES.contains(part))
}

/// Whether the name of this file, or of a folder above it, is one that only credentials and browser sessions have.
pub(crate) fn is_credential_file(path: &str) -> bool {
    let is_listed =
        |name: &str| CREDENTIAL_NAMES.contains(&name) || CREDENTIAL_ENDINGS.iter().any(|ending| name.ends_with(ending));
    let rooted = format!("/{path}/");
    path.to_ascii_lowercase().split('/').any(is_listed)
        || folders_above(&rooted).any(|folder| PATH_ENDINGS.iter().any(|ending| folder.ends_with(ending)))
}

/// Whether a folder is a browser's profile. `has` says whether it has an entry of some name.
pub(crate) fn is_browser_profile(has: impl Fn(&str) -> bool) -> bool {
    PROFILE_SIGNS.iter().any(|signs| signs.iter().all(|sign| has(sign)))
}

/// Whether a file that begins with `head` is a private key in a form other than PEM.
pub(super) fn is_key_file(head: &[u8]) -> bool {
    head.starts_with(b"PuTTY-User-Key-File-") || head.get(5..).is_some_and(|rest| rest.starts_with(DER_ED25519))
}

/// Whether a file that begins with `head` is a binary store of cookies or of a browser's passwords.
pub(crate) fn is_session_store(head: &[u8]) -> bool {
    let has = |text: &str| memmem::find(&head[..head.len().min(HEAD_BYTES)], text.as_bytes()).is_some();
    match head {
        _ if head.starts_with(sqlite::MAGIC) => LOGIN_TABLES.into_iter().any(has),
        // Safari's jar, and Chromium's saved tabs.
        [b'c', b'o', b'o', b'k', 0, 0, ..] | [b'S', b'N', b'S', b'S', _, 0, 0, 0, ..] => true,
        // A pickle of Python's own jar, or of Selenium's list.
        [0x80, 2..=5, ..] => has("http.cookiejar") || has("httpOnly"),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_env_files_from_their_samples() {
        for path in [".env", "code/.ENV", ".env.local", "state/prod.env"] {
            assert!(is_env(path), "{path}");
        }
        for path in [".env.example", "sample.env", "env", "code/env.py", ".environment", ".env/readme"] {
            assert!(!is_env(path), "{path}");
        }
    }
}
