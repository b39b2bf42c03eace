//! Text as people save it, and text that is safe to show them.

use std::borrow::Cow;
use std::fmt::{self, Write as _};
use std::path::Path;

use encoding_rs::UTF_8;

use crate::Error;

/// How much of an outside value a message repeats.
const QUOTED_CHARS: usize = 200;

/// Reads a file that people edit: UTF-8, or UTF-16 that begins with a byte order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    Ok(Encoding::Edited.decode(bytes)?)
}

/// Which encodings a kind of file may have.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Encoding {
    /// UTF-8, or the UTF-16 that a byte order mark announces. For files that people edit.
    Edited,
    /// As `Edited`, but a bad byte becomes U+FFFD. For files in which only ASCII has a meaning.
    EditedLossy,
    /// UTF-8 alone. For signed documents, which every implementation must read alike.
    Utf8,
}

impl Encoding {
    /// The text, without its byte order mark.
    pub(crate) fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>, DecodeError> {
        let (text, had_errors) = match self {
            Self::Edited | Self::EditedLossy => {
                let (text, _, had_errors) = UTF_8.decode(bytes);
                (text, had_errors && matches!(self, Self::Edited))
            }
            Self::Utf8 => UTF_8.decode_with_bom_removal(bytes),
        };
        let error = |problem, offset| DecodeError { problem, line: line_at(text.as_bytes(), offset) };
        // Zero bytes are valid UTF-8, so without this check UTF-16 with no mark would be misread and not refused.
        if let Some(offset) = text.find('\0') {
            return Err(error("it has a zero byte, so it is binary or holds UTF-16, and not UTF-8 text", offset));
        }
        if had_errors {
            return Err(error("it is not UTF-8 text", text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default()));
        }
        Ok(text)
    }
}

/// Why some bytes are not text.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct DecodeError {
    pub(crate) problem: &'static str,
    /// The line of the first bad byte, counted from 1.
    pub(crate) line: usize,
}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        Self::invalid(error.problem, "Save the file as UTF-8.").at_line(error.line)
    }
}

/// The line, counted from 1, that holds the byte at `offset`.
pub(crate) fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &bytes[..offset.min(bytes.len())]).count()
}

/// Lines ended by LF, CRLF or a lone CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Whether a character can steer a terminal, reorder what is around it, or pass unseen.
pub fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{AD}' | '\u{61C}' | '\u{180E}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}'
            | '\u{2060}'..='\u{206F}' | '\u{FEFF}' | '\u{FFF9}'..='\u{FFFB}' | '\u{E0000}'..='\u{E007F}')
}

/// The text with control, direction-changing and invisible characters spelt out, as in `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    replace(text, is_hidden, |out, character| out.extend(character.escape_default()))
}

/// [`printable`] for a path.
pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// The same JSON document, with the characters that [`printable`] spells out written as escapes.
pub fn printable_json(json: &str) -> Cow<'_, str> {
    // Raw characters below a space can only be the layout between tokens.
    escape_json(json, |character| character > ' ' && is_hidden(character))
}

/// Escapes characters of a JSON document. `escaped` may only pick ones that occur inside strings.
pub(crate) fn escape_json(json: &str, escaped: impl Fn(char) -> bool) -> Cow<'_, str> {
    replace(json, escaped, |out, character| {
        for unit in character.encode_utf16(&mut [0; 2]) {
            let _ = write!(out, "\\u{unit:04x}");
        }
    })
}

fn replace(text: &str, picked: impl Fn(char) -> bool, spell: impl Fn(&mut String, char)) -> Cow<'_, str> {
    if !text.contains(&picked) {
        return text.into();
    }
    let mut out = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        if picked(character) { spell(&mut out, character) } else { out.push(character) }
    }
    out.into()
}

/// An outside value as a message repeats it: printable, and cut short if it is long.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

/// A limit in bytes, shown in the largest binary unit that divides it.
pub(crate) struct Size(pub(crate) u64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [(30, "GiB"), (20, "MiB"), (10, "KiB")];
        let (shift, unit) =
            units.into_iter().find(|(shift, _)| self.0.trailing_zeros() >= *shift).unwrap_or((0, "bytes"));
        write!(f, "{} {unit}", self.0 >> shift)
    }
}

/// The `N` bytes of a text such as `sha256:<hex>`, in either letter case.
pub(crate) fn prefixed_hex<const N: usize>(text: &str, prefix: &str) -> Option<[u8; N]> {
    let (start, digits) = text.split_at_checked(prefix.len())?;
    let mut bytes = [0; N];
    (start.eq_ignore_ascii_case(prefix) && hex::decode_to_slice(digits, &mut bytes).is_ok()).then_some(bytes)
}

/// The reverse, in lower case, for at most 64 bytes.
pub(crate) fn write_prefixed_hex(f: &mut fmt::Formatter<'_>, prefix: &str, bytes: &[u8]) -> fmt::Result {
    let digits = &mut [0; 128][..bytes.len() * 2];
    hex::encode_to_slice(bytes, digits).map_err(|_| fmt::Error)?;
    f.write_str(prefix)?;
    f.write_str(str::from_utf8(digits).map_err(|_| fmt::Error)?)
}

/// Gives a type with `Display` and `FromStr` the form of a string in `Debug`, serde and schemas.
macro_rules! string_form {
    ($type:ident, $($schema:tt)*) => {
        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({self})", stringify!($type))
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", $($schema)* })
            }
        }
    };
}
pub(crate) use string_form;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_what_editors_and_shells_save() {
        let little: Vec<u8> = "a é\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = "a é\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
        let saved = [
            "\u{feff}a é\n".as_bytes().to_vec(),
            [b"\xFF\xFE", &little[..]].concat(),
            [b"\xFE\xFF", &big[..]].concat(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).unwrap(), "a é\n");
        }
    }

    #[test]
    fn names_the_line_of_a_bad_byte() {
        let line = |bytes| Encoding::Edited.decode(bytes).unwrap_err().line;
        assert_eq!(line(b"one\ntwo\nthr\xE9e"), 3);
        assert_eq!(line(b"\xFF\xFEa\0\n\0b"), 2);
    }

    #[test]
    fn utf16_without_a_mark_is_refused_and_never_misread() {
        for encoding in [Encoding::Edited, Encoding::EditedLossy, Encoding::Utf8] {
            assert!(encoding.decode(b"a\0\n\0").unwrap_err().problem.contains("UTF-16"));
        }
    }

    #[test]
    fn a_signed_document_is_utf8_alone() {
        assert_eq!(Encoding::Utf8.decode("\u{feff}é".as_bytes()).unwrap(), "é");
        assert!(Encoding::Utf8.decode(b"\xFF\xFEa\0").is_err());
    }

    #[test]
    fn spells_out_what_a_terminal_would_obey() {
        assert_eq!(printable("a\u{1b}[2J\u{9b}\u{202e}é\n"), r"a\u{1b}[2J\u{9b}\u{202e}é\n");
    }

    #[test]
    fn printable_json_is_the_same_document() {
        let document = serde_json::json!({"name": "\u{9b}\u{7f}\u{e0041}é"});
        let pretty = serde_json::to_string_pretty(&document).unwrap();
        let shown = printable_json(&pretty);
        assert!(shown.contains(r"\u009b\u007f\udb40\udc41é"), "{shown}");
        assert_eq!(serde_json::from_str::<serde_json::Value>(&shown).unwrap(), document);
    }
}
