//! Making untrusted text safe to print.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::path::Path;

/// The most characters of an untrusted value that a message quotes.
const QUOTED_CHARS: usize = 200;

/// Whether a character can control a terminal, reorder the text around it, or be invisible.
pub fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{AD}' | '\u{61C}' | '\u{180E}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}'
            | '\u{2060}'..='\u{206F}' | '\u{FEFF}' | '\u{FFF9}'..='\u{FFFB}' | '\u{E0000}'..='\u{E007F}')
}

/// Escapes control, direction-changing and invisible characters, as in `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    replace(text, is_hidden, |out, character| out.extend(character.escape_default()))
}

/// Like [`printable`] for one line of a text that a person must judge. It also spells out the characters that only modify
/// their neighbour or leave a blank, since a run of those can carry a message for a model.
pub fn reveal(line: &str) -> String {
    let (mut shown, mut previous) = (String::with_capacity(line.len()), ' ');
    for character in line.chars() {
        let is_invisible = match character {
            // One of these after a symbol makes it an emoji.
            '\u{FE0E}' | '\u{FE0F}' => {
                previous.is_ascii() || previous.is_alphanumeric() || ('\u{FE00}'..='\u{FE0F}').contains(&previous)
            }
            '\u{34F}'
            | '\u{115F}'
            | '\u{1160}'
            | '\u{17B4}'
            | '\u{17B5}'
            | '\u{180B}'..='\u{180F}'
            | '\u{2800}'
            | '\u{3164}'
            | '\u{FE00}'..='\u{FE0D}'
            | '\u{FFA0}'
            | '\u{1BCA0}'..='\u{1BCA3}'
            | '\u{1D173}'..='\u{1D17A}'
            | '\u{E0080}'..='\u{E0FFF}' => true,
            _ => character != '\t' && is_hidden(character),
        };
        if is_invisible {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
        previous = character;
    }
    shown
}

/// [`printable`] for a path.
pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// A path as it can be pasted into a shell.
pub fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c)) {
        text.into_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// Like [`printable`] for a JSON document. It uses JSON's own escapes, so the document's value stays the same.
pub fn printable_json(json: &str) -> Cow<'_, str> {
    // In JSON, unescaped control characters can only be whitespace between tokens.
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

/// Prepares an untrusted value for a message: makes it printable, and truncates it if it is long.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spells_out_what_a_terminal_would_obey() {
        assert_eq!(printable("a\u{1b}[2J\u{9b}\u{202e}é\n"), r"a\u{1b}[2J\u{9b}\u{202e}é\n");
    }

    #[test]
    fn reveals_a_message_in_variation_selectors_and_leaves_an_emoji_alone() {
        assert_eq!(reveal("⚠\u{fe0f}\tcafé"), "⚠\u{fe0f}\tcafé");
        assert_eq!(reveal("a\u{fe0f}\u{e0141}\u{3164}\r"), r"a\u{fe0f}\u{e0141}\u{3164}\r");
        assert_eq!(reveal("⚠\u{fe0f}\u{fe0e}"), "⚠\u{fe0f}\\u{fe0e}");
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
