//! `state/migrate_to.txt`: where an agent asks to go.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use clawmark::{Code, Reason, text};

const FILE: &str = "migrate_to.txt";
const MAX_BYTES: u64 = 2 << 10;
const REDACTED: &str = "***";

/// Reads the request and removes it. `state` is the host's own copy, so the file cannot be a link.
pub(crate) fn take_destination(state: &Path) -> io::Result<Result<Option<String>, Reason>> {
    let file = state.join(FILE);
    if !file.is_file() {
        return Ok(Ok(None));
    }
    let mut bytes = Vec::new();
    File::open(&file)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    fs::remove_file(file)?;
    let request = text::decode(&bytes).ok().filter(|_| bytes.len() as u64 <= MAX_BYTES);
    Ok(match request.as_deref().map(str::trim) {
        Some("") => Ok(None),
        Some(word) if word.bytes().all(|byte| byte.is_ascii_graphic()) => Ok(Some(without_credentials(word))),
        _ => Err(Reason::new(Code::MigrationNotAllowed, "state/migrate_to.txt does not hold one address.")),
    })
}

/// Blanks a URL's user, password, query and fragment, since the address is written to the history and to reasons.
///
/// No peer's address has those parts, so the result is refused as the original would be. A URL parser would not
/// do here: it rejects or misreads a password with an unescaped `/`, `?` or `#`.
fn without_credentials(address: &str) -> String {
    let is_scheme = |scheme: &str| scheme.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let scheme_len = address.find("://").filter(|end| is_scheme(&address[..*end])).map_or(0, |end| end + "://".len());
    let (scheme, rest) = address.split_at(scheme_len);
    let (rest, query) = rest.split_at(rest.find(['?', '#']).unwrap_or(rest.len()));
    if query.contains('@') {
        return format!("{scheme}{REDACTED}@");
    }
    let rest = rest.rsplit_once('@').map_or_else(|| rest.to_owned(), |(_, host)| format!("{REDACTED}@{host}"));
    let query = query.get(..1).map(|mark| format!("{mark}{REDACTED}")).unwrap_or_default();
    format!("{scheme}{rest}{query}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_form_of_a_password_survives() {
        let cases = [
            ("https://kim:hush@claw.example/a", "https://***@claw.example/a"),
            ("kim:hush@claw.example:1", "***@claw.example:1"),
            ("http://kim:hu/s@h@claw.example", "http://***@claw.example"),
            ("kim:hu://sh@claw.example", "***@claw.example"),
            ("http://kim:hu?sh@claw.example", "http://***@"),
            ("http://claw.example/?password=hush", "http://claw.example/?***"),
            ("http://claw.example#hush", "http://claw.example#***"),
            ("https://claw.example:8/node/", "https://claw.example:8/node/"),
            ("[::1]:7777", "[::1]:7777"),
        ];
        for (asked, kept) in cases {
            assert_eq!(without_credentials(asked), kept);
        }
    }
}
