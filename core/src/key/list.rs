//! Key lists: one key per line, `#` comments, and `revoked` before a key that must never be accepted again.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::PublicKey;
use crate::size::check_size;
use crate::{Error, text};

const REVOKED: &str = "revoked";
const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// Whether a key is trusted or revoked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// The key's signatures are accepted.
    Trusted,
    /// The key's signatures are never accepted, even if another line trusts it.
    Revoked,
}

/// One key of a list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct KeyEntry {
    /// The public key.
    pub key: PublicKey,
    /// Whether the key is trusted or revoked.
    pub standing: Standing,
    /// The comment on the key's line.
    pub comment: Option<String>,
}

/// Trusted and revoked keys. [`Self::to_bytes`] and `Display` write the file again, with its comments and order.
#[derive(Debug, Clone, Default)]
pub struct KeyList {
    lines: Vec<Line>,
    standings: BTreeMap<PublicKey, Standing>,
}

#[derive(Debug, Clone)]
struct Line {
    entry: Option<KeyEntry>,
    /// The comment after the key, or all of a line that has no key. It is kept as bytes, since it may not be UTF-8.
    raw_comment: Option<Vec<u8>>,
}

impl KeyList {
    /// The largest list that is read.
    pub const MAX_FILE_BYTES: usize = 16 << 20;

    /// Reads a list from its bytes.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        check_size(bytes.len(), Self::MAX_FILE_BYTES, "a key list")?;
        // Keys are ASCII, so a comment in a legacy encoding is harmless. Only UTF-16 has to be decoded first.
        let decoded = bytes.contains(&0).then(|| text::decode(bytes)).transpose()?;
        check_no_hidden_revocation(bytes)?;
        let bytes = decoded.as_deref().map_or(bytes.strip_prefix(BOM).unwrap_or(bytes), str::as_bytes);
        let lines = bytes.split_inclusive(|byte| *byte == b'\n').flat_map(|line| {
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            line.strip_suffix(b"\r").unwrap_or(line).split(|byte| *byte == b'\r')
        });
        let mut list = Self::default();
        for (index, line) in lines.enumerate() {
            list.push(Line::parse(line).map_err(|error| error.at_line(index + 1))?);
        }
        Ok(list)
    }

    /// The file, in UTF-8. A comment that was read in another code page keeps its bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.lines.iter().flat_map(Line::to_bytes).collect()
    }

    /// Whether the key is trusted or revoked, or `None` if it is not listed.
    pub fn standing(&self, key: &PublicKey) -> Option<Standing> {
        self.standings.get(key).copied()
    }

    /// The keys, in the order of the file.
    pub fn entries(&self) -> impl Iterator<Item = &KeyEntry> {
        self.lines.iter().filter_map(|line| line.entry.as_ref())
    }

    /// Trusts a key, or changes the comment of one that is listed. Fails for a weak, invalid or revoked key.
    pub fn trust(&mut self, key: PublicKey, comment: Option<&str>) -> Result<(), Error> {
        if !key.is_sound() {
            return Err(Error::invalid(format!("{key} is not a usable Ed25519 key"), "Copy it again from its owner."));
        }
        if self.standing(&key) == Some(Standing::Revoked) {
            return Err(Error::invalid(format!("{key} is revoked"), "If that was a mistake, remove the key first."));
        }
        self.set(key, Standing::Trusted, comment);
        Ok(())
    }

    /// Marks a key as revoked, whether or not it was listed.
    pub fn revoke(&mut self, key: PublicKey, comment: Option<&str>) {
        self.set(key, Standing::Revoked, comment);
    }

    /// Removes a key, and returns whether it was trusted or revoked.
    pub fn remove(&mut self, key: &PublicKey) -> Option<Standing> {
        self.lines.retain(|line| line.entry.as_ref().is_none_or(|entry| entry.key != *key));
        self.standings.remove(key)
    }

    fn set(&mut self, key: PublicKey, standing: Standing, comment: Option<&str>) {
        // A line break in a comment would start a line of its own, and could trust another key.
        let comment = comment.map(|comment| text::printable(comment.trim()).into_owned());
        if self.standings.insert(key, standing).is_none() {
            self.lines.push(Line::of_key(key, standing));
        }
        for line in &mut self.lines {
            if let Some(entry) = &mut line.entry
                && entry.key == key
            {
                entry.standing = standing;
                entry.comment = comment.clone().or(entry.comment.take());
                line.raw_comment = comment.clone().map(String::into_bytes).or(line.raw_comment.take());
            }
        }
    }

    fn push(&mut self, line: Line) {
        if let Some(entry) = &line.entry {
            let standing = self.standings.entry(entry.key).or_insert(entry.standing);
            *standing = entry.standing.max(*standing);
        }
        self.lines.push(line);
    }
}

