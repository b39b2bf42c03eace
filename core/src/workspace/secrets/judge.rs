//! Whether what a pattern matched is a secret, or only stands where one might.

use regex::bytes::Captures;

use super::rules::{HARMLESS_KEYS, HARMLESS_TOKENS, STAND_INS, TALK_OF_PASSWORDS};

pub(super) struct Match<'a> {
    pub(super) groups: &'a Captures<'a>,
    pub(super) value: &'a [u8],
    /// The pattern matched the value and nothing more.
    pub(super) is_whole: bool,
    pub(super) before: &'a [u8],
}

/// Says what a match is, if it is a secret. It is given what the pattern is meant to find.
pub(super) type Judge = fn(&Match<'_>, &'static str) -> Option<&'static str>;

pub(super) fn shape(found: &Match<'_>, what: &'static str) -> Option<&'static str> {
    ((!found.is_whole || begins_a_word(found.before)) && is_mixed(found.value)).then_some(what)
}

pub(super) fn address(found: &Match<'_>, what: &'static str) -> Option<&'static str> {
    let is_a_word_for_it = ["pass", "password", "passwd", "secret", "token", "postgres"]
        .iter()
        .any(|word| found.value.eq_ignore_ascii_case(word.as_bytes()));
    (!is_a_word_for_it && !is_indirect(found.value)).then_some(what)
}

pub(super) fn carried(found: &Match<'_>, what: &'static str) -> Option<&'static str> {
    (is_random(found.value) && !is_indirect(found.value)).then_some(what)
}

pub(super) fn assignment(found: &Match<'_>, what: &'static str) -> Option<&'static str> {
    let (name, joint, is_quoted) = (&found.groups[1], &found.groups[2], found.groups.get(3).is_some());
    let (value, qualifier) = (trim_sentence(found.value), last_word(found.before));
    let is_option = qualifier.starts_with(b"-");
    if (is_indirect(value) && !is_literal(value, is_quoted)) || (joint == b" " && !is_option) {
        return None;
    }
    let is_variable = joint == b"=" && !name.iter().any(u8::is_ascii_lowercase);
    let is_named = |word: &str| name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()));
    if is_named("pass") || is_named("pwd") {
        let is_plain = matches!(joint, b":=" | b"=>" | b":" | b"=") || joint.eq_ignore_ascii_case(b"is ");
        // `FIRST_PASS=complete` and a row of a table say too little for just any word to count.
        let is_given = (is_quoted || is_variable) && is_plain && name.len() > "pass".len();
        return is_password(value, is_given).then_some("a password");
    }
    let (is_token, is_bare_word) = (is_named("token"), qualifier.is_empty() && !is_variable);
    let is_string = found.groups.get(3).is_some_and(|quote| quote.as_bytes() != b"`");
    let is_harmless = match is_token {
        true => has_any(qualifier, HARMLESS_TOKENS) || is_id(value, is_bare_word, is_string),
        false => name == b"KEY" && has_any(qualifier, HARMLESS_KEYS),
    };
    (value.len() >= 16 && is_random(value) && !is_harmless).then_some(if is_token { "a token" } else { what })
}

fn is_password(value: &[u8], is_given: bool) -> bool {
    let word = value.strip_suffix(b"!").unwrap_or(value);
    let has_letter = word.iter().any(u8::is_ascii_alphabetic);
    let is_odd = word.iter().any(|byte| byte.is_ascii_digit() || b"!@#%^&*".contains(byte));
    let is_given = is_given && value.len() >= 8 && !has_any(value, &["pass", "secret", "_"]);
    let is_likely = (has_letter && is_odd) || is_given || (value.len() >= 12 && is_random(value));
    value.len() >= 6 && is_likely && !has_any(value, TALK_OF_PASSWORDS)
}

