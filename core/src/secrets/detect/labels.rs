//! Values that follow a label, as in `password: …`, `API_KEY=…` and `密码：…`.

use memchr::memmem;

use super::{Hit, Pattern, Secret, chance, leading, password, script, trailing, value};

/// The kind of secret that a label announces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    Password,
    /// A short word that often means something else, as in `FIRST_PASS`.
    ShortPassword,
    /// It counts only in capitals, since a pin is also a part of a chip.
    Pin,
    Secret,
    Token,
    /// A label that indicates a secret only after a word that makes it a credential.
    Key,
}

#[rustfmt::skip]
pub(super) const LABELS: &[(Label, &[&str])] = &[
    (Label::Password, &[
        "password", "passwd", "passphrase", "passcode", "passwort", "contraseña", "mot de passe", "senha", "пароль", "Пароль",
        "密码", "密碼", "口令", "パスワード", "パスフレーズ", "暗証番号", "비밀번호", "비밀 번호", "패스워드", "암호", "비번",
        "ＰＷ", "ｐｗ", "ＰＡＳＳ", "ｐａｓｓ", "Ｐａｓｓ", "ＰＡＳＳＷＯＲＤ", "ｐａｓｓｗｏｒｄ", "Ｐａｓｓｗｏｒｄ", "ﾊﾟｽﾜｰﾄﾞ",
    ]),
    (Label::ShortPassword, &["pass", "pwd", "pw"]),
    (Label::Pin, &["pin"]),
    (Label::Secret, &[
        "secret", "_pat", "credential",
        "密钥", "密鑰", "秘钥", "秘鑰", "金鑰", "私钥", "私鑰", "凭证", "憑證", "凭据", "授权码", "授權碼",
        "キー", "シークレット", "鍵", "키", "시크릿",
    ]),
    (Label::Token, &["token", "令牌", "權杖", "トークン", "토큰"]),
    (Label::Key, &["key"]),
];

/// Words that make a key a credential.
#[rustfmt::skip]
const SECRET_KEYS: &[&str] = &[
    "access", "account", "admin", "api", "app", "auth", "client", "consumer", "encryption", "license", "master", "private",
    "secret", "service", "signing", "subscription",
];

/// Kinds of key that are not credentials.
#[rustfmt::skip]
const HARMLESS_KEYS: &[&str] = &[
    "cache", "dedup", "gpg", "host", "idempotency", "object", "partition", "primary", "pub", "site", "sort",
];

/// Kinds of token that are not credentials.
#[rustfmt::skip]
const HARMLESS_TOKENS: &[&str] = &[
    "cancel", "continuation", "cursor", "idempotency", "next", "page", "pagination", "public", "request", "sync",
];

/// A name with one of these says itself that its value is made up.
const MADE_UP: &[&str] = &["decoy", "dummy", "fake"];

/// How a value is attached to its label.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joint {
    /// `=`, `:`, or a word for "is".
    Direct,
    /// A table's border, an aside such as "for the NAS", or the comma before the default of a lookup.
    Loose,
    /// A space, as after an option. In Chinese, Japanese or Korean also nothing, or a few words such as "changed to".
    Space,
}

/// Each pattern matches all that lies between a label and its value. The first that matches counts.
#[rustfmt::skip]
static JOINTS: [(Joint, Pattern); 3] = [
    (Joint::Direct, Pattern::new(concat!(
        r#"(?:_?[0-9]+|_BASE)?\\?["'*`\]]{0,3}(?:: str)?[ \t]*"#,
        r"(?::=|=>|[:=]|(?u:：|＝)|\\u(?i:ff1a)|(?i:is):? |(?u:是|为|為|は|는|은)(?::|(?u:：))?)",
        r"(?:\*\*)?(?:[ \t]|(?u:\u3000|\u00A0))*(?:\*\*)?",
    ))),
    (Joint::Loose, Pattern::new(concat!(
        r"(?:(?: (?:for|to|of)(?: [\w.@-]+){1,3}| ?\([^()\n]+\)|[\x80-\xFF]{3,24}?)[*`]*(?: ?:|(?u:：)| is )",
        r#"|[*`]* +(?u:[|-]|->|→|—) |["'],\s*"value":|["']? +value=|\r?\n *value:|["'],|>)[ \t]*(?:\*\*)?"#,
    ))),
    (Joint::Space, Pattern::new(r"[\x80-\xFF]{0,18} ?")),
];

