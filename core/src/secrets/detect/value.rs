//! Distinguishes a real secret from the placeholders in manuals, tests and programs.
//!
//! Only the value is judged. Where it stands plays no part, because real keys get pasted into manuals and tests too.

use super::password;

/// A key that contains one of these is a placeholder. The last is from the sample token in Telegram's manual.
#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &[
    "xxxx", "your", "placeholder", "redacted", "changeme", "change_me", "change-me", "example", "dummy", "sample", "replace",
    "insert", "...", "***", "base64", "DEF1234ghIkl",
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
        && !password::encodes_a_textbook_one(value)
        && !password::spells_its_role(value)
}

/// Whether a web token has no real signature, or claims `{"sub":"1234567890"` as the sample in most manuals does.
pub(super) fn is_sample_web_token(value: &[u8]) -> bool {
    let mut parts = value.split(|&byte| byte == b'.');
    let is_unsigned = value.starts_with(b"eyJ")
        && parts.nth(1).is_some_and(|claims| claims.starts_with(b"eyJ"))
        && parts.next().is_none_or(|signature| signature.len() < 16);
    is_unsigned || memchr::memmem::find(value, b".eyJzdWIiOiIxMjM0NTY3ODkwI").is_some()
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
        || (counted >= 10 && letters_in_words(value) * 10 >= own * 9)
}

/// Whether a long stretch of a value counts letters and digits in turn, as in `A1B2C3D4…`.
fn counts_in_pairs(value: &[u8]) -> bool {
    let follows = |earlier: u8, later: u8| {
        (earlier, later) == (b'9', b'0') || earlier.to_ascii_lowercase().wrapping_add(1) == later.to_ascii_lowercase()
    };
    value.windows(20).any(|stretch| stretch.iter().zip(&stretch[2..]).all(|(&earlier, &later)| follows(earlier, later)))
}

/// How far the start of a value counts upwards or repeats one character.
pub(super) fn counting_len(value: &[u8]) -> usize {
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
pub(super) fn is_noise(value: &[u8]) -> bool {
    // `Linux/Unix` has both cases too, but only as names do.
    let is_names = value.split(|byte| b"/-_".contains(byte)).all(is_cased_as_a_word);
    let has_both_cases =
        value.iter().any(u8::is_ascii_lowercase) && value.iter().any(u8::is_ascii_uppercase) && !is_names;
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

/// Whether a value is a long run of letters that spells nothing, as the app passwords of mail services are.
pub(super) fn is_random_letters(value: &[u8]) -> bool {
    let pairs = || value.windows(2).filter(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    (12..=32).contains(&value.len())
        && (b'a'..=b'z').filter(|letter| value.iter().any(|byte| byte.eq_ignore_ascii_case(letter))).count() >= 7
        && value.split(|byte| b" -".contains(byte)).all(is_cased_as_a_word)
        && pairs().filter(|pair| !is_common_pair(pair)).count() * 4 >= pairs().count().max(10)
        && !is_example(value)
}

/// The share of a value's letters and digits that belong to words. It is near 1 for names, and near 0 for noise.
#[expect(clippy::cast_precision_loss, reason = "values are short")]
fn word_share(value: &[u8]) -> f32 {
    letters_in_words(value) as f32 / value.iter().filter(|byte| byte.is_ascii_alphanumeric()).count().max(1) as f32
}

fn letters_in_words(value: &[u8]) -> usize {
    parts(value).map(without_acronym).filter(|part| is_word(part)).map(<[u8]>::len).sum()
}

/// The runs of letters in a value, each cut where a capital begins a new word: `my`, `Dog` and `Rex` for `myDog(Rex)7`.
pub(super) fn parts(value: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_same_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic() && b.is_ascii_alphabetic() && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    value.chunk_by(is_same_word).filter(|part| part[0].is_ascii_alphabetic())
}

/// `Connector` for `APIConnector`. A short end is left as it is, since chance often gives one.
fn without_acronym(letters: &[u8]) -> &[u8] {
    let word = &letters[letters.iter().rposition(u8::is_ascii_uppercase).unwrap_or(0)..];
    if word.len() >= 6 { word } else { letters }
}

/// Whether some letters could be a word. A long one may have an uncommon pair, where two words were joined.
fn is_word(letters: &[u8]) -> bool {
    letters.len() >= 3
        && is_cased_as_a_word(letters)
        && letters.windows(2).filter(|pair| !is_common_pair(pair)).count() <= letters.len() / 7
}

/// Whether a value is letters in lower case, in capitals or with one capital first.
pub(super) fn is_cased_as_a_word(value: &[u8]) -> bool {
    value.split_first().is_some_and(|(first, rest)| {
        first.is_ascii_alphabetic()
            && (rest.iter().all(u8::is_ascii_lowercase) || rest.iter().all(u8::is_ascii_uppercase))
    })
}

fn is_common_pair(letters: &[u8]) -> bool {
    let followers = FOLLOWERS[usize::from(letters[0].to_ascii_lowercase() - b'a')];
    followers.as_bytes().contains(&letters[1].to_ascii_lowercase())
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
