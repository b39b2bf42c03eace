//! Where a value ends in text that is not ASCII, and how the rules for ASCII can judge it.

use std::borrow::Cow;

/// Only keys are longer than this, and they are ASCII. The bound keeps a text full of labels cheap.
const MAX_DECODED_BYTES: usize = 128;

/// The start of `text` up to a space, a sentence's punctuation, or a script that is written without spaces.
pub(super) fn word(text: &[u8]) -> &[u8] {
    let ascii = super::leading(text, |byte| byte.is_ascii_graphic());
    &text[..ascii.len() + up_to(&text[ascii.len()..], |c| ends_a_clause(c) || is_cjk(c)).len()]
}

/// The start of `text` up to a space, if it is ASCII with a digit but for one or two characters in its middle. Those
/// would end a [`word`], but here they are more likely a part of it.
pub(super) fn interrupted_word(text: &[u8]) -> Option<&[u8]> {
    let whole = up_to(text, char::is_whitespace);
    let is_interrupted = (1..=2).contains(&whole.chars().filter(|c| !c.is_ascii()).count())
        && whole.starts_with(|c: char| c.is_ascii_alphabetic())
        && whole.ends_with(|c: char| c.is_ascii_alphanumeric())
        && whole.contains(|c: char| c.is_ascii_digit());
    is_interrupted.then_some(whole.as_bytes())
}

/// The start of `text` up to a space or a sentence's punctuation, if it has Chinese, Japanese or Korean in it.
pub(super) fn cjk_clause(text: &[u8]) -> Option<&str> {
    Some(up_to(text, |c| ends_a_clause(c) || "\"'`,;\\<|".contains(c))).filter(|clause| clause.contains(is_cjk))
}

/// Whether `text` begins with a word that makes the number before it a date, a length or a count.
pub(super) fn starts_with_a_unit(text: &[u8]) -> bool {
    up_to(text, ends_a_clause).starts_with(|first| "年月日号页位个個字文桁次回天秒分년월일자개".contains(first))
}

/// A value with an ASCII character of the same kind in place of each other one: `Kq£２` becomes `Kq#2`.
pub(super) fn to_ascii(value: &[u8]) -> Cow<'_, [u8]> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let stand_in = |c: char| match c {
        '！'..='～' => u8::try_from(u32::from(c) - FULL_WIDTH_OFFSET).unwrap_or(b'#'),
        _ if c.is_ascii() => c as u8,
        // Letters are spread over the alphabet, or a word would read as one repeated letter.
        _ if c.is_uppercase() => b"EATIN"[c as usize % 5],
        // Many scripts write their accents and vowels as marks, which Unicode does not count as letters.
        _ if c.is_alphabetic() || ('\u{300}'..'\u{2000}').contains(&c) => b"eatin"[c as usize % 5],
        _ => b'#',
    };
    if value.is_ascii() { value.into() } else { String::from_utf8_lossy(value).chars().map(stand_in).collect() }
}

fn up_to(text: &[u8], is_end: impl Fn(char) -> bool) -> &str {
    let unspaced = super::leading(&text[..text.len().min(MAX_DECODED_BYTES)], |byte| byte > b' ');
    let valid = unspaced.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    valid.split(is_end).next().unwrap_or_default()
}

fn ends_a_clause(c: char) -> bool {
    // Dashes, quotes and dots; arrows; the lines of boxes; and the punctuation of Chinese and Japanese.
    let is_punctuation = matches!(c, '\u{2000}'..='\u{206F}' | '←'..='⇿' | '─'..='╿' | '\u{3000}'..='\u{303F}');
    is_punctuation || c.is_whitespace() || c.is_control() || "«»，；：（）".contains(c)
}

/// Kana, Han and Hangul.
fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' | '\u{FF61}'..='\u{FFDC}')
}