/// Groups of four, in which services show an app password.
static GROUPS: Pattern = Pattern::new(r"[[:alnum:]]{4}(?: [[:alnum:]]{4}){3,5}\b");

const QUOTES: [(&str, &str); 8] =
    [("\"", "\""), ("'", "'"), ("`", "`"), ("\\\"", "\\\""), ("“", "”"), ("‘", "’"), ("「", "」"), ("『", "』")];

/// A value that was read after a label.
struct Assignment<'a> {
    joint: Joint,
    /// The name that ends in the label, without the label: `DB_` for `DB_PASSWORD`.
    qualifier: &'a [u8],
    /// It has the form `NAME=value`, with the name in capitals.
    is_variable: bool,
    /// The opening quote, if the value is all that the quotes hold.
    quote: Option<&'static str>,
    /// Up to the closing quote, or else up to the first mark that ends a value in code.
    value: &'a [u8],
    /// Up to the first space. A generated password may have any mark in it.
    word: &'a [u8],
    /// All the text from the start of the value.
    rest: &'a [u8],
}

impl Label {
    pub(super) fn read(self, hit: &Hit<'_>) -> Option<Secret> {
        // Most hits are parts of longer words, such as "keyboard" or "passed".
        if hit.word().is_ascii() && hit.word()[0] != b'\\' && matches!(hit.after(), [b'a'..=b'z', ..]) {
            return None;
        }
        self.judge(hit, &Assignment::read(hit)?)
    }

    /// Reads a cell of the column that this label heads.
    pub(super) fn read_cell<'a>(self, hit: &Hit<'a>, cell: &'a [u8]) -> Option<Secret> {
        self.judge(hit, &Assignment::of(hit, Joint::Direct, cell.strip_prefix(b"**").unwrap_or(cell)))
    }

    fn judge(self, hit: &Hit<'_>, found: &Assignment<'_>) -> Option<Secret> {
        let (value, what) = match self {
            Self::Password if !value::mentions(found.qualifier, MADE_UP) => (found.password(true)?, "a password"),
            Self::ShortPassword if found.is_short_label(hit) => {
                (found.password(false).filter(|_| !found.is_chance(hit))?, "a password")
            }
            Self::Pin if hit.word() == b"PIN" && hit.starts_a_word() => (found.pin()?, "a PIN"),
            Self::Secret => (found.key()?, "a key"),
            Self::Token if !found.is_harmless_token() => (found.key()?, "a token"),
            Self::Key if found.is_credential_key(hit) => (found.key()?, "a key"),
            _ => return None,
        };
        (!repeats_the_user(hit, value)).then(|| hit.secret(value, what))
    }
}

/// Whether a plain word was given as the user's name just before, as in the default logins of local containers.
fn repeats_the_user(hit: &Hit<'_>, value: &[u8]) -> bool {
    let nearby = &hit.before()[hit.before().len().saturating_sub(120)..];
    let follows_user = |at: usize| value::mentions(&nearby[at.saturating_sub(12)..at], &["user"]);
    value.iter().all(u8::is_ascii_lowercase) && memmem::find_iter(nearby, value).any(follows_user)
}

