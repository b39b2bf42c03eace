//! Finds likely secrets in text.
//!
//! Every rule names some literal *triggers*, such as `ghp_` or `password`. One pass over the text finds them all, and a
//! rule reads only the bytes around its own. Nothing is built until the first search, and a rule's regular expression
//! is compiled only when some text needs it.

mod chance;
mod contexts;
mod labels;
mod password;
mod prefilter;
mod private_key;
mod script;
mod seed_phrase;
mod table;
mod tokens;
mod value;

use std::fmt::Write;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use regex::bytes::{Regex, RegexBuilder};

use prefilter::{Literal, Prefilter};
pub(super) use private_key::find_all as private_keys;

/// No rule reads further than this before its trigger.
pub(super) const LOOK_BEHIND: usize = 4 << 10;
/// No secret is longer than this, with its label. The longest are private keys.
pub(super) const LOOK_AHEAD: usize = 16 << 10;

/// A likely secret.
pub(super) struct Secret {
    pub(super) span: Range<usize>,
    /// What it looks like, such as "a GitHub token".
    pub(super) what: &'static str,
}

/// The likely secrets in `text`, in the order of their starts. They may overlap.
pub(super) fn secrets(text: &[u8]) -> Vec<Secret> {
    let mut found = private_keys(text);
    TRIGGERS.search(text, |trigger, rule| {
        let hit = Hit { text, trigger };
        found.extend(match rule {
            Rule::Token(format) => format.read(&hit),
            Rule::Context(context) => context.read(&hit),
            Rule::Label(label) => label.read(&hit),
            Rule::SeedPhrase => seed_phrase::read(&hit),
        });
        if let Rule::Label(label) = rule {
            found.extend(table::column(&hit).filter_map(|cell| label.read_cell(&hit, cell)));
        }
    });
    found.sort_by_key(|secret| secret.span.start);
    found
}

/// Whether a text has a long random word outside any address, which in a file named for credentials needs no label.
pub(super) fn has_random_word(text: &str) -> bool {
    let fields = text.split(|c: char| c.is_whitespace() || "\"'".contains(c)).filter(|field| !field.contains("://"));
    let mut words = fields.flat_map(|field| field.split(|c: char| !c.is_ascii_alphanumeric() && !"_-+/%".contains(c)));
    words.any(|word| word.len() >= 16 && value::is_key(word.as_bytes()))
}

/// Whether a value would be taken for a password if it had a label and quotes.
pub(super) fn could_be_password(value: &str) -> bool {
    password::is_password(value.as_bytes(), true) || (value.len() >= 6 && password::is_pin(value.as_bytes()))
}

/// Whether a value only marks the place of a secret.
pub(super) fn is_placeholder(value: &str) -> bool {
    password::is_placeholder(value.as_bytes()) || password::is_code(value.as_bytes())
}

#[derive(Clone, Copy)]
enum Rule {
    Token(&'static tokens::Format),
    Context(&'static contexts::Context),
    Label(labels::Label),
    SeedPhrase,
}

static TRIGGERS: LazyLock<Prefilter<Rule>> = LazyLock::new(|| {
    let tokens = tokens::FORMATS.iter().map(|format| (Rule::Token(format), format.prefixes));
    let contexts = contexts::CONTEXTS.iter().map(|context| (Rule::Context(context), context.triggers));
    let labels = labels::LABELS.iter().map(|&(label, words)| (Rule::Label(label), words));
    let rules = tokens.chain(contexts).chain(labels).chain([(Rule::SeedPhrase, seed_phrase::LABELS)]);
    let literals = rules.flat_map(|(rule, words)| {
        let ignores_case = !matches!(rule, Rule::Token(_));
        words.iter().copied().flat_map(spellings).map(move |text| Literal { text, ignores_case, meaning: rule })
    });
    Prefilter::new(literals.collect())
});

/// The word itself and, unless it is ASCII, the `\uXXXX` escapes in which many JSON writers store it.
fn spellings(word: &str) -> impl Iterator<Item = String> {
    let escape = |mut escaped: String, unit: u16| {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => escaped.push(byte.into()),
            _ => write!(escaped, "\\u{unit:04x}").expect("a write to a string does not fail"),
        }
        escaped
    };
    std::iter::once(word.to_owned()).chain((!word.is_ascii()).then(|| word.encode_utf16().fold(String::new(), escape)))
}

/// A trigger that was found in a text.
struct Hit<'a> {
    text: &'a [u8],
    trigger: Range<usize>,
}

impl<'a> Hit<'a> {
    /// Long enough for the longest tokens, and short enough that a text full of triggers stays cheap to search.
    const REACH: usize = 4 << 10;

    fn before(&self) -> &'a [u8] {
        &self.text[self.trigger.start.saturating_sub(LOOK_BEHIND)..self.trigger.start]
    }

    /// The trigger as the text spells it.
    fn word(&self) -> &'a [u8] {
        &self.text[self.trigger.clone()]
    }

    fn after(&self) -> &'a [u8] {
        &self.text[self.trigger.end..self.text.len().min(self.trigger.end + Self::REACH)]
    }

    /// Whether no letter or digit comes directly before the trigger. The `n` of an escaped line break does not count,
    /// nor does a byte that follows a control byte or one beyond ASCII, as a string's length does in a pickle.
    fn starts_a_word(&self) -> bool {
        match self.before() {
            [.., b'\\' | 0..9 | 14..32 | 127.., _] | [.., b'%', b'2' | b'3', _] | [] => true,
            [.., last] => !last.is_ascii_alphanumeric() && *last != b'+',
        }
    }

    /// `value` must be a slice of the text.
    fn secret(&self, value: &[u8], what: &'static str) -> Secret {
        let start = value.as_ptr().addr() - self.text.as_ptr().addr();
        Secret { span: start..start + value.len(), what }
    }
}

/// An ASCII regular expression that matches at the start of a text, and is compiled at its first use.
struct Pattern {
    source: &'static str,
    compiled: OnceLock<Regex>,
}

impl Pattern {
    const fn new(source: &'static str) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    /// The last group that took part in the match, or else the whole match.
    fn find<'t>(&self, text: &'t [u8]) -> Option<&'t [u8]> {
        let compile = || RegexBuilder::new(&format!("^(?:{})", self.source)).unicode(false).build();
        let regex = self.compiled.get_or_init(|| compile().expect("the pattern is valid"));
        // Most triggers are ordinary words, and a plain match is much cheaper than one with groups.
        let groups = regex.is_match(text).then(|| regex.captures(text))??;
        groups.iter().flatten().last().map(|group| group.as_bytes())
    }
}

/// The longest prefix of `text` whose bytes all match.
fn leading(text: &[u8], is_wanted: impl Fn(u8) -> bool) -> &[u8] {
    &text[..text.iter().take_while(|&&byte| is_wanted(byte)).count()]
}

/// The longest suffix of `text` whose bytes all match.
fn trailing(text: &[u8], is_wanted: impl Fn(u8) -> bool) -> &[u8] {
    &text[text.len() - text.iter().rev().take_while(|&&byte| is_wanted(byte)).count()..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_compiles_and_needs_some_text() {
        let tokens = tokens::FORMATS.iter().map(|format| &format.rest);
        for pattern in tokens.chain(contexts::CONTEXTS.iter().map(|context| &context.rest)) {
            assert_eq!(pattern.find(b""), None, "{}", pattern.source);
        }
    }
}
