//! Files that are secret as a whole, known by their names or by how they begin.

use memchr::memmem;

const ENV_SAMPLES: [&str; 4] = ["example", "sample", "template", "dist"];

/// Names that are given to nothing but credentials, in lower case.
#[rustfmt::skip]
const CREDENTIAL_NAMES: &[&str] = &[
    ".git-credentials", ".netrc", "_netrc", ".pgpass", "token.pickle",
    // Cookie jars, and the sessions that browser automation saves.
    ".cookies", "cookie.jar", "cookie.txt", "cookie.json", "cookiejar", "cookiejar.txt", "cookie-jar.txt", "cookie_jar.txt",
    "auth-state.json", "auth_state.json", "browser-state.json", "browser_state.json",
    // Firefox.
    "key3.db", "key4.db", "logins.json", "logins-backup.json", "sessionstore.jsonlz4", "sessionstore-backups",
    "webappsstore.sqlite",
];

/// Suffixes of such names.
#[rustfmt::skip]
const CREDENTIAL_ENDINGS: &[&str] = &[
    ".p12", ".pfx", ".kdbx", ".har", ".binarycookies", ".indexeddb.leveldb", "cookies.jar", "cookies.json", "cookies.pkl",
    "cookies.pickle", "cookies.sqlite", "cookies.sqlite-wal", "cookies.txt", "storage-state.json", "storage_state.json",
    "storagestate.json",
];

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
/// A database's schema is looked for this far into its file.
const HEAD_BYTES: usize = 64 << 10;
/// The bytes of an Ed25519 PKCS#8 key that follow its DER sequence header and its version.
const DER_ED25519: &[u8] = b"\x30\x05\x06\x03\x2B\x65\x70\x04\x22";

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
    let mut folders = rooted.match_indices('/').map(|(end, _)| &rooted[..end]);
    path.to_ascii_lowercase().split('/').any(is_listed)
        || folders.any(|folder| PATH_ENDINGS.iter().any(|ending| folder.ends_with(ending)))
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
pub(super) fn is_session_store(head: &[u8]) -> bool {
    let has = |text: &str| memmem::find(&head[..head.len().min(HEAD_BYTES)], text.as_bytes()).is_some();
    match head {
        _ if head.starts_with(b"SQLite format 3\0") => LOGIN_TABLES.into_iter().any(has),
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