impl<'a> Assignment<'a> {
    fn read(hit: &Hit<'a>) -> Option<Self> {
        let (mut joint, gap) = JOINTS.iter().find_map(|(joint, gap)| Some((*joint, gap.find(hit.after())?)))?;
        // Chinese, Japanese and Korean need no colon, since the change of script sets the value apart.
        let is_option = !gap.is_empty() && trailing(hit.before(), value::is_name_byte).starts_with(b"-");
        if joint == Joint::Space && !is_option && hit.word().is_ascii() {
            return None;
        }
        let mut rest = &hit.after()[gap.len()..];
        if let (Joint::Direct, Some(line)) = (joint, value_on_next_line(rest)) {
            (joint, rest) = (Joint::Loose, line);
        }
        // A quote directly after a label closes the text that the label is in.
        if gap.is_empty() && matches!(rest, [b'"' | b'\'' | b'`' | b'\\', ..]) {
            return None;
        }
        let found = Self::of(hit, joint, rest);
        let is_misread = match gap.trim_ascii() {
            // `<password>` is a placeholder unless an element closes after the value.
            b">" => !found.following().starts_with(b"</"),
            // A lookup's default is a string, and its key is one name. After a phrase, the next string may be anything.
            [.., b','] => {
                let is_phrase = hit.before().ends_with(b" ");
                found.quote.is_none() || (is_phrase && !found.value.iter().any(u8::is_ascii_lowercase))
            }
            _ => joint == Joint::Loose && hit.before().ends_with(b"/etc/"),
        };
        let is_variable =
            gap.trim_ascii().ends_with(b"=") && hit.word().iter().all(|byte| matches!(byte, b'A'..=b'Z' | b'_'));
        (!is_misread && !found.following().starts_with(b"...")).then_some(Self { is_variable, ..found })
    }

    /// The value with which `text` begins.
    fn of(hit: &Hit<'a>, joint: Joint, text: &'a [u8]) -> Self {
        let quote = QUOTES.iter().find(|(opening, _)| text.starts_with(opening.as_bytes()));
        let rest = &text[quote.map_or(0, |(opening, _)| opening.len())..];
        let word = script::word(rest);
        let value = match quote {
            Some((_, closing)) => &word[..memmem::find(word, closing.as_bytes()).unwrap_or(word.len())],
            None => without_closing_marks(leading(word, |byte| !b"\"'`,;<>\\".contains(&byte))),
        };
        Self {
            joint,
            qualifier: trailing(hit.before(), value::is_name_byte),
            is_variable: false,
            quote: quote.filter(|(_, closing)| rest[value.len()..].starts_with(closing.as_bytes())).map(|(it, _)| *it),
            value,
            word: if quote.is_some() { value } else { word.strip_suffix(b",").unwrap_or(word) },
            rest,
        }
    }

