//! Tells a password that a person or a generator chose from the code, placeholders and prose that follow the same labels.

use base64ct::{Base64, Encoding};

use super::{script, value};

/// A longer value is judged by its start.
const MAX_JUDGED_BYTES: usize = 128;

/// A password that has one of these as a word, or as several words in a row, is a placeholder.
#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &[
    "your", "placeholder", "redacted", "changeme", "changethis", "donotuse", "example", "dummy", "decoy", "fake", "sample",
    "replace", "insert",
];

/// A value that has one of these as a word says what it stands for.
const ROLES: &[&str] = &["password", "passwd", "passphrase", "pass", "secret", "test", "testing", "value"];

/// Textbook passwords are put together from these words, which are in order of length so that the longest is tried first.
#[rustfmt::skip]
const STOCK_WORDS: &[&str] = &[
    "passphrase", "incorrect", "something", "anything", "whatever", "password", "postgres", "correct", "default",
    "invalid", "current", "another", "attempt", "passwd", "qwerty", "secret", "secure", "strong", "hashed", "string",
    "hunter", "admin", "guest", "hello", "local", "minio", "owner", "plain", "short", "super", "token", "valid",
    "value", "wrong", "demo", "fake", "here", "mock", "pass", "root", "some", "temp", "test", "user", "very", "weak",
    "abc", "app", "bar", "dev", "foo", "key", "new", "old", "pwd", "the", "xyz", "db", "my", "pw",
];

/// Words that describe a password, and are not used as one.
#[rustfmt::skip]
const TALK_OF_PASSWORDS: &[&str] = &[
    "1Password", "1password", "2fa", "aes128", "aes256", "argon2", "base64", "bcrypt", "-char", "pbkdf2", "sha256",
];

/// Whether a value after a label such as `password` is one. If the label and quotes leave no doubt that a password
/// `is_stated`, then a plain word counts too.
pub(super) fn is_password(value: &[u8], is_stated: bool) -> bool {
    let value = &value[..value.len().min(MAX_JUDGED_BYTES)];
    if !value.is_ascii() {
        // A plain word in another alphabet is most often a translation of the label.
        return is_password(&script::to_ascii(value), false);
    }
    let word = value.strip_suffix(b"!").unwrap_or(value);
    let is_mixed = word.iter().any(u8::is_ascii_alphabetic)
        && word.iter().any(|byte| byte.is_ascii_digit() || b"!@#$%^&*".contains(byte));
    // One word, or a passphrase of three or more. Two joined words are far more often the name of something.
    let is_plain_word = is_stated
        && value.len() >= 8
        && value.iter().all(|&byte| value::is_name_byte(byte) && byte != b'_')
        && memchr::memchr_iter(b'-', value).count() != 1;
    value.len() >= 6
        && (is_mixed || is_plain_word || (value::is_noise(value) && value::is_random(value)) || is_app_password(value))
        && !is_code(value)
        && !is_textbook(value)
        && !value::mentions(value, TALK_OF_PASSWORDS)
}

/// Whether a string in quotes is a password such as `Sunshine(87)`, which without them would be a call.
pub(super) fn is_bracketed(string: &[u8]) -> bool {
    let name = super::leading(string, |byte| byte.is_ascii_alphabetic());
    name.first().is_some_and(u8::is_ascii_uppercase)
        && string.get(name.len()).is_some_and(|mark| b"([{".contains(mark))
        && string.iter().any(|&byte| byte.is_ascii_digit() || byte == b'!')
        && !is_reference(string)
        && !is_textbook(string)
}

/// Whether a value is random letters, in one run or in groups of four, as mail services issue them.
pub(super) fn is_app_password(value: &[u8]) -> bool {
    let groups = || value.split(|byte| b" -".contains(byte));
    (groups().count() == 1 || groups().all(|group| group.len() == 4)) && value::is_random_letters(value)
}

/// Whether a value is a number that nobody would pick for a manual.
pub(super) fn is_pin(value: &[u8]) -> bool {
    let value = script::to_ascii(value);
    (4..=20).contains(&value.len()) && value.iter().all(u8::is_ascii_digit) && !value::is_example(&value)
}

