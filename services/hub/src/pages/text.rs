//! Showing untrusted text so that a reader sees every character in it.

use std::ops::Range;

use maud::{Render, html};

/// Text in which each invisible or direction-changing character is replaced by a mark that names it.
pub(crate) struct Plain<'a>(pub(crate) &'a str);

impl Render for Plain<'_> {
    fn render_to(&self, out: &mut String) {
        let mut rest = self.0;
        while let Some(start) = find_hidden(rest) {
            rest[..start].render_to(out);
            let len = rest[start..]
                .char_indices()
                .find(|(at, _)| !is_hidden_at(rest, start + at))
                .map_or(rest.len() - start, |(at, _)| at);
            html! { mark.hidden { (describe(&rest[start..start + len])) } }.render_to(out);
            rest = &rest[start + len..];
        }
        rest.render_to(out);
    }
}

pub(crate) fn count_hidden(text: &str) -> usize {
    count_hidden_in(text, 0..text.len())
}

/// Counts only within `part`. The rest of the text is context for the characters at its ends.
pub(crate) fn count_hidden_in(text: &str, part: Range<usize>) -> usize {
    let unusual = text[part.clone()].char_indices().filter(|(_, character)| !matches!(character, ' '..='~'));
    unusual.filter(|(at, _)| is_hidden_at(text, part.start + at)).count()
}

fn find_hidden(text: &str) -> Option<usize> {
    text.char_indices().map(|(at, _)| at).find(|at| is_hidden_at(text, *at))
}

/// Whether the character at `at` is hidden. Line ends and tabs are not. Nor are the selector and the joiner inside an
/// emoji, or the non-joiner inside a Persian word.
fn is_hidden_at(text: &str, at: usize) -> bool {
    let is_symbol = |character| {
        matches!(character, '\u{2190}'..='\u{2BFF}' | '\u{1F000}'..='\u{1FAFF}') || "©®‼⁉™ℹ〰〽㊗㊙".contains(character)
    };
    let is_arabic = |character| matches!(character, '\u{620}'..='\u{6D3}');
    let is_between = |kind: &dyn Fn(char) -> bool| {
        text[..at].trim_end_matches('\u{FE0F}').ends_with(kind) && text[at..].chars().nth(1).is_some_and(kind)
    };
    match text[at..].chars().next() {
        None | Some('\n' | '\t') => false,
        Some('\r') => !text[at..].starts_with("\r\n"),
        Some('\u{FE0F}') => !text[..at].ends_with(is_symbol) && !text[at..].starts_with("\u{FE0F}\u{20E3}"),
        Some('\u{200C}') => !is_between(&is_arabic),
        Some('\u{200D}') => !is_between(&is_symbol),
        Some(character) => clawmark::text::is_hidden(character) || is_ignorable(character),
    }
}

/// The rest of what Unicode lets a renderer draw as nothing, and the blank braille cell.
fn is_ignorable(character: char) -> bool {
    matches!(character,
        '\u{34F}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}' | '\u{180B}'..='\u{180F}' | '\u{2800}' | '\u{3164}'
        | '\u{FE00}'..='\u{FE0F}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFF8}' | '\u{1BCA0}'..='\u{1BCA3}'
        | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
}

/// Describes hidden characters. Tag characters mirror ASCII and a model can read them, so their text is shown.
fn describe(run: &str) -> String {
    const NAMED: usize = 6;
    let untagged = |character: char| {
        char::from_u32(u32::from(character).checked_sub(0xE0000)?).filter(|c| (' '..='~').contains(c))
    };
    let said: String = run.chars().filter_map(untagged).collect();
    if !said.is_empty() {
        return format!("hidden text: {said}");
    }
    let names: Vec<_> = run.chars().take(NAMED).map(|character| format!("U+{:04X}", u32::from(character))).collect();
    let more = run.chars().count().saturating_sub(NAMED);
    names.join(" ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        Plain(text).render().into_string().replace("<mark class=\"hidden\">", "[").replace("</mark>", "]")
    }

    #[test]
    fn what_cannot_be_seen_is_named() {
        assert_eq!(shown("a\u{202E}\u{200B}<b>\rc\u{3164}"), "a[U+202E U+200B]&lt;b&gt;[U+000D]c[U+3164]");
        assert_eq!(shown("ok\u{E003C}\u{E0069}\u{E003E}"), "ok[hidden text: &lt;i&gt;]");
        assert_eq!(shown("❤\u{FE0F}\u{FE0F}a\u{FE0F}"), "❤\u{FE0F}[U+FE0F]a[U+FE0F]");
    }

    #[test]
    fn ordinary_text_is_left_alone() {
        assert_eq!(
            count_hidden(
                "tab\tline\r\nשלום 蟹 é ❤\u{FE0F} 👩\u{200D}💻 ❤\u{FE0F}\u{200D}🔥 1\u{FE0F}\u{20E3} ™\u{FE0F} می\u{200C}رود\n"
            ),
            0
        );
        assert_eq!(count_hidden("a\u{200D}💻\u{200D}b 👩\u{200D}\u{200D}💻"), 4);
    }
}
