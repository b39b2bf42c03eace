//! Distinguishes a real secret from the placeholders in manuals, tests and programs.
//!
//! Only the value is judged. Where it stands plays no part, because real keys get pasted into manuals and tests too.

use base64ct::{Base64, Encoding};

/// A value that contains one of these is a placeholder. The last is from the sample token in Telegram's manual.
#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &[
    "xxxx", "your", "placeholder", "redacted", "changeme", "change_me", "change-me", "example", "dummy", "sample", "replace",
    "insert", "...", "***", "base64", "DEF1234ghIkl",
];

/// Textbook passwords are put together from these words, which are in order of length so that the longest is tried first.
#[rustfmt::skip]
const STOCK_WORDS: &[&str] = &[
    "passphrase", "incorrect", "something", "anything", "whatever", "password", "postgres", "correct", "default",
    "invalid", "current", "passwd", "qwerty", "secret", "secure", "strong", "hashed", "string", "hunter", "admin",
    "guest", "hello", "local", "minio", "owner", "plain", "short", "super", "token", "valid", "value", "wrong", "demo",
    "fake", "here", "mock", "pass", "root", "some", "temp", "test", "user", "very", "weak", "abc", "app", "bar", "dev",
    "foo", "key", "new", "old", "pwd", "the", "xyz", "db", "my", "pw",
];

/// Words that describe a password, and are not used as one.
#[rustfmt::skip]
const TALK_OF_PASSWORDS: &[&str] = &[
    "1Password", "1password", "2fa", "aes128", "aes256", "argon2", "base64", "bcrypt", "-char", "pbkdf2", "sha256",
];

/// For each letter from a to z, the letters that commonly follow it in English words. These are two fifths of all pairs.
#[rustfmt::skip]
const FOLLOWERS: [&str; 26] = [
    "bcdfgiklmnprstuvwxyz", "aeijlorsuy", "acehiklorstu", "adeilorsu", "abcdefgilmnpqrstvwxy", "aefilortu",
    "aehilnorsu", "aeiort", "abcdefglmnoprstvxz", "eou", "aeis", "adefilopstuy", "abeilmopsu", "acdefgiklnostuv",
    "abcdfgiklmnoprstuvw", "aehiloprstuy", "u", "acdefgiklmnoprstuvy", "acehiklopstuy", "acefhiloprstuy",
    "abcdefgilmnoprst", "aei", "adehinor", "aceipt", "glpst", "eu",
];

/// Whether what follows an issuer's prefix could have been issued.
pub(super) fn is_token(value: &[u8]) -> bool {
    !is_example(value) && ((longest_run(value) >= 6 && word_share(value) < 0.7) || longest_run(value) >= 30)
}

/// Whether a value after a label such as `api_key` is a key.
pub(super) fn is_key(value: &[u8]) -> bool {
    is_random(value)
        && !is_code(value)
        && !is_example(value)
        && !is_sample_web_token(value)
        && !encodes_a_textbook_password(value)
}

/// Whether a web token has no real signature, or claims `{"sub":"1234567890"` as the sample in most manuals does.
pub(super) fn is_sample_web_token(value: &[u8]) -> bool {
    let mut parts = value.split(|&byte| byte == b'.');
    let is_unsigned = value.starts_with(b"eyJ")
        && parts.nth(1).is_some_and(|claims| claims.starts_with(b"eyJ"))
        && parts.next().is_none_or(|signature| signature.len() < 16);
    is_unsigned || memchr::memmem::find(value, b".eyJzdWIiOiIxMjM0NTY3ODkwI").is_some()
}

/// Whether a value after a label such as `password` is one. If the label and quotes leave no doubt that a password
/// `is_stated`, then a plain word counts too.
pub(super) fn is_password(value: &[u8], is_stated: bool) -> bool {
    let word = value.strip_suffix(b"!").unwrap_or(value);
    let is_mixed = word.iter().any(u8::is_ascii_alphabetic)
        && word.iter().any(|byte| byte.is_ascii_digit() || b"!@#$%^&*".contains(byte));
    // One word, or a passphrase of three or more. Two joined words are far more often the name of something.
    let is_plain_word = is_stated
        && value.len() >= 8
        && value.iter().all(|&byte| is_name_byte(byte) && byte != b'_')
        && memchr::memchr_iter(b'-', value).count() != 1;
    value.len() >= 6
        && (is_mixed || is_plain_word || (is_noise(value) && is_random(value)))
        && !is_code(value)
        && !is_textbook_password(value)
        && !mentions(value, TALK_OF_PASSWORDS)
}

/// Whether a value is a number that nobody would pick for a manual.
pub(super) fn is_pin(value: &[u8]) -> bool {
    (6..=20).contains(&value.len()) && value.iter().all(u8::is_ascii_digit) && !is_example(value)
}