/// Whether a value looks like the output of a password generator, whatever marks are in it.
pub(super) fn is_generated(value: &[u8]) -> bool {
    let value = &*script::to_ascii(value);
    let kinds = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase, u8::is_ascii_punctuation];
    (8..=MAX_JUDGED_BYTES).contains(&value.len())
        && kinds.into_iter().filter(|kind| value.iter().any(kind)).count() >= 3
        && value::is_noise(value)
        && !is_textbook(value)
}

/// Whether a few words of Chinese, Japanese or Korean come with a number that counts nothing, as in `我爱北京2008`.
pub(super) fn is_words_and_a_number(clause: &str) -> bool {
    let is_free = |number: &[u8]| {
        let rest = &clause[number.as_ptr().addr() - clause.as_ptr().addr() + number.len()..];
        number.len() >= 3 && !value::is_example(number) && !script::starts_with_a_unit(rest.as_bytes())
    };
    // With Latin letters beside it, a number is more often part of a name such as SHA-256.
    (6..=16).contains(&clause.chars().count())
        && !clause.contains(|c: char| c.is_ascii_uppercase())
        && !value::mentions(clause.as_bytes(), TALK_OF_PASSWORDS)
        && numbers(clause.as_bytes()).any(is_free)
}

/// Whether a value is a variable, a path, a template or an expression, and does not merely borrow their marks.
pub(super) fn is_code(value: &[u8]) -> bool {
    let is_flag =
        matches!(value, [b'0', b'x', digits @ ..] if digits.len() <= 8 && digits.iter().all(u8::is_ascii_hexdigit));
    is_flag || (value::is_code(value) && (is_reference(value) || !has_a_personal_touch(value)))
}

/// Whether a value is a path, an address or a query, or has a template or a string in it. Anything at all may stand in those.
fn is_reference(value: &[u8]) -> bool {
    let has = |marks: &str| memchr::memmem::find(value, marks.as_bytes()).is_some();
    matches!(value, [b'<' | b'{', ..]) || ["/", "=", "${", "$(", "#{", "{{", "\"", "'"].into_iter().any(has)
}

/// Whether a value has what people add to a password and programs do not write.
fn has_a_personal_touch(value: &[u8]) -> bool {
    let breaks_syntax = |three: &[u8]| match three {
        [_, b')' | b']' | b'}', next] => next.is_ascii_alphanumeric(),
        [last, b'!' | b'#' | b'&' | b'@', next] => last.is_ascii_alphanumeric() && next.is_ascii_alphanumeric(),
        [last, b'.', next] => last.is_ascii_alphabetic() && next.is_ascii_digit(),
        _ => false,
    };
    // A program numbers its variables from 1, and does not get far.
    let ends_in_a_number = match value.strip_suffix(b"!").unwrap_or(value) {
        [.., b'0'..=b'9', b'0'..=b'9'] => value.iter().any(u8::is_ascii_lowercase) && !value.contains(&b'_'),
        _ => false,
    };
    value.windows(3).any(breaks_syntax) || ends_in_a_number || numbers(value).any(is_year)
}

fn numbers(value: &[u8]) -> impl Iterator<Item = &[u8]> {
    value.split(|byte| !byte.is_ascii_digit()).filter(|number| !number.is_empty())
}

/// Up to 2039, since 2048 is more often a size.
fn is_year(number: &[u8]) -> bool {
    matches!(number, [b'1', b'9', _, _] | [b'2', b'0', b'0'..=b'3', _])
}

