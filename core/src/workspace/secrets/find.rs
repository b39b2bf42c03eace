//! Finding likely secrets in some bytes.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use memchr::memmem;
use regex::bytes::{Regex, RegexBuilder, RegexSet, RegexSetBuilder};

use super::judge::{self, Judge, has_any};
use super::rules::{ADDRESS, ASSIGNMENTS, CARRIERS, PLACEHOLDERS, SHAPES};
use crate::bundle::find_private_key;

pub(super) struct Secret {
    pub(super) span: Range<usize>,
    pub(super) what: &'static str,
}

struct Rule {
    pattern: &'static str,
    what: &'static str,
    judge: Judge,
    /// Compiled only once some text needs it.
    regex: OnceLock<Regex>,
}

static RULES: LazyLock<(RegexSet, Vec<Rule>)> = LazyLock::new(|| {
    let rule = |(what, pattern), judge| Rule { pattern, what, judge, regex: OnceLock::new() };
    let rules: Vec<Rule> = (SHAPES.iter().map(|&shape| rule(shape, judge::shape as Judge)))
        .chain([rule(("a password in an address", ADDRESS), judge::address)])
        .chain(CARRIERS.iter().map(|&carrier| rule(carrier, judge::carried)))
        .chain(ASSIGNMENTS.map(|pattern| rule(("a key", pattern), judge::assignment)))
        .collect();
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
            let value = captures.iter().flatten().last()?;
            let (whole, before) = (captures.get_match(), &bytes[..captures.get_match().start()]);
            let found = judge::Match { groups: &captures, value: value.as_bytes(), is_whole: whole == value, before };
            let what = (rule.judge)(&found, rule.what)?;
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