/// Whether a value looks like the output of a password generator, whatever marks are in it.
pub(super) fn is_generated_password(value: &[u8]) -> bool {
    let kinds = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase, u8::is_ascii_punctuation];
    (8..=128).contains(&value.len())
        && kinds.into_iter().filter(|kind| value.iter().any(kind)).count() >= 3
        && is_noise(value)
        && !is_textbook_password(value)
}

/// Whether a password is a placeholder, or has next to nothing in it but stock words, counting and marks.
pub(super) fn is_textbook_password(value: &[u8]) -> bool {
    let unleet = |byte: &u8| match byte.to_ascii_lowercase() {
        b'@' | b'4' => b'a',
        b'3' => b'e',
        b'0' => b'o',
        b'$' | b'5' => b's',
        other => other,
    };
    let plain: Vec<u8> = value.iter().map(unleet).collect();
    let (mut at, mut own) = (0, Vec::new());
    while at < value.len() {
        let stock = STOCK_WORDS.iter().find(|word| plain[at..].starts_with(word.as_bytes())).map(|word| word.len());
        let known = stock.or_else(|| Some(counting_len(&value[at..])).filter(|len| *len >= 3));
        own.extend(Some(value[at]).filter(|byte| known.is_none() && byte.is_ascii_alphanumeric()));
        at += known.unwrap_or(1);
    }
    // "vaultpass" and "hardcoded_password_123" name their own role. A year or a random part would make them real.
    let is_self_describing = mentions(value, &["pass", "secret", "test", "value"])
        && own.iter().all(u8::is_ascii_alphabetic)
        && (is_wordy(value) || own.iter().all(u8::is_ascii_lowercase));
    own.len() < 3 || is_self_describing || mentions(value, PLACEHOLDERS) || encodes_a_textbook_password(value)
}

/// Whether a value is the Base64 of such a password, as in a Kubernetes manifest, or of a login such as `user:password`.
fn encodes_a_textbook_password(value: &[u8]) -> bool {
    let mut buffer = [0; 64];
    let text = Base64::decode(value, &mut buffer).ok().filter(|text| text.iter().all(u8::is_ascii_graphic));
    let password = text.and_then(|text| text.splitn(2, |&byte| byte == b':').last());
    password.is_some_and(|password| password.len() >= 4 && is_textbook_password(password))
}

/// Whether a key is a placeholder, or is mostly counting, as in `abc123def456`.
pub(super) fn is_example(value: &[u8]) -> bool {
    let (mut at, mut counted) = (0, 0);
    while at < value.len() {
        let len = counting_len(&value[at..]);
        counted += if len >= 3 { len } else { 0 };
        at += len;
    }
    let total = value.iter().filter(|byte| byte.is_ascii_alphanumeric()).count();
    let own = total.saturating_sub(counted);
    mentions(value, PLACEHOLDERS)
        || counts_in_pairs(value)
        || (own < 16 && (counted > own || (counted >= 6 && word_share(value) >= 0.35)))
}

/// Whether a long stretch of a value counts letters and digits in turn, as in `A1B2C3D4…`.
fn counts_in_pairs(value: &[u8]) -> bool {
    let follows = |earlier: u8, later: u8| {
        (earlier, later) == (b'9', b'0') || earlier.to_ascii_lowercase().wrapping_add(1) == later.to_ascii_lowercase()
    };
    value.windows(20).any(|stretch| stretch.iter().zip(&stretch[2..]).all(|(&earlier, &later)| follows(earlier, later)))
}

/// How far the start of a value counts upwards or repeats one character.
fn counting_len(value: &[u8]) -> usize {
    let run = |step: u8| {
        let follows = |pair: &&[u8]| pair[0].is_ascii_alphanumeric() && pair[1] == pair[0] + step;
        1 + value.windows(2).take_while(follows).count()
    };
    run(0).max(run(1))
}

/// Whether a value has the syntax of a variable, a path, a template or an expression.
pub(super) fn is_code(value: &[u8]) -> bool {
    const STARTS: [&str; 9] = ["$", "%", "/", "~/", "./", "../", "<", "sha256:", "sha512:"];
    let is_member = value.contains(&b'.') && value.iter().all(|&byte| is_name_byte(byte) || b".?!".contains(&byte));
    let has = |marks: &str| memchr::memmem::find(value, marks.as_bytes()).is_some();
    let has_syntax = STARTS.iter().any(|start| value.starts_with(start.as_bytes()))
        || ["(", "[", "{", "://", "::", "->"].into_iter().any(has)
        || (is_member && !value.last().is_some_and(u8::is_ascii_digit) && longest_run(value) < 32);
    has_syntax && !is_noise(value)
}