/// Fails if a revocation was appended in UTF-8 to a UTF-16 file. It would decode as other characters, and be ignored.
pub(crate) fn check_no_hidden_revocation(file: &[u8]) -> Result<(), Error> {
    let has_utf8_revocation = || file.windows(REVOKED.len()).any(|word| word.eq_ignore_ascii_case(REVOKED.as_bytes()));
    if file.contains(&0) && has_utf8_revocation() {
        return Err(Error::invalid("the file mixes UTF-8 and UTF-16, as PowerShell's `>>` does", "Save it as UTF-8."));
    }
    Ok(())
}

impl Line {
    fn of_key(key: PublicKey, standing: Standing) -> Self {
        Self { entry: Some(KeyEntry { key, standing, comment: None }), raw_comment: None }
    }

    fn parse(line: &[u8]) -> Result<Self, Error> {
        let mut parts = line.splitn(2, |byte| *byte == b'#');
        let (content, raw_comment) =
            (&*readable(parts.next().unwrap_or_default()), parts.next().map(<[u8]>::trim_ascii));
        // Concatenated files can have a byte order mark in the middle, and pasted keys can have a zero-width space.
        let is_gap = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}');
        let words: Vec<&str> = content.split(is_gap).filter(|word| !word.is_empty()).collect();
        let (standing, key) = match words[..] {
            [] => return Ok(Self { entry: None, raw_comment: Some(line.to_vec()) }),
            [key] => (Standing::Trusted, key),
            [first, key] if first.eq_ignore_ascii_case(REVOKED) => (Standing::Revoked, key),
            _ => return Err(Self::invalid(content, "Write one key per line, and start anything after it with `#`.")),
        };
        let key = key.parse().map_err(|_| Self::invalid(content, "A key is `ed25519:` and 64 hex digits."))?;
        let comment = raw_comment.map(|raw_comment| readable(raw_comment).trim().to_owned());
        Ok(Self { entry: Some(KeyEntry { key, standing, comment }), raw_comment: raw_comment.map(<[u8]>::to_vec) })
    }

    fn to_bytes(&self) -> Vec<u8> {
        let key = self.entry.as_ref().map(|KeyEntry { key, standing, .. }| {
            let mark = if self.raw_comment.is_some() { "  # " } else { "" };
            if *standing == Standing::Revoked { format!("{REVOKED} {key}{mark}") } else { format!("{key}{mark}") }
        });
        [key.unwrap_or_default().as_bytes(), self.raw_comment.as_deref().unwrap_or_default(), b"\n"].concat()
    }

    /// The error never quotes the line, which could be part of a private key that was given by mistake.
    fn invalid(content: &str, usual_hint: &str) -> Error {
        let hint = if content.contains("-----BEGIN") {
            "This is a PEM file, not a key list. `clawmark key show FILE` prints the line to list."
        } else {
            usual_hint
        };
        Error::invalid("this line is not a public key", hint)
    }
}

/// Part of a line as text. What is not UTF-8 is taken for Latin-1, as release 0.1.0 took it.
fn readable(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| encoding_rs::mem::decode_latin1(bytes), Cow::Borrowed)
}

impl FromIterator<PublicKey> for KeyList {
    fn from_iter<I: IntoIterator<Item = PublicKey>>(keys: I) -> Self {
        let mut list = Self::default();
        for key in keys {
            list.push(Line::of_key(key, Standing::Trusted));
        }
        list
    }
}

impl<const N: usize> From<[PublicKey; N]> for KeyList {
    fn from(keys: [PublicKey; N]) -> Self {
        keys.into_iter().collect()
    }
}

impl fmt::Display for KeyList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| {
            line.to_bytes().split_inclusive(|byte| *byte == b'#').try_for_each(|part| f.write_str(&readable(part)))
        })
    }
}
