//! Finding likely secrets in some bytes.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use memchr::memmem;
use regex::bytes::{Captures, Regex, RegexBuilder, RegexSet, RegexSetBuilder};

use super::rules::{ADDRESS, ASSIGNMENT, HARMLESS_TOKENS, HEADER, PLACEHOLDERS, SHAPES, STAND_INS};
use crate::bundle::find_private_key;

pub(super) struct Secret {
    pub(super) span: Range<usize>,
    pub(super) what: &'static str,
}

/// Says what a match is, if it is a secret. It is given all that comes before the match.
type Judge = fn(&Captures<'_>, &[u8]) -> Option<&'static str>;

struct Rule {
    pattern: &'static str,
    what: &'static str,
    judge: Option<Judge>,
    /// Compiled only once some text needs it.
    regex: OnceLock<Regex>,
}

static RULES: LazyLock<(RegexSet, Vec<Rule>)> = LazyLock::new(|| {
    let judged: [(_, Judge); 3] = [(ADDRESS, judge_address), (HEADER, judge_header), (ASSIGNMENT, judge_assignment)];
    let shapes = SHAPES.iter().map(|&(what, pattern)| Rule { pattern, what, judge: None, regex: OnceLock::new() });
    let judged = judged.map(|(pattern, judge)| Rule { pattern, what: "", judge: Some(judge), regex: OnceLock::new() });
    let rules: Vec<Rule> = shapes.chain(judged).collect();
    let any = RegexSetBuilder::new(rules.iter().map(|rule| rule.pattern)).unicode(false).build();
    (any.expect("the patterns are valid"), rules)
});

/// In the order of their starts. `at_start` says that a file begins here.
pub(super) fn secrets(bytes: &[u8], at_start: bool) -> Vec<Secret> {
    let (any, rules) = &*RULES;
    let mut found = private_keys(bytes, at_start);
    for rule in any.matches(bytes).iter().map(|index| &rules[index]) {
        let regex = rule
            .regex
            .get_or_init(|| RegexBuilder::new(rule.pattern).unicode(false).build().expect("the pattern is valid"));
        found.extend(regex.captures_iter(bytes).filter_map(|captures| {
            let (whole, value) = (captures.get_match(), captures.iter().flatten().last()?);
            let before = &bytes[..whole.start()];
            let is_shaped = || {
                (whole != value || begins_a_word(before)).then_some(rule.what).filter(|_| is_mixed(value.as_bytes()))
            };
            let what = rule.judge.map_or_else(is_shaped, |judge| judge(&captures, before))?;
            (!has_any(value.as_bytes(), PLACEHOLDERS)).then(|| Secret { span: value.range(), what })
        }));
    }
    found.sort_by_key(|secret| secret.span.start);
    found
}

fn private_keys(bytes: &[u8], at_start: bool) -> Vec<Secret> {
    let (mut keys, mut from) = (Vec::new(), 0);
    while let Some(start) = find_private_key(&bytes[from..], at_start && from == 0).map(|start| from + start) {
        from = memmem::find(&bytes[start..], b"-----END").map_or(bytes.len(), |end| start + end.max(1));
        keys.push(Secret { span: start..from, what: "a private key" });
    }
    keys
}

/// Inside JSON a line may end with the letter of an escape, and inside a database with any byte.
fn begins_a_word(before: &[u8]) -> bool {
    !matches!(before, [.., b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'+']) || matches!(before, [.., b'\\' | 0..9, _])
}

/// Not a run of plain words, such as `sk-learn-…` or `hf_transfer…`.
fn is_mixed(value: &[u8]) -> bool {
    value.iter().any(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase()) || longest_run(value) >= 30
}

fn judge_address(captures: &Captures<'_>, _: &[u8]) -> Option<&'static str> {
    let password = &captures[1];
    let is_a_word_for_it = ["pass", "password", "passwd", "secret", "token", "postgres"]
        .iter()
        .any(|word| password.eq_ignore_ascii_case(word.as_bytes()));
    (!is_a_word_for_it && !is_indirect(password)).then_some("a password in an address")
}

fn judge_header(captures: &Captures<'_>, _: &[u8]) -> Option<&'static str> {
    let value = &captures[1];
    (is_random(value) && !is_indirect(value)).then_some("an authorization header's secret")
}

fn judge_assignment(captures: &Captures<'_>, before: &[u8]) -> Option<&'static str> {
    let (name, joint, is_quoted) = (&captures[1], &captures[2], captures.get(3).is_some());
    let value = trim_sentence(&captures[4]);
    if is_indirect(value) {
        return None;
    }
    let is_variable = joint == b"=" && !name.iter().any(u8::is_ascii_lowercase);
    if name.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"pass")) {
        let has_letter = value.iter().any(u8::is_ascii_alphabetic);
        let is_odd = value.iter().any(|byte| byte.is_ascii_digit() || b"!@#%^&*".contains(byte));
        let is_given = (is_quoted || is_variable) && value.len() >= 8 && !has_any(value, &["pass", "secret", "_"]);
        return (value.len() >= 6 && ((has_letter && is_odd) || is_given)).then_some("a password");
    }
    let start =
        before.iter().rposition(|byte| !byte.is_ascii_alphanumeric() && !b"_-".contains(byte)).map_or(0, |end| end + 1);
    let qualifier = &before[start.max(before.len().saturating_sub(64))..];
    let is_token = name.eq_ignore_ascii_case(b"token");
    let is_harmless = is_token
        && (has_any(qualifier, HARMLESS_TOKENS) || (qualifier.is_empty() && !is_variable && is_hash_or_uuid(value)));
    (value.len() >= 16 && is_random(value) && !is_harmless).then_some(if is_token { "a token" } else { "a key" })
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

fn is_hash_or_uuid(value: &[u8]) -> bool {
    let digits = value.iter().filter(|byte| byte.is_ascii_hexdigit()).count();
    let dashes = memchr::memchr_iter(b'-', value).count();
    digits + dashes == value.len() && matches!((digits, dashes), (32, 0 | 4) | (40 | 64, 0))
}

fn longest_run(value: &[u8]) -> usize {
    value.split(|byte| !byte.is_ascii_alphanumeric()).map(<[u8]>::len).max().unwrap_or_default()
}

/// A word counts in lower case, in capitals or with a capital, which chance seldom gives.
fn has_any(value: &[u8], words: &[&str]) -> bool {
    let is_spelt = |part: &[u8], word: &str| {
        part.eq_ignore_ascii_case(word.as_bytes())
            && (part[1..] == word.as_bytes()[1..] || !part.iter().any(u8::is_ascii_lowercase))
    };
    words.iter().any(|word| value.windows(word.len()).any(|part| is_spelt(part, word)))
}
