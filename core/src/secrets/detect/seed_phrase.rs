//! A wallet's recovery phrase after a label.
//!
//! The words are recognised by their shape and not from a list, so a phrase with a typing mistake is found too.

use std::collections::BTreeSet;

use super::{Hit, Secret};

#[rustfmt::skip]
pub(super) const LABELS: &[&str] = &[
    "mnemonic", "seed", "phrase", "recovery", "backup words", "secret words", "wallet words",
    "助记词", "助記詞", "种子", "種子", "恢复短语", "恢復短語", "フレーズ", "ニーモニック", "シード", "니모닉", "시드", "복구 문구", "복구 구문",
];

/// The shortest phrase in BIP 39.
const MIN_WORDS: usize = 12;
/// The phrases of test networks repeat one word.
const MIN_DISTINCT_WORDS: usize = 9;
/// How many words may stand between the label and the phrase, as in "seed phrase for my old wallet is".
const MAX_WORDS_BETWEEN: usize = 8;
const REACH: usize = 768;

/// Almost any twelve words of English prose include one of these words, and BIP 39 has none of them.
#[rustfmt::skip]
const PROSE: &[&str] = &[
    "and", "are", "but", "each", "for", "from", "has", "its", "not", "should", "than", "the", "their", "these", "was",
    "which", "with", "words", "your",
];

pub(super) fn read(hit: &Hit<'_>) -> Option<Secret> {
    let after = hit.after();
    // "SeedWords" is a label, but "seeded" and "RecoveryConflict" are other words. "SeedPhrase" ends in a trigger of its own.
    let rest = &after[..after.iter().take(REACH).take_while(|byte| byte.is_ascii_alphabetic()).count()];
    if !["", "s", "words"].iter().any(|ending| rest.eq_ignore_ascii_case(ending.as_bytes())) {
        return None;
    }
    let text = after[..after.len().min(REACH)].utf8_chunks().next()?.valid();
    // In "recovery phrase" the second word belongs to the label, and is a trigger of its own.
    if text.get(..7).is_some_and(|next| next.eq_ignore_ascii_case(" phrase")) {
        return None;
    }
    let mut phrase: Vec<&str> = Vec::new();
    for (index, word) in words(text).enumerate() {
        if is_list_word(word) && phrase.last().is_none_or(|last| is_separator(between(text, last, word))) {
            phrase.push(word);
        } else if phrase.len() >= MIN_WORDS || index > MAX_WORDS_BETWEEN {
            break;
        } else {
            phrase.clear();
            phrase.extend(is_list_word(word).then_some(word));
        }
    }
    if !is_phrase(text, phrase.get(..MIN_WORDS)?) {
        return None;
    }
    // In a list of a language's functions, "seed" is only one more item.
    let lead = between(text, &text[..0], phrase.first()?);
    let is_regular_expression =
        lead.ends_with(['(', ':']) && lead.contains('(') && between(text, phrase[0], phrase[1]) == "|";
    if is_regular_expression || lead.trim_start_matches(['"', '\'']).starts_with(',') {
        return None;
    }
    let mut secret = hit.secret(phrase.first()?.as_bytes(), "a wallet's seed phrase");
    secret.span.end = hit.secret(phrase.last()?.as_bytes(), secret.what).span.end;
    Some(secret)
}

/// Whether some words of `text` are set out evenly, as a phrase is and prose is not.
fn is_phrase(text: &str, words: &[&str]) -> bool {
    let has_marks = |pair: &&[&str]| between(text, pair[0], pair[1]).contains([',', '|', '"', '\'']);
    let marked_gaps = words.windows(2).filter(has_marks).count();
    let capitalised = words[1..].iter().filter(|word| word.starts_with(char::is_uppercase)).count();
    // The ends of a few rows may differ from the other gaps.
    !(3..MIN_WORDS - 3).contains(&marked_gaps)
        && (capitalised == 0 || capitalised == words.len() - 1)
        && words.iter().collect::<BTreeSet<_>>().len() >= MIN_DISTINCT_WORDS
}

/// The runs of letters, without the `n` of an escaped line break.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split("\\n").flat_map(|line| line.split(|c: char| !c.is_alphabetic())).filter(|word| !word.is_empty())
}

/// `first` and `second` must be slices of `text`.
fn between<'t>(text: &'t str, first: &str, second: &str) -> &'t str {
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    &text[offset(first) + first.len()..offset(second)]
}

/// A space, a comma, or what sets apart the items of a numbered list, a table or a JSON array.
fn is_separator(gap: &str) -> bool {
    let is_numbered = gap.contains(|c: char| c.is_ascii_digit()) && !gap.starts_with(|c: char| c.is_ascii_digit());
    let fits = |c: char| c.is_whitespace() || ",，、\"'|".contains(c) || (is_numbered && "0123456789.):".contains(c));
    gap.replace("\\n", "\n").replace("\n- ", "\n").chars().all(fits)
}

/// Whether the English, Chinese or Japanese list of BIP 39 could have this word.
fn is_list_word(word: &str) -> bool {
    match word.as_bytes() {
        [_, rest @ ..] if word.is_ascii() => {
            (3..=8).contains(&word.len())
                && (rest.iter().all(u8::is_ascii_lowercase) || rest.iter().all(u8::is_ascii_uppercase))
                && !PROSE.iter().any(|prose| word.eq_ignore_ascii_case(prose))
        }
        _ => word.chars().count() == 1 || word.chars().all(|c| ('ぁ'..='ゖ').contains(&c)),
    }
}