    fn following(&self) -> &'a [u8] {
        &self.rest[self.value.len()..]
    }

    /// `is_plain_label` says that the label can mean nothing but a password.
    fn password(&self, is_plain_label: bool) -> Option<&'a [u8]> {
        let is_direct = is_plain_label && self.joint == Joint::Direct;
        let interrupted = (is_direct && self.quote.is_none()).then(|| script::interrupted_word(self.rest)).flatten();
        if let Some(word) = interrupted.filter(|word| password::is_password(word, false)) {
            return Some(word);
        }
        // In `password:null,id:8Fk2x9` the value ends at the comma.
        let is_a_name =
            self.value.len() >= 4 && self.value.iter().copied().all(value::is_name_byte) && value::is_wordy(self.value);
        if !is_a_name && password::is_generated(self.word) {
            return Some(self.word);
        }
        let is_stated = is_direct && (self.quote.is_some() || self.is_variable);
        let is_in_prose = self.joint == Joint::Space && !self.qualifier.starts_with(b"-");
        let is_string = is_direct && self.quote.is_some_and(|quote| quote != "`");
        let is_word = password::is_password(self.value, is_stated) && !(is_in_prose && value::is_wordy(self.value));
        if is_word || (is_string && password::is_bracketed(self.value)) {
            return Some(self.value);
        }
        let clause = || script::cjk_clause(self.rest).filter(|clause| password::is_words_and_a_number(clause));
        self.groups().or_else(|| is_direct.then(|| self.pin().or_else(|| clause().map(str::as_bytes)))?)
    }

    fn pin(&self) -> Option<&'a [u8]> {
        // A short number before a word is a measure, as in "2048 bits".
        let is_measure = self.value.len() < 6
            && match self.following() {
                [b' ', next, ..] => next.is_ascii_alphabetic(),
                following => script::starts_with_a_unit(following),
            };
        (self.joint == Joint::Direct && !is_measure && password::is_pin(self.value)).then_some(self.value)
    }

    fn groups(&self) -> Option<&'a [u8]> {
        let groups = (self.value.len() == 4).then(|| GROUPS.find(self.rest))??;
        let is_issued = |groups: &[u8]| {
            let joined: Vec<u8> = groups.iter().copied().filter(|&byte| byte != b' ').collect();
            password::is_app_password(groups) || (value::is_key(&joined) && !value::is_wordy(groups))
        };
        // Words of four letters may follow the usual four groups.
        [groups, &groups[..19]].into_iter().find(|groups| is_issued(groups))
    }

    fn key(&self) -> Option<&'a [u8]> {
        // A key is ASCII, so any other character ends it.
        let key = leading(self.value, |byte| byte.is_ascii());
        (key.len() >= 16 && (value::is_key(key) || password::is_app_password(key))).then_some(key)
    }

    /// Not the end of a word, a name in minified code, the `PASS:` of a test's report, or `--no-pass`.
    fn is_short_label(&self, hit: &Hit<'_>) -> bool {
        let is_verdict = hit.word() == b"PASS" && self.qualifier.is_empty() && !self.is_variable;
        hit.starts_a_word() && !matches!(hit.word(), b"Pw" | b"pW") && !is_verdict && !self.qualifier.ends_with(b"no-")
    }

    /// Whether binary data may have spelt this `pw` or `pwd`. It very seldom adds the spaces, quotes or prefix that people type.
    fn is_chance(&self, hit: &Hit<'_>) -> bool {
        let is_spaced = [": ", " = ", " is "].iter().any(|joint| hit.after().starts_with(joint.as_bytes()));
        let is_typed = is_spaced || self.quote.is_some() || matches!(self.qualifier, [.., _, _, b'_']);
        hit.word().len() <= 3 && !is_typed && chance::could_spell(hit)
    }

    fn is_credential_key(&self, hit: &Hit<'_>) -> bool {
        let before = hit.before();
        let name = if let [name @ .., b' ' | b'_' | b'-'] = before { name } else { before };
        let ends_with =
            |word: &&str| name[name.len().saturating_sub(word.len())..].eq_ignore_ascii_case(word.as_bytes());
        // This is how OpenPGP writes the fingerprint of a public key.
        let is_fingerprint =
            self.value.len() == 40 && self.value.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'F'));
        let is_setting = hit.word() == b"KEY" && before.ends_with(b"_") && !is_fingerprint;
        let is_in_cjk_text =
            name.last().is_some_and(|byte| !byte.is_ascii()) || hit.after().starts_with("：".as_bytes());
        SECRET_KEYS.iter().any(ends_with)
            || ((is_setting || is_in_cjk_text) && !value::mentions(self.qualifier, HARMLESS_KEYS))
    }

    /// A page's cursor, a coin's address, or after the bare word a UUID or a hash. Settings would quote theirs.
    fn is_harmless_token(&self) -> bool {
        let is_bare_word = self.qualifier.is_empty() && !self.is_variable;
        let digits = self.value.iter().filter(|byte| byte.is_ascii_hexdigit()).count();
        let dashes = memchr::memchr_iter(b'-', self.value).count();
        let is_id = match (self.value.len() - digits - dashes, digits, dashes) {
            (1, 41, 0) => self.value.starts_with(b"0x"),
            (0, 32, 4) => is_bare_word,
            (0, 32 | 40 | 64, 0) => is_bare_word && self.quote.is_none_or(|quote| quote == "`"),
            _ => false,
        };
        is_id || value::mentions(self.qualifier, HARMLESS_TOKENS)
    }
}

/// The next line, if this one ends here and that one holds a single random word.
fn value_on_next_line(rest: &[u8]) -> Option<&[u8]> {
    let next = rest.strip_prefix(b"\r").unwrap_or(rest).strip_prefix(b"\n")?;
    let line = leading(next, |byte| byte != b'\n').trim_ascii();
    (!line.contains(&b' ') && !line.ends_with(b":") && value::is_random(line)).then_some(line)
}

/// Drops the marks that end a sentence, bold text, or an aside that began before the value.
fn without_closing_marks(mut value: &[u8]) -> &[u8] {
    loop {
        value = match value {
            [rest @ .., b'.' | b':' | b'*'] => rest,
            [rest @ .., b')'] if !rest.contains(&b'(') => rest,
            [rest @ .., b']'] if !rest.contains(&b'[') => rest,
            [rest @ .., b'}'] if !rest.contains(&b'{') => rest,
            _ => return value,
        };
    }
}