/// What notes call a token: a coin's address, or after the bare word a UUID or a hash. Settings quote theirs.
fn is_id(value: &[u8], is_bare_word: bool, is_string: bool) -> bool {
    let digits = value.iter().filter(|byte| byte.is_ascii_hexdigit()).count();
    let dashes = memchr::memchr_iter(b'-', value).count();
    match (value.len() - digits - dashes, digits, dashes) {
        (1, 41, 0) => value.starts_with(b"0x"),
        (0, 32, 4) => is_bare_word,
        (0, 32 | 40 | 64, 0) => is_bare_word && !is_string,
        _ => false,
    }
}

fn last_word(text: &[u8]) -> &[u8] {
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    &text[text.len() - text.iter().rev().take(64).take_while(is_in_word).count()..]
}

/// Noise that merely begins like a path or a variable, or has a bracket in it.
fn is_literal(value: &[u8], is_quoted: bool) -> bool {
    let has_all_kinds =
        [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase].iter().all(|kind| value.iter().any(kind));
    let lacks = |marks: &[u8]| !value.iter().any(|byte| marks.contains(byte));
    let is_one_piece = (is_quoted && lacks(b"/")) || (longest_run(value) >= 16 && lacks(b"(["));
    has_all_kinds && is_random(value) && is_one_piece && lacks(b"._{:") && !has_any(value, STAND_INS)
}

/// Inside JSON a line may end with the letter of an escape, and inside a database with any byte.
fn begins_a_word(before: &[u8]) -> bool {
    !matches!(before, [.., b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'+']) || matches!(before, [.., b'\\' | 0..9, _])
}

/// Not a run of plain words, such as `sk-learn-…` or `hf_transfer…`.
fn is_mixed(value: &[u8]) -> bool {
    value.iter().any(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase()) || longest_run(value) >= 30
}

/// Without the marks that end a sentence or close an aside.
fn trim_sentence(mut value: &[u8]) -> &[u8] {
    while let [rest @ .., b'.' | b')' | b'}' | b']' | b'*'] = value {
        value = rest;
    }
    value
}

/// Says where a secret is, or stands for one.
fn is_indirect(value: &[u8]) -> bool {
    let is_a_member =
        value.contains(&b'.') && value.iter().all(|byte| byte.is_ascii_alphabetic() || b"._?!".contains(byte));
    is_a_member
        || value.iter().any(|byte| b"({[".contains(byte))
        || ["$", "%", "/", "~", "./", "../", "sha256:", "sha512:"]
            .iter()
            .any(|start| value.starts_with(start.as_bytes()))
        || has_any(value, &["://"])
        || has_any(value, STAND_INS)
}

/// Words seldom mix letters with digits, or change case every few letters.
fn is_random(value: &[u8]) -> bool {
    let changes = |kind: fn(&u8) -> bool| {
        value
            .windows(2)
            .filter(|pair| pair.iter().all(u8::is_ascii_alphanumeric) && kind(&pair[0]) != kind(&pair[1]))
            .count()
    };
    let is_long_and_mixed =
        longest_run(value) >= 20 && changes(u8::is_ascii_digit) >= 1 && changes(u8::is_ascii_lowercase) <= 3;
    changes(u8::is_ascii_digit) >= 3 || changes(u8::is_ascii_uppercase) * 5 >= value.len() * 2 || is_long_and_mixed
}

fn longest_run(value: &[u8]) -> usize {
    value.split(|byte| !byte.is_ascii_alphanumeric()).map(<[u8]>::len).max().unwrap_or_default()
}

/// A word counts in lower case, in capitals or with a capital, which chance seldom gives.
pub(super) fn has_any(value: &[u8], words: &[&str]) -> bool {
    let is_spelt = |part: &[u8], word: &str| {
        part.eq_ignore_ascii_case(word.as_bytes())
            && (part[1..] == word.as_bytes()[1..] || !part.iter().any(u8::is_ascii_lowercase))
    };
    words.iter().any(|word| value.windows(word.len()).any(|part| is_spelt(part, word)))
}
