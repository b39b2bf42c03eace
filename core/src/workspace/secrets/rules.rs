//! What secrets look like. The patterns are ASCII's, and a pattern's first group, if it has one, is the secret.

/// Keys that say whose they are.
#[rustfmt::skip]
pub(super) const SHAPES: &[(&str, &str)] = &[
    ("an Anthropic key", r"sk-ant-[\w-]{20,}"),
    ("a model provider's key", r"sk-(?:(?:proj|or|svcacct|admin|live|test)-[\w-]{20,}|[\w-]{0,12}[A-Za-z0-9]{20,}[\w-]*)"),
    ("a model provider's key", r"(?:gsk_|xai-|pplx-|nvapi-|hf_|r8_|tvly-|csk-|fw_|sk_)[\w-]{0,8}[A-Za-z0-9]{20,}[\w-]*"),
    ("a GitHub token", r"gh[opsru]_[A-Za-z0-9]{20,}|github_pat_\w{20,}"),
    ("a GitLab token", r"gl(?:pat|rt|dt|ptt)-[\w-]{20,}"),
    ("a package registry's token", r"npm_[A-Za-z0-9]{30,}|pypi-Ag[\w-]{30,}|dckr_pat_[\w-]{20,}"),
    ("an AWS key", r"A[KS]IA[A-Z0-9]{16}\b"),
    ("a Google key", r"AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}|1//0[\w-]{40,}"),
    ("a Slack token", r"(?:xox[abcdeprs]|xapp)-[0-9][A-Za-z0-9-]{10,}"),
    ("a webhook's secret", r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{30,})"),
    ("a webhook's secret", r"discord(?:app)?\.com/api/webhooks/[0-9]+/([\w-]{30,})"),
    ("a Telegram bot's token", r"[0-9]{8}:(AA[\w-]{30,}|[\w-]{35}\b)"),
    ("a Discord bot's token", r"[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}"),
    ("a Stripe key", r"(?:[rs]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}"),
    ("a service's key", r"SG\.[\w-]{20,}\.[\w-]{30,}|(?:ntn_|lin_api_|shpat_|dop_v1_|sbp_|secret_|hvs\.)[A-Za-z0-9]{30,}"),
    ("a service's key", r"fc-[0-9a-f]{32}\b|nsec1[a-z0-9]{58}"),
    ("a Tailscale key", r"tskey-[a-z]+-[\w-]{20,}"),
    ("a signed web token", r"eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}"),
    ("an age secret key", r"AGE-SECRET-KEY-(?:PQ-)?1[A-Z0-9]{50,}"),
];

/// The password in an address.
pub(super) const ADDRESS: &str = r#"://[^\s/:@"'<>]{0,64}:([^\s/@"'<>]{4,128})@[\w\[]"#;

/// Places in a request or a command where a random value can only be a secret.
#[rustfmt::skip]
pub(super) const CARRIERS: &[(&str, &str)] = &[
    ("an authorization header's secret", r#"(?i:bearer|authorization\\?["']?: *\\?["']?(?:basic|token)) +([\w.~+/=-]{16,})"#),
    ("a cookie", r"Cookie: *[\w-]+=([\w.%+/=-]{20,})"),
    ("a key in an address", r"[?&](?:key|appid)=([\w-]{20,})|://([\w-]{32,})@\w"),
    ("a password in a command", r#"(?: (?:-u|--user) ["']?[\w.@-]+:|sshpass -p ?["']?)([^\s"']{8,})"#),
];

macro_rules! name {
    () => {
        concat!(
            r"((?i:api[ _-]?key|(?:access|account|auth|encryption|master|private|secret|signing)[ _-]?key|",
            r"secret|token|passw(?:or)?d|passphrase))",
        )
    };
}

macro_rules! value {
    () => {
        r#"(\\?["'`])?([^\s"'`,;<>\\]{6,256})"#
    };
}

/// Each has four groups: a name for a secret, what joins it to a value, the quote before that, and the value.
#[rustfmt::skip]
pub(super) const ASSIGNMENTS: [&str; 5] = [
    concat!(name!(), r#"\\?["'*`\]]{0,3}(?:: str)?[ \t]*(:=|=>|[:=]|(?i:is) )[ \t*]*"#, value!()),
    // As in notes, tables, and the default of a lookup.
    concat!(name!(), r#"((?: for(?: [\w.-]+){1,3}| \([^()\n]+\))[*`]*(?::| is )|[*`]* +[|-] |["'],)[ *]*"#, value!()),
    concat!(name!(), "(>)", value!(), "</"),
    concat!("-", name!(), "( )", value!()),
    concat!(r#"_(KEY|PASS|PWD|PAT)(?:_[0-9]+|_BASE)?["'\]]{0,2} *([:=]) *"#, value!()),
];

/// A value with one of these in it stands for a secret, and is none.
#[rustfmt::skip]
pub(super) const PLACEHOLDERS: &[&str] = &["xxxx", "your", "placeholder", "redacted", "changeme", "change_me", "...", "***", "…"];

/// The same, for values that have no shape of their own.
#[rustfmt::skip]
pub(super) const STAND_INS: &[&str] = &["example", "dummy", "sample", "replace", "insert", "here"];

/// Tokens that open nothing.
#[rustfmt::skip]
pub(super) const HARMLESS_TOKENS: &[&str] = &[
    "cancel", "cancellation", "continuation", "cursor", "idempotency", "next", "page", "pagination", "request", "sync",
];

/// Keys that open nothing.
#[rustfmt::skip]
pub(super) const HARMLESS_KEYS: &[&str] = &[
    "cache", "dedup", "gpg", "host", "idempotency", "object", "partition", "primary", "pub", "site", "sort",
];

/// What people say of a password, and not as one.
#[rustfmt::skip]
pub(super) const TALK_OF_PASSWORDS: &[&str] = &[
    "1Password", "1password", "2fa", "aes128", "aes256", "argon2", "base64", "bcrypt", "-char", "pbkdf2", "sha256",
];