/// Whether a value has too few words in it, and too many kinds of character, to be code.
fn is_noise(value: &[u8]) -> bool {
    let has_both_cases = value.iter().any(u8::is_ascii_lowercase) && value.iter().any(u8::is_ascii_uppercase);
    let odd_marks = b"!#%&*+;@^|~".iter().filter(|mark| value.contains(mark)).count();
    let is_varied = has_both_cases || changes_of(value, u8::is_ascii_digit) >= 3 || odd_marks >= 2;
    value.len() >= 8 && is_varied && !is_wordy(value) && !is_surely_code(value)
}

/// Whether a value begins as a template, a call or a path does. What follows in those may well look random.
fn is_surely_code(value: &[u8]) -> bool {
    let name = super::leading(value, |byte| is_name_byte(byte) || byte == b'.');
    match &value[name.len()..] {
        [b'$', b'{' | b'(', rest @ ..] | [b'{', b'{', rest @ ..] if name.is_empty() => {
            let variable = super::leading(rest, is_name_byte);
            matches!(rest[variable.len()..], [] | [b'}' | b')' | b':' | b'.', ..])
        }
        [b'$', variable @ .., b'$'] | [b'%', variable @ .., b'%'] if name.is_empty() => {
            variable.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'_')
        }
        [b'/', rest @ ..] if name.is_empty() => {
            let is_path_byte = |&byte: &u8| is_name_byte(byte) || b"/.".contains(&byte);
            rest.contains(&b'/') && rest.iter().all(is_path_byte) && longest_run(rest) < 16
        }
        [b'(' | b'[', ..] => name.len() >= 4 && is_wordy(name),
        _ => false,
    }
}

/// Whether a good part of a value is words.
pub(super) fn is_wordy(value: &[u8]) -> bool {
    word_share(value) >= 0.45
}

/// Names seldom mix letters with digits, or change case every few letters.
pub(super) fn is_random(value: &[u8]) -> bool {
    let digit_changes = changes_of(value, u8::is_ascii_digit);
    let is_long = longest_run(value) >= 20;
    let is_mixed = digit_changes >= 3
        || (longest_run(value) >= 16 && digit_changes >= 1)
        || (changes_of(value, u8::is_ascii_uppercase) * 4 >= value.len() && !is_wordy(value));
    (is_long && digit_changes >= 4) || (is_mixed && word_share(value) < 0.55)
}

/// How often neighbouring letters and digits differ in being of this kind.
fn changes_of(value: &[u8], kind: fn(&u8) -> bool) -> usize {
    let differs = |pair: &&[u8]| pair.iter().all(u8::is_ascii_alphanumeric) && kind(&pair[0]) != kind(&pair[1]);
    value.windows(2).filter(differs).count()
}

/// The share of a value's letters and digits that belong to words. It is near 1 for names, and near 0 for noise.
#[expect(clippy::cast_precision_loss, reason = "values are short")]
fn word_share(value: &[u8]) -> f32 {
    let is_same_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic() && b.is_ascii_alphabetic() && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let in_words: usize =
        value.chunk_by(is_same_word).map(without_acronym).filter(|part| is_word(part)).map(<[u8]>::len).sum();
    in_words as f32 / value.iter().filter(|byte| byte.is_ascii_alphanumeric()).count().max(1) as f32
}

/// `Connector` for `APIConnector`. A short end is left as it is, since chance often gives one.
fn without_acronym(letters: &[u8]) -> &[u8] {
    let word = &letters[letters.iter().rposition(u8::is_ascii_uppercase).unwrap_or(0)..];
    if word.len() >= 6 { word } else { letters }
}

/// Whether some letters could be a word. A long one may have an uncommon pair, where two words were joined.
fn is_word(letters: &[u8]) -> bool {
    let is_common = |pair: &[u8]| {
        let followers = FOLLOWERS[usize::from(pair[0].to_ascii_lowercase() - b'a')];
        followers.as_bytes().contains(&pair[1].to_ascii_lowercase())
    };
    let is_one_case = |rest: &[u8]| rest.iter().all(u8::is_ascii_lowercase) || rest.iter().all(u8::is_ascii_uppercase);
    letters.len() >= 3
        && is_one_case(&letters[1..])
        && letters.windows(2).filter(|pair| !is_common(pair)).count() <= letters.len() / 7
}

fn longest_run(value: &[u8]) -> usize {
    value.split(|byte| !byte.is_ascii_alphanumeric()).map(<[u8]>::len).max().unwrap_or_default()
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-'
}

/// Whether a value has one of these words in lower case, in capitals or with a capital, which chance seldom gives.
pub(super) fn mentions(value: &[u8], words: &[&str]) -> bool {
    let is_spelt = |part: &[u8], word: &str| {
        part.eq_ignore_ascii_case(word.as_bytes())
            && (part[1..] == word.as_bytes()[1..] || !part.iter().any(u8::is_ascii_lowercase))
    };
    words.iter().any(|word| value.windows(word.len()).any(|part| is_spelt(part, word)))
}
