//! Places in an address, a request, a command or a cookie jar where a random value can only be a secret.

use super::{Hit, Pattern, Secret, chance, password, trailing, value};

/// One kind of place where a value is a secret.
pub(super) struct Context {
    what: &'static str,
    pub(super) triggers: &'static [&'static str],
    /// What follows a trigger. Its last group is the value.
    pub(super) rest: Pattern,
    is_secret: fn(&Hit<'_>, &[u8]) -> bool,
}

impl Context {
    pub(super) fn read(&self, hit: &Hit<'_>) -> Option<Secret> {
        let value = self.rest.find(hit.after())?;
        (self.is_secret)(hit, value).then(|| hit.secret(value, self.what))
    }
}

/// A program that takes a password as an option.
const fn command(triggers: &'static [&'static str], rest: &'static str) -> Context {
    Context {
        what: "a password in a command",
        triggers,
        rest: Pattern::new(rest),
        is_secret: |_, value| password::is_password(value, false),
    }
}

#[rustfmt::skip]
pub(super) static CONTEXTS: [Context; 17] = [
    Context {
        what: "a password in an address",
        triggers: &["://"],
        rest: Pattern::new(r#"[^\x00-\x20/:@"'<>]*:([^\x00-\x20/"'<>]{4,})@[\w\[]"#),
        is_secret: is_address_password,
    },
    Context { what: "a key in an address", triggers: &["://"], rest: Pattern::new(r"([\w-]{32,})@\w"), is_secret: is_key },
    Context {
        what: "a key in an address",
        triggers: &["?key=", "&key=", "?appid=", "&appid=", "?sig=", "&sig="],
        rest: Pattern::new(r"[\w%-]{20,}"),
        is_secret: is_key,
    },
    Context {
        what: "an authorization header's secret",
        triggers: &["bearer "],
        rest: Pattern::new(r" *([\w.~+/=%-]{16,})"),
        is_secret: is_key,
    },
    Context {
        what: "an authorization header's secret",
        triggers: &["authorization"],
        rest: Pattern::new(r#"\\?["']?(?::|,\s*"value":) *\\?["']?(?:[A-Za-z-]+ +)?([\w.~+/=-]{16,})"#),
        is_secret: is_key,
    },
    Context {
        what: "a password in a command",
        triggers: &[" -u ", " --user "],
        rest: Pattern::new(r#"["']?[\w.@-]+:([^\s"']{8,})"#),
        is_secret: |_, value| password::is_generated(value) || value::is_key(value),
    },
    command(&["sshpass -p"], r#" ?["']?([^\s"']{6,})"#),
    // Other programs give these short options other meanings. With MySQL, a word after `-p` and a space is a database.
    command(&["mysql ", "mysqladmin ", "mysqldump ", "mariadb ", "mariadb-dump ", "7z ", "unrar "], r#"(?:[^\n|;]*? )?-p["']?([^\s"'`]{6,})"#),
    command(&["mongo", "docker login", "podman login", "az login", "mosquitto_"], r#"[^\n|;]*? -[pP] +["']?([^\s"'`]{6,})"#),
    command(&["sqlcmd", "ipmitool", "zip "], r#"(?:[^\n|;]*? )?-P *["']?([^\s"'`]{6,})"#),
    command(&["redis-cli", "valkey-cli"], r#"[^\n|;]*? -a +["']?([^\s"'`]{6,})"#),
    // The second argument, after the user's name.
    Context {
        what: "a password in a call",
        triggers: &["login(", "signin(", "sign_in(", "authenticate(", "auth(", "auth=(", "auth = (", "credential(", "credentials("],
        rest: Pattern::new(r#"\s*[^,()\n]+,\s*(?:"([^"\n]{6,64})"|'([^'\n]{6,64})')\s*[,)]"#),
        is_secret: |_, value| if value.contains(&b' ') { password::is_app_password(value) } else { password::is_password(value, false) },
    },
    // A header or an option of curl, also as a HAR file or Perl's and Python's LWP jars store it.
    Context {
        what: "a cookie",
        triggers: &["cookie", " -b "],
        rest: Pattern::new(
            r#"3?\\?["']?(?::|(?u:：)|,\s*"value":| ?=)? *\\?["']?(?:[\w.-]+=[^\s;]*; ?)*?[\w.-]+="?([\w.%+/=:|-]{16,})"#,
        ),
        is_secret: is_key,
    },
    // The Netscape jar that curl and wget write: domain, flag, path, flag, expiry, name and value.
    Context {
        what: "a cookie",
        triggers: &["\tTRUE\t/", "\tFALSE\t/"],
        rest: Pattern::new(r"\S*\t(?:TRUE|FALSE)\t[0-9.-]*\t\S+\t(\S{12,})"),
        is_secret: is_session_value,
    },
    // The JSON of Playwright, Puppeteer, Selenium, HAR files and browser extensions.
    Context {
        what: "a cookie",
        triggers: &["\"value\"", "'value'"],
        rest: Pattern::new(r#": *["']([^\s"']{12,})"#),
        is_secret: |hit, value| is_session_value(hit, value) && is_in_cookie_object(hit),
    },
    // Sites keep their logins there under names of their own choosing.
    Context {
        what: "a browser's stored login",
        triggers: &["\"localStorage\"", "\"sessionStorage\""],
        rest: Pattern::new(r#":\s*\[(?:\s*\{\s*"name":\s*"[^"]*",\s*"value":\s*"(?:[^"\\]|\\.)*"\s*\},)*?\s*\{\s*"name":\s*"[^"]*",\s*"value":\s*"(?:[^"\\]|\\.)*?([\w.%+/=-]{20,})"#),
        is_secret: is_session_value,
    },
    Context {
        what: "a password",
        triggers: &[" password "],
        rest: Pattern::new(r"(\S{6,})[ \t]*(?:[\r\n]|$)"),
        is_secret: |hit, value| is_netrc_entry(hit) && password::is_password(value, true),
    },
];

fn is_key(_: &Hit<'_>, value: &[u8]) -> bool {
    value::is_key(value)
}

fn is_session_value(_: &Hit<'_>, value: &[u8]) -> bool {
    value::is_random(value) && !value::is_example(value)
}

/// Whether a URL's password is real. Even a plain word is, unless it repeats the scheme or the user, as in
/// `postgres://app:app@db`.
fn is_address_password(hit: &Hit<'_>, value: &[u8]) -> bool {
    let scheme = trailing(hit.before(), |byte| byte.is_ascii_alphabetic());
    let user = hit.after().split(|&byte| byte == b':').next().unwrap_or_default();
    // Random bytes almost never form a whole address in ASCII, even a short one.
    let is_chance = !(user.is_ascii() && value.is_ascii() && has_scheme(hit)) && chance::could_spell(hit);
    value != scheme && value != user && !is_chance && !password::is_code(value) && !password::is_textbook(value)
}

fn has_scheme(hit: &Hit<'_>) -> bool {
    trailing(hit.before(), |byte| byte.is_ascii_alphanumeric()).len() >= 2
}

/// Whether the JSON object around the trigger has the fields of a cookie.
fn is_in_cookie_object(hit: &Hit<'_>) -> bool {
    let fields = [trailing(hit.before(), |byte| byte != b'{'), super::leading(hit.after(), |byte| byte != b'}')];
    let has = |name: &str| fields.iter().any(|fields| memchr::memmem::find(fields, name.as_bytes()).is_some());
    has("httpOnly") || has("sameSite") || (has("domain") && has("name") && (has("path") || has("expir")))
}

/// `machine HOST login USER password SECRET`.
fn is_netrc_entry(hit: &Hit<'_>) -> bool {
    hit.before().rsplit(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).nth(1) == Some(b"login")
}