/// Whether a password is a placeholder, or has next to nothing in it but stock words, counting and marks.
pub(super) fn is_textbook(value: &[u8]) -> bool {
    let plain = without_leet(value).to_ascii_lowercase();
    let (mut at, mut own) = (0, Vec::new());
    while at < value.len() {
        let stock = STOCK_WORDS.iter().find(|word| plain[at..].starts_with(word.as_bytes())).map(|word| word.len());
        let known = stock.or_else(|| Some(value::counting_len(&value[at..])).filter(|len| *len >= 3));
        own.extend(Some(value[at]).filter(|byte| known.is_none() && byte.is_ascii_alphanumeric()));
        at += known.unwrap_or(1);
    }
    // "vaultpass" and "hardcoded_password_123" name their own role. A year or a random part would make them real.
    let is_self_describing = has_word(value, ROLES)
        && own.iter().all(u8::is_ascii_alphabetic)
        && (value::is_wordy(value) || own.iter().all(u8::is_ascii_lowercase) || value::is_cased_as_a_word(&own));
    own.len() < 3
        || is_self_describing
        || is_variable_name(value)
        || is_placeholder(value)
        || encodes_a_textbook_one(value)
}

/// Whether a value asks to be replaced, or is masked or cut short.
pub(super) fn is_placeholder(value: &[u8]) -> bool {
    let is_cut = |mask: &[u8]| value.starts_with(mask) || value.ends_with(mask);
    has_word(value, PLACEHOLDERS) || value::mentions(value, &["xxxx", "****"]) || is_cut(b"...") || is_cut(b"***")
}

/// Such as `neo4j_password`, whose digit belongs to a product's name.
fn is_variable_name(value: &[u8]) -> bool {
    let mut names = value.rsplit(|&byte| byte == b'_');
    names.next().is_some_and(|last| ROLES.iter().any(|role| last.eq_ignore_ascii_case(role.as_bytes())))
        && names.all(|name| name.iter().all(u8::is_ascii_alphanumeric))
        && value.iter().filter(|byte| byte.is_ascii_digit()).count() <= 1
}

/// Whether one of `words` is in a value as a word of its own, so that `Compass!River` has no "pass". Where nothing
/// sets the words apart, as in `vaultpass`, either end counts.
fn has_word(value: &[u8], words: &[&str]) -> bool {
    let parts: Vec<_> = value::parts(value).map(<[u8]>::to_ascii_lowercase).collect();
    let has_one_case = !value.iter().any(u8::is_ascii_uppercase) || !value.iter().any(u8::is_ascii_lowercase);
    let is_run_together = parts.len() == 1 && has_one_case;
    let is_stock = |rest: &[u8]| rest.is_empty() || STOCK_WORDS.iter().any(|stock| rest == stock.as_bytes());
    let has = |phrase: &[u8], word: &[u8]| {
        let rest = phrase.strip_prefix(word).or_else(|| phrase.strip_suffix(word));
        rest.is_some_and(|rest| is_run_together || is_stock(rest))
    };
    let mut phrases = (1..=3).flat_map(|len| parts.windows(len)).map(<[_]>::concat);
    phrases.any(|phrase| words.iter().any(|word| has(&phrase, word.as_bytes())))
}

/// Whether a key is only words that name its role, with digits for letters, as in `4p1_S3cr3t_K3y`.
pub(super) fn spells_its_role(value: &[u8]) -> bool {
    let plain = without_leet(value);
    has_word(&plain, ROLES) && !plain.iter().any(u8::is_ascii_digit) && value::parts(&plain).all(|part| part.len() >= 3)
}

fn without_leet(value: &[u8]) -> Vec<u8> {
    let letter = |&byte: &u8| match byte {
        b'@' | b'4' => b'a',
        b'3' => b'e',
        b'1' => b'i',
        b'0' => b'o',
        b'$' | b'5' => b's',
        other => other,
    };
    value.iter().map(letter).collect()
}

/// Whether a value is the Base64 of a textbook password, as in a Kubernetes manifest, or of `user:` and such a password.
pub(super) fn encodes_a_textbook_one(value: &[u8]) -> bool {
    let mut buffer = [0; 64];
    let text =
        Base64::decode(value, &mut buffer).ok().filter(|text| text.iter().all(|byte| matches!(byte, b' '..=b'~')));
    let password = text.and_then(|text| text.splitn(2, |&byte| byte == b':').last());
    password.is_some_and(|password| password.len() >= 4 && is_textbook(password))
}
